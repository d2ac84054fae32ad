// Calls that reach the server one at a time, in the order in which they were made.

import { byId, element } from "./common.js";

const nameField = byId("reviewer");
const jobs = [];

/** An id that makes a save safe to repeat. randomUUID is missing on plain HTTP beyond loopback. */
export function requestId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * If the user discards a failed call, those behind it go too, and "discarded" fires. `what` names
 * a save for the user: the banner lists those that wait, and the event's `detail` those that went.
 */
export function enqueue(job, what) {
  if (jobs.push({ job, what }) === 1) work();
  listWaiting();
}

/** Names of saves as children for an element. */
export function listed(names) {
  return names.flatMap((name, at) => [at ? "; " : "", element("bdi", {}, name)]);
}

const waiting = () => jobs.map(({ what }) => what).filter(Boolean);

function listWaiting() {
  const names = waiting();
  byId("unsaved").replaceChildren(...(names.length ? ["Discard drops: ", ...listed(names)] : []));
}

async function work() {
  // What waits here must go out under the name that it was made under.
  nameField.readOnly = true;
  let event = new Event("drained");
  try {
    while (jobs.length) {
      await jobs[0].job();
      jobs.shift();
      listWaiting();
    }
  } catch (error) {
    event = new CustomEvent("discarded", { detail: waiting() });
    jobs.length = 0;
    listWaiting();
    if (error.status === undefined) reportError(error);
  }
  nameField.readOnly = false;
  document.dispatchEvent(event);
}
