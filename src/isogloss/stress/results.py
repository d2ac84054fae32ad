"""What a stress test found. Scores are percentages, and a drop is intact minus perturbed."""

from dataclasses import dataclass
from enum import StrEnum

from isogloss.metrics import Difference, Score
from isogloss.stress.ratings import Screening

NOTICE = (
    "Perturbed text tests software. It is not how anyone really speaks, and must not be used to "
    "imitate or mock speakers."
)
#: How many rules a report shows before it folds the rest away.
LEADING = 15
# A drop that equals the limit must not exceed it by a rounding error.
_ROUNDING = 1e-9


class Kind(StrEnum):
    RULE = "rule"
    CATEGORY = "category"
    ALL = "all"
    SPELLING = "spelling"
    DIALECT = "dialect"


class SlotError(StrEnum):
    """The kinds of slot error. The paper has the first three."""

    BOUNDARY = "boundary"
    TYPE = "type"
    NEW_WORD = "new word"
    SPURIOUS = "spurious"
    MISSED = "missed"


@dataclass(frozen=True, slots=True)
class Scores:
    """Intent accuracy and slot F1. Each is None if the test set has no such labels."""

    intent: Score | None
    slots: Score | None


@dataclass(frozen=True, slots=True)
class Drops:
    intent: Difference | None
    slots: Difference | None

    @property
    def measured(self) -> list[Difference]:
        return [own for own in (self.intent, self.slots) if own]

    @property
    def largest(self) -> float:
        return max((own.value for own in self.measured), default=0.0)


@dataclass(frozen=True, slots=True)
class Confusion:
    gold: str
    predicted: str
    intact: int
    perturbed: int


@dataclass(frozen=True, slots=True)
class Answer:
    intent: str
    #: The type and the words of each.
    slots: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Failure:
    """An utterance whose intent, or whose slots, the model got right only while it was intact."""

    line: int
    intact: str
    perturbed: str
    gold: Answer
    predicted: Answer
    intent_broken: bool
    slots_broken: bool
    #: The name of the file that has `line`, where the test set has several.
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a model did on one perturbed set."""

    scores: Scores
    drop: Drops
    drop_on_changed: Drops
    #: Utterances that were right and became wrong, and for intents the reverse.
    intents_broken: int
    intents_mended: int
    slots_broken: int
    #: `intents_broken` as a share of the changed utterances.
    success_rate: float | None
    slot_errors: dict[SlotError, int]
    #: The confusions of intents that grew most.
    confusions: tuple[Confusion, ...]
    failures: tuple[Failure, ...]


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    kind: Kind
    category: str | None
    description: str
    #: The set's file, relative to the report. A rule or category that changed nothing has none.
    file: str | None
    changed: int
    #: The rules' changes that were not made, because they would have harmed a slot.
    skipped_for_slots: int
    #: A rule's feature in eWAVE, and its rating in the language's own profile.
    ewave: int | None = None
    rating: str | None = None
    #: None where there is no file, or where the sets were only exported.
    outcome: Outcome | None = None

    @property
    def drops(self) -> list[Difference]:
        return self.outcome.drop.measured if self.outcome else []


@dataclass(frozen=True, slots=True)
class Baseline:
    scores: Scores
    slot_errors: dict[SlotError, int]


@dataclass(frozen=True, slots=True)
class RealSet:
    """A test set by native speakers. Its utterances are not paired with the intact ones."""

    source: str
    utterances: int
    scores: Scores | None
    drop: Drops | None = None


@dataclass(frozen=True, slots=True)
class DialectDrop:
    """In points. Each is None where it was not measured. The dialect's row has the intervals."""

    name: str
    intent_drop: float | None = None
    slot_drop: float | None = None

    @classmethod
    def of(cls, name: str, drop: Drops) -> "DialectDrop":
        return cls(name, *(own.value if own else None for own in (drop.intent, drop.slots)))


@dataclass(frozen=True, slots=True)
class CostlyWord:
    word: str
    #: The spellings under which most answers broke.
    spellings: tuple[str, ...]
    #: In all dialects together: how often it was changed, and how often the answer then broke.
    changed: int
    broken: int


@dataclass(frozen=True, slots=True)
class Failed:
    """Texts to which the system gave no answer. They are in no score."""

    texts: int
    #: The test utterances that are left out, because one of their versions is such a text.
    utterances: int
    first_reason: str


