"""Refit the decoder's packaged weights, starting from the present ones.

Usage: python tools/build_decoder.py DATA [PART...]

The parts are "scorer", "decision", "detector" and "corpus"; by default all are fitted.

One set of weights must serve a dialect with no data and one with thousands of pairs. So they are
fitted to many settings at once, each with training and development data alone.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from isogloss.bench.bengali import vashantor
from isogloss.bench.curve import FINNISH
from isogloss.dialects import Dialect, Evidence, learn_dialect
from isogloss.dialects.builtin import folder_of, language_of
from isogloss.dialects.manifest import read_manifest, read_material
from isogloss.formats import open_output, read_corpus, read_table, read_utterances
from isogloss.formats.aligned_words import read_aligned
from isogloss.formats.parallel_utterances import read_parallel_utterances
from isogloss.formats.sentence_pair import SentencePair, source_and_target
from isogloss.text import fold, words
from isogloss.translate import Translator
from isogloss.translate.corpus_readings import SIGNS, Estimate
from isogloss.translate.decision import AGAINST_FOREIGN, AGAINST_STANDARD
from isogloss.translate.detecting_translator import DetectingTranslator
from isogloss.translate.detector import OTHER, sentences_of
from isogloss.translate.fit import Fit
from isogloss.translate.pair_table import PairTable
from isogloss.translate.weight_tuner import Trial, tuned
from isogloss.translate.weights import Weights, packaged, packaged_weights

TARGET = Path(str(files("isogloss") / "data/decoder.json"))
FIRMNESS, ROUNDS, BLOCK = 12.0, 18, 25
#: Public pairs are loose, and would teach distrust of a user's one careful correction. Tuning in a
#: workspace that has many pairs may still move these. A changed name costs one word error, and
#: its owner more.
FIXED = ("firm", "singleton", "renamed", "taught")
#: Changing a sentence that is no dialect is so many times worse than leaving one that is.
CAUTION = 3.0
RAW_WORDS = 40_000


@dataclass(frozen=True)
class Setting:
    name: str
    dialect: Dialect
    pairs: Sequence[SentencePair]
    dev: Sequence[SentencePair]
    sisters: Sequence[SentencePair] = ()
    #: Whether the dev set is also tried with a sample of its own target side.
    sampled: bool = False
    #: Whether the built-in dialect has learned from the dev set, and must do without its pairs.
    seen: bool = False

    def translator(self, to_standard: bool) -> Translator:
        fit = Fit.of(self.dialect, self.pairs, to_standard=to_standard)
        sisters = PairTable.of(self.sisters, self.dialect, to_standard=to_standard)[0].shares()
        packed = Fit.packed(self.dialect, to_standard)
        packed = replace(packed, pairs=PairTable() if self.seen else packed.pairs)
        fit = replace(fit, sisters=sisters)
        return Translator(self.dialect, to_standard, fit=fit, packed=packed)


def table(file: Path) -> list[SentencePair]:
    return [SentencePair(r.cells["standard"], r.cells["dialect"]) for r in read_table(file).rows]


def xsid(data: Path, code: str) -> list[SentencePair]:
    files = data / "xsid/de.valid.conll", data / f"xsid/{code}.valid.conll"
    return read_parallel_utterances(*files, split="dev").parts[0].items


def settings(data: Path) -> Iterator[Setting]:
    def of(name, language, pairs, dev, like=None, **more) -> Setting:
        dialect = learn_dialect(name, language, Evidence(like=like, sentence_pairs=pairs))
        return Setting(name, dialect, pairs, dev, seen=bool(like) and dev[0] in wiki, **more)

    requests, wiki = xsid(data, "de-ba"), table(data / "bavarian/sentences_train.csv")
    yield of("Bavarian requests", "de", [], requests, "bar", sampled=True)
    yield of("Bavarian", "de", [], wiki[600:], "bar")
    yield of("Bavarian and 100 pairs", "de", wiki[:100], wiki[100:350], "bar")
    yield of("Bavarian and pairs, requests", "de", wiki[:600], requests[::2], "bar")
    yield of("Bavarian from pairs", "de", wiki[:750], wiki[750:])
    yield of("Swiss German requests", "de", [], xsid(data, "gsw"), "gsw")
    swabian = table(next(data.glob("varieties/swg/train*")))
    yield of("Swabian", "de", swabian[:300], swabian[-300:])
    train = {
        name: vashantor(data, name, "Train")
        for name in ("chittagong", "noakhali", "sylhet", "barishal")
    }
    for name, size in (
        ("chittagong", None),
        ("sylhet", None),
        ("noakhali", 200),
        ("barishal", 600),
    ):
        sisters = train["noakhali"] + train["sylhet"] if name == "chittagong" else ()
        dev = vashantor(data, name, "Validation")
        yield of(name, "bn", train[name][:size], dev, sisters=sisters, sampled=size is None)
    spoken, dev = (read_aligned(data / FINNISH[split]) for split in ("train", "dev"))
    yield of("Finnish", "fi", spoken[:: len(spoken) // 2500], dev[:: len(dev) // 300])


def trials(setting: Setting, translator: Translator) -> Iterator[Trial]:
    sides = [source_and_target(pair, translator.to_standard) for pair in setting.dev]
    yield Trial.of(translator, sides)
    # An assistant has a sample of requests, and a writer one of their own text.
    if setting.sampled and (not translator.to_standard or not setting.pairs):
        halves = [[p for at, p in enumerate(sides) if at // BLOCK % 2 == own] for own in (0, 1)]
        for scored, other in (halves, halves[::-1]):
            yield Trial.of(replace(translator, sample=[text for _, text in other]), scored)


def with_weights(translator: Translator, weights: Weights) -> Translator:
    """A built-in dialect keeps its own."""
    own = translator.packed.weights or weights
    return replace(translator, fit=replace(translator.fit, weights=own))


def snippets(texts: Iterable[str]) -> list[str]:
    """One to three words of each text, since queries and replies are that short."""
    draw, found = random.Random(0), []
    for own in map(str.split, texts):
        start = draw.randrange(len(own))
        found.append(" ".join(own[start : start + draw.choice([1, 2, 3])]))
    return found


def decision_weights(data: Path, all_settings, translators) -> dict[str, dict[str, float]]:
    """Each dev set's two sides are dialect and standard. German also meets other text."""

    def evidence(translator: Translator, texts, side: int):
        sentences = [(text, own) for text in texts for own in translator.cutter.sentences(text)]
        return translator.decoder.evidence(*translator.decoder.decoded(sentences))[side]

    requests = read_utterances(data / "massive/de-DE.jsonl", split="dev").utterances
    english = read_utterances(data / "xsid/en.valid.conll").utterances
    others = [own.text for own in english]
    for code in ("en", "it", "nl"):
        others += islice(read_corpus(data / f"standard/{code}/tatoeba.txt.gz"), 0, 30_000, 150)
    others += snippets(others)
    rows = {name: ([], []) for name in ("against standard", "against foreign")}
    for setting, translator in zip(all_settings, translators, strict=True):
        dev = setting.dev
        short = map(SentencePair, (p.standard for p in dev), snippets(p.dialect for p in dev))
        differing = [
            pair
            for pair in (*dev, *short)
            if not set(words(fold(pair.dialect))) <= set(words(fold(pair.standard)))
        ]
        standard = [pair.standard for pair in dev]
        standard += snippets(standard)
        if setting.dialect.language == "de":
            turn = len(rows["against foreign"][0]) % 3
            standard += [own.text for own in requests[turn::3]]
            rows["against foreign"][0].append(evidence(translator, others[turn::3], 1))
        rows["against standard"][0].append(evidence(translator, standard, 0))
        for side, own in enumerate(rows.values()):
            own[1].append(evidence(translator, [pair.dialect for pair in differing], side))
    found = {}
    for (name, sides), names in zip(rows.items(), (AGAINST_STANDARD, AGAINST_FOREIGN), strict=True):
        no, yes = map(np.concatenate, sides)
        model = LogisticRegression(max_iter=1000, class_weight={0: CAUTION, 1: 1})
        model.fit(np.concatenate([no, yes])[:, 1:], [0] * len(no) + [1] * len(yes))
        weights = np.append(model.intercept_, model.coef_[0])
        found[name] = dict(zip(names, weights.round(3).tolist(), strict=True))
        print(
            f"{name}: {np.mean(no @ weights > 0):.1%} wrong, {np.mean(yes @ weights <= 0):.1%} left"
        )
    return found


