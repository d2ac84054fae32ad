import pytest

from isogloss.dialects.table import WordTable
from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary

TABLE = """# A comment
standard\tdialect\twhen
*n\t*\tprevious=wij <start>; lemma=en
die\tdij, dei
het\t-, dij, +t
Man\tKel
keel\tkel
"""


@pytest.fixture
def table():
    return WordTable.parse(TABLE)


def targets_of(entries):
    return [entry.target for entry in entries]


def test_a_dash_keeps_a_row_from_the_way_back(table):
    assert "het" not in table.to_dialect
    assert targets_of(table.to_standard["dij"]) == ["die", "het"]
    assert targets_of(table.clitics["+t"]) == ["het"]
    first, second = table.to_dialect["die"]
    assert (first.target, second.target) == ("dij", "dei") and first.share > second.share


def test_an_ending_is_dropped_only_where_its_row_says(table):
    counts = WordCounts.of(["lopen boven"])
    counts.lemmas.update(lopen="lopen", boven="bovenop")
    words, [ending] = Vocabulary.empty().with_counts(counts), table.endings
    assert (
        ending.stem("wij", "lopen", "", words) == ending.stem("<.>", "lopen", "", words) == "lope"
    )
    assert ending.stem("zij", "lopen", "", words) is ending.stem("wij", "boven", "", words) is None


@pytest.mark.parametrize(
    ("word", "cased", "targets"),
    [
        ("Kel", True, ["Man"]),
        ("kel", True, ["keel"]),
        ("Kel", False, ["Man", "keel"]),
        ("Dei", True, []),
    ],
)
def test_case_chooses_among_rows(table, word, cased, targets):
    assert targets_of(table.entries(word, to_standard=True, cased=cased)) == targets


def test_an_unknown_condition_is_an_error():
    with pytest.raises(ValueError, match="noun"):
        WordTable.parse(TABLE.replace("lemma=", "noun="))
