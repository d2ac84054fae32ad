"""Which variety a text is in: a dialect, its standard, or another language.

Each variety has a profile that says how often its writers use each word, with a letter model for
the rest, so a new dialect joins without any retraining. Any text may also hold names, titles and
quotations, so every word gets some probability from the other varieties, which bounds what one word
can say. The sums are then calibrated by a few packaged numbers that all languages share.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from isogloss.dialects.evidence import standard_variety
from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.formats.language_json import language_data
from isogloss.languages.array_cache import Arrays, cached
from isogloss.languages.context_model import word_id
from isogloss.languages.standard import vocabulary_version
from isogloss.languages.word_lists import commonest_words, listed_languages
from isogloss.text import fold, is_capitalised, sentences, words
from isogloss.text.jit import Array
from isogloss.translate.verbatim import masked
from isogloss.translate.weights import packaged
from isogloss.translate.word_profile import WordProfile

OTHER = "other"
#: So many words are known of the foreign language that turns up most, and of each other one.
_OF_FIRST, _OF_OTHERS = 30_000, 3_000
#: The log odds against a language that the standard's `language.json` does not expect.
_UNEXPECTED = -4.0
#: What it costs a text's variety that one of its sentences is in the standard or foreign.
_SWITCH = 1.0
#: Against a dialect in a sentence of one word, and less in longer ones. Such a message is often a
#: name or an "ok", which no count of running text shows.
_SHORT = -5.0
_BATCH_WORDS = 20_000


class Detection(NamedTuple):
    #: A dialect's name, the standard's code, or "other".
    name: str
    confidence: float


class Signs(NamedTuple):
    """What the profiles say of some sentences, before any weight is applied."""

    #: For each distinct word and variety: its share of running text, and that of its letters.
    shares: Array
    letters: Array
    #: For each distinct word: whether the standard's dictionary has it, and if it has a capital.
    listed: Array
    capital: Array
    #: The distinct word at each place, and the place where each sentence starts.
    places: Array
    starts: Array


@dataclass(frozen=True, eq=False)
class Detector:
    """Tells apart a standard language, its dialects and other languages.

    >>> [own.name for own in workspace.detector().detect_many(["I hob koa Zeit", "See you soon"])]
    ['bar', 'other']
    """

    language: str
    profiles: Mapping[str, WordProfile]

    @property
    def names(self) -> list[str]:
        return [*self.profiles, self.language, OTHER]

    def detect_many(self, texts: Sequence[str]) -> list[Detection]:
        """A text without words is "other", with a confidence of 0."""
        names = self.names
        return [
            Detection(names[row.argmax()], float(row.max())) if row.any() else Detection(OTHER, 0.0)
            for row in self.posteriors(texts)
        ]

    def posteriors(self, texts: Sequence[str]) -> Array:
        """A row for each text, with a column for each of `names`."""
        cut = [(at, own) for at, text in enumerate(texts) for own in sentences_of(text)]
        found = np.zeros((len(texts), len(self.names)))
        if not cut:
            return found
        batches = np.cumsum([len(own) for _, own in cut]) // _BATCH_WORDS
        edges = np.searchsorted(batches, np.arange(batches[-1] + 2)).tolist()
        signs = (self.signs([own for _, own in cut[i:j]]) for i, j in pairwise(edges) if i < j)
        scores = np.concatenate([self.scores(own, packaged()["detector"]) for own in signs])
        # A text is in a variety if one sentence is, and the others are that, standard or foreign.
        scores -= scores[:, -2:].max(axis=1, keepdims=True)
        owners, starts = np.unique([at for at, _ in cut], return_index=True)
        totals = np.add.reduceat(np.maximum(scores, -_SWITCH), starts)
        totals += np.minimum(np.maximum.reduceat(scores, starts) + _SWITCH, 0)
        odds = np.exp(totals - totals.max(axis=1, keepdims=True))
        found[owners] = odds / odds.sum(axis=1, keepdims=True)
        return found

    def signs(self, cut: Sequence[Sequence[str]]) -> Signs:
        """The varieties stand in the order: the dialects, the standard, the foreign languages."""
        numbers: dict[tuple[str, bool], int] = {}
        places = []
        for own in cut:
            is_cased = not "".join(own).isupper()
            for at, word in enumerate(own):
                kind = fold(word)[:MAX_LETTERS], is_cased and at > 0 and is_capitalised(word)
                places.append(numbers.setdefault(kind, len(numbers)))
        keys = [key for key, _ in numbers]
        ids, standard = (
            np.array(list(map(word_id, keys)), np.uint32),
            standard_variety(self.language),
        )
        vocabulary, dialects, foreign = (
            standard.vocabulary,
            self.profiles.values(),
            self._foreign[0],
        )
        shares = [
            *(own.shares(ids) for own in dialects),
            np.array(list(map(vocabulary.frequency, keys))),
            *(own.shares(ids) for own in foreign),
        ]
        models = [
            *(own.letters for own in dialects),
            standard.letters,
            *(p.letters for p in foreign),
        ]
        letters = {model: np.exp(-np.minimum(model.costs(keys), 300)) for model in set(models)}
        is_listed = vocabulary.lemmas_of if vocabulary.has_lemmas else vocabulary.frequency
        listed = [bool(is_listed(key)) for key in keys]
        return Signs(
            *(np.column_stack(shares), np.column_stack([letters[model] for model in models])),
            *(np.array(listed), np.array([capital for _, capital in numbers], int)),
            *(np.array(places), np.cumsum([0, *map(len, cut)])[:-1]),
        )

    def scores(self, signs: Signs, weights: Mapping[str, float]) -> Array:
        """Each sentence's log odds for each of `names`. The weights of shares are logs."""
        share = {name: np.exp(value) for name, value in weights.items()}
        at = len(self.profiles)
        new = np.full(signs.shares.shape[1], share["new_foreign"])
        new[:at], new[at] = share["new_dialect"], share["new_standard"]
        own = signs.shares + new * signs.letters
        # The standard's frequency list has counted some dialect too, which its dictionary lacks.
        own[:, at] -= signs.shares[:, at] * ~signs.listed / (1 + share["unlisted"])
        # A word of the standard's dictionary may only show what a dialect's corpus was about.
        excess = np.maximum(own[:, :at] / own[:, at, None], 1)
        own[:, :at] /= excess ** (signs.listed[:, None] / (1 + share["homograph"]))
        sides = own[:, :at].max(axis=1, initial=0), own[:, at], own[:, at + 1 :].max(axis=1)
        quoted = np.zeros(len(own))
        for name, side in zip(("dialect", "standard", "foreign"), sides, strict=True):
            quoted += side * np.where(
                signs.capital, share[f"named_{name}"], share[f"quoted_{name}"]
            )
        staying = np.array([profile.staying for profile in self.profiles.values()])
        own[:, :at] += share["borrowed"] * staying * own[:, at, None]
        sums = np.add.reduceat(np.log(own + quoted[:, None])[signs.places], signs.starts)
        lengths = np.diff(signs.starts, append=len(signs.places))[:, None]
        sums *= weights["sharpness"] * lengths ** weights["length"]
        abroad = np.logaddexp.reduce(sums[:, at + 1 :] + self._foreign[1], axis=1)
        return np.column_stack(
            [
                sums[:, :at] + weights["dialect"] + _SHORT / lengths**2,
                sums[:, at],
                abroad + weights["foreign"],
            ]
        )

    @cached_property
    def _foreign(self) -> tuple[list[WordProfile], Array]:
        """The profile of each other language that wordfreq has, and the log odds for meeting it."""
        expected = language_data(self.language).foreign
        codes = sorted(listed_languages() - {self.language, *self.profiles})
        odds = [
            (0.0, -2.0)[code != expected[0]] if code in expected else _UNEXPECTED for code in codes
        ]
        first = expected[0] if expected else None
        profiles = [_commonest(code) if code == first else _briefly()[code] for code in codes]
        return profiles, np.array(odds)