def detector_weights(data: Path) -> dict[str, float]:
    """On text that no built-in dialect has learned from. Each variety counts alike, and a standard
    twice. Half of the texts are cut to five words.
    """

    def texts(file: str, **split: str) -> list[str]:
        return [own.text for own in read_utterances(data / file, **split).utterances]

    def tatoeba(code: str) -> list[str]:
        return list(islice(read_corpus(data / f"standard/{code}/tatoeba.txt.gz"), 0, 9_000, 30))

    english = texts("xsid/en.valid.conll")
    sets = {
        "de": {
            "bar": texts("xsid/de-ba.valid.conll"),
            "gsw": texts("xsid/gsw.valid.conll"),
            "de": texts("xsid/de.valid.conll") + texts("massive/de-DE.jsonl", split="dev")[::4],
            OTHER: english + [text for code in ("nl", "it", "nb") for text in tatoeba(code)[::3]],
        },
        "fi": {
            "fi-dialects": [pair.dialect for pair in read_aligned(data / FINNISH["dev"])[::20]],
            "fi": tatoeba("fi"),
            OTHER: english[::2] + tatoeba("nb")[::3],
        },
        **{
            code: {code: tatoeba(code), OTHER: english[::2] + tatoeba("de")[::3]}
            for code in ("nb", "nl", "it")
        },
    }
    sets["nb"]["nb"] += texts("xsid/nb.valid.conll")
    parts = []
    for language, by_name in sets.items():
        detector = DetectingTranslator.of(language).detector
        for name, own in by_name.items():
            cut = [words for text in own for words in sentences_of(text)[:1]]
            cut = [words[: 5 if at % 2 else None] for at, words in enumerate(cut)]
            # Where no dialect's text is at hand, the others must not teach that there is none.
            weight = (2 if name == language else 1) * (1 if len(by_name) > 2 else 0.2)
            parts.append((detector, detector.signs(cut), detector.names.index(name), weight))
    start = packaged()["detector"]
    origin = np.array(list(start.values()))

    def loss(vector: np.ndarray) -> float:
        weights = dict(zip(start, vector, strict=True))
        return 0.002 * np.sum((vector - origin) ** 2) - sum(
            weight * log_softmax(detector.scores(signs, weights), axis=1)[:, right].mean()
            for detector, signs, right, weight in parts
        )

    vector = minimize(loss, origin, method="L-BFGS-B", options={"maxiter": 40}).x
    weights = dict(zip(start, vector.round(3).tolist(), strict=True))
    for detector, signs, right, _ in parts:
        chosen = detector.scores(signs, weights).argmax(axis=1)
        print(f"{detector.language}, {detector.names[right]}: {np.mean(chosen == right):.1%} right")
    return weights


