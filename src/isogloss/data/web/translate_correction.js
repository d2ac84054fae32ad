// Correcting a translation, with a field for each sentence. What was typed stays until it is saved.

import { written } from "./asking.js";
import { api, byId, checkLength, element, language, requireReviewer } from "./common.js";

const [form, save] = ["correcting", "save"].map(byId);
const HAS_WORDS = /[\p{L}\p{N}]/u;
// Unsaved corrections, under their direction and their source sentence.
const drafts = new Map();
let rows = [];
let stale = false;
let saving = false;

/** Each sentence has its `source`, and in `node` its translation as shown. */
export function offerCorrections(sentences, toStandard) {
  rows = sentences
    .filter(({ source }) => HAS_WORDS.test(source))
    .map((sentence, at) => row(sentence, toStandard, at));
  const labelled = rows.flatMap(({ source, field }) => {
    const label = written("label", source);
    label.htmlFor = field.id;
    return [label, field];
  });
  byId("corrections").replaceChildren(...labelled);
  for (const { field } of rows) checkLength(field);
  const earlier = [...drafts].filter(([key]) => !rows.some((one) => one.key === key));
  byId("earlier").replaceChildren(
    earlier.length ? "Not saved, and typed for other sentences:" : "",
    ...earlier.map(([, { source, text }]) => written("blockquote", source, element("br"), text)),
  );
  form.hidden = !rows.length;
  say("");
}

/** The word `old` became `chosen` in the sentence `node`. Typed text follows where that is plain. */
export function followChoice(node, old, chosen) {
  const own = rows.find((one) => one.node === node);
  if (!own) return;
  const { field, offered } = own;
  own.offered = translationIn(node);
  const escaped = old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const word = new RegExp(`(?<![\\p{L}\\p{M}])${escaped}(?![\\p{L}\\p{M}])`, "gu");
  const once = (text) => old && text.match(word)?.length === 1;
  if (field.value === offered) field.value = own.offered;
  else if (once(offered) && once(field.value)) field.value = field.value.replace(word, () => chosen);
  else return say("Your correction stays as you typed it.", "soft");
  checkLength(field);
  keep(own);
}

/** A correction belongs to the text that was translated, so it waits while another stands there. */
export function setStale(value) {
  if (stale === value) return;
  stale = value;
  say("");
}

function translationIn(node) {
  return node.textContent.trim().replace(/\s+/g, " ");
}

function row({ source, node }, toStandard, at) {
  const field = element("textarea", {
    id: at ? `correction-${at + 1}` : "correction",
    "data-most": byId("corrections").dataset.longest,
    ...{ rows: 2, lang: language, dir: "auto", spellcheck: false },
  });
  const key = `${toStandard} ${source}`;
  const own = { source, node, toStandard, field, key, offered: translationIn(node) };
  own.machine = own.offered;
  field.value = drafts.get(key)?.text ?? own.offered;
  field.addEventListener("input", () => keep(own));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (rows[at + 1]) rows[at + 1].field.focus();
    else form.requestSubmit();
  });
  return own;
}

function keep({ key, source, field }) {
  if (field.value.trim()) drafts.set(key, { source, text: field.value });
  else drafts.delete(key);
  say("");
}

/** The corrected sentences. Only where none is corrected does saving confirm them all. */
function toSave() {
  const all = rows.map((one) => ({ ...one, text: one.field.value })).filter(({ text }) => text.trim());
  const corrected = all.filter(({ text, machine }) => text.trim() !== machine);
  return corrected.length ? corrected : all;
}

function say(text, kind = "good") {
  const count = toSave().length;
  save.textContent = count > 1 ? `Save as ${count} pairs` : "Save as a pair";
  const [textContent, className] = stale
    ? ["The text has changed. Translate it again before you save.", "bad"]
    : [text, kind];
  Object.assign(byId("saved"), { textContent, className });
  save.disabled = stale;
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (stale || saving || !requireReviewer()) return;
  const filled = toSave();
  const numbers = [];
  saving = true;
  say("");
  for (const { source, text, toStandard, key } of filled) {
    const [standard, dialect] = toStandard ? [text, source] : [source, text];
    const record = await api("/api/pairs", { standard, dialect }).catch(() => null);
    if (!record) break;
    numbers.push(record.id);
    if (drafts.get(key)?.text === text) drafts.delete(key);
  }
  saving = false;
  const saved = `Saved as number${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}.`;
  if (!numbers.length) say("Nothing was saved.", "bad");
  else if (numbers.length < filled.length) say(`${saved} The later sentences were not.`, "bad");
  else say(saved);
});
