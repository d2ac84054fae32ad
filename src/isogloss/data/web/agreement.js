// Settling disagreements.

import { api, requireReviewer } from "./common.js";
import { counts, expose } from "./exposure.js";
import { enqueue, requestId } from "./outbox.js";

// For each card, the last settlement that is still on its way.
const unsaved = new Map();
const statusOf = (card) => card.querySelector("[role=status]");

function settle(card, label, event) {
  if (!requireReviewer()) return;
  // A double click would settle twice, and one undo would then change nothing.
  if (label === (unsaved.get(card)?.label ?? card.querySelector("[aria-pressed=true]")?.value)) return;
  const status = statusOf(card);
  if (!counts(event, status)) return;
  const body = { ...card.dataset, label, request: requestId() };
  status.textContent = "Saving…";
  unsaved.set(card, body);
  enqueue(async () => {
    const { reviewer } = await api("/api/labels/settle", body);
    if (unsaved.get(card) === body) unsaved.delete(card);
    status.textContent = `Settled by ${reviewer}.`;
    for (const button of card.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.value === label);
    }
  }, `${body.lemma} · ${body.variant}: ${label}`);
}

for (const button of document.querySelectorAll("[data-lemma] button")) {
  button.addEventListener("click", (event) => {
    settle(button.closest("section"), button.value, event);
  });
}
// The second half of a double tap on "Next" may land on a button of this page.
expose(document);
document.addEventListener("discarded", () => {
  for (const card of unsaved.keys()) statusOf(card).textContent = "Not saved.";
  unsaved.clear();
});
