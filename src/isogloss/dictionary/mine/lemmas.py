"""The standard's most frequent lemmas, from tagged sentences or from its general word list.

A lemma's count is the sum over its forms, and its word class is the one that the tagger gave it
most often. With no corpus of the standard, the word list's frequencies stand in for counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from isogloss import limits
from isogloss.formats.batches import Batch, Passage, batched
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import general_vocabulary
from isogloss.languages.tagger import announce_tagger, tag, tag_words
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ALONE, Workers
from isogloss.store.candidates import Lemma
from isogloss.text import fold, is_capitalised

#: About a second of tagging, which is then the longest wait after Ctrl-C.
_TAGGED_CHARACTERS = 50_000

#: How often each form has each lemma and word class.
Analyses = Counter[tuple[str, str, str]]


def count_standard(
    sentences: Iterable[str], language: str, limit: int, *, recase: bool = False
) -> tuple[WordCounts, list[Lemma]]:
    """The word counts, and the `limit` most frequent lemmas, with every word tagged here."""
    return lemmas_of(*tag_sentences(sentences, language), language, limit, recase=recase)


def tag_sentences(
    sentences: Iterable[str], language: str, workers: Workers = ALONE
) -> tuple[Analyses, WordCounts]:
    announce_tagger(language)
    analyses: Analyses = Counter()
    counts = WordCounts()
    batches = batched((Passage(text, is_sentence=True) for text in sentences), _TAGGED_CHARACTERS)
    workers.restart()
    with step("Tagging the standard's words") as advance:
        for own, own_counts in workers.map(partial(tag_batch, language=language), batches):
            analyses.update(own)
            counts.occurrences.update(own_counts.occurrences)
            counts.initial.update(own_counts.initial)
            advance(own.total())
    workers.restart()
    return analyses, counts


def tag_batch(batch: Batch, language: str) -> tuple[Analyses, WordCounts]:
    analyses: Analyses = Counter()
    counts = WordCounts()
    for words in tag(batch.sentences(), language):
        analyses.update(word[:3] for word in words if len(word.form) <= limits.COUNTED_WORD.most)
        counts.initial.update(word.form for word in words[:1])
    for (form, _, _), count in analyses.most_common():
        counts.occurrences[form] += count
    return analyses, counts


def lemmas_of(
    analyses: Analyses, counts: WordCounts, language: str, limit: int, *, recase: bool
) -> tuple[WordCounts, list[Lemma]]:
    """The counts with each analysed form's usual lemma, and the `limit` most frequent lemmas.

    With `recase`, the language's word list corrects the capitals of the tagger's lemmas.
    """
    counts = replace(counts, lemmas={})
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for (form, lemma, pos), count in analyses.most_common():
        if recase and pos not in {"PROPN", "X", ""}:
            lemma = _recased(lemma, pos, general_vocabulary(language))
        counts.lemmas.setdefault(form, lemma)
        classes[lemma][pos] += count
    lemmas = []
    for lemma in sorted(classes, key=lambda lemma: -classes[lemma].total())[:limit]:
        pos, count = classes[lemma].most_common(1)[0]
        total = classes[lemma].total()
        lemmas.append(Lemma(lemma, total, pos, count / total if pos else None))
    return counts, lemmas


def _recased(lemma: str, pos: str, vocabulary: Vocabulary) -> str:
    """Mend a lemma's case, which a tagger often takes from a sentence's start or a slip."""
    spellings = [
        word for word in vocabulary.spellings_of(fold(lemma)) if word.lower() == lemma.lower()
    ]
    if pos != "NOUN":
        spellings = [word for word in spellings if not is_capitalised(word)]
    elif is_capitalised(lemma):
        spellings = [word for word in spellings if is_capitalised(word)]
    return lemma if lemma in spellings or not spellings else spellings[0]


def listed_lemmas(language: str, limit: int) -> list[Lemma]:
    """The most frequent lemmas of the language's general word list."""
    vocabulary = general_vocabulary(language)
    frequencies: dict[str, float] = defaultdict(float)
    for key in vocabulary.most_frequent(6 * limit):
        # Where a dictionary exists, a listed word that it lacks is often foreign or dialect.
        lemmas = vocabulary.lemmas_of(key) if vocabulary.has_lemmas else [key]
        for lemma in lemmas[:1]:
            frequencies[lemma] += vocabulary.frequency(key)
    keys = sorted(frequencies, key=lambda key: -frequencies[key])[:limit]
    spelt = [vocabulary.usual_spelling(key) for key in keys]
    with step("Tagging the standard's words"):
        return [Lemma(word.form, None, word.pos) for word in tag_words(spelt, language)]
