"""What goes into a frozen model. Nothing is copied that this module does not name."""

from collections.abc import Callable, Container, Iterable
from contextlib import closing
from dataclasses import replace

from isogloss.dialects import Dialect, Evidence
from isogloss.dialects.shareable_words import shareable
from isogloss.formats import Label, Source
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import general_vocabulary
from isogloss.store import (
    Database,
    corpora,
    fits,
    frozen_file,
    labels,
    sentences,
    varieties,
    word_answers,
)
from isogloss.store.catalogue import Named
from isogloss.store.labels import Entry
from isogloss.store.pending_corpora import Pending
from isogloss.store.varieties import STANDARD
from isogloss.text import fold, words
from isogloss.translate.fit import Fit, part_name
from isogloss.translate.models import Models
from isogloss.translate.proposers import WordShares
from isogloss.translate.vocabularies import vocabularies


def freeze(database: Database, models: Models, named: Named, target: Source | None) -> int:
    """Write the dialect's words, pairs and fits. Return the number of pairs that no model gave."""
    name, dialect = named.name, models.dialect(named)
    public = general_vocabulary(dialect.language)
    with closing(Database(None)) as model:
        varieties.save_dialect(model, dialect.language, name, named.like)
        given = _copy_sentence_pairs(database, model, name)
        entries = _entries(database, name)
        given |= _keys(f"{e.lemma} {e.variant}" for e in entries if e.label is not Label.NO)
        answers = word_answers.answers(database, name)
        given |= _keys(
            f"{a.word} {a.standard}" for a in answers if fold(a.word) != fold(a.standard)
        )
        kept, withheld = _copy_counts(database, model, dialect, given)
        # A name that was mined as a candidate would otherwise come along with its rejection.
        entries = [e for e in entries if withheld.isdisjoint(_keys([e.lemma, e.variant]))]
        judged = {(e.lemma, e.variant) for e in labels.gold_judgements(database, name)}
        gold = [entry for entry in entries if entry.judged_by != "model"]
        listed = {entry for entry in gold if (entry.lemma, entry.variant) not in judged}
        frozen_file.save_entries(model, name, entries, listed)
        # An answer's sentence is a line of the corpus, so only its two words come along.
        answers = [own for own in answers if _keys([own.word]) <= given | kept]
        word_answers.copy_without_sentences(database, model, name, set(answers))

        fits.write(model, name, "spelling", "", dialect.spelling.to_arrays())
        for to_standard in (True, False):
            fit = models.translator(named, to_standard=to_standard).fit
            # The workspace's context model has read the corpora, and could spell out their lines.
            own = Fit.of(dialect, sentences.pairs(model, name), to_standard=to_standard)
            common = {word: shares for word, shares in fit.corpus.items() if word in kept}
            corpus = _within(common, lambda key: key in kept or public.index(key) >= 0)
            sisters = _within(fit.sisters, (given | kept).__contains__)
            own = replace(own, sisters=sisters, weights=fit.weights, corpus=corpus)
            fits.write(model, name, part_name(to_standard), "", own.to_arrays())
        # This stores the vocabularies if they are large, so that the model loads quickly.
        evidence = Evidence(sentence_pairs=models.learned_pairs(named))
        vocabularies(Pending(model), dialect.language, name, evidence)
        frozen_file.write_frozen(model, target, [database.path])
        return len(sentences.pairs(model, name)) + len(gold) + len(answers)


def _copy_sentence_pairs(database: Database, model: Database, name: str) -> set[str]:
    """Return their folded words."""
    keys: set[str] = set()
    for kind, tuning in (("pairs", False), ("tuning", True)):
        if pairs := sentences.pairs(database, name, tuning=tuning):
            origin = frozen_file.nameless_import(model, kind, name, len(pairs))
            sentences.save_pairs(model, name, pairs, origin, tuning=tuning)
            keys |= _keys(side for pair in pairs for side in pair)
    return keys


def _entries(database: Database, name: str) -> list[Entry]:
    """What people and files have decided, and what models accepted."""
    favoured = labels.favoured(database, name, 0)
    mined = [e for e in favoured if e.judged_by == "model" and e.label is not Label.NO]
    return labels.listed(database, name) + mined


def _copy_counts(
    database: Database, model: Database, dialect: Dialect, given: Container[str]
) -> tuple[set[str], set[str]]:
    """Copy the counts of the shareable words. Return the folded words kept, and those withheld."""
    name = dialect.name
    standard = corpora.counts(database, STANDARD)
    own, corpus = (
        WordCounts.of(sentences.transcripts(database, name)),
        corpora.corpus(database, name),
    )
    if not (corpus and corpus.repeats_transcripts):
        own = corpora.counts(database, name) + own
    seen = {fold(form) for counts in (standard, own) for form in counts.occurrences}
    if not frozen_file.is_shareable(database):
        public = general_vocabulary(dialect.language)
        standard = shareable(standard, lambda key: key in given or bool(public.lemmas_of(key)))
        own = shareable(own, given.__contains__)
    for variety, counts in ((STANDARD, standard), (name, own)):
        # Transcripts alone make no corpus, and having one decides which translator is used.
        if corpora.corpus(database, variety):
            corpora.save_counts(model, variety, "", counts)
        else:
            corpora.save_words(model, variety, counts)
    kept = {fold(form) for counts in (standard, own) for form in counts.occurrences}
    return kept, seen - kept


def _within(learned: WordShares, is_shared: Callable[[str], bool]) -> WordShares:
    """Keep what sister dialects or the corpus taught only where it needs no private word."""
    kept = {
        source: {
            text: share for text, share in own.items() if all(map(is_shared, _keys([source, text])))
        }
        for source, own in learned.items()
    }
    return {source: own for source, own in kept.items() if own}


def _keys(texts: Iterable[str]) -> set[str]:
    return {fold(word) for text in texts for word in words(text)}
