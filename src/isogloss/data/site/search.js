"use strict";

const PAGE = 20;
const SHORTEST_SIMILAR = 3;
const NO_MATCH = Infinity;
const [form, query, checked, summary, results, more] =
  ["search", "query", "checked", "status", "results", "more"].map((id) => document.getElementById(id));
const numbers = new Intl.NumberFormat("en");
const parts = new Map();
const arrivals = new Map();
let tags, partSize, changes, lemmas = [], found = [];

// Keys and queries both pass through here, so that they agree in every browser.
function fold(text) {
  return text
    .replace(/\u09a4\u09cd\u200d/g, "\u09ce")
    .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, "")
    .replace(/[\u2019\u2018\u00b4`\u02bc\u02b9\u2032\u201b]/g, "'")
    .replace(/\s+/g, " ")
    .trim().toLowerCase().replace(/\u00df/g, "ss").replace(/\u03c2/g, "\u03c3").normalize("NFD");
}

// Only these accents may be left out: the vowel signs of other scripts are letters.
function keyOf(text) {
  const exact = fold(text);
  return { text, exact, bare: exact.replace(/[\u0300-\u036f]/g, "") };
}

function rank(key, wanted) {
  const at = key.bare.indexOf(wanted.bare);
  if (at < 0) return NO_MATCH;
  if (key.exact === wanted.exact) return key.text === wanted.text ? 0 : 1;
  if (key.bare === wanted.bare) return 2;
  return at === 0 ? 3 : 4;
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function contextsOf(lemma) {
  const part = Math.floor(lemma.number / partSize);
  if (!parts.has(part)) {
    parts.set(part, new Promise((resolve, reject) => {
      arrivals.set(part, resolve);
      const onerror = () => { parts.delete(part); reject(); };
      document.head.append(element("script", { src: `contexts/${part}.js`, onerror }));
    }));
  }
  return parts.get(part).then((all) => all[lemma.number % partSize]);
}

function takeContexts(part, contexts) {
  arrivals.get(part)(contexts);
}

function contextList(lemma, entry) {
  const list = element("div");
  const details = element("details", {}, element("summary", {}, "in context"), list);
  details.addEventListener("toggle", () => details.open && contextsOf(lemma).then(
    (all) => list.replaceChildren(...all[entry.number].map(([before, word, after]) =>
      element("p", { lang: tags.dialect, dir: "auto" }, before, element("mark", {}, word), after))),
    () => list.replaceChildren(element("p", {}, "The contexts did not load. Open them again to retry.")),
  ));
  return details;
}

function entryItem(lemma, entry, isFound) {
  const showsConfidence = entry.judgedBy === "model" || entry.confidence < 1;
  const judge = [entry.judgedBy, entry.judge].filter(Boolean).join(": ")
    + (showsConfidence ? `, ${Math.floor(entry.confidence * 100 + 1e-9)}%` : "");
  const notes = [entry.place && `Place: ${entry.place}`, entry.source && `Source: ${entry.source}`]
    .filter(Boolean).join(" \u00b7 ");
  return element("li", {},
    element("bdi", { className: isFound ? "word found" : "word", lang: tags.dialect }, entry.key.text),
    entry.inflected && element("small", {}, "inflected"),
    entry.frequency && element("small", {}, `${numbers.format(entry.frequency)}\u00d7`),
    element("small", { className: entry.judgedBy }, judge),
    entry.contexts && contextList(lemma, entry),
    entry.meaning.text && element("p", { dir: "auto" }, entry.meaning.text),
    notes && element("p", {}, element("small", {}, notes)));
}

function article({ lemma, entries, hits }) {
  const classes = [...new Set(entries.map((entry) => entry.wordClass).filter(Boolean))].join(", ");
  return element("article", {},
    element("h2", {}, element("bdi", { lang: tags.standard }, lemma.key.text), " ", element("small", {}, classes)),
    element("ul", {}, ...entries.map((entry) => entryItem(lemma, entry, hits.includes(entry)))));
}

function showMore() {
  const shown = results.children.length;
  results.append(...found.slice(shown, shown + PAGE).map(article));
  more.hidden = results.children.length >= found.length;
  return results.children[shown];
}

function match(lemma, wanted, side, withoutModels, rankOf) {
  const entries = withoutModels ? lemma.entries.filter((entry) => entry.judgedBy !== "model") : lemma.entries;
  if (!entries.length) return null;
  if (!wanted.bare) return { lemma, entries, hits: [], best: 0, frequency: 0 };
  let best = side === "dialect" ? NO_MATCH : rankOf(lemma.key);
  let hits = [];
  for (const entry of entries) {
    let own = side === "standard" ? NO_MATCH : rankOf(entry.key);
    if (own === NO_MATCH && side !== "dialect" && entry.meaning.bare.includes(wanted.bare)) own = 5;
    if (own < best) [best, hits] = [own, [entry]];
    else if (own === best) hits.push(entry);
  }
  if (best === NO_MATCH) return null;
  const frequency = (hits.length ? hits : entries).reduce((most, entry) => Math.max(most, entry.frequency), 0);
  return { lemma, entries, hits, best, frequency };
}

function search() {
  const [wanted, side, withoutModels] = [keyOf(query.value.trim()), form.elements.side.value, checked.checked];
  const ranked = (rankOf) => lemmas.map((lemma) => match(lemma, wanted, side, withoutModels, rankOf)).filter(Boolean)
    .sort((a, b) => a.best - b.best || b.frequency - a.frequency);
  found = ranked((key) => rank(key, wanted));
  const isSimilar = !found.length && wanted.bare.length >= SHORTEST_SIMILAR;
  if (isSimilar) {
    const distance = distanceFrom(wanted.bare, changes);
    found = ranked((key) => distance(key.bare));
  }
  const count = `${numbers.format(found.length)} ${found.length === 1 ? "headword" : "headwords"}`;
  if (!found.length) summary.textContent = "Nothing found. Try a part of the word.";
  else summary.textContent = isSimilar ? `No entry has this spelling. Similar spellings: ${count}` : count;
  results.replaceChildren();
  showMore();
}

function searchFromAddress() {
  query.value = new URLSearchParams(location.hash.slice(1)).get("q") ?? query.value;
  search();
}

function showDictionary(languageTags, lemmasInAPart, rows, usualChanges) {
  changes = usualChanges.map((sides) => sides.map((side) => keyOf(side).bare)).filter(([one, other]) => one !== other);
  [tags, partSize] = [languageTags, lemmasInAPart];
  const none = keyOf("");
  lemmas = rows.map(([lemma, entries], number) => ({
    number,
    key: keyOf(lemma),
    entries: entries.map((row, number) => {
      const [word, wordClass, meaning, place, source, judge, judgedBy, inflected, confidence, frequency, contexts] = row;
      return {
        number, key: keyOf(word), meaning: meaning ? keyOf(meaning) : none,
        wordClass, place, source, judge, judgedBy, inflected, confidence, frequency, contexts,
      };
    }),
  }));
  form.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `#${new URLSearchParams({ q: query.value })}`);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => Object.assign(showMore(), { tabIndex: -1 }).focus());
  addEventListener("hashchange", searchFromAddress);
  searchFromAddress();
}
