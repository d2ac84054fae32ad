import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss import WordPair
from isogloss.dialects import Evidence, learn_dialect
from isogloss.dialects.word_alignment import align
from isogloss.formats.sentence_pair import SentencePair
from isogloss.text.lines import Line
from isogloss.translate import Translator
from isogloss.translate.fit import Fit
from isogloss.translate.pair_table import PairTable
from isogloss.translate.weight_tuner import Trial, held_out, tuned
from isogloss.translate.weights import Weights, packaged_weights

PEOPLE = {"kalo": "kalu", "mira": "mira", "tenso": "wapi", "dorin": "durin", "pelo": "pelu"}
THINGS = {"soba": "suba", "lontam": "luntam", "hiver": "zuk", "noli": "nuli", "garo": "garu"}
VERBS = {"temos": "temus", "rakit": "rakit", "bodel": "budel", "finar": "chek"}


def invented(count, seed=0):
    """The dialect raises o, has its own words, puts ne before the verb and ends questions in ki."""
    draw, pairs = random.Random(seed), []
    for _ in range(count):
        own = [draw.choice(list(table.items())) for table in (PEOPLE, THINGS, VERBS)]
        standard, dialect = ([word[side] for word in own] for side in (0, 1))
        if draw.random() < 0.3:
            standard, dialect = [*standard, "ne"], [*dialect[:2], "ne", dialect[2]]
        ends = ("?", " ki?") if draw.random() < 0.3 else (".", ".")
        pairs.append(SentencePair(" ".join(standard) + ends[0], " ".join(dialect) + ends[1]))
    return pairs


PAIRS = [pair for pair in invented(300) if not pair.standard.startswith("tenso hiver")]


def engine(pairs=PAIRS, *, to_standard=False, words=(), **options):
    dialect = learn_dialect("x", "qaa", Evidence(words, sentence_pairs=pairs))
    fit = Fit.of(dialect, pairs, to_standard=to_standard)
    return Translator(dialect, to_standard, fit=fit, **options)


@pytest.fixture(scope="module")
def forward():
    return engine()


@pytest.fixture(scope="module")
def backward():
    return engine(to_standard=True)


def test_alignment_links_unlike_words_and_crosses():
    pair = SentencePair("tenso hiver finar ne.", "wapi zuk ne chek.")
    assert align([*PAIRS, pair])[-1].links == [(0, 0), (1, 1), (2, 3), (3, 2)]


@pytest.mark.parametrize(
    ("standard", "dialect"),
    [
        ("tenso hiver temos.", "wapi zuk temus."),
        ("Tenso hiver finar ne.", "Wapi zuk ne chek."),
        ("tenso hiver bodel?", "wapi zuk budel ki?"),
        ("TENSO HIVER TEMOS.", "WAPI ZUK TEMUS."),
    ],
)
def test_new_sentences_get_words_order_and_particles(forward, backward, standard, dialect):
    assert forward.translate(standard).text == dialect
    assert backward.translate(dialect).text == standard


def test_unseen_words_are_respelt_or_built_from_known_ones(forward, backward):
    assert forward.translate("tenso hiver polon.").text == "wapi zuk pulun."
    choice = backward.translate("kalu luntamm temus").choices[1]
    assert "lontam" in [own.text for own in choice.alternatives]


def test_what_is_no_word_stays_with_its_spacing(forward):
    text = "  tenso,  {who} hiver 12:30 www.example.org\u2028temos 🙂 বাংলা"
    expected = "  wapi,  {who} zuk 12:30 www.example.org\u2028temus 🙂 বাংলা"
    assert forward.translate(text).text == expected


@given(st.lists(st.sampled_from(["wapi", "ne", "ki", "Zuk", "?", ". ", " ", "  ", "3", "'", "ন"])))
def test_choices_are_ordered_spans_of_the_source(backward, parts):
    text = "".join(parts)
    translation, done = backward.translate(text), 0
    for choice in translation.choices:
        assert (
            done <= choice.start < choice.end and text[choice.start : choice.end] == choice.source
        )
        done = choice.end
    assert translation.text.count("3") == text.count("3")
    assert bool(translation.text.strip()) == bool(text.strip())


def test_the_latest_pair_corrects_a_sentence():
    fixes = [SentencePair("Tenso  hiver temos.", f"{word}, zuk temus.") for word in ("oi", "hei")]
    translator = engine([*PAIRS, *fixes])
    assert (
        translator.translate(" tenso hiver temos! Mira garo.").text == " hei, zuk temus! Mira garu."
    )
    assert "hei" not in translator.translate("tenso hiver temos?").text


def test_kept_words_and_word_lists_outrank_the_pairs():
    translator = engine(words=[WordPair("hiver", "brom")], keep=["kalo"])
    assert translator.translate("tenso hiver temos. " + "kalo soba rakit.").text == (
        "wapi brom temus. kalo suba rakit."
    )
    assert [t.text for t in translator.translate_words(["hiver", "tenso"])] == ["brom", "wapi"]


