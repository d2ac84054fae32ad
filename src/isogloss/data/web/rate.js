// One sentence pair at a time. The next one comes only once the score is saved.

import { api, byId, checkLength, marked, reviewer, typing } from "./common.js";
import { counts, expose } from "./exposure.js";

const comment = byId("comment");
const buttons = [...document.querySelectorAll("[data-score]")];

let turns = [];
// An index into `turns`; one past the last is the closing message.
let at = 0;
let scoring = false;
// The turn that has its score, and stays until the comment on it is finished.
let lingering;
// Steps run in order, so that a comment's save cannot overtake the score that follows it.
let pending = Promise.resolve();

function inOrder(step) {
  // Only Discard rejects, and then nothing has changed.
  pending = pending.then(step).catch((error) => {
    if (error.status === undefined) reportError(error);
  });
}

async function load() {
  turns = [];
  show();
  if (!reviewer()) return;
  turns = await api("/api/ratings/sentences");
  for (const turn of turns) turn.draft = turn.rating?.comment ?? "";
  at = nextUnrated(0);
  byId("said").textContent = "";
  show();
}

/** From `start` on, then from the beginning. */
function nextUnrated(start) {
  const unrated = [...turns.keys()].filter((index) => !turns[index].rating);
  return unrated.find((index) => index >= start) ?? unrated[0] ?? turns.length;
}

function show() {
  const turn = turns[at];
  const rated = turns.filter((one) => one.rating).length;
  byId("unnamed").hidden = Boolean(reviewer());
  byId("turn").hidden = !turns.length;
  byId("pair").hidden = !turn;
  byId("end").hidden = Boolean(turn);
  byId("end").textContent = "You have rated every sentence. Thank you.";
  byId("position").textContent = turn ? `Sentence ${at + 1} of ${turns.length}` : "Done";
  byId("rated").textContent = `${rated} rated`;
  Object.assign(byId("progress"), { max: turns.length || 1, value: rated });
  byId("back").disabled = at === 0;
  byId("forward").disabled = !turn;
  expose(turn);
  if (!turn) return;
  for (const side of ["standard", "perturbed"]) byId(side).replaceChildren(...marked(turn[side]));
  for (const button of buttons) {
    button.setAttribute("aria-pressed", turn.rating?.score === scoreOf(button.dataset.score));
  }
  if (document.activeElement === comment && turn === lingering) return;
  comment.value = turn.draft;
  checkLength(comment);
  byId("standard").scrollIntoView({ block: "nearest" });
}

function scoreOf(key) {
  return Number(key) || null;
}

async function save(turn, score) {
  const rating = { score, comment: turn.draft.trim() };
  const what = `${score ?? "don’t know"}${rating.comment ? ", with your comment" : ""}`;
  byId("said").textContent = "";
  await api("/api/ratings", { item: turn.item, ...rating }).catch((error) => {
    byId("said").textContent = `Discarded for sentence ${turns.indexOf(turn) + 1}: ${what}.`;
    throw error;
  });
  turn.rating = rating;
  byId("said").textContent = `Saved for sentence ${turns.indexOf(turn) + 1}: ${what}.`;
}

function rate(score, event) {
  const turn = turns[at];
  if (!turn || !comment.reportValidity() || !counts(event, byId("uncounted"))) return;
  comment.blur();
  scoring = true;
  expose(undefined);
  inOrder(async () => {
    try {
      if (!turns.includes(turn)) return;
      await save(turn, score);
      leave(turn);
    } finally {
      scoring = false;
      show();
    }
  });
}

/** Go on from a rated turn, unless a comment on it was begun meanwhile. */
function leave(turn) {
  lingering = document.activeElement === comment || !comment.checkValidity() ? turn : undefined;
  if (!lingering) at = nextUnrated(turns.indexOf(turn) + 1);
}

function move(by) {
  if (scoring || !turns.length) return;
  lingering = undefined;
  const wanted = Math.max(at + by, 0);
  at = wanted < turns.length ? wanted : nextUnrated(0);
  show();
}

function unsavedComment(turn) {
  return turn.draft.trim() !== (turn.rating?.comment ?? "");
}

for (const button of buttons) {
  button.addEventListener("click", (event) => {
    // After a click, a ring left on this score would suggest it for the next sentence.
    if (event.detail) button.blur();
    rate(scoreOf(button.dataset.score), event);
  });
}
byId("back").addEventListener("click", () => move(-1));
byId("forward").addEventListener("click", () => move(1));

comment.addEventListener("input", () => (turns[at].draft = comment.value));
comment.addEventListener("blur", () => {
  const turn = turns[at];
  if (!turn || !comment.checkValidity()) return;
  // The score may still be on its way, so this is decided when its turn comes.
  inOrder(() => turn.rating && unsavedComment(turn) && save(turn, turn.rating.score));
});
comment.addEventListener("keydown", (event) => {
  const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
  if (!leaves || event.isComposing) return;
  event.preventDefault();
  byId("main").focus({ preventScroll: true });
  inOrder(() => {
    if (!lingering || lingering !== turns[at]) return;
    leave(lingering);
    show();
  });
});

document.addEventListener("keydown", (event) => {
  if (typing(event) || event.repeat || !turns.length) return;
  // By its place too, since a Bengali or French keyboard has other signs on the digit keys.
  const digit = /^\d$/.test(event.key) ? event.key : event.code.match(/^Digit(\d)$/)?.[1];
  if (event.key === "?") rate(null, event);
  else if (digit <= 5) rate(scoreOf(digit), event);
  else if (event.key === "ArrowLeft") move(-1);
  else if (event.key === "ArrowRight") move(1);
  else if (event.key.toLowerCase() === "c") comment.focus();
  else return;
  event.preventDefault();
});
document.addEventListener("reviewer", () => inOrder(load));
addEventListener("beforeunload", (event) => turns.some(unsavedComment) && event.preventDefault());

inOrder(load);
