"""A workspace's sample of perturbed sentences, and its ratings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from isogloss.dictionary.review.actions import reviewer_name
from isogloss.formats import Source, read_utterances, write_table
from isogloss.formats.streams import file_name
from isogloss.formats.utterance import Utterance
from isogloss.rules import Perturber, check_language_of
from isogloss.rules.catalogue import package_of
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import (
    HIGHEST_RATING,
    LONGEST_COMMENT,
    LOWEST_RATING,
    PER_RULE,
    within,
)
from isogloss.store import Database, corpora, reviews, source_files, varieties
from isogloss.store import ratings as stored
from isogloss.store.ratings import Item, Rating
from isogloss.stress.ratings.sample import draw, is_sayable
from isogloss.stress.ratings.summary import RatingSummary, summarise

_COLUMNS = ("item", "rule", "standard", "perturbed", "source", "rater", "score", "comment", "time")
_DONT_KNOW = "don't know"


@dataclass(frozen=True, slots=True)
class Sampled:
    #: For each chosen rule, the sentences drawn. 0 for one that changed none.
    by_rule: dict[str, int]
    #: Those that the workspace did not have yet.
    added: int
    #: The workspace's whole sample.
    total: int


@dataclass(frozen=True, slots=True)
class Turn:
    """A sentence as a rater sees it. The rule's name is left out so that it sways nobody."""

    item: int
    #: Counted from 1.
    position: int
    standard: str
    perturbed: str
    #: What this rater said of it before.
    rating: Rating | None