def test_sisters_and_mined_entries_fill_gaps(backward):
    sisters = [SentencePair("kalo drumble temos.", "kalu yaxi temus.")] * 3
    words = PairTable.of(sisters, backward.dialect, to_standard=True)[0].shares()
    mined = [WordPair("festoon", "qwe", confidence=0.9)]
    translator = replace(backward, fit=replace(backward.fit, sisters=words), mined=mined)
    choices = translator.translate("wapi yaxi qwe").choices
    offered = {alternative.text for choice in choices for alternative in choice.alternatives}
    assert {"drumble", "festoon"} <= offered


def test_a_stored_fit_translates_alike(forward):
    fit = replace(forward.fit, weights=packaged_weights(False), sisters={"polon": {"zap": 0.9}})
    texts = [pair.standard + " polon" for pair in invented(20, seed=3)]
    again = replace(forward, fit=Fit.from_arrays(fit.to_arrays()))
    assert again.translate_many(texts) == replace(forward, fit=fit).translate_many(texts)


def test_a_word_that_loose_pairs_leave_out_is_not_dropped():
    loose = [SentencePair(p.standard, f"oi {p.dialect}") for p in invented(3, seed=4)]
    close = [SentencePair(f"oho {p.standard}", f"oi {p.dialect}") for p in invented(2, seed=5)]
    translation = engine([*PAIRS, *loose, *close], to_standard=True).translate("oi wapi zuk temus.")
    assert translation.text == "oho tenso hiver temos."


def test_a_phrase_that_one_free_translation_shortens_keeps_its_words():
    pairs = [
        *PAIRS,
        SentencePair("kalo soba temos.", "kalu oi suba temus."),
        SentencePair("oho.", "oi."),
    ]
    assert (
        engine(pairs, to_standard=True).translate("wapi oi suba rakit.").text
        == "tenso oho soba rakit."
    )


def test_a_style_chooses_among_the_writers_spellings():
    others = [SentencePair(p.standard, p.dialect.replace("zuk", "zuck")) for p in invented(150, 6)]
    others = [pair for pair in others if not pair.standard.startswith("tenso hiver")]
    translator, text = engine([*PAIRS, *others]), "tenso hiver temos."
    assert translator.translate(text).text == "wapi zuk temus."
    style = ["kalu zuck rakit.", "mira zuck chek.", "pelu zuck budel."] * 4
    assert replace(translator, sample=style).translate(text).text == "wapi zuck temus."


def test_tuning_follows_the_held_out_pairs():
    # Some speakers leave the standard's words as they are, and only they are held out.
    plain = [SentencePair(pair.standard, pair.standard) for pair in invented(300, seed=1)]
    translator = engine([*PAIRS, *plain[:150]])
    translator = replace(
        translator, fit=replace(translator.fit, pairs=replace(translator.fit.pairs, sentences={}))
    )
    sources = [pair.standard for pair in invented(40, seed=2)]

    def unchanged(weights):
        own = replace(translator, fit=replace(translator.fit, weights=weights))
        return sum(done.text == done.source for done in own.translate_many(sources))

    weights = tuned([Trial.of(translator, plain[150:])], packaged_weights(False))
    assert unchanged(weights) > unchanged(None) + 10


def test_the_tuners_gradient_is_its_objectives(backward):
    pairs = [(f"{p.dialect} pulun luntamm", f"polon {p.standard}") for p in invented(5, seed=7)]
    trial, start = Trial.of(backward, pairs), packaged_weights(True).vector()
    slopes = [
        (
            trial.objective(Weights.from_vector(start + step))[0]
            - trial.objective(Weights.from_vector(start - step))[0]
        )
        / 2e-6
        for step in 1e-6 * np.eye(len(start))
    ]
    assert np.count_nonzero(np.abs(slopes) > 1e-3) > 10
    assert trial.objective(Weights.from_vector(start))[1] == pytest.approx(slopes, abs=1e-4)


def test_held_out_sentences_are_not_learned_from():
    pairs = [SentencePair(f"a {number % 590}", f"b {number}") for number in range(600)]
    rest, held = held_out(pairs)
    assert len(held) == 100 and not {p.standard for p in held} & {p.standard for p in rest}
    assert held_out(pairs[:40]) == (pairs[:40], [])
    assert [len(held_out(pairs[:size])[1]) for size in (50, 100, 200)] == [1, 5, 20]


def test_a_line_knows_its_gaps():
    assert Line.of("Wo, 3 da? Jo").gaps == ["<.>", "<#>", "<?>", "<.>"]


def test_a_word_that_often_moves_does_so_beside_a_new_neighbour():
    verbs = [
        stem + end for stem in ("bo", "ka", "lu", "zo") for end in ("del", "nit", "sat", "mir")
    ]
    pairs = [SentencePair(f"mira {verb} nul", f"mira nix {verb}") for verb in verbs[:-1]]
    pairs += [SentencePair(f"solu {verb}", f"solu {verb}") for verb in verbs]
    pairs += [SentencePair(f"nul {word}", f"nix {word}") for word in ("solu", "mira")]
    dialect = learn_dialect("hill", "qaa", Evidence(sentence_pairs=pairs))
    translator = Translator(dialect, True, fit=Fit.of(dialect, pairs, to_standard=True))
    assert translator.translate("mira nix zomir").text == "mira zomir nul"
