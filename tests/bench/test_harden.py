import pytest

from isogloss.bench.harden import run
from isogloss.bench.harden.measures import MEASURES
from isogloss.formats import Utterance, write_utterances
from isogloss.languages.models import find_model
from isogloss.nlu import Prediction
from isogloss.rules.markup import unmarked
from isogloss.runtime.errors import IsoglossError

FRAMES = {
    "de": ("Ist es [day: heute] in [city: {}] kalt ?", "Fahre mich nach [city: {}]"),
    "de-ba": ("Is [day: heid] z [city: {}] koid ?", "Foahr mi auf [city: {}]"),
    "gsw": ("Ischs [day: hüt] z [city: {}] chaut ?", "Bring mi uf [city: {}]"),
}


def utterances(stem, cities, **fields):
    made = []
    for city in cities:
        for intent, frame in zip(("weather", "ride"), FRAMES[stem], strict=True):
            plain = unmarked(frame.format(city))
            extra = {"fields": {"text-en": f"{intent} {city}", **fields}}
            made.append(Utterance(plain.text, intent, plain.slots, extra=extra))
    return made


def answers(right):
    return [
        (Utterance("a", "yes", id=str(at)), Prediction("yes" if at < right else "no", ()))
        for at in range(100)
    ]


def test_shares_are_paired_by_utterance_in_any_order():
    intent = MEASURES[0]
    closed = intent.gap_closed(answers(90), answers(50), answers(80)[::-1], 0)
    assert closed.low < closed.value == pytest.approx(75) and closed.high < 100
    whole = intent.gap_closed(answers(90), answers(50), answers(90)[::-1], 0)
    assert (whole.low, whole.high) == pytest.approx((100, 100))
    assert intent.gap_closed(answers(50), answers(50), answers(80), 0) is None
    removed = intent.drop_removed((answers(90), answers(50)), (answers(80), answers(76)), 0)
    assert removed.value == pytest.approx(90)


def test_bad_requests_fail_before_any_work(tmp_path):
    with pytest.raises(IsoglossError, match="no part"):
        next(run(tmp_path, part="atis"))
    with pytest.raises(IsoglossError, match="lacks xsid/de"):
        next(run(tmp_path))


@pytest.mark.slow
@pytest.mark.skipif(not find_model("de"), reason="no German spaCy model")
def test_every_table_on_a_small_folder(tmp_path):
    known, new = ["Kiel", "Bonn", "Ulm"], ["Trier", "Passau"]
    for folder in ("xsid", "massive"):
        (tmp_path / folder).mkdir()
    for stem in FRAMES:
        write_utterances(tmp_path / f"xsid/{stem}.valid.conll", utterances(stem, known))
        write_utterances(tmp_path / f"xsid/{stem}.test.conll", utterances(stem, new))
    splits = utterances("de", known, partition="train") + utterances("de", new, partition="test")
    write_utterances(tmp_path / "massive/de-DE.jsonl", splits)

    tables = list(run(tmp_path))
    assert [table.title.split()[0] for table in tables] == ["xSID"] * 5 + ["MASSIVE"] * 4
    assert all(len(row) == len(table.columns) for table in tables for row in table.rows)
    real = {row[:3]: row[3:] for row in tables[0].rows}
    assert len(real) == 15 and real["German", "plain", ""][0].n == 4
    assert real["Swiss German", "plain", ""][1].value < 100
    assert real["Swiss German", "both", "Swiss German dev pairs"][1].value == 100
