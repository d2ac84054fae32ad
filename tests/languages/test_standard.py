import pytest
import wordfreq

from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.dialects.spelling.speller import Variety
from isogloss.languages import standard, word_lists
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import check_language, common_words, general_vocabulary
from isogloss.languages.word_lists import has_word_list
from isogloss.runtime.errors import IsoglossError

#: Spelling, frequency and lemma, most frequent first.
SOURCES = [
    ("Zeit", 1000, "Zeit"),
    ("Frage", 900, "Frage"),
    ("Haus", 800, "Haus"),
    ("Schloss", 700, "Schloss"),
    ("Essen", 600, "Essen"),
    ("fragen", 500, "fragen"),
    ("essen", 400, "essen"),
    ("Maße", 350, "Maß"),
    ("Masse", 300, "Masse"),
    ("schloss", 250, "schließen"),
    ("aber", 200, "aber"),
    ("Aber", 150, "aber"),
    ("frage", 90, "fragen"),
    ("haus", 80, "hausen"),
    ("zeit", 70, "zeit"),
    ("Schloß", 60, "Schloss"),
    ("schloß", 50, "schließen"),
    ("hausen", 5, "hausen"),
]


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Loads the vocabulary of small sources as a new process would."""
    # Frequencies reach the cased list by rank, so one made-up word stands for each spelling.
    general = {"x" * (rank + 1): row[1] / 1e6 for rank, row in enumerate(SOURCES)}
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path))
    monkeypatch.setattr(wordfreq, "get_frequency_dict", lambda language: general | {"0,0": 0.1})
    monkeypatch.setattr(word_lists, "_cased_words", lambda language: [row[0] for row in SOURCES])
    monkeypatch.setattr(word_lists, "_dictionary", lambda language: [row[::2] for row in SOURCES])
    return general_vocabulary.__wrapped__


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("zeit", ["Zeit"]),
        ("haus", ["Haus"]),
        ("frage", ["Frage", "frage"]),
        ("essen", ["Essen", "essen"]),
        ("schloss", ["Schloss", "schloss"]),
        ("masse", ["Maße", "Masse"]),
        ("aber", ["aber"]),
        ("0,0", []),
    ],
)
def test_sloppy_and_outdated_spellings_are_left_out(load, key, expected):
    assert load("de").spellings_of(key) == expected


def test_the_second_call_reads_the_cache(load, monkeypatch):
    first = load("de")
    monkeypatch.delattr(standard, "build_vocabulary")
    assert list(load("de").spellings) == list(first.spellings)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not an archive",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"schloss", b"schluss"),
    ],
)
def test_a_damaged_cache_is_built_again(load, tmp_path, damage):
    keys = list(load("de").keys)
    (file,) = (tmp_path / "cache").iterdir()
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    assert list(load("de").keys) == keys
    assert file.read_bytes() != damaged


def test_an_unwritable_cache_only_warns(load, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert load("de").spellings_of("zeit") == ["Zeit"]
    assert "ISOGLOSS_HOME" in caplog.text


def test_what_a_general_list_gives_is_cached_but_not_a_users_words(load, tmp_path, monkeypatch):
    general = load("de")
    assert Variety(general.with_counts(WordCounts.of(["Ein Geheimnis"]))).letters.keys.size
    assert len(list((tmp_path / "cache").iterdir())) == 1
    first = Variety(general).letters
    monkeypatch.delattr(LetterModel, "fit")
    assert Variety(load("de")).letters.costs(["hause"]) == first.costs(["hause"])


def test_common_words_are_wordfreqs_also_from_the_cache(load, monkeypatch):
    first = common_words.__wrapped__("en", 100)
    monkeypatch.delattr(standard, "commonest_words")
    assert common_words.__wrapped__("en", 100) == first
    assert list(first)[:10] == wordfreq.top_n_list("en", 10, "small")


def test_the_listed_languages_are_wordfreqs():
    assert word_lists.listed_languages() == wordfreq.available_languages().keys()


def test_a_near_language_is_not_swapped_in(load):
    assert has_word_list("de")
    assert not has_word_list("gsw")
    assert len(load("gsw")) == 0


@pytest.mark.parametrize("code", ["de", "DE", "deu", "de-AT", "de_CH"])
def test_language_codes_have_one_form(code):
    assert check_language(code) == "de"


@pytest.mark.parametrize("code", ["", "German", "zz", "und", "../de", "de" * 20])
def test_what_is_no_language_code_is_refused(code):
    with pytest.raises(IsoglossError, match="not a language code"):
        check_language(code)
