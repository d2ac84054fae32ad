"""What is no dialect stays, in the translator and in the normaliser alike."""

import time

import pytest

from isogloss import Normaliser
from isogloss.translate.verbatim import masked


@pytest.mark.parametrize(
    "piece",
    [
        "[Zeit](bilder/is_ned.png)",
        "notizn.md",
        "dokus/mei-buidl.jpeg",
        "/var/log/ned",
        "~/is",
        "C:\\Users\\nix\\ned",
        "<kbd>ned</kbd>",
        "<style>a { b: ned }</style>",
        "``i ned``",
        "[^ned]",
        "%koa%",
        "{n, select, a {ned} other {koa}}",
        "--ned",
        "-i=1",
        "tua(1, ned)",
        "ned[i]",
        "i += 1",
        "A-305",
        "de-12-I",
        "A 93",
    ],
)
def test_code_and_markup_stay(forth, piece):
    assert forth.translate(f"I woaß {piece} ned").text == f"Ich weiß {piece} nicht"


@pytest.mark.parametrize(
    ("dialect", "standard"),
    [
        ("I woaß ned\\twos des is", "Ich weiß nicht\\twas das ist"),
        ("a. Des is guad", "a. Das ist gut"),
        ("Do gibt&apos;s nix", "Da gibt es nichts"),
        ("i) Des is guad.", "i) Das ist gut."),
        ("Des is a <b>Zeidung</b>", "Das ist eine <b>Zeitung</b>"),
        ("Des is ned guad (oda doch)", "Das ist nicht gut (oder doch)"),
        ("Heid Is Des Weda Guad", "Heute Ist Das Wetter Gut"),
        (
            "I mog de Buidl vo Vincent van Gogh ned.",
            "Ich mag die Bilder von Vincent van Gogh nicht.",
        ),
    ],
)
def test_the_words_around_them_are_translated(forth, dialect, standard):
    assert forth.translate(dialect).text == standard


@pytest.mark.parametrize(
    "text",
    [
        "Ist das da vorne frei?",
        "wlan router defekt",
        "Er hob die Hand",
        "Die Tür des Hauses",
        "vitamin a und d",
        "Is it going to rain?",
        "I need a new password",
        "Je ne trouve pas ma facture",
        "Non ho ricevuto la mia email",
        "if a > b: return i",
    ],
)
def test_the_standard_and_other_languages_stay(forth, text):
    assert forth.translate(text).text == text
    assert not Normaliser(forth).normalise(text).is_dialect


def test_a_bengali_stop_and_abbreviation():
    from isogloss.translate.pieces import Cutter

    sentences = Cutter((), ()).sentences("মো. করিম যায়৷ সে আসে")
    words = [
        [(p.source.text, p.source.fixed) for p in s.pieces if p.source.fixed != "gap"]
        for s in sentences
    ]
    assert [len(own) for own in words] == [3, 2]
    assert [fixed for _, fixed in words[0]] == ["name", None, None]


def test_a_gender_star_keeps_each_word_in_one_piece(back):
    text = back.translate("Ein*e Schüler*in hat keine Zeit").text
    assert text.split()[:2] == ["Ein*e", "Schüler*in"] and "koa" in text


@pytest.mark.parametrize("unit", ["{", "<code>", "a(", "/a", "](", "\\n", "a.", "```a"])
def test_masking_takes_linear_time(unit):
    def seconds(count):
        start = time.process_time()
        assert len(masked(unit * count)) == len(unit) * count
        return time.process_time() - start

    assert seconds(20_000) < 30 * seconds(2_000) + 0.2