@dataclass(frozen=True, slots=True)
class Overlap:
    """Test utterances that also stand in the training data, ignoring case and spacing."""

    source: str
    utterances: int
    #: The scores on the utterances that are not in the training data, if some are and some are not.
    intact_without: Scores | None = None
    drop_without: Drops | None = None


@dataclass(frozen=True, slots=True)
class Rewriting:
    """An utterance that normalising made wholly right, or that it spoilt."""

    source: str
    text: str
    mended: bool


@dataclass(frozen=True, slots=True)
class SideBySide:
    """One set, given to the model as it is and through the normaliser."""

    name: str
    utterances: int
    taken_for_dialect: int
    #: The words that the normaliser changed, as a percentage of the set's words.
    words_changed: float
    plain: Scores
    normalised: Scores
    #: Normalised minus plain, paired by utterance.
    gain: Drops
    examples: tuple[Rewriting, ...]


@dataclass(frozen=True, slots=True)
class Normalising:
    dialect: str
    #: How many of the assistant's own words the normaliser could prefer.
    vocabulary: int
    sets: tuple[SideBySide, ...]
    is_built_in: bool = True


@dataclass(frozen=True, slots=True)
class Settings:
    data: str
    model: str | None
    language: str
    split: str | None
    profile: str | None
    density: float
    seed: int
    max_drop: float | None
    version: str
    ewave: str | None = None
    #: What `min_rating` did to the chosen rules.
    screening: Screening | None = None
    #: Without labels, "intent" stands for the share of answers that stay the same.
    labelled: bool = True
    #: "file", "rasa", "json", "llm", "search" or "code".
    system: str = "file"


@dataclass(frozen=True, slots=True)
class StressResult:
    settings: Settings
    utterances: int
    #: The number of distinct texts in all sets, which is how many the model is asked about.
    distinct_texts: int
    #: False where a drop in `gated` exceeds `max_drop` or a text failed; None with no `max_drop`.
    passed: bool | None
    intact: Baseline | None
    #: The mean drop under each rule alone, over the rules that fired. It is None if none did.
    mean_drop: Drops | None
    rows: tuple[Row, ...]
    #: The first of `real_sets`.
    real: RealSet | None
    overlap: Overlap | None
    notice: str = NOTICE
    normalising: Normalising | None = None
    real_sets: tuple[RealSet, ...] = ()
    dialects: tuple[DialectDrop, ...] = ()
    costly_words: tuple[CostlyWord, ...] = ()
    failed: Failed | None = None

    def of_kind(self, *kinds: Kind) -> list[Row]:
        return [row for row in self.rows if row.kind in kinds]

    def ranked(self, kind: Kind) -> list[Row]:
        """List the rows that changed something, by their summed drops and then by their changes."""
        fired = (row for row in self.of_kind(kind) if row.changed)
        return sorted(fired, key=lambda row: (-sum(own.value for own in row.drops), -row.changed))

    @property
    def all_rules(self) -> Row:
        return self.of_kind(Kind.ALL)[0]

    @property
    def real_names(self) -> list[str]:
        if len(self.real_sets) == 1:
            return ["native speakers"]
        return [f"native speakers {n}: {own.source}" for n, own in enumerate(self.real_sets, 1)]

    @property
    def gated(self) -> list[tuple[str, Drops]]:
        """The drops that the limit holds for, the worst first, each with its set's name."""
        rows = self.of_kind(Kind.ALL, Kind.DIALECT)
        found = [(row.name, row.outcome.drop) for row in rows if row.outcome]
        real = zip(self.real_names, self.real_sets, strict=True)
        found += [(name, own.drop) for name, own in real if own.drop]
        return sorted(found, key=lambda own: -own[1].largest)

    @property
    def over_the_limit(self) -> list[str]:
        limit = self.settings.max_drop
        return [n for n, own in self.gated if limit is not None and own.largest > limit + _ROUNDING]

    @property
    def leading(self) -> Row:
        """The worst dialect, or where none was simulated all rules together."""
        rows = self.of_kind(Kind.DIALECT) or [self.all_rules]
        return max(rows, key=lambda row: row.outcome.drop.largest if row.outcome else 0)

    @property
    def never_fired(self) -> list[Row]:
        return [row for row in self.of_kind(Kind.RULE) if not row.changed]
