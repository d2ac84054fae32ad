"""A rule: a function from a parsed sentence to changes, and what it says of itself."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from isogloss.rules.edits import Change
from isogloss.rules.sentence import Sentence

Proposer = Callable[[Sentence], Iterable[Change]]


class Category(StrEnum):
    """eWAVE's areas of grammar.

    >>> Category.NOUN_PHRASE.value
    'noun phrase'
    """

    PRONOUNS = "pronouns"
    NOUN_PHRASE = "noun phrase"
    TENSE_ASPECT = "tense and aspect"
    MODAL_VERBS = "modal verbs"
    VERB_MORPHOLOGY = "verb morphology"
    NEGATION = "negation"
    AGREEMENT = "agreement"
    RELATIVIZATION = "relativization"
    COMPLEMENTATION = "complementation"
    ADVERBIAL_SUBORDINATION = "adverbial subordination"
    ADVERBS_PREPOSITIONS = "adverbs and prepositions"
    DISCOURSE_WORD_ORDER = "discourse and word order"


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    category: Category
    description: str
    #: Where the literature describes it.
    source: str
    #: Examples that must change so, and that must stay. A slot is written ``[type: words]``.
    changes: Mapping[str, str]
    keeps: Sequence[str]
    #: Where two rules want the same word, the lower one gets it.
    priority: int
    propose: Proposer
    #: The number of its feature in eWAVE, and that feature's rating in the language's own profile.
    ewave: int | None = None
    rating: str | None = None


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A feature of eWAVE that has no rule."""

    number: int
    rating: str
    description: str
    reason: str


def rule(
    *,
    category: Category,
    source: str,
    changes: Mapping[str, str],
    keeps: Sequence[str],
    priority: int = 50,
) -> Callable[[Proposer], Rule]:
    """Make a rule of a function. Its name and its docstring's first paragraph become the rule's.

    >>> from isogloss.rules import Replace
    >>> @rule(category=Category.NEGATION, source="None", changes={"nicht": "nich"}, keeps=["nie"])
    ... def nich(sentence):
    ...     "The last letter of *nicht* is dropped."
    ...     return [Replace(word, "nich") for word in sentence.words(lower="nicht")]
    >>> nich.name, nich.description
    ('nich', 'The last letter of *nicht* is dropped.')
    """

    def declared(function: Proposer) -> Rule:
        description = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        name = function.__name__
        return Rule(name, category, description, source, changes, keeps, priority, function)

    return declared
