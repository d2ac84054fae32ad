// The review page. A key press is bound to its pair at once, and confirmed when the server has it.

import { api, ask, byId, requireReviewer, reviewer, typing } from "./common.js";
import { counts, restartExposure } from "./exposure.js";
import { enqueue, listed, requestId } from "./outbox.js";
import { edit } from "./review_editor.js";
import { drawPair, drawProgress, drawWaiting, tell } from "./review_view.js";

const LABELS = { y: "yes", i: "inflected", n: "no", s: "skip" };
const EDITS = { e: "correct", m: "notes" };
const AHEAD = 15;
const BATCH = 20;
const KEPT = 200;
const PAUSE_MS = 1000;
// How soon an empty queue is asked again: while others hold pairs, and otherwise.
const [HELD_MS, EMPTY_MS] = [5000, 30000];
// For so long after an answer, "a" means that answer's lemma, though the next one is shown.
const JUST_NOW_MS = 3000;
const HELD = "Other reviewers hold the remaining pairs. Any that they leave will appear here.";
const [queue, blind, notice] = [byId("queue"), byId("blind"), byId("uncounted")];

// Items in the order shown. One has `answer` from the key press on, and `saved` once confirmed.
let desk;
let progressTimer;

const same = (one) => (other) => one.lemma === other.lemma && one.variant === other.variant;
const current = () => (desk.undoing ? undefined : desk.items.find((item) => !item.answer));
const isUnmatched = (item) => item.unmatched || queue.value === "unmatched";

function restart() {
  clearTimeout(desk?.timer);
  desk = { items: [], loading: false, undoing: 0, preparing: false, ended: false };
  advance();
}

/** Fetch ahead, and draw. */
function advance() {
  const open = desk.items.filter((item) => !item.answer);
  if (reviewer() && open.length < AHEAD && !desk.ended && !desk.loading) load(desk);
  if (desk.undoing) drawWaiting("Undoing…");
  else if (open.length) drawPair(open[0], desk.items.filter((one) => one.lemma === open[0].lemma));
  else if (!reviewer()) drawWaiting("Type your name at the top, and press Enter.");
  else if (desk.ended) drawWaiting(desk.held ? HELD : "Nothing is left for you in this queue.");
  else drawWaiting(desk.preparing ? "The model is listing these words…" : "Loading…");
  if (desk.ended && !open.length && !desk.loading) askAgain(desk);
}

function askAgain(own) {
  own.timer ??= setTimeout(() => {
    own.timer = undefined;
    // A hidden tab would hold pairs for someone who is away.
    if (document.hidden) advance();
    else load(own);
  }, own.held ? HELD_MS : EMPTY_MS);
}

function load(own) {
  own.loading = true;
  enqueue(async () => {
    if (own !== desk) return;
    const limit = Math.min(KEPT, BATCH + own.items.filter((item) => !item.saved).length);
    const wanted = { queue: queue.value, blind: blind.checked, limit };
    const { items, preparing, held } = await api("/api/labels/next", wanted);
    const fresh = items.filter((item) => !own.items.some(same(item)));
    while (own.items.length > KEPT && own.items[0].saved) own.items.shift();
    own.items.push(...fresh);
    Object.assign(own, { preparing, held, loading: preparing, ended: !preparing && !fresh.length });
    if (preparing) {
      setTimeout(() => {
        own.loading = false;
        advance();
      }, PAUSE_MS);
    }
    advance();
  });
}

function save(path, { lemma, variant }, values) {
  const body = { lemma, variant, ...values, request: requestId() };
  const item = desk.items.find(same(body)) ?? {};
  Object.assign(item, { answer: body.label, saved: undefined });
  const meant = (isUnmatched(item) && body.corrected) || body.lemma;
  if (path !== "/add") desk.last = { lemma: meant, at: performance.now() };
  const pair = { ...body, lemma: body.corrected ?? body.lemma };
  enqueue(async () => {
    await api(`/api/labels${path}`, body);
    const moved = body.corrected && body.corrected.trim() !== lemma;
    item.saved = moved ? "moved" : body.label;
    tell("Saved", pair, `: ${body.label}`);
    advance();
  }, `${[pair.lemma, pair.variant].filter(Boolean).join(" · ")}: ${body.label}`);
}

