// The page Teach. An answer is bound to its question at once, and confirmed when the server has it.

import { api, ask, byId, element, requireReviewer, reviewer, typing } from "./common.js";
import { counts, expose } from "./exposure.js";
import { enqueue, listed, requestId } from "./outbox.js";

const PAUSE_MS = 2000;
const KEPT = 200;
const [typed, choices, notice] = ["typed", "choices", "uncounted"].map(byId);

// The first is on screen. The others give way whenever the server has newer ones.
let questions = [];
// The questions that undo may bring back. The server has not confirmed the last `unsaved` ones.
let answered = [];
let unsaved = 0;
let latest, failure, shown, timer;
let loading = false;
let undoing = 0;

const key = (question) => question.word.toLowerCase();
const named = ({ word, standard }) => (standard ? `${word} → ${standard}` : word);
const samePlace = (one) => (other) => ["before", "word", "after"].every((n) => one[n] === other[n]);

async function load() {
  if (loading || !reviewer()) return;
  clearTimeout(timer);
  loading = true;
  const [name, since] = [reviewer(), answered.length - unsaved];
  try {
    latest = await ask("/api/teach/next", {});
    failure = undefined;
    // The server may not have known of these when it chose.
    const closed = new Set([...answered.slice(Math.max(since, 0)), ...questions.slice(0, 1)].map(key));
    const fresh = latest.questions.filter((one) => !closed.has(key(one)));
    if (name === reviewer()) questions = [...questions.slice(0, 1), ...fresh];
  } catch (error) {
    failure = error.message;
  }
  loading = false;
  if (failure || !latest.current || !questions.length) timer = setTimeout(load, PAUSE_MS);
  draw();
}

function draw() {
  const question = undoing ? undefined : questions[0];
  byId("waiting").hidden = Boolean(question);
  byId("shown").hidden = !question;
  byId("waiting").textContent = question ? "" : reasonToWait();
  if (latest) {
    const share = Math.round(100 * latest.understood);
    const learning = latest.current ? "" : ", still learning";
    byId("bar").value = latest.understood;
    byId("understood").textContent = `About ${share}% understood · ${latest.answers} answered${learning}`;
    byId("enough").hidden = latest.pays;
  }
  if (question === shown) return;
  shown = question;
  expose(question);
  typed.value = "";
  drawChoices();
  if (!question) return;
  const mark = element("mark", {}, question.word);
  byId("sentence").replaceChildren(question.before, mark, question.after);
  byId("word").textContent = question.word;
  mark.scrollIntoView({ block: "nearest" });
}

function reasonToWait() {
  if (undoing) return "Undoing…";
  if (!reviewer()) return "Type your name at the top, and press Enter.";
  if (failure) return failure;
  if (!latest) return "Reading the text… The first time can take a minute.";
  return latest.current ? "No question is open for you now." : "Learning from your answers…";
}

/** The guess and its alternatives; or what has been typed, and its completions. */
function drawChoices(completions = []) {
  const own = typed.value.trim();
  const texts = own ? [own, ...completions.filter((one) => one !== own)] : [];
  if (shown && !own) texts.push(shown.guess, ...shown.alternatives);
  const buttons = texts.slice(0, 5).map((text, at) => {
    const hint = element("kbd", { lang: "en" }, at ? String(at) : "Enter");
    const button = element("button", { type: "button", class: at ? "" : "primary" });
    button.append(element("bdi", {}, text), " ", hint);
    button.addEventListener("click", (event) => answer(text, event));
    return button;
  });
  choices.replaceChildren(...buttons);
}

/** An empty text skips the question. */
function answer(standard, event) {
  if (!requireReviewer()) return;
  if (!shown || standard === undefined) return;
  if (standard && !/[\p{L}\p{N}]/u.test(standard)) notice.textContent = "Type a word, or skip.";
  else if (standard.length > 200) notice.textContent = "An answer has at most 200 characters.";
  else if (counts(event, notice)) save(questions.shift(), standard);
}

function save(question, standard) {
  const { before, word, after } = question;
  const body = { before, word, after, standard, request: requestId() };
  answered.push(question);
  unsaved += 1;
  enqueue(async () => {
    await api("/api/teach", body);
    unsaved -= 1;
    tell(standard ? "Saved:" : "Skipped:", [named(body)]);
    if (!loading) answered = answered.slice(-KEPT);
    load();
  }, named(body));
  // On a phone, the keyboard would hide the next question's choices.
  byId("main").focus({ preventScroll: true });
  draw();
}

/** The server knows what came last, also after a reload, so no question is shown until it says. */
function undo() {
  if (!requireReviewer()) return;
  const request = requestId();
  undoing += 1;
  enqueue(async () => {
    const undone = await api("/api/teach/undo", { request });
    undoing -= 1;
    tell(undone ? "Undone:" : "There is nothing to undo.", undone ? [named(undone)] : []);
    if (undone) {
      const guessed = { ...undone, guess: undone.standard || undone.word, alternatives: [] };
      const question = answered.findLast(samePlace(undone)) ?? guessed;
      questions = [question, ...questions.filter((one) => key(one) !== key(question))];
    }
    draw();
    load();
  });
  draw();
}

function tell(what, names) {
  byId("saved").replaceChildren(what, " ", ...listed(names));
}

function restart() {
  [questions, undoing] = [[], 0];
  draw();
  load();
}

typed.addEventListener("input", async () => {
  const start = typed.value;
  drawChoices();
  if (!start.trim()) return;
  const path = `/api/teach/completions?${new URLSearchParams({ start })}`;
  const completions = await ask(path).catch(() => []);
  if (typed.value === start) drawChoices(completions);
});

document.addEventListener("keydown", (event) => {
  const inField = event.target === typed;
  if ((typing(event) && !inField) || event.isComposing || !byId("failure").hidden) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // By its place too, since a Bengali keyboard has other signs on the digit keys.
  const digit = /^\p{N}$/u.test(event.key) && event.code.match(/^(?:Digit|Numpad)([1-4])$/)?.[1];
  const onControl = event.target.matches("a, button, summary");
  const choose = (at) => answer(choices.children[at]?.firstChild.textContent, event);
  let act;
  if (event.key === "Enter" && !onControl) act = () => choose(0);
  else if (digit) act = () => choose(Number(digit));
  else if (!typed.value && event.key === "=") act = () => answer(shown?.word, event);
  else if (!typed.value && event.key === "?") act = () => answer("", event);
  else if (!typed.value && event.key === "<") act = undo;
  else if (shown && /^(\S|Dead|Process)$/u.test(event.key)) typed.focus({ preventScroll: true });
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  answer(typed.value.trim() || shown?.guess, event);
});
byId("same").addEventListener("click", (event) => answer(shown?.word, event));
byId("skip").addEventListener("click", (event) => answer("", event));
byId("undo").addEventListener("click", () => {
  byId("main").focus({ preventScroll: true });
  undo();
});
document.addEventListener("reviewer", restart);
document.addEventListener("discarded", ({ detail }) => {
  tell("Discarded, and not saved:", detail);
  unsaved = 0;
  restart();
});
restart();
// The server loads the standard's words now, and not with the first answer.
ask("/api/teach/completions?start=a").catch(() => {});
