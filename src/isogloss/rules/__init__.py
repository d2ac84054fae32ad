"""Rewriting utterances with dialect grammar, slots intact. Each language has a subpackage."""

from isogloss.rules.catalogue import rules_of
from isogloss.rules.edits import Amend, Change, Delete, Hold, Insert, Move, Replace
from isogloss.rules.engine import Perturbed, Skipped, Step
from isogloss.rules.language_check import check_language_of
from isogloss.rules.perturber import Perturber
from isogloss.rules.respeller import Respeller, respell
from isogloss.rules.rule import Category, Rule, rule
from isogloss.rules.sentence import Sentence, Word

__all__ = [
    "Amend",
    "Category",
    "Change",
    "Delete",
    "Hold",
    "Insert",
    "Move",
    "Perturbed",
    "Perturber",
    "Replace",
    "Respeller",
    "Rule",
    "Sentence",
    "Skipped",
    "Step",
    "Word",
    "check_language_of",
    "respell",
    "rule",
    "rules_of",
]
