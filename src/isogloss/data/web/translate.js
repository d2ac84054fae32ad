import { sendOnEnter, slowly, written } from "./asking.js";
import { byId, dialect, element, language } from "./common.js";
import { followChoice, offerCorrections, setStale } from "./translate_correction.js";

const REASONS = {
  dictionary: "from the dictionary",
  table: "from the built-in word table",
  memory: "a saved sentence pair",
  phrase: "learned from sentence pairs",
  mined: "from an entry that a model accepted",
  sister: "from another dialect's pairs",
  analogy: "like a known word",
  spelling: "guessed from the dialect's spelling",
  standard: "standard already",
  name: "taken for a name",
  script: "in another script",
  unknown: "unknown, so left as it is",
};

// What stands before a word that takes a capital for its place: a sentence's end, or an opening mark.
const OPENING = /(?:(?:^|[\p{Sentence_Terminal}…:\n])[^\p{L}\p{N}]*|[\p{Pi}\p{Pf}\p{Ps}"'¿¡]|«\s)$/u;

const [form, correcting, panel] = ["form", "correcting", "alternatives"].map(byId);
// Only a server without a workspace has this choice.
const variety = byId("variety");
let shown;

variety?.addEventListener("change", followVariety);
if (variety) followVariety();

sendOnEnter(byId("text"));
form.addEventListener("input", followSource);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const toStandard = form.elements.into.value === "standard";
  const [own, standard] = sides();
  const [from, to] = toStandard ? [own, standard] : [standard, own];
  const asked = question();
  const answer = await slowly("/api/translate", { text: byId("text").value, from, to });
  if (!answer) return;
  const { detected } = answer;
  byId("detected").hidden = !detected;
  if (detected) {
    const name = detected.name === "other" ? "another language" : detected.english_name;
    byId("detected").textContent = `Taken for ${name} (${Math.round(100 * detected.confidence)}%).`;
  }
  shown = { asked, toStandard };
  // The server counts code points, and a string's own indices do not.
  const [source, letters] = [Array.from(answer.source), Array.from(answer.text)];
  const whole = { source_start: 0, source_end: source.length, start: 0, end: letters.length };
  const sentences = (answer.sentences ?? [whole]).map((span) => ({
    source: source.slice(span.source_start, span.source_end).join("").trim(),
    node: sentence(span, letters, answer.choices),
  }));
  byId("translation").replaceChildren(...sentences.map(({ node }) => node));
  const hint = answer.choices.length ? "Choose a word for its alternatives and examples." : "";
  panel.replaceChildren(element("small", {}, hint));
  byId("result").hidden = false;
  if (correcting) offerCorrections(sentences, toStandard);
  followSource();
});

function question() {
  return `${form.elements.into.value} ${byId("text").value.trim()}`;
}

function followSource() {
  if (shown && correcting) setStale(shown.asked !== question());
}

function sentence(span, letters, choices) {
  const own = choices.filter(({ source_start: at }) => span.source_start <= at && at < span.source_end);
  const parts = [];
  let done = span.start;
  for (const [at, choice] of own.entries()) {
    // A line may break after any button, which would leave its comma or full stop alone.
    const gap = letters.slice(choice.end, own[at + 1]?.start ?? span.end).join("");
    const [marks] = gap.match(/^\p{P}{0,3}/u);
    const opens = OPENING.test(letters.slice(span.start, choice.start).join(""));
    const word = element("span", { class: "unbroken" }, wordButton(choice, opens), marks);
    parts.push(letters.slice(done, choice.start).join(""), word);
    done = choice.end + Array.from(marks).length;
  }
  return element("span", { class: "sentence" }, ...parts, letters.slice(done, span.end).join(""));
}

/** The dialect's name and the standard's code. */
function sides() {
  return variety ? [variety.value, variety.selectedOptions[0].dataset.language] : [dialect, language];
}

/** Detection leads only into the standard. */
function followVariety() {
  const [intoStandard, intoDialect] = form.elements.into;
  intoDialect.disabled = variety.value === "auto";
  intoStandard.checked ||= intoDialect.disabled;
  byId("text").lang = byId("translation").lang = sides()[1];
}

/** An alternative with the capitals that the chosen word has for its place, or for being shouted. */
function cased(text, choice, opens) {
  const model = choice.text || choice.source;
  if ([model, choice.source].every((word) => /^\p{Lu}{2,}$/u.test(word))) return text.toUpperCase();
  return opens && /^\p{Lu}/u.test(model) ? text.replace(/^./u, (first) => first.toUpperCase()) : text;
}

function wordButton(choice, opens) {
  const button = element("button", { type: "button", class: "word" }, choice.text);
  if (!choice.text) button.setAttribute("aria-label", `${choice.source}, left out`);
  button.addEventListener("click", () => {
    byId("translation").querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", "true");
    const reason = element("small", {}, ` ${REASONS[choice.reason] ?? choice.reason}`);
    const rows = choice.alternatives.map((one) => alternative(one, choice, button, opens));
    const title = element("h2", { tabindex: "-1" }, written("bdi", choice.source), reason);
    // Into the standard, all alternatives have the same dialect word, and so the same contexts.
    const shared = shown.toStandard ? contexts(choice.alternatives[0]) : [];
    panel.replaceChildren(title, ...shared, ...rows);
    title.focus();
  });
  return button;
}

function alternative(one, choice, word, opens) {
  const use = written("button", one.text || "(leave out)");
  use.addEventListener("click", () => {
    const old = word.textContent;
    word.textContent = cased(one.text, choice, opens);
    followChoice(word.closest(".sentence"), old, word.textContent);
    word.focus();
  });
  const share = one.probability === null ? "" : ` ${Math.round(100 * one.probability)}%`;
  const pairs = one.pairs.map(([standard, own]) => written("blockquote", own, element("br"), standard));
  const own = shown.toStandard ? [] : contexts(one);
  return element("div", { class: "entry" }, use, element("small", {}, share), ...pairs, ...own);
}

function contexts(one) {
  return one.contexts.map(({ before, word, after }) =>
    written("blockquote", before, element("mark", {}, word), after),
  );
}
