import os
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

from isogloss import IsoglossError, Workspace
from isogloss.dictionary.mine import lemma_sample, passes
from isogloss.dictionary.mine.contexts import count_dialect
from isogloss.dictionary.mine.lemma_sample import (
    Survey,
    choose_sentences,
    scale_up,
    survey,
    tag_sample,
)
from isogloss.dictionary.mine.lemmas import tag_sentences
from isogloss.formats import read_corpus
from isogloss.formats.batches import Passage, batched, sentences_of
from isogloss.formats.corpus import read_passages
from isogloss.languages.counts import WordCounts
from isogloss.runtime.workers import Workers, processes
from isogloss.store import corpora, varieties
from isogloss.store.corpora import Context
from isogloss.text import Kind, clean, tokenize


def in_batches(file, characters=500):
    return batched(read_passages(file), characters)


@pytest.mark.slow
def test_processes_give_what_one_does(examples):
    file = examples / "bar.txt"
    alone = survey(in_batches(file), pool_characters=900)
    whole_counts, whole_contexts = count_dialect(in_batches(file, 10**9), 2)
    with processes(2) as workers:
        shared = survey(in_batches(file), pool_characters=900, workers=workers)
        counts, contexts = count_dialect(in_batches(file), 2, workers)
        analyses, _ = tag_sentences(read_corpus(file), "haw", workers)
        with pytest.raises(IsoglossError, match="fewer --workers"):
            list(workers.map(os._exit, [1]))
    plain = WordCounts.of(read_corpus(file))
    for own in (alone.counts, shared.counts, counts, whole_counts):
        assert (own.occurrences, own.initial) == (plain.occurrences, plain.initial)
    assert shared.pool == alone.pool
    assert list(contexts.items()) == list(whole_contexts.items())
    assert analyses == {(form, form, ""): n for form, n in plain.occurrences.items()}


def test_workers_read_only_a_few_tasks_ahead():
    tasks = count()
    with ThreadPoolExecutor(2) as pool:
        assert next(Workers(pool, 2).map(str, tasks)) == "0"
    assert next(tasks) < 10


def test_the_pool_is_bounded_seeded_and_from_everywhere():
    def pool(seed, characters=800):
        passages = (Passage(f"{number:04}") for number in range(4000))
        return survey(batched(passages, 500), seed=seed, pool_characters=characters).pool

    assert pool(0) == pool(0, 10**6)[:200] != pool(1)
    assert all(30 < n < 70 for n in Counter(text[0] for text in pool(0)).values())


def test_a_full_vocabulary_forgets_its_rarest_forms():
    passages = (Passage(f"immer {'a' * n}b") for n in range(60))
    counts = survey(batched(passages, 20), most_forms=9).counts
    assert len(counts.occurrences) <= 9 and counts.occurrences["immer"] == 60
    assert counts.occurrences.total() + counts.forgotten == 120


def test_only_the_commonest_forms_are_kept():
    counts = survey(batched([Passage(f"d b c. C c a a a {'x' * 101}")]), kept_forms=3).counts
    assert (counts.occurrences, counts.forgotten) == ({"a": 3, "c": 2, "d": 1}, 2)
    assert counts.initial == {"d": 1}


@pytest.mark.parametrize("size", [0, 1, 3])
def test_contexts_are_the_first_distinct_ones(size):
    random = Random(size)
    pieces = ["Hüs", "Hu\u0308s", "d'Leit", "ভাষা", "a", "b", "x" * 60, "<a b=c>", "1", "\0", "."]
    lines = [" ".join(random.choices(pieces, k=random.randrange(4))) for _ in range(300)]
    plain = defaultdict(dict)
    for text in sentences_of(batched(map(Passage, lines))):
        for word, start, end, kind in tokenize(text):
            if kind is Kind.WORD:
                context = Context(text[max(0, start - 50) : start], word, text[end : end + 50])
                plain[clean(word)][context] = None
    _, found = count_dialect(batched(map(Passage, lines), 40), size)
    assert list(found.items()) == [(word, list(own)[:size]) for word, own in plain.items()]


def test_batches_do_not_depend_on_how_the_lines_arrive():
    lines = [str(number) * (number % 7) for number in range(300)]

    def cut(step):
        passages = (Passage("\n".join(lines[at : at + step])) for at in range(0, 300, step))
        return [(batch.characters, "\n".join(batch.texts)) for batch in batched(passages, 50)]

    assert cut(1) == cut(7) == cut(300)


def test_marked_sentences_are_not_split_again():
    batches = batched([Passage("Ja. Nein", is_sentence=True), Passage("Ja. Nein")])
    assert list(sentences_of(batches)) == ["Ja. Nein", "Ja.", "Nein"]


@pytest.mark.parametrize("at_once", [2, 100])
def test_a_sentence_is_chosen_only_for_a_form_that_lacks_one(monkeypatch, at_once):
    monkeypatch.setattr(lemma_sample, "_INDEXED_SENTENCES", at_once)
    pool = ["a a", "c", "a b", "a", "b.", "b"]
    assert list(choose_sentences(pool, ["a", "b"], 2)) == ["a a", "a b", "b."]


def test_a_forms_count_is_shared_out_whole():
    noun, verb = ("Essen", "Essen", "NOUN"), ("Essen", "essen", "VERB")
    assert scale_up(Counter({verb: 1, noun: 2}), Counter(Essen=100)) == {noun: 67, verb: 33}


def test_a_frequent_form_that_the_pool_lacks_is_tagged_alone():
    found = Survey(WordCounts(Counter(a=9, b=5)), ["a", "a"])
    assert tag_sample(found, "haw", 1, 1) == ({("a", "a", ""): 9, ("b", "b", ""): 5}, 2)


@pytest.mark.parametrize(
    ("small", "tagging", "sampled"),
    [(True, "auto", False), (True, "sample", True), (False, "auto", True), (False, "all", False)],
)
def test_mine_samples_large_corpora_unless_told(write, monkeypatch, small, tagging, sampled):
    if not small:
        monkeypatch.setattr(passes, "SMALL_CHARACTERS", 10)
    files = write("s.txt", "ka ka ka mo ti lu\n" * 3 + "rare\n"), write("d.txt", "kaa moo\n")
    with Workspace.temporary("haw") as workspace:
        options = {"lemmas": 1, "ranking": "levenshtein", "tagging": tagging, "workers": 1}
        workspace.mine(*files, dialect="x", sample=1, **options)
        best = workspace.candidates()[0]
        counts = corpora.counts(workspace._database, varieties.STANDARD)
    assert (best.lemma.text, best.lemma.count, best.variant) == ("ka", 9, "kaa")
    assert counts.occurrences["rare"] == 1 and ("rare" not in counts.lemmas) == sampled


@pytest.mark.parametrize("option", [{"sample": 0}, {"workers": 0}, {"tagging": "some"}])
def test_bad_options_are_refused(examples, option):
    with Workspace.temporary("de") as workspace, pytest.raises(IsoglossError, match=r"is 0|some"):
        workspace.mine(examples / "de.txt", examples / "bar.txt", dialect="x", **option)
