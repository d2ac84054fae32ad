from pathlib import Path

import pytest

from isogloss import stress_test
from isogloss.formats import read_table, read_utterances
from isogloss.formats.utterance import Utterance
from isogloss.rules import Perturber, rules_of
from isogloss.rules.catalogue import languages
from isogloss.rules.descriptions import catalogue_page
from isogloss.rules.files import perturb_file
from isogloss.rules.profiles import built_in_profiles
from isogloss.runtime.errors import IsoglossError


@pytest.fixture(scope="module")
def utterances(german_parser, examples):
    return read_utterances(examples / "assistant.yml").utterances


@pytest.mark.slow
def test_a_result_depends_on_the_seed_and_not_on_its_neighbours(utterances):
    def texts(own, seed):
        return [r.utterance.text for r in Perturber("de", density=0.5, seed=seed).perturb(own)]

    assert texts(utterances, 1) == texts(utterances[::-1], 1)[::-1] != texts(utterances, 2)
    assert not any(result.changed for result in Perturber("de", density=0).perturb(utterances))


@pytest.mark.slow
def test_each_rule_alone_is_what_that_rule_gives(utterances):
    each = Perturber("de").each(utterances)
    assert each["denn"] == Perturber("de", ["denn"]).perturb(utterances)
    assert each["all"] == Perturber("de").perturb(utterances)


def test_profiles_name_rules_that_exist():
    assert set().union(*(own.weights for own in built_in_profiles("de").values())) == {
        rule.name for rule in rules_of("de")
    }


def test_a_rule_outside_the_profile_is_refused():
    with pytest.raises(IsoglossError, match='does not have "es_hat"'):
        Perturber("de", ["es_hat"], profile="north")


@pytest.mark.slow
def test_a_model_that_knows_nothing_passes_no_gate(german_parser, examples, tmp_path):
    with pytest.raises(IsoglossError, match="nothing right"):
        stress_test(
            examples / "assistant.yml", lambda text: "?", language="de", output=tmp_path, max_drop=3
        )


@pytest.mark.parametrize("language", languages())
def test_the_catalogue_is_current(language):
    page = Path(__file__).parents[2] / f"docs/reference/rules-{language}.md"
    assert page.read_text("utf-8") == catalogue_page(language)


@pytest.mark.slow
def test_a_file_keeps_its_intents_and_slots(utterances, examples, tmp_path):
    out, trace = tmp_path / "out.conll", tmp_path / "trace.tsv"
    summary = perturb_file(examples / "assistant.yml", out, Perturber("de"), trace=trace)
    for old, new in zip(utterances, read_utterances(out).utterances, strict=True):
        assert old.intent == new.intent
        assert sorted(slot.type for slot in old.slots) == sorted(slot.type for slot in new.slots)
    assert len({row.cells["utterance"] for row in read_table(trace).rows}) == summary.changed > 30


def test_english_and_endless_utterances_are_refused(write):
    english = write(
        "en.txt", "What is the weather like in the morning?\nSet an alarm for me at six\n"
    )
    with pytest.raises(IsoglossError, match='read like "en"'):
        perturb_file(english, None, Perturber("de"))
    with pytest.raises(IsoglossError, match="5,000 characters"):
        Perturber("de").perturb([Utterance("ja " * 2000)])
