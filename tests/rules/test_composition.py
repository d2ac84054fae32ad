"""All the rules of a language together, on sentences that more than one of them may touch."""

import pytest

from isogloss.rules import Perturber
from isogloss.rules.markup import marked, unmarked

GERMAN = {
    "an article stays with its name": (
        "Erinnere mich Sabine abzuholen",
        "Tu mich erinnern die Sabine abzuholen",
    ),
    "a reordered name stays whole": (
        "hilf mir [person: josef maier] zu finden",
        "tu mir helfen den [person: maier josef] zu finden",
    ),
    "a name in a compound keeps its order": (
        "öffne meine [person: josef maier] playlist",
        "tu meine [person: josef maier] playlist öffnen",
    ),
    "a particle before a relative clause joins its verb": (
        "lies den brief vor den ich gestern bekommen habe",
        "tu den brief vorlesen wo ich gestern hab bekommen",
    ),
    "a particle behind a relative clause joins its verb": (
        "Wähl die Farbe, die du magst, aus.",
        "Tu die Farbe, wo du magst, auswählen.",
    ),
    "a compound's hyphen ends no clause": (
        "sag mir wie die ein- und ausgänge heißen",
        "tu mir sagen wie die ein- und ausgänge heißen",
    ),
    "an abbreviation keeps its dot": ("spiel radio n. d. r.", "tu radio n. d. r. spielen"),
    "verbs with one object stay together": (
        "such und spiel das lied von [person: peter]",
        "such und spiel das lied vom [person: peter]",
    ),
    "a negation is not given to the wrong verb": (
        "Erinnere mich nicht Peter anzurufen",
        "Erinnere mich nicht den Peter anzurufen",
    ),
    "a question's verb is no first person without ich": (
        "würde der zug heute fahren",
        "würde denn der zug heute fahren",
    ),
    "an indirect question takes no denn": (
        "sag mir welcher film gestern im kino war zum thema berge",
        "tu mir sagen welcher film gestern im kino war zum thema berge",
    ),
}
ENGLISH = {
    "a conjunction precedes a fronted verb": (
        "Although we waited, nobody left.",
        "Although we waited, but didn't nobody leave.",
    ),
    "a question for one thing takes no all": (
        "What will be the top speed in Ohio?",
        "What gon be the top speed in Ohio?",
    ),
    "a superlative takes no one": (
        "give this hotel a best rating of five",
        "give this here hotel a best rating of five",
    ),
}


def rewritten(language, text):
    return marked(Perturber(language).perturb([unmarked(text)])[0].utterance)


@pytest.mark.parametrize(("text", "expected"), GERMAN.values(), ids=GERMAN)
def test_the_german_rules_compose(german_parser, text, expected):
    assert rewritten("de", text) == expected


@pytest.mark.parametrize(("text", "expected"), ENGLISH.values(), ids=ENGLISH)
def test_the_english_rules_compose(english_parser, text, expected):
    assert rewritten("en", text) == expected
