from itertools import cycle, islice

import pytest

from isogloss.languages import models, tagger
from isogloss.languages.tagger import Tagged, tag, tag_words, tagger_name

needs_german = pytest.mark.skipif(
    not models.find_model("de"), reason='needs the model from "isogloss models install de"'
)


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr(tagger, "find_model", lambda language: None)
    tagger._tagger.cache_clear()


@pytest.mark.slow
@needs_german
def test_spacy_gives_lemmas_and_classes_for_words_only():
    (words,) = tag(["„Alte Ha\u0308user kosten 500 € auf www.haus.de!“"], "de")
    assert words == [
        Tagged("Alte", "alt", "ADJ", True),
        Tagged("Häuser", "Haus", "NOUN", False),
        Tagged("kosten", "kosten", "VERB", False),
        Tagged("auf", "auf", "ADP", False),
    ]
    assert tagger_name("de").startswith("spaCy de_core_news_md 3.")


@needs_german
def test_a_word_never_gets_the_lemma_of_punctuation():
    (words,) = tag(["Die Kinder lasen alte Zeitungen, gibt's z. B. E-Mails?"], "de")
    assert {word.form: word.lemma for word in words}["B"] == "B"


@needs_german
def test_isolated_words_keep_their_order():
    assert tag_words(["Häuser", "", "ging", " Häuser"], "de") == [
        Tagged("Häuser", "Haus", "NOUN", False),
        Tagged("", "", "", False),
        Tagged("ging", "gehen", "VERB", False),
        Tagged("Häuser", "Haus", "NOUN", False),
    ]


@pytest.mark.parametrize("language", [pytest.param("de", marks=needs_german), "cy", "bn"])
class TestEveryTagger:
    def test_one_list_for_each_sentence(self, language):
        sentences = ["", "Ja \ud83d nein", "?!", "x" * 20_000, " "]
        assert [len(words) for words in tag(sentences, language)] == [0, 2, 0, 1, 0]

    @pytest.mark.parametrize("length", [200, 201, 3000])
    def test_a_long_sentence_stays_one(self, language, length):
        long, short = tag(["Haus " * length, "Ende"], language)
        assert [word.initial for word in long] == [True] + [False] * (length - 1)
        assert [(word.form, word.initial) for word in short] == [("Ende", True)]

    def test_an_endless_stream_is_read_as_needed(self, language):
        stream = tag(cycle(["Eins", "Zwei"]), language)
        assert [words[0].form for words in islice(stream, 3)] == ["Eins", "Zwei", "Eins"]


@pytest.mark.slow
def test_without_the_model_simplemma_stands_in_with_one_warning(no_models, caplog):
    assert list(tag(["Die Häuser."], "de")) == [
        [Tagged("Die", "der", "", True), Tagged("Häuser", "Haus", "", False)]
    ]
    assert tag_words(["ging"], "de") == [Tagged("ging", "gehen", "", False)]
    assert tagger_name("de").startswith("simplemma 2")
    (warning,) = caplog.messages
    assert "isogloss models install de" in warning


def test_bengali_words_stay_whole_and_are_their_own_lemmas(no_models, caplog):
    (words,) = tag(["আমি ন যাইব।"], "bn")
    assert [(word.lemma, word.pos) for word in words] == [("আমি", ""), ("ন", ""), ("যাইব", "")]
    assert tagger_name("bn") == "plain word forms"
    (warning,) = caplog.messages
    assert 'no model for the language "bn"' in warning
