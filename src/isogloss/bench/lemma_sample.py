"""How far tagging a sample agrees with tagging everything.

Mining tags only a few sentences for each word form, since tagging a large corpus is slow. This
benchmark compares the lemmas and word classes that it finds with those from tagging every sentence.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from isogloss.bench.bavarian import CORPORA
from isogloss.bench.needs import require
from isogloss.bench.tables import Cell, Table
from isogloss.dictionary.mine.lemma_sample import survey, tag_sample
from isogloss.dictionary.mine.lemmas import count_standard, lemmas_of
from isogloss.formats import read_corpus
from isogloss.formats.batches import batched
from isogloss.formats.corpus import read_passages
from isogloss.languages.tagger import tagger_name
from isogloss.metrics import bootstrap, ratio
from isogloss.runtime.options import SAMPLE

#: Top lemmas, and sentences for each form.
_SETTINGS = ((100, SAMPLE), (200, 3), (200, SAMPLE), (200, 10), (500, SAMPLE))


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    require(data, CORPORA[0])
    yield agreement(data / CORPORA[0], seed)


def agreement(corpus: Path, seed: int) -> Table:
    most = max(top for top, _ in _SETTINGS)
    counts, exact = count_standard(read_corpus(corpus), "de", most, recase=True)
    found = survey(batched(read_passages(corpus)), seed=seed)
    rows: list[tuple[Cell, ...]] = []
    for top, size in _SETTINGS:
        analyses, tagged = tag_sample(found, "de", top, size)
        _, lemmas = lemmas_of(analyses, found.counts, "de", top, recase=True)
        classes = {lemma.text: lemma.pos for lemma in lemmas}
        shared = [lemma for lemma in exact[:top] if lemma.text in classes]
        alike = [(classes[lemma.text] == lemma.pos, 1) for lemma in shared if lemma.pos]
        rows.append(
            (
                top,
                size,
                tagged / counts.occurrences.total(),
                fmean(lemma.text in classes for lemma in exact[:top]),
                bootstrap(alike, ratio, seed=seed) if alike else None,
                tagger_name("de"),
            )
        )
    columns = ("Top lemmas", "Sentences a form", "Share of words tagged", "Same lemmas")
    return Table(
        "Tagging a sample against tagging everything",
        (*columns, "Same word class, of those", "Tagger"),
        rows,
    )
