"""Estimating the lemmas of a large corpus from its word counts and a tagged sample.

Tagging is far slower than counting. So every word is counted, each frequent form is tagged in a few
sentences, and its count is shared among the lemmas that it had there. Which forms are frequent is
known only at the end, and a stream cannot be read twice. The counting pass therefore keeps a random
pool of sentences, from which the samples are drawn.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import compress, groupby
from operator import itemgetter
from random import Random
from typing import NamedTuple

import numpy as np

from isogloss.dictionary.mine.lemmas import Analyses, tag_sentences
from isogloss.dictionary.mine.tally import Counted, Tally
from isogloss.formats.batches import Batch
from isogloss.languages.counts import WordCounts
from isogloss.languages.tagger import tag_words
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ALONE, Workers
from isogloss.text.jit import Array
from isogloss.text.word_index import index_words

#: So many of the commonest forms are sampled for each lemma that is wanted.
FORMS_PER_LEMMA = 4
POOL_CHARACTERS = 64_000_000
MOST_FORMS = 3_000_000
#: While counting, a form takes about 60 bytes. In the models it takes ten times as many.
KEPT_FORMS = 500_000
_INDEXED_SENTENCES = 20_000


class _Drawn(NamedTuple):
    """Sentences with the random numbers that they drew. The lowest numbers make the pool."""

    numbers: Array
    lengths: Array
    sentences: list[str]

    def below(self, threshold: float) -> "_Drawn":
        kept = self.numbers < threshold
        sentences = list(compress(self.sentences, kept.tolist()))
        return _Drawn(self.numbers[kept], self.lengths[kept], sentences)


@dataclass(frozen=True, slots=True)
class Survey:
    counts: WordCounts
    #: In random order.
    pool: list[str]


def survey(
    batches: Iterable[Batch],
    *,
    seed: int = 0,
    workers: Workers = ALONE,
    pool_characters: int = POOL_CHARACTERS,
    most_forms: int = MOST_FORMS,
    kept_forms: int = KEPT_FORMS,
) -> Survey:
    """Count the `kept_forms` commonest forms and draw the pool of sentences, in one pass.

    Whenever more than `most_forms` forms are held, the rarest are forgotten.
    """
    tally, pool = Tally(), _Pool(pool_characters)
    # A batch sent early has a higher threshold, and only brings sentences that the pool turns away.
    tasks = ((batch, seed, pool.threshold) for batch in batches)
    with step("Counting the standard's words") as advance:
        for own, drawn in workers.map(survey_batch, tasks):
            tally.add(own)
            if len(tally) > most_forms:
                tally.forget_rarest(most_forms * 2 // 3)
            pool.add(drawn)
            advance(own.words)
        return Survey(tally.counts(kept_forms), pool.sentences())


def survey_batch(task: tuple[Batch, int, float]) -> tuple[Counted, _Drawn]:
    """A batch's counts, and its sentences that draw a number below the threshold."""
    batch, seed, threshold = task
    sentences = list(batch.sentences())
    index = index_words(sentences)
    draw = Random(f"{seed} {batch.number}").random
    numbers = np.array([draw() for _ in sentences])
    return Counted.of(index), _Drawn(numbers, np.diff(index.bounds), sentences).below(threshold)


def tag_sample(
    found: Survey, language: str, lemmas: int, size: int, *, workers: Workers = ALONE
) -> tuple[Analyses, int]:
    """The whole corpus's analyses as estimated from a sample, and how many words were tagged.

    Each frequent form is tagged in `size` sentences, or in all that the pool has.
    """
    occurrences = found.counts.occurrences
    frequent = nsmallest(FORMS_PER_LEMMA * lemmas, occurrences, lambda f: (-occurrences[f], f))
    sample = list(choose_sentences(found.pool, frequent, size))
    seen, _ = tag_sentences(sample, language, workers)
    tagged = {form for form, _, _ in seen}
    if missing := [form for form in frequent if form not in tagged]:
        seen.update(word[:3] for word in tag_words(missing, language))
    return scale_up(seen, occurrences), seen.total()


def choose_sentences(pool: Sequence[str], forms: Iterable[str], size: int) -> Iterator[str]:
    """The first `size` sentences with each form. One sentence serves all of its forms."""
    lacking = dict.fromkeys(forms, size)
    with step("Choosing sentences to tag", len(pool)) as advance:
        for start in range(0, len(pool), _INDEXED_SENTENCES):
            if not lacking:
                return
            sentences = pool[start : start + _INDEXED_SENTENCES]
            for number, words in groupby(_occurrences(sentences, lacking), itemgetter(0)):
                if served := {form for _, form in words if form in lacking}:
                    yield sentences[number]
                for form in served:
                    lacking[form] -= 1
                    if not lacking[form]:
                        del lacking[form]
            advance(len(sentences))


def _occurrences(sentences: Sequence[str], forms: Container[str]) -> Iterator[tuple[int, str]]:
    """The words that are among `forms`, each after the number of its sentence."""
    index = index_words(sentences)
    wanted = np.array([form in forms for form in index.forms], bool)[index.numbers]
    words = map(index.forms.__getitem__, index.numbers[wanted].tolist())
    return zip(index.sentence_numbers()[wanted].tolist(), words, strict=True)


def scale_up(seen: Analyses, occurrences: Counter[str]) -> Analyses:
    """Share out each form's true count among its analyses, as they divide in the sample."""
    by_form = defaultdict(list)
    for analysis, count in seen.most_common():
        by_form[analysis[0]].append((analysis, count))
    estimated: Analyses = Counter()
    for form, own in by_form.items():
        total = sum(count for _, count in own)
        shares = {analysis: occurrences[form] * count // total for analysis, count in own}
        shares[own[0][0]] += occurrences[form] - sum(shares.values())
        estimated.update(shares)
    return +estimated


class _Pool:
    """A random sample of sentences, with a limit on its number of characters."""

    def __init__(self, characters: int) -> None:
        self._room, self._size = characters, 0
        self._drawn: list[_Drawn] = []
        #: No sentence that draws this number or more can still get in.
        self.threshold = 1.0

    def add(self, drawn: _Drawn) -> None:
        self._drawn.append(drawn := drawn.below(self.threshold))
        self._size += int(drawn.lengths.sum())
        if self._size > 1.25 * self._room:
            self._trim()

    def sentences(self) -> list[str]:
        if not self._drawn:
            return []
        self._trim()
        order = np.argsort(np.concatenate([own.numbers for own in self._drawn]))
        sentences = [sentence for own in self._drawn for sentence in own.sentences]
        return [sentences[place] for place in order.tolist()]

    def _trim(self) -> None:
        if self._size <= self._room:
            return
        numbers = np.concatenate([own.numbers for own in self._drawn])
        order = np.argsort(numbers)
        sizes = np.cumsum(np.concatenate([own.lengths for own in self._drawn])[order])
        self.threshold = float(numbers[order[np.searchsorted(sizes, self._room, "right")]])
        self._drawn = [own.below(self.threshold) for own in self._drawn]
        self._size = sum(int(own.lengths.sum()) for own in self._drawn)
