"""Adding a rule or a language, by the guide's own examples."""

import re
import sys
from pathlib import Path

import pytest

import isogloss.rules
from isogloss.rules import Perturber, catalogue, rules_of
from isogloss.rules.files import perturb_file
from isogloss.rules.markup import unmarked
from isogloss.runtime.errors import IsoglossError

GUIDE = (Path(__file__).parents[2] / "docs/reference/extending.md").read_text("utf-8")
RULE, PACKAGE = re.findall(r"```python\n(.*?)```", GUIDE, re.S)
NO_PARSER = "def parse(sentences): ..."


@pytest.fixture
def language(tmp_path, monkeypatch):
    """Write the files of a language "xx" beside the built-in ones."""
    monkeypatch.setattr(isogloss.rules, "__path__", [*isogloss.rules.__path__, str(tmp_path)])
    monkeypatch.setattr(catalogue, "languages", lambda: ["xx"])

    def written(files):
        for name, text in files.items():
            path = tmp_path / "xx" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")

    yield written
    rules_of.cache_clear()
    for name in [name for name in sys.modules if name.startswith("isogloss.rules.xx")]:
        del sys.modules[name]


def test_a_rule_is_found_in_a_package_and_does_what_it_says(language):
    language({"__init__.py": NO_PARSER, "adverbs/__init__.py": "", "adverbs/places.py": RULE})
    [rule] = rules_of("xx")
    found = Perturber("xx").perturb([unmarked(text) for text in [*rule.changes, *rule.keeps]])
    assert [own.utterance.text for own in found] == [*rule.changes.values(), *rule.keeps]
    with pytest.raises(IsoglossError, match="has none"):
        Perturber("xx", profile="north")


def test_a_language_needs_no_model_of_spacys(language, write, tmp_path):
    language({"__init__.py": NO_PARSER, "places.py": RULE})
    perturb_file(write("in.txt", "Ab nach Hause\n"), tmp_path / "out.txt", Perturber("xx"))
    assert (tmp_path / "out.txt").read_text("utf-8") == "Ab heim\n"


def test_the_guides_package_parses(language, german_parser):
    language({"__init__.py": PACKAGE.replace('"nl"', '"de"'), "places.py": RULE})
    [sentence] = Perturber("xx").parse([unmarked("Wir gehen.")])
    assert sentence.tokens[1].pos == "VERB"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"__init__.py": "", "a.py": RULE}, 'no "parse"'),
        ({"a.py": RULE, "b.py": RULE}, 'named "heim"'),
        ({"a.py": re.sub(r"changes=.*", "changes={},", RULE)}, 'missing from "heim"'),
        ({"a.py": re.sub('""".*"""', "", RULE)}, 'missing from "heim"'),
    ],
)
def test_a_slip_is_named(language, files, message):
    language({"__init__.py": NO_PARSER} | files)
    with pytest.raises(IsoglossError, match=message):
        rules_of("xx")
