import pytest

import isogloss
from isogloss.rules import Category, Insert, Replace, rule

declared = rule(category=Category.VERB_MORPHOLOGY, source="", changes={}, keeps=[])


@declared
def verb(sentence):
    yield from (Replace(word, "dudel") for word in sentence.tokens if word.text == "spiel")


@declared
def particle(sentence):
    yield from (Insert("mal", word.index) for word in sentence.tokens if word.text == "bitte")


@declared
def idle(sentence):
    return []


@pytest.fixture
def toy_rules(monkeypatch):
    """Rules that need no parser."""
    monkeypatch.setattr("isogloss.rules.perturber.rules_of", lambda _: (verb, particle, idle))
    monkeypatch.setattr("isogloss.rules.de.parse", lambda _: None)


@pytest.fixture
def data(write):
    """Twenty sentences for `verb`, three of them also for `particle`, and all of them twice."""
    lines = [f"spiel {'bitte ' * (number < 3)}das lied {number} für mich\n" for number in range(20)]
    return write("requests.txt", "".join(lines * 2))


@pytest.fixture
def workspace(tmp_path, toy_rules):
    with isogloss.Workspace.open(tmp_path / "ws", language="de") as workspace:
        yield workspace


@pytest.fixture
def ratings(workspace, data):
    ratings = workspace.ratings()
    ratings.sample(data)
    return ratings
