// The page Data: starting a dialect, adding files, mining, taking back and downloading.

import { ask, byId, dialect, element } from "./common.js";

const PAUSE_MS = 500;
const adding = byId("adding");

function say(id, text, kind = "soft") {
  Object.assign(byId(id), { textContent: text, className: kind });
}

/** For bodies and answers that are files. Throws an Error that says what went wrong. */
async function transfer(path, query, options) {
  const address = `${path}?${new URLSearchParams({ dialect, ...query })}`;
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  const { message, help } = await response.json();
  throw new Error([message, help].filter(Boolean).join(" "));
}

byId("starting").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const name = await ask("/api/dialects", Object.fromEntries(new FormData(event.target)));
    location.assign(`/data?${new URLSearchParams({ dialect: name })}`);
  } catch (error) {
    say("start-state", error.message, "bad");
  }
});

adding?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { file, pasted, ...how } = Object.fromEntries(new FormData(adding));
  if (Boolean(file.name) === Boolean(pasted.trim())) {
    const both = "Add the file and the pasted text one after the other.";
    return say("state", file.name ? both : "Choose a file, or paste something.", "bad");
  }
  const [name, body] = file.name ? [file.name, file] : ["pasted.txt", pasted];
  say("state", "Reading…");
  event.submitter.disabled = true;
  try {
    const response = await transfer("/api/imports", { name, ...how }, { method: "POST", body });
    showRead(await response.json());
    adding.reset();
    say("state", "");
    listImports();
    if (how.kind === "text") mine();
  } catch (error) {
    // The readers name the flags of the commands, which are fields here.
    const fields = /--(standard-column|dialect-column|sheet)/g;
    byId("columns").open ||= fields.test(error.message);
    const named = error.message.replace(fields, (_, flag) => `“${flag.replace("-", " ")}”`);
    say("state", named, "bad");
  }
  event.submitter.disabled = false;
});

function showRead({ report, rows }) {
  byId("read").hidden = false;
  byId("report").textContent = report.join("\n");
  const cell = (text) => element("td", { dir: "auto" }, text);
  byId("rows").replaceChildren(...rows.map((row) => element("tr", {}, ...row.map(cell))));
}

async function mine() {
  showStep({ description: "Starting" });
  const running = ask("/api/mining", {});
  let ended = false;
  watch(() => ended);
  try {
    const { candidates, entries, fitting, fitting_name: name } = await running;
    const found = `The dictionary now has ${entries?.toLocaleString("en")} entries.`;
    showEnd(candidates === null ? "The text is added. The mined dictionary stays as it is." : found);
    byId("fitting").hidden = !fitting;
    byId("fitting-name").textContent = name ?? "";
    byId("like").value = fitting ?? "";
  } catch (error) {
    showEnd(error.message, "bad");
  }
  ended = true;
}

/** Follow the mining that is under way, also one that began before this page was opened. */
async function watch(hasEnded) {
  for (let seen = false; ; seen = true) {
    const step = await ask("/api/mining").catch(() => null);
    if (hasEnded?.()) return;
    if (step) showStep(step);
    else if (!hasEnded) return seen && showEnd("The mining has ended.");
    await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  }
}

function showStep({ description, done, total }) {
  for (const id of ["mining", "bar"]) byId(id).hidden = false;
  for (const id of ["fitting", "onward"]) byId(id).hidden = true;
  say("step", `${description}…`);
  if (total) Object.assign(byId("bar"), { max: total, value: done });
  else byId("bar").removeAttribute("value");
}

function showEnd(text, kind = "") {
  say("step", text, kind);
  byId("bar").hidden = true;
  byId("onward").hidden = false;
  byId("mining").scrollIntoView({ block: "nearest" });
}

byId("like")?.addEventListener("click", ({ target }) => {
  ask("/api/dialects", { name: dialect, like: target.value }).then(mine, (error) => {
    showEnd(error.message, "bad");
  });
});

async function listImports() {
  const imports = await ask("/api/imports");
  byId("imports").hidden = !imports.length;
  byId("no-imports").hidden = Boolean(imports.length);
  byId("imports").tBodies[0].replaceChildren(...imports.reverse().map(importRow));
}

function importRow({ id, name, kind, rows, added, dialect: owners, first }) {
  const begins = first.flat().map((text) => text.replace(/^(.{60}).+/su, "$1…")).join(" → ");
  const remove = element("button", { type: "button" }, "Take back");
  remove.addEventListener("click", async () => {
    const others = owners === dialect ? "" : ` It goes from all of ${owners}.`;
    if (!confirm(`Take back “${name}” (${begins}), and all that was learned from it?${others}`)) return;
    try {
      await ask(`/api/imports/${id}`, undefined, { method: "DELETE" });
      byId("read").hidden = true;
      if (kind === "transcripts") mine();
    } catch (error) {
      say("state", error.message, "bad");
    }
    listImports();
  });
  const cells = [name, kind === "transcripts" ? "text" : kind].map((text) => element("td", {}, text));
  cells[0].append(element("br"), element("bdi", { class: "soft" }, begins));
  const count = element("td", { class: "n" }, rows.toLocaleString("en"));
  return element("tr", {}, ...cells, count, element("td", {}, added), element("td", {}, remove));
}

for (const button of document.querySelectorAll("[data-format]")) {
  button.addEventListener("click", async () => {
    say("download-state", "Preparing it…");
    try {
      const response = await transfer("/api/export", button.dataset);
      const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
      const href = URL.createObjectURL(await response.blob());
      element("a", { href, download: name }).click();
      say("download-state", "");
    } catch (error) {
      say("download-state", error.message, "bad");
    }
  });
}

if (adding) {
  listImports();
  watch();
}