def sentences_of(text: str) -> list[list[str]]:
    """The words of each sentence that has any, without code and markup."""
    return list(filter(None, map(words, sentences(masked(text)))))


@cache
def _commonest(language: str) -> WordProfile:
    def build() -> Arrays:
        return WordProfile.of(commonest_words(language, _OF_FIRST)).to_arrays()

    return cached(f"profile-{language}-{vocabulary_version()}", build, WordProfile.from_arrays)


@cache
def _briefly() -> dict[str, WordProfile]:
    """A short profile of every language. They share one letter model, which saves time."""

    def build() -> Arrays:
        lists = {code: commonest_words(code, _OF_OTHERS) for code in sorted(listed_languages())}
        letters = LetterModel.fit([word for own in lists.values() for word in own], least=3)
        arrays = letters.to_arrays("letters")
        for code, own in lists.items():
            profile = WordProfile.of(own, letters)
            arrays |= {f"{code}.keys": profile.keys, f"{code}.values": profile.values}
        return arrays

    def read(arrays: Arrays) -> dict[str, WordProfile]:
        letters = LetterModel.from_arrays(arrays, "letters")
        return {
            code: WordProfile(arrays[f"{code}.keys"], arrays[f"{code}.values"], letters)
            for code in listed_languages()
        }

    return cached(f"profiles-{vocabulary_version()}", build, read)