def corpus_weights(data: Path) -> dict[str, float]:
    """Each dialect is known by the dialect side of its training pairs alone, and their word
    alignments say which readings are right. A frequent word counts more.
    """
    parts = []
    for name in ("fi-dialects", "bar", "nds", "swg", "nno", "gos", "ctg", "syl"):
        language = language_of(folder := folder_of(name))
        pairs = read_material(read_manifest(folder), data, language, name).pairs
        pairs = pairs[:: max(1, sum(len(pair.dialect.split()) for pair in pairs) // RAW_WORDS)]
        text = [pair.dialect for pair in pairs]
        dialect = learn_dialect(name, language, Evidence(transcripts=text))
        estimate = Estimate(Translator(dialect, True), text)
        signs, owners = estimate.signs(estimate.prior), estimate.rivals.owners
        links = Counter()
        for key, targets in PairTable.of(pairs, dialect, to_standard=True)[0].targets.items():
            for target, (firm, loose, _) in targets.items():
                links[key, fold(target)] += firm + 0.3 * loose
        rows = zip(owners, estimate.targets, strict=True)
        right = np.array([links[estimate.keys[at], target] for at, target in rows], float)
        totals = np.bincount(owners, right)
        worth = np.minimum(estimate.uses, 200) ** 0.7 * (totals > 0)
        wanted = right * (worth / worth.sum() / np.maximum(totals, 1e-9))[owners]
        # Only Finnish is speech, which is what most dialects' raw text is.
        wanted *= 2 if language == "fi" else 1
        parts.append((np.column_stack([signs[own] for own in SIGNS]), estimate.rivals, wanted))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.001 * weights @ weights, 0.002 * weights
        for signs, rivals, wanted in parts:
            shares = rivals.shares(-signs @ weights)
            total -= wanted @ np.log(shares + 1e-12)
            slope = slope + signs.T @ (
                shares * np.bincount(rivals.owners, wanted)[rivals.owners] - wanted
            )
        return total, slope

    best = minimize(loss, np.zeros(len(SIGNS)), jac=True, method="L-BFGS-B").x
    return dict(zip(SIGNS, best.round(3).tolist(), strict=True))


def main(data: Path, parts: Sequence[str]) -> None:
    result = dict(packaged())
    all_settings = list(settings(data)) if {"scorer", "decision"} & set(parts) else []
    for name, to_standard in (("to dialect", False), ("to standard", True)) * ("scorer" in parts):
        found = [t for own in all_settings for t in trials(own, own.translator(to_standard))]
        weights = tuned(
            found, packaged_weights(to_standard), firmness=FIRMNESS, rounds=ROUNDS, fixed=FIXED
        )
        result[name] = weights.by_names()
    if "decision" in parts:
        weights = Weights.from_names(result["to standard"])
        translators = [with_weights(own.translator(True), weights) for own in all_settings]
        result |= decision_weights(data, all_settings, translators)
    if "detector" in parts:
        result["detector"] = detector_weights(data)
    if "corpus" in parts:
        result["corpus"] = corpus_weights(data)
    with open_output(TARGET) as file:
        file.write(json.dumps(result, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:] or ["scorer", "decision", "detector", "corpus"])
