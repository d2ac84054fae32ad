"""What holds for every preset."""

import math
from functools import partial

import pytest

from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval import pair_retriever, transcript_retriever
from isogloss.runtime.errors import IsoglossError


@pytest.fixture(
    params=[{"preset": "paper"}, {}, {"coverage": False}], ids=["paper", "ours", "no coverage"]
)
def options(request):
    return {"embedder": "ngrams", **request.param}


@pytest.fixture(params=[False, True], ids=["plain", "deep"])
def make(request, options):
    return partial(
        pair_retriever, dialect="bar", to_standard=False, deep_search=request.param, **options
    )


def test_both_directions(make, pairs):
    for to_standard, query in ((False, "Ist das Wasser kalt"), (True, "Is des Wossa koid")):
        [found] = make({"bar": pairs}, to_standard=to_standard).retrieve([query], 2)
        assert (found[0].standard, found[0].dialect) == pairs[1]
        assert found[0].score > found[1].score
        assert found[0].score == pytest.approx(sum(found[0].parts.values()))


def test_closer_examples_of_another_dialect_crowd_nothing_out(make, pairs):
    others = [SentencePair("Das Wasser ist kalt", f"S Wasser isch chalt {i}") for i in range(300)]
    [[found]] = make({"gsw": others, "bar": pairs}).retrieve(["Das Wasser ist kalt"], 1)
    assert found.dialect == pairs[1].dialect


def test_asking_for_more_than_there_is(make, pairs):
    [found] = make({"bar": pairs[1:3] * 2}).retrieve(["Wo ist das Wasser"], 500)
    assert sorted((e.standard, e.dialect) for e in found) == pairs[1:3]


def test_ties_have_finite_scores_and_keep_their_order(make):
    pairs = [SentencePair("ein gutes Haus", "a guads Haus" + mark) for mark in ".!,"]
    [found] = make({"bar": pairs}).retrieve(["ein gutes Haus"], 3)
    assert [e.dialect for e in found] == [pair.dialect for pair in pairs]
    assert all(math.isfinite(e.score) and e.score > 0 for e in found)


def test_queries_without_words_keep_their_place(make, pairs):
    retriever = make({"bar": pairs})
    assert list(map(len, retriever.retrieve(["", "Wo ist der Bahnhof", "?!"], 1))) == [0, 1, 0]
    assert retriever.retrieve([], 1) == []
    assert retriever.retrieve(["Bahnhof"], 0) == [[]]


def test_a_sentence_is_not_among_its_own_examples(make, pairs):
    data = {"bar": [*pairs, SentencePair("Warum denn", "Warum nachad")]}
    [[own]] = make(data).retrieve(["WARUM nicht"], 1)
    assert own.dialect == "Warum ned?"
    [found] = make(data, exclude_exact=True).retrieve(["WARUM nicht"], 50)
    assert found[0].dialect == "Warum nachad"
    assert not any("ned" in e.dialect for e in found)


def test_many_copies_of_the_excluded_sentence_leave_room_for_others(make, pairs):
    copies = [SentencePair("Wo ist das Wasser", f"Wo is s Wossa {i}") for i in range(300)]
    [found] = make({"bar": copies + pairs}, exclude_exact=True).retrieve(["wo ist das Wasser?"], 2)
    assert {(e.standard, e.dialect) for e in found} == set(pairs[1:3])


def test_transcripts(options):
    data = {"bar": ["Mia gengan hoam. Des Wossa is koid!", "Des Bier is koid", "Servus"]}
    [[first]] = transcript_retriever(data, "bar", **options).retrieve(["des Wossa is koid"], 1)
    assert (first.standard, first.dialect) == ("", data["bar"][0])
    strict = transcript_retriever(data, "bar", exclude_exact=True, **options)
    assert strict.retrieve(["des Wossa is koid"], 1)[0][0].dialect == data["bar"][1]


def test_bad_input_names_the_cause(pairs):
    with pytest.raises(IsoglossError, match=r'no sentence pairs for "gsw".*"bar"'):
        pair_retriever({"bar": pairs, "gsw": []}, "gsw", to_standard=False)
    with pytest.raises(IsoglossError, match=r'"best" is not a preset.*"paper"'):
        transcript_retriever({"bar": ["Servus"]}, "bar", preset="best")
    with pytest.raises(IsoglossError, match="number of examples is -1"):
        transcript_retriever({"bar": ["Servus"]}, "bar").retrieve(["Servus"], -1)
