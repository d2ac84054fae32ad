// An answer counts only for an item that was on screen long enough to be read.

// Longer than a double tap, and shorter than reading two words and choosing a key.
const READING_MS = 400;
// Presses that follow a refused one this closely belong to the same burst.
const BURST_MS = 250;

let item;
let readableAt = Infinity;
let frame;
// The last pointer, Enter or Space that went down. A button's click comes only when it goes up.
let down;

/** Say which item is on screen now, or that none is. Its time starts with the next frame. */
export function expose(shown) {
  if (shown === item) return;
  item = shown;
  restartExposure();
}

/** For when the item comes back into view. A hidden tab gets no frames. */
export function restartExposure() {
  readableAt = Infinity;
  cancelAnimationFrame(frame);
  if (item) frame = requestAnimationFrame(() => (readableAt = performance.now() + READING_MS));
}

/** Whether the answer that `event` gives counts. If not, the element `notice` says so. */
export function counts(event, notice) {
  const pressed = event.type === "click" && event.currentTarget.contains(down?.target ?? null);
  // Not the present time: a busy page handles an event late.
  const began = (pressed ? down : event).timeStamp;
  down = undefined;
  const read = !document.hidden && began >= readableAt;
  if (!read) readableAt = Math.max(readableAt, event.timeStamp + BURST_MS);
  notice.textContent = read ? "" : "Too soon: not counted for this one.";
  return read;
}

function goesDown(event) {
  if (event.key && !["Enter", " "].includes(event.key)) return;
  if (!event.repeat) down = event;
  // Enter, when held, would click a button again and again.
  else if (event.key === "Enter" && event.target.matches("button")) event.preventDefault();
}

document.addEventListener("keydown", goesDown, true);
document.addEventListener("pointerdown", goesDown, true);
document.addEventListener("visibilitychange", restartExposure);
