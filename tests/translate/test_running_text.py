import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.translate import Translator, readings


@pytest.mark.parametrize(
    ("dialect", "standard"),
    [
        ("Des is a scheene Sproch.", "Das ist eine schöne Sprache."),
        ("Des is a kloans Haus.", "Das ist ein kleines Haus."),
        ("I hob koa Zeit", "Ich habe keine Zeit"),
        ("Da Hund is ned da.", "Der Hund ist nicht da."),
        ("Mia redn mid de Leitn.", "Wir reden mit den Leuten."),
        ("Da Fuassboiplotz is gsperrt.", "Der Fußballplatz ist gesperrt."),
        ("DES IS A STRASS", "DAS IST EINE STRASSE"),
        ("I mog des WIAKLI ned", "Ich mag das WIRKLICH nicht"),
        ('Ea sogt: "Des woaß i ned."', 'Er sagt: "Das weiß ich nicht."'),
        ("Des san z. B. 5 m vo da EU.", "Das sind z. B. 5 m von der EU."),
        ("Ea is in Ebberødgård und ned in Москва.", "Er ist in Ebberødgård und nicht in Москва."),
    ],
)
def test_towards_the_standard(forth, dialect, standard):
    assert forth.translate(dialect).text == standard


def test_towards_the_dialect(back):
    assert back.translate("Ich habe keine Zeit.").text == "I hob koa Zeid."
    assert back.translate("Das ist Angela Merkel aus Berlin.").text == (
        "Des is Angela Merkel aus Berlin."
    )


@pytest.mark.parametrize("mark", "'’´`ʼ")
def test_clitics_with_any_apostrophe(forth, mark):
    text = "Heid san d'Leit z'Minga, i mog's ned.".replace("'", mark)
    assert forth.translate(text).text == "Heute sind die Leute in München, ich mag es nicht."


@pytest.mark.parametrize(
    "text",
    [
        "Das Haus des Lehrers steht noch an der Straße, da er es nie verkauft hat.",
        "Sie hob den Stein auf und flog nach San Francisco.",
        "Der Turm ist 30 m hoch, wie Dr. Wiesmaier z. B. auf S. 4 schreibt.",
    ],
)
def test_standard_sentences_stay(forth, text):
    assert forth.translate(text).text == text
    assert forth.translate(f"I woaß ned. {text}").text == f"Ich weiß nicht. {text}"


@pytest.mark.parametrize(
    "piece",
    [
        "https://ned.example/is?a=i",
        "mia@ned.example",
        "12:30",
        "👍🏽",
        "{ned}",
        '<a href="is">',
        "\u2028",
        "\x0c\x85",
        "\u00a0\t",
        "#",
        '"',
    ],
)
def test_what_is_no_word_passes_through(forth, piece):
    assert forth.translate(f" i  woaß {piece} ned\r\n").text == f" ich  weiß {piece} nicht\r\n"


def test_unchanged_words_keep_their_bytes_and_offsets_hold(forth):
    text = unicodedata.normalize(
        "NFD", "İzmir is ned schön, i wa\u0308r gean z'Haus, Zei\u00adtung"
    )
    translation = forth.translate(text)
    for word in ("İzmir", "schön", "Zei\u00adtung"):
        assert unicodedata.normalize("NFD", word) in translation.text
    assert "ich wäre gern" in translation.text
    assert all(text[choice.start : choice.end] == choice.source for choice in translation.choices)


def test_keep_matches_folded_words_and_phrases(bavarian):
    translator = Translator(bavarian, to_standard=True, keep=["MIA san mia", "leit", " "])
    translation = translator.translate("Mia  san mia, song d'Leit, und mia san ned do")
    assert translation.text.startswith("Mia  san mia, ")
    assert translation.text.endswith(" die Leit, und wir sind nicht da")
    assert [c.source for c in translation.choices if c.reason == "keep"] == ["Mia  san mia", "Leit"]


def test_choices_explain(forth):
    choices = forth.translate("Ned in da Untahoitung vo Oberhuber").choices
    reasons = ["table", "standard", "table", "spelling", "table", "name"]
    assert [choice.reason for choice in choices] == reasons
    assert choices[3].alternatives[0].text == "Unterhaltung"
    assert 0.5 < sum(other.probability for other in choices[3].alternatives) <= 1.0001


def test_words_on_their_own(forth):
    words = ["Vawoitung", "", "  ned ", "Ned", "12", "Москва", "x" * 500]
    expected = ["Verwaltung", "", "  nicht ", "Nicht", "12", "Москва", "x" * 500]
    assert [translation.text for translation in forth.translate_words(words)] == expected


def test_the_cache_is_bounded_and_changes_nothing(bavarian, forth, monkeypatch):
    texts = ["Des is a scheene Sproch.", "", "De Vawoitung hod zua.", "Des is a Gschicht."]
    expected = [forth.translate(text) for text in texts]
    monkeypatch.setattr(readings, "CACHED_WORDS", 2)
    translator = Translator(bavarian, to_standard=True)
    assert translator.translate_many(texts) == translator.translate_many(texts) == expected
    assert len(translator.decoder.reader.cache) == 2


FRAGMENTS = ["ned", "A", "d'", "'s", "’", "ß", "İ", "gibt", " ", "\n", ".", "\u200d", "ন", "1", "{"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=12).map("".join))
def test_choices_account_for_every_change(forth, back, text):
    for translator in (forth, back):
        for translation in (translator.translate(text), *translator.translate_words([text])):
            rebuilt, done = "", 0
            for choice in translation.choices:
                assert done <= choice.start < choice.end
                assert text[choice.start : choice.end] == choice.source
                rebuilt += text[done : choice.start] + choice.text
                done = choice.end
            assert translation.text.replace(" ", "") == (rebuilt + text[done:]).replace(" ", "")
            assert translation.text.count("\n") == text.count("\n")
