// What all pages share: calls to the API, the reviewer's name, and the banner for failed saves.

export const { language, dialect } = document.body.dataset;
export const byId = (id) => document.getElementById(id);

const COOKIE = "isogloss_reviewer";
const SAVE_PATIENCE_MS = 15000;
const nameField = byId("reviewer");
const banner = byId("failure");
// Saves that wait for Retry or Discard, oldest first.
const failed = [];
let unsaved = 0;

/** The reviewer's name, or "". A change fires the event "reviewer" on the document. */
export function reviewer() {
  return nameField?.value.trim() ?? "";
}

/** Whether there is a name. If there is none, its field asks for one. */
export function requireReviewer() {
  if (reviewer()) return nameField.reportValidity();
  nameField?.setCustomValidity("Type your name first. It is saved with your work.");
  nameField?.reportValidity();
  return false;
}

/** GET, or POST with a body. Throws an Error with `status` (0: no answer), and shows no banner. */
export async function ask(path, body, { name = reviewer(), method, signal } = {}) {
  const url = new URL(path, location.href);
  if (dialect && !url.searchParams.has("dialect")) url.searchParams.set("dialect", dialect);
  const headers = { "X-Isogloss-Reviewer": encodeURIComponent(name) };
  if (body !== undefined) headers["Content-Type"] = "application/json";
  method ??= body === undefined ? "GET" : "POST";
  let response, answer;
  try {
    response = await fetch(url, { method, headers, signal, body: JSON.stringify(body) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw Object.assign(new Error("The server does not answer."), { status: 0 });
  }
  if (response.ok) return answer;
  const message = [answer.message, answer.help].filter(Boolean).join(" ");
  throw Object.assign(new Error(message), { status: response.status });
}

/**
 * Like `ask`, but a failure shows the banner, and the promise waits: it resolves once a Retry
 * succeeds, and rejects on Discard. A save may arrive twice, so it must be safe to repeat.
 */
export async function api(path, body, { method } = {}) {
  const saving = body !== undefined || method !== undefined;
  const name = reviewer();
  unsaved += saving;
  try {
    for (;;) {
      try {
        const signal = saving ? AbortSignal.timeout(SAVE_PATIENCE_MS) : undefined;
        return await ask(path, body, { name: name || reviewer(), method, signal });
      } catch (error) {
        await decision(error, saving);
      }
    }
  } finally {
    unsaved -= saving;
  }
}

/** An element whose children are nodes or plain text, so that corpus text is never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Text in pieces, each with whether it is to be marked, as children for an element. */
export function marked(pieces) {
  return pieces.map(([text, changed]) => (changed ? element("mark", {}, text) : text));
}

/**
 * A field with `data-most` takes any text, where `maxlength` would cut it in silence. While the
 * text is too long, a note says so and the field is invalid. Call this after setting its value.
 */
export function checkLength(field) {
  const [length, most] = [Array.from(field.value).length, Number(field.dataset.most)];
  const [has, takes] = [length, most].map((number) => number.toLocaleString("en"));
  const problem = length > most ? `Too long: ${has} characters, of at most ${takes}.` : "";
  field.setCustomValidity(problem);
  if (field.nextElementSibling?.matches(".too-long")) field.nextElementSibling.remove();
  if (problem) field.after(element("small", { class: "too-long", role: "alert" }, problem));
}

/** Whether a key press belongs to a field or to the browser, and so is no shortcut. */
export function typing(event) {
  const field = "input:not([type=checkbox], [type=radio]), textarea, select";
  return event.ctrlKey || event.metaKey || event.altKey || event.target.matches(field);
}

let focusBefore;

function decision(error, saving) {
  const what = saving ? "Not saved." : "Not loaded.";
  byId("failure-text").textContent = `${what} ${error.message}`;
  if (banner.hidden) focusBefore = document.activeElement;
  banner.hidden = false;
  byId("retry").focus();
  return new Promise((retry, reject) => failed.push({ retry, discard: () => reject(error) }));
}

function decide(choice) {
  banner.hidden = true;
  focusBefore?.focus();
  for (const waiting of failed.splice(0)) waiting[choice]();
}

byId("retry").addEventListener("click", () => decide("retry"));
byId("give-up").addEventListener("click", () => decide("discard"));
document.addEventListener("input", ({ target }) => target.dataset.most && checkLength(target));
// On a phone the navigation is one line, which scrolls sideways.
const here = document.querySelector("nav [aria-current]");
here?.parentElement.scrollTo(here.offsetLeft - (innerWidth - here.offsetWidth) / 2, 0);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

if (nameField) {
  const stored = document.cookie.split("; ").find((one) => one.startsWith(`${COOKIE}=`));
  nameField.value = decodeURIComponent(stored?.slice(COOKIE.length + 1) ?? "");
  nameField.addEventListener("input", () => nameField.setCustomValidity(""));
  nameField.addEventListener("change", () => {
    const value = encodeURIComponent(reviewer());
    document.cookie = `${COOKIE}=${value}; path=/; max-age=31536000; samesite=strict`;
    document.dispatchEvent(new Event("reviewer"));
  });
  nameField.addEventListener("keydown", (event) => {
    if (event.key === "Enter") byId("main").focus();
  });
}
