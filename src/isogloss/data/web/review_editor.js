// The dialog for a corrected lemma, a missing variant, or a meaning and a place.

import { ask, byId, checkLength, element, language } from "./common.js";
import { counts } from "./exposure.js";

const KINDS = {
  correct: { title: "Correct the lemma", fields: ["corrected", "label"] },
  reject: { title: "Which lemma is it?", fields: ["corrected", "label"] },
  add: { title: "Add a variant", fields: ["variant", "lemma", "meaning", "place", "label"] },
  notes: { title: "Meaning or place", fields: ["meaning", "place", "label"] },
};
const [dialog, form, doubt] = ["editor", "edit", "doubt"].map(byId);
const { corrected } = form.elements;
// Counts what makes the answer to a check out of date.
let changes = 0;

const check = (word) => ask(`/api/labels/lemma?${new URLSearchParams({ word })}`);

/** `save` gets the fields' values. A new variant is for one of `lemmas`. */
export function edit(kind, item, { label = "yes", lemmas = [] }, save) {
  const { title, fields } = KINDS[kind];
  form.reset();
  dropDoubt();
  byId("editor-uncounted").textContent = "";
  for (const field of form.querySelectorAll("[name]")) {
    field.disabled = field.parentElement.hidden = !fields.includes(field.name);
    checkLength(field);
  }
  byId("editor-title").textContent = title;
  const words = kind === "reject" ? [item.variant] : [item.lemma, item.variant];
  byId("editor-pair").textContent = words.filter(Boolean).join(" · ");
  byId("editor-hint").hidden = kind !== "reject";
  form.elements.label.value = label;
  form.elements.lemma.replaceChildren(...lemmas.map((lemma) => new Option(lemma, lemma)));
  const first = form.elements[fields[0]];
  first.value = kind === "correct" ? item.lemma : "";
  const finish = () => {
    if (!dialog.open) return;
    dialog.close();
    // The closed dialog's field would keep the focus for a moment, and swallow the next key.
    byId("main").focus({ preventScroll: true });
    save(Object.fromEntries(new FormData(form)));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    // A new variant says nothing of the pair that is shown, so there need be none.
    if (kind !== "add" && !counts(event, byId("editor-uncounted"))) return;
    if (first === corrected) checkLemma(finish);
    else finish();
  };
  // The word list loads while the lemma is typed.
  if (first === corrected) check(item.variant).catch(() => {});
  dialog.showModal();
  first.focus();
  first.select();
}

/** Go on with a known lemma. For another, offer what may have been meant, or to keep it. */
async function checkLemma(finish) {
  const [own, typed] = [++changes, corrected.value.trim()];
  doubt.replaceChildren("Checking the lemma…");
  const { known, suggestions = [], message } = await check(typed).catch((error) => error);
  if (own !== changes) return;
  if (known) return finish();
  const offer = (lemma, ...before) => {
    const word = element("bdi", { lang: language }, lemma);
    const button = element("button", { type: "button" }, ...before, word);
    button.addEventListener("click", () => {
      corrected.value = lemma;
      finish();
    });
    return button;
  };
  const problem = message ? `The lemma was not checked. ${message}` : "This is no known lemma.";
  const offers = suggestions.map((lemma) => offer(lemma));
  const text = element("span", { class: "bad" }, problem, offers.length ? " Did you mean:" : "");
  doubt.replaceChildren(text, ...offers, offer(typed, "Keep "));
}

function dropDoubt() {
  changes += 1;
  doubt.replaceChildren();
}

corrected.addEventListener("input", dropDoubt);
byId("cancel").addEventListener("click", () => dialog.close());