/** The server knows what came last, also after a reload, so no pair is shown until it answers. */
function undo(own) {
  const request = requestId();
  own.undoing += 1;
  own.last = undefined;
  enqueue(async () => {
    const { action, item } = await api("/api/labels/undo", { request, blind: blind.checked });
    own.undoing -= 1;
    tell(action ? "Undone" : "There is nothing to undo.", action);
    const at = item ? own.items.findIndex(same(item)) : -1;
    if (at >= 0) own.items.splice(at, 1);
    if (at >= 0 || (action && !["add", "settle"].includes(action.kind))) {
      const first = own.items.findIndex((one) => !one.answer);
      own.items.splice(first < 0 ? own.items.length : first, 0, item);
    }
    advance();
  }, "an undo");
}

/** The lemmas that a new variant may be meant for, the likelier first. */
function lemmasAtHand(item) {
  const both = [item?.lemma, desk.last?.lemma];
  if (performance.now() - desk.last?.at < JUST_NOW_MS) both.reverse();
  return [...new Set(both.filter(Boolean))];
}

function openEditor(kind, item, options) {
  edit(kind, item, options, (values) => {
    notice.textContent = "";
    save(kind === "reject" ? "/correct" : `/${kind}`, item, values);
    advance();
  });
}

function press(key, event) {
  if (key === "g") return byId("guidelines").showModal();
  if (!requireReviewer()) return;
  const item = current();
  const label = LABELS[key];
  const lemmas = lemmasAtHand(item);
  if (key === "u") undo(desk);
  else if (key === "a" && lemmas.length) openEditor("add", {}, { lemmas });
  else if (!item) notice.textContent = "No pair was shown, so nothing counted.";
  else if (key === "n" && isUnmatched(item)) {
    if (counts(event, notice)) openEditor("reject", item, {});
  } else if (label && (item.lemma || key === "s")) {
    if (counts(event, notice)) save("", item, { label });
  } else openEditor(item.lemma ? EDITS[key] : "correct", item, { label });
  advance();
}

function refreshProgress() {
  progressTimer ??= setTimeout(async () => {
    progressTimer = undefined;
    // A failure here loses nothing, and the next save shows the banner.
    if (reviewer()) await ask("/api/labels/progress").then(drawProgress, () => {});
  }, byId("progress").textContent ? PAUSE_MS : 0);
}

document.addEventListener("keydown", (event) => {
  const inClosedDialog = event.target.closest("dialog:not([open])");
  if ((typing(event) && !inClosedDialog) || document.querySelector("dialog[open]")) return;
  // On a Bengali or Greek layout, the key in the letter's place serves.
  const latin = /^[ -~]+$/.test(event.key);
  const key = (latin ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[yinsueamg]$/.test(key)) return;
  event.preventDefault();
  if (!event.repeat) press(key, event);
});
for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", (event) => press(button.dataset.key, event));
}
byId("guidelines").addEventListener("close", restartExposure);
queue.addEventListener("change", () => {
  const address = new URL(location.href);
  address.searchParams.set("queue", queue.value);
  history.replaceState(null, "", address);
  restart();
  refreshProgress();
});
// Letters would choose another queue while the list has the focus.
queue.addEventListener("keydown", (event) => {
  if (!/^\p{L}$/u.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  byId("main").focus({ preventScroll: true });
  byId("main").dispatchEvent(new KeyboardEvent("keydown", event));
});
blind.checked = localStorage.getItem("blind") === "true";
blind.addEventListener("change", () => {
  localStorage.setItem("blind", blind.checked);
  restart();
});
document.addEventListener("reviewer", restart);
document.addEventListener("drained", refreshProgress);
document.addEventListener("discarded", ({ detail }) => {
  byId("saved").replaceChildren(...(detail.length ? ["Discarded: ", ...listed(detail)] : []));
  restart();
});
restart();
