"""The class `Review`, with one method for each thing that a reviewer does."""

from collections.abc import Callable
from dataclasses import replace

from isogloss.dictionary.review import queues
from isogloss.dictionary.review.actions import MOST_NOTE, Actor, checked
from isogloss.dictionary.review.agreement import agreement_of
from isogloss.dictionary.review.results import (
    Action,
    Agreement,
    Choice,
    Item,
    Progress,
    Queue,
    Refit,
)
from isogloss.dictionary.review.suggestions import Refitter
from isogloss.formats.labels import Label, WordPair
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import choose, within
from isogloss.store import Database, review_items, reviews, varieties
from isogloss.store.catalogue import Catalogue
from isogloss.translate.context_reader import ContextReader
from isogloss.translate.models import Models

MOST_ITEMS = 200


class Review:
    """The review of one dialect. Threads may share it.

    Each method that writes is one transaction, and is on disk when it returns. Give it a `request`,
    any text of up to 100 characters that the reviewer uses once: a retry with the same one changes
    nothing and returns the first answer. Bad input is an IsoglossError.

    >>> review = workspace.review("bar")
    >>> [item] = review.next("Anna", "likeliest", limit=1)
    >>> review.decide("Anna", item.lemma, item.variant, "yes", request="first").id
    1
    >>> review.decide("Anna", item.lemma, item.variant, "yes", request="first").id
    1
    """

    def __init__(
        self, database: Database, dialect: str, model: Callable[[], ContextReader]
    ) -> None:
        self.dialect, self._database = dialect, database
        self._refitter = Refitter(database, dialect, model)

    def prepare(self) -> None:
        """Build the queues now. Otherwise the first call after mining does, and takes seconds.

        >>> workspace.review("bar").prepare()
        """
        queues.prepare(self._database, self.dialect)

    def next(self, reviewer: str, queue: str = Queue.FREQUENCY, limit: int = 10) -> list[Item]:
        """The first open items of a queue, which are then held for this reviewer for 15 minutes.

        Asking again gives the same items until they are decided. The frequency queue goes past
        `limit` to finish its last lemma. The first call for unmatched words loads the spelling
        model, unless a refit has listed them.

        >>> review = workspace.review("bar")
        >>> items = review.next("Anna", "least-sure", limit=3)
        >>> len(items), items == review.next("Anna", "least-sure", limit=3)
        (3, True)
        """
        within("The limit", limit, 1, MOST_ITEMS)
        chosen, name = choose(Queue, queue, "a queue"), self._actor(reviewer).name
        self.prepare()
        if chosen is Queue.UNMATCHED:
            self._refitter.list_unmatched_once()
        return queues.take(self._database, self.dialect, name, chosen, limit)

    def is_held(self, reviewer: str, queue: str = Queue.FREQUENCY, limit: int = 10) -> bool:
        """Whether others hold any of the pairs that `next` would otherwise give this reviewer.

        >>> review = workspace.review("bar")
        >>> _ = review.set_overlap(0), review.next("Anna")
        >>> review.is_held("Anna"), review.is_held("Ben")
        (False, True)
        """
        within("The limit", limit, 1, MOST_ITEMS)
        chosen, name = choose(Queue, queue, "a queue"), self._actor(reviewer).name
        return queues.is_held(self._database, self.dialect, name, chosen, limit)

    def lacks_unmatched(self) -> bool:
        """Whether the unmatched words are still to be listed, which takes seconds.

        >>> review = workspace.review("bar")
        >>> review.prepare()
        >>> review.lacks_unmatched()
        True
        """
        return self._refitter.lacks_unmatched()

    def list_unmatched(self) -> None:
        """List the unmatched words now, unless that is done, so that `next` need not wait for it.

        >>> review = workspace.review("bar")
        >>> review.list_unmatched()
        >>> review.lacks_unmatched()
        False
        """
        self.prepare()
        self._refitter.list_unmatched_once()

    def item(self, lemma: str, variant: str) -> Item:
        """Show any pair as `next` would, such as one whose decision was undone.

        >>> workspace.review("bar").item("Zeitung", "Zeidung").contexts[0].word
        'Zeidung'
        """
        return queues.item(self._database, self.dialect, *_words(lemma, variant, open_lemma=True))

    def decide(
        self, reviewer: str, lemma: str, variant: str, choice: str, *, request: str | None = None
    ) -> Action:
        """Say yes, inflected, no or skip. A new label replaces the reviewer's earlier one.

        >>> workspace.review("bar").decide("Anna", "Zeitung", "Zeidung", "no").label.value
        'no'
        >>> workspace.lookup("Zeidung")
        []
        """
        actor, chosen = self._actor(reviewer), choose(Choice, choice, "a decision")
        if chosen is Choice.SKIP:
            shown = WordPair(*_words(lemma, variant, open_lemma=True))
            return actor.act("skip", shown, list, request)
        pair = WordPair(*_words(lemma, variant), Label(chosen.value))
        return actor.act("decide", pair, lambda: [actor.with_notes(pair)], request)

    def undo(self, reviewer: str, *, request: str | None = None) -> Action | None:
        """Take back the reviewer's last action that still stands, and return it, or else None.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "no")
        >>> review.undo("Anna").variant, review.undo("Anna")
        ('Zeidung', None)
        """
        return self._actor(reviewer).undo(request)

    def correct_lemma(
        self,
        reviewer: str,
        lemma: str,
        variant: str,
        corrected: str,
        label: str = Label.YES,
        *,
        request: str | None = None,
    ) -> Action:
        """Say that the variant belongs to the lemma `corrected`.

        That pair gets `label`, and the pair that was shown gets no. `lemma` may be empty, for an
        unmatched word without a guess.

        >>> _ = workspace.review("bar").correct_lemma("Anna", "Grube", "Gruam", "Graben")
        >>> [entry.lemma for entry in workspace.lookup("Gruam")]
        ['Graben']
        """
        actor = self._actor(reviewer)
        shown = WordPair(*_words(lemma, variant, open_lemma=True), _label(label))
        pairs = [replace(shown, lemma=checked(corrected, "The lemma"))]
        if shown.lemma not in {"", pairs[0].lemma}:
            pairs.append(replace(shown, label=Label.NO))
        return actor.act("correct", shown, lambda: [actor.with_notes(p) for p in pairs], request)

    def add_variant(
        self,
        reviewer: str,
        lemma: str,
        variant: str,
        label: str = Label.YES,
        *,
        meaning: str = "",
        place: str = "",
        request: str | None = None,
    ) -> Action:
        """Label a pair that need not be among the candidates.

        >>> _ = workspace.review("bar").add_variant("Anna", "Eichhörnchen", "Oachkatzl")
        >>> [(entry.lemma, entry.judge) for entry in workspace.lookup("Oachkatzl")]
        [('Eichhörnchen', 'Anna')]
        """
        actor, pair = self._actor(reviewer), WordPair(*_words(lemma, variant), _label(label))
        notes = _note(meaning or None, "The meaning"), _note(place or None, "The place")
        return actor.act("add", pair, lambda: [actor.with_notes(pair, *notes)], request)

    def annotate(
        self,
        reviewer: str,
        lemma: str,
        variant: str,
        *,
        meaning: str | None = None,
        place: str | None = None,
        label: str | None = None,
        request: str | None = None,
    ) -> Action:
        """Set the reviewer's meaning or place for a pair. None keeps a note; "" removes it.

        Notes belong to a label, so give `label` unless the reviewer has labelled the pair.

        >>> review = workspace.review("bar")
        >>> _ = review.annotate("Anna", "Zeitung", "Zeidung", place="Passau", label="yes")
        >>> workspace.lookup("Zeidung")[0].place
        'Passau'
        """
        actor = self._actor(reviewer)
        pair = WordPair(*_words(lemma, variant), None if label is None else _label(label))
        notes = _note(meaning, "The meaning"), _note(place, "The place")
        return actor.act("annotate", pair, lambda: [actor.with_notes(pair, *notes)], request)

    def settle(
        self, reviewer: str, lemma: str, variant: str, label: str, *, request: str | None = None
    ) -> Action:
        """Fix a pair's label against all votes, past and future. The votes and kappas stay.

        Only another settlement, or undoing this one, changes it.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "no")
        >>> _ = review.settle("Ben", "Zeitung", "Zeidung", "yes")
        >>> workspace.lookup("Zeidung")[0].judge
        'Ben'
        """
        pair = WordPair(*_words(lemma, variant), _label(label))

        def settlement() -> list[WordPair]:
            if not reviews.is_voted_on(self._database, self.dialect, pair.lemma, pair.variant):
                raise IsoglossError(
                    f'No reviewer has labelled "{pair.lemma}" with "{pair.variant}".',
                    'Write both as "isogloss agreement" lists them.',
                )
            return [pair]

        return self._actor(reviewer).act("settle", pair, settlement, request)

    def history(self, reviewer: str, limit: int = 10) -> list[Action]:
        """The reviewer's actions that still stand, latest first.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "skip")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "yes")
        >>> [action.kind for action in review.history("Anna")]
        ['decide', 'skip']
        """
        within("The limit", limit, 1, MOST_ITEMS)
        return self._actor(reviewer).history(limit)

    def progress(self, reviewer: str) -> Progress:
        """Count the candidates, those that are decided, and the reviewer's own labels.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "yes")
        >>> progress = review.progress("Anna")
        >>> progress.decided, progress.yes, progress.no
        (1, 1, 0)
        """
        database, dialect, name = self._database, self.dialect, self._actor(reviewer).name
        self.prepare()
        own = reviews.label_counts(database, dialect, name)
        candidates, decided = review_items.sizes(database, dialect)
        overlap, overlap_done = review_items.overlap_sizes(database, dialect, name)
        return Progress(
            candidates=candidates,
            decided=decided,
            own=sum(own.values()),
            yes=own.get(Label.YES, 0),
            inflected=own.get(Label.INFLECTED, 0),
            no=own.get(Label.NO, 0),
            skipped=reviews.skip_count(database, dialect, name),
            overlap=overlap,
            overlap_done=overlap_done,
        )

    def agreement(self) -> Agreement:
        """Measure agreement on the pairs that several people labelled, and list where they differ.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "yes")
        >>> _ = review.decide("Ben", "Zeitung", "Zeidung", "no")
        >>> [(found.variant, found.basis) for found in review.agreement().disagreements]
        [('Zeidung', 'tie')]
        """
        return agreement_of(self._database, self.dialect)

    def set_overlap(self, lemmas: int, *, seed: int = 0) -> int:
        """Draw the lemmas whose candidates every reviewer gets; return how many pairs that is.

        Until this is called, they are a tenth of the lemmas, and at most 100.

        >>> workspace.review("bar").set_overlap(2)
        20
        """
        within("The overlap", lemmas, 0, queues.MOST_OVERLAP)
        within("--seed", seed, 0, 2**32)
        self.prepare()
        queues.set_overlap(self._database, self.dialect, lemmas, seed)
        return review_items.overlap_sizes(self._database, self.dialect, "")[0]

    def refit_due(self) -> bool:
        """Whether suggestions are missing, or enough labels have come since the last refit.

        >>> workspace.review("bar").refit_due()
        False
        """
        return self._refitter.is_due()

    def refit(self, *, thorough: bool | None = None) -> Refit:
        """Make new suggestions from the labels so far. It takes seconds, so run it in a thread.

        It computes outside any transaction and writes in short ones. A `thorough` refit also brings
        the spelling model up to date. By default an object's first refit is thorough, and later
        ones only when the labels have doubled, so keep one object.

        >>> review = workspace.review("bar")
        >>> _ = review.decide("Anna", "Zeitung", "Zeidung", "yes")
        >>> refit = review.refit()
        >>> refit.labels, refit.thorough
        (1, True)
        """
        self.prepare()
        return self._refitter.refit(thorough)

    def _actor(self, reviewer: str) -> Actor:
        return Actor(self._database, self.dialect, reviewer)


def _words(lemma: str, variant: str, *, open_lemma: bool = False) -> tuple[str, str]:
    return checked(lemma, "The lemma", may_be_empty=open_lemma), checked(variant, "The variant")


def _label(label: str) -> Label:
    return choose(Label, label, "a label")


def _note(text: str | None, what: str) -> str | None:
    return None if text is None else checked(text, what, MOST_NOTE, may_be_empty=True)


class Reviews:
    """A workspace's reviews. There is one for each dialect, since it keeps state between refits."""

    def __init__(self, database: Database, catalogue: Catalogue, models: Models) -> None:
        self._database, self._catalogue, self._models = database, catalogue, models
        self._reviews: dict[str, Review] = {}

    def of(self, dialect: str | None) -> Review:
        name = self._catalogue.existing(dialect).name
        if name not in varieties.dialects(self._database):
            raise IsoglossError(
                f'This workspace holds nothing of "{name}" to review.', 'Run "isogloss mine" first.'
            )
        new = Review(
            self._database,
            name,
            lambda: self._models.context_reader(self._catalogue.existing(name)),
        )
        return self._reviews.setdefault(name, new)
