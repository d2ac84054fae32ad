// Drawing the review page.

import { byId, element, language } from "./common.js";
import { expose } from "./exposure.js";

const count = (number) => number.toLocaleString("en");
const word = (text) => element("bdi", { lang: language }, text);
let drawn;

export function drawPair(item, siblings) {
  byId("candidates").replaceChildren(...siblings.map((one) => candidate(one, one === item)));
  // A screen reader would read the pair again at each confirmation.
  if (item === drawn) return;
  drawn = item;
  byId("waiting").hidden = true;
  byId("shown").hidden = false;
  byId("lemma").textContent = item.lemma || "Which standard word is this?";
  byId("lemma").lang = item.lemma ? language : "en";
  byId("pos").textContent = item.pos;
  byId("variant").textContent = item.variant;
  byId("frequency").textContent = `${count(item.frequency)}× in the corpus`;
  byId("suggestion").textContent = suggestion(item);
  byId("contexts").replaceChildren(...item.contexts.map(context));
  // On a phone the buttons stay in reach while the words are scrolled away.
  for (const id of ["variant", "lemma"]) byId(id).scrollIntoView({ block: "nearest" });
  expose(item);
}

export function drawWaiting(text) {
  drawn = undefined;
  expose(undefined);
  byId("shown").hidden = true;
  byId("waiting").hidden = false;
  if (byId("waiting").textContent !== text) byId("waiting").textContent = text;
  byId("candidates").replaceChildren();
}

function suggestion({ suggestion, lemmas }) {
  const others = lemmas.length > 1 ? ` It also suggests: ${lemmas.slice(1).join(", ")}.` : "";
  if (lemmas.length) return `This lemma is the model's guess.${others}`;
  if (!suggestion) return "";
  return `The model suggests “${suggestion.label}” (${Math.round(suggestion.confidence * 100)}%).`;
}

function context({ before, word, after }) {
  return element("li", { lang: language, dir: "auto" }, before, element("mark", {}, word), after);
}

function candidate(item, isCurrent) {
  const state = item.saved ?? (item.answer ? "saving…" : "");
  const accepted = state === "yes" || state === "inflected";
  const label = element("span", { class: accepted ? "good" : "soft" }, state);
  return element("li", isCurrent ? { "aria-current": "true" } : {}, word(item.variant), label);
}

export function drawProgress({ decided, candidates, own, overlap, overlap_done: done }) {
  // Everyone labels the whole overlap set, so the others' labels are no progress there.
  if (byId("queue").value === "overlap") {
    Object.assign(byId("bar"), { max: overlap || 1, value: done });
    byId("progress").textContent = `${count(done)} of ${count(overlap)} labelled by you`;
    return;
  }
  Object.assign(byId("bar"), { max: candidates || 1, value: decided });
  const all = `${count(decided)} of ${count(candidates)} labelled`;
  byId("progress").textContent = `${all}, ${count(own)} by you`;
}

export function tell(what, pair, outcome = "") {
  const words = pair?.lemma ? [" ", word(pair.lemma), " · "] : [" "];
  byId("saved").replaceChildren(what, ...(pair ? [...words, word(pair.variant), outcome] : []));
}
