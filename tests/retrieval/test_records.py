import pytest

from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval.records import structured_records
from isogloss.retrieval.search_forms import is_question, normalise


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("১০০০ টাকা।।", "1000 টাকা."),
        ("٣ ۴ ५", "3 4 5"),
        ("„Jooooo“  –\u00a0 ge\u200bh!!!", '"Joo" - geh!'),
        ("a\u0308", "ä"),
    ],
)
def test_normalising(text, expected):
    assert normalise(text) == expected


def test_questions_are_found_by_their_mark_in_any_script():
    assert all(is_question(normalise(f"abc{mark}")) for mark in "?؟？\u037e")
    assert not is_question(normalise("abc; https://example.org/a?b=c"))


def test_records_are_structured_and_tagged(pairs):
    texts = [record.text for record in structured_records(pairs, "bar", from_dialect=False)]
    assert texts[2:5] == [
        "District: bar | STANDARD: Wo ist der Bahnhof? | LOCAL: Wo is da Bahnhof? [[QUESTION]]",
        "District: bar | STANDARD: Ja. | LOCAL: Jo. [[SHORT]]",
        "District: bar | STANDARD: Warum nicht? | LOCAL: Warum ned? [[SHORT]] [[QUESTION]]",
    ]
    assert texts[6:] == [
        "District: bar | STANDARD: Ja. Warum nicht? | LOCAL: Jo. Warum ned? [[QUESTION]] [[MERGED]]"
    ]


def test_a_word_list_does_not_become_one_record():
    pairs = [SentencePair(f"s{number}", f"d{number}") for number in range(11)]
    merged = structured_records(pairs, "bar", from_dialect=False)[11:]
    assert [len(record.members) for record in merged] == [5, 5]