class Ratings:
    """A workspace's rating study. It can be used only while the workspace is open.

    >>> with isogloss.Workspace.temporary("de") as study:
    ...     len(study.ratings())
    0
    """

    def __init__(self, database: Database, language: str) -> None:
        self._database, self.language = database, language

    def __len__(self) -> int:
        return stored.size(self._database)

    def sample(
        self,
        data: Source | None = None,
        *,
        per_rule: int = PER_RULE,
        rules: Iterable[str] | None = None,
        split: str | None = None,
        replace: bool = False,
        encoding: str | None = None,
        seed: int = 0,
    ) -> Sampled:
        """Add up to `per_rule` sentences for each rule, changed by that rule alone.

        With no `data`, they come from the standard's corpus. `replace` first drops the sentences
        that nobody has rated.

        >>> with isogloss.Workspace.temporary("de") as study:
        ...     ratings = study.ratings()
        ...     ratings.sample("examples/assistant.yml", per_rule=2, rules=["article_name"]).added
        2
        """
        within("--per-rule", per_rule, 1)
        perturber = Perturber(self.language, rules)
        source, utterances = self._read(data, split, encoding)
        try:
            drawn = draw(utterances, perturber, per_rule, seed)
        except IsoglossError as error:
            if error.line is None or error.file is not None:
                raise
            raise IsoglossError(error.cause, error.fix, file=data, line=error.line) from None
        if not drawn:
            raise IsoglossError(
                "No rule changes any of these sentences, so there is nothing to rate.",
                "Give more sentences, or choose other rules.",
                file=data,
            )
        with self._database.transaction():
            varieties.save_language(self._database, self.language)
            if replace:
                stored.drop_unrated(self._database)
            before = len(self)
            stored.add_items(self._database, [(*own, source) for own in drawn])
            total = len(self)
        counts = Counter(own.rule for own in drawn)
        return Sampled(
            {own.name: counts[own.name] for own in perturber.rules}, total - before, total
        )

    @property
    def has_rules(self) -> bool:
        try:
            package_of(self.language)
        except IsoglossError:
            return False
        return True

    def can_sample_corpus(self) -> bool:
        sentences = corpora.sentences(self._database, varieties.STANDARD)
        return self.has_rules and any(map(is_sayable, sentences))

    def items(self) -> list[Item]:
        return stored.items(self._database)

    def turns(self, rater: str) -> list[Turn]:
        """List the whole sample in the order for raters, with this rater's answers so far.

        >>> with isogloss.Workspace.temporary("de") as study:
        ...     ratings = study.ratings()
        ...     _ = ratings.sample("examples/assistant.yml", per_rule=2, rules=["article_name"])
        ...     [(turn.position, turn.rating) for turn in ratings.turns("A")]
        [(1, None), (2, None)]
        """
        name = reviewer_name(self._database, rater)
        own = {found.item: found for found in stored.ratings(self._database, name)}
        return [
            Turn(item.id, position, item.standard, item.perturbed, own.get(item.id))
            for position, item in enumerate(self.items(), 1)
        ]

    def rate(self, item: int, rater: str, score: int | None, comment: str = "") -> None:
        """Save a score from 1 to 5, or None for "don't know", in place of the rater's last.

        >>> with isogloss.Workspace.temporary("de") as study:
        ...     ratings = study.ratings()
        ...     _ = ratings.sample("examples/assistant.yml", per_rule=1, rules=["article_name"])
        ...     ratings.rate(ratings.turns("A")[0].item, "A", 4, "A little old-fashioned.")
        ...     ratings.turns("A")[0].rating.score
        4
        """
        name = reviewer_name(self._database, rater)
        comment = comment.encode(errors="replace").decode().strip()
        if score is not None and (
            isinstance(score, bool) or score not in range(LOWEST_RATING, HIGHEST_RATING + 1)
        ):
            raise IsoglossError(
                f"{score!r} is no score.",
                f'Give a whole number from {LOWEST_RATING} to {HIGHEST_RATING}, or "don\'t know".',
            )
        if len(comment) > LONGEST_COMMENT:
            raise IsoglossError(
                f"The comment has {len(comment):,} characters.",
                f"Shorten it to {LONGEST_COMMENT:,}.",
            )
        self._require_sample()
        with self._database.transaction():
            if not stored.has_item(self._database, item):
                raise IsoglossError(
                    f"The sample has no sentence {item}.",
                    "It may have been replaced: load it anew.",
                )
            name = reviews.save_name(self._database, name)
            given = None if score is None else int(score)
            stored.save_rating(self._database, item, name, given, comment)

    def summary(self) -> RatingSummary:
        """Compute the means for each rule and each rater, and the raters' agreement.

        >>> with isogloss.Workspace.temporary("de") as study:
        ...     ratings = study.ratings()
        ...     _ = ratings.sample("examples/assistant.yml", per_rule=1, rules=["article_name"])
        ...     for rater, score in [("A", 4), ("B", 5)]:
        ...         ratings.rate(ratings.turns(rater)[0].item, rater, score)
        ...     ratings.summary().rules[0].overall.mean
        4.5
        """
        ratings = stored.ratings(self._database)
        return summarise(self.language, self.items(), ratings)

    def export(self, target: Source | None, *, force: bool = False) -> int:
        """Write a row for each rating, in the format of `target`'s extension, and count them.

        >>> with isogloss.Workspace.temporary("de") as study:
        ...     ratings = study.ratings()
        ...     _ = ratings.sample("examples/assistant.yml", per_rule=1, rules=["article_name"])
        ...     ratings.rate(ratings.turns("A")[0].item, "A", 4)
        ...     ratings.export("ratings.csv")
        1
        """
        if not force:
            source_files.protect(self._database, target)
        self._require_sample()
        ratings = stored.ratings(self._database)
        items = {item.id: item for item in self.items()}
        rows = (
            (
                *(str(item.id), item.rule, item.standard, item.perturbed, item.source),
                *(own.rater, str(own.score or _DONT_KNOW), own.comment, own.time),
            )
            for own in ratings
            for item in [items[own.item]]
        )
        write_table(target, _COLUMNS, rows, inputs=[self._database.path])
        return len(ratings)

    def _require_sample(self) -> None:
        if not len(self):
            raise IsoglossError(
                "This workspace has no sentences to rate.", 'Run "isogloss ratings sample" first.'
            )

    def _read(
        self, data: Source | None, split: str | None, encoding: str | None
    ) -> tuple[str, Sequence[Utterance]]:
        if data is not None:
            file = read_utterances(data, split=split, default_split="test", encoding=encoding)
            check_language_of(file.utterances, self.language, data)
            return file_name(data), file.utterances
        if split is not None:
            raise IsoglossError("A corpus has no splits.", "Name a file, or leave out --split.")
        corpus = corpora.corpus(self._database, varieties.STANDARD)
        sentences = filter(is_sayable, corpora.sentences(self._database, varieties.STANDARD))
        utterances = [Utterance(text) for text in sentences]
        if corpus is None or not utterances:
            raise IsoglossError(
                "This workspace has no short standard sentences to draw from.",
                "Name a file of utterances: CoNLL, MASSIVE, Rasa or plain text.",
            )
        return Path(corpus.name).name, utterances
