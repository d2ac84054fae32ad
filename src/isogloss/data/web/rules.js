import { sendOnEnter, slowly, written } from "./asking.js";
import { api, byId, element, marked } from "./common.js";

const [text, which] = ["text", "which"].map(byId);
const listed = api("/api/rules").catch(() => []);
const described = (rule) => rule?.description.replaceAll("*", "") ?? "";

sendOnEnter(text);

byId("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const answer = await slowly("/api/perturb", { text: text.value, ...JSON.parse(which.value) });
  if (!answer) return;
  const rules = await listed;
  const rows = Object.entries(answer.marked_by_rule).map(([name, [before, after]]) => {
    const about = `${name}: ${described(rules.find((rule) => rule.name === name))}`;
    // A word that a rule drops or replaces can be marked only in the source.
    const sides = before.some(([, changed]) => changed) ? [before, after] : [after];
    const lines = sides.map((side) => written("div", ...marked(side)));
    if (lines[1]) lines[0].className = "soft";
    return element("div", { class: "entry" }, ...lines, element("small", {}, about));
  });
  const title = rows.length ? element("h2", {}, "Each rule alone") : "No rule changes this sentence.";
  byId("source").replaceChildren(...marked(answer.marked[0]));
  byId("together").replaceChildren(...marked(answer.marked[1]));
  byId("each").replaceChildren(title, ...rows);
  byId("result").hidden = false;
});

const rules = await listed;
const groups = new Map();
function offer(group, title, choice) {
  if (!groups.has(group)) groups.set(group, which.appendChild(element("optgroup", { label: group })));
  groups.get(group).append(new Option(title, JSON.stringify(choice)));
}
for (const profile of new Set(rules.flatMap((rule) => Object.keys(rule.profiles)))) {
  offer("profiles", profile, { profile });
}
for (const rule of rules) offer(rule.category, rule.name, { rules: [rule.name] });

which.addEventListener("change", () => {
  const rule = rules.find(({ name }) => name === JSON.parse(which.value).rules?.[0]);
  const [example] = Object.keys(rule?.changes ?? {});
  byId("about").textContent = rule ? `${described(rule)} For example: ${example}` : "";
});
