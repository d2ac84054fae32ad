import pytest

from isogloss.formats import read_table
from isogloss.formats.ewave import read_varieties
from isogloss.rules import Perturber, rules_of
from isogloss.rules.descriptions import describe_rules
from isogloss.rules.en import LEFT_OUT
from isogloss.rules.profiles import find_profile
from isogloss.runtime.errors import IsoglossError


@pytest.fixture
def ewave(write, tmp_path):
    write("languages.csv", "ID,Name,abbr\n1,Harbour English,HarbE\n2,Hill Creole,HillC\n")
    values = ["1,154,A", "1,68,B", "1,1,C", "1,90,D", "1,170,?", "2,154,A", "2,2,A", "2,6,B"]
    write("values.csv", "Language_ID,Parameter_ID,Value\n" + "\n".join(values))
    return tmp_path


@pytest.mark.parametrize("name", ["HarbE", "harbe", "harbour-english"])
def test_a_varietys_ratings_become_weights(ewave, name, caplog):
    described = describe_rules("en", name, ewave)
    assert {own["ewave"]: own["weight"] for own in described} == {1: 0.3, 68: 0.6, 154: 1.0}
    assert len(Perturber("en", profile=name, ewave=ewave).rules) == 3
    assert not caplog.text


def test_low_coverage_gets_a_warning(ewave, caplog):
    Perturber("en", profile="HillC", ewave=ewave)
    assert "1 of the 3 features" in caplog.text
    assert "1 of its 2 pervasive" in caplog.text


def test_a_wrong_choice_names_the_fix(ewave, write, tmp_path, monkeypatch):
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path / "home"))
    with pytest.raises(IsoglossError, match=r"HarbE \(Harbour English\)"):
        find_profile("en", "harbor english", ewave)
    with pytest.raises(IsoglossError, match="--ewave DIR"):
        find_profile("en", "HarbE")
    with pytest.raises(IsoglossError, match="only English"):
        find_profile("de", "north", ewave)
    with pytest.raises(IsoglossError, match=r"no values\.csv"):
        find_profile("en", "HarbE", ewave / "missing")
    write("values.csv", "Language_ID,Parameter_ID,Value\n1,154,A\n1,68,often\n")
    with pytest.raises(IsoglossError, match="often") as raised:
        find_profile("en", "HarbE", ewave)
    assert raised.value.line == 3


def test_each_attested_feature_has_one_rule_or_a_reason(real_data):
    rows = read_table(real_data / "rules/en_uaave.tsv").rows
    ours = [(own.ewave, own.rating) for own in rules_of("en") if own.rating]
    ours += [(own.number, own.rating) for own in LEFT_OUT]
    assert sorted(ours) == [(int(own.cells["ewave_id"]), own.cells["rating"]) for own in rows]
    assert {own.rating for own in LEFT_OUT} <= {"C"}


@pytest.mark.slow
def test_the_built_in_profile_is_that_of_the_tables(real_data):
    assert len(read_varieties(real_data / "ewave")) == 77
    assert find_profile("en", "uaave") == find_profile("en", "uaave", real_data / "ewave")
