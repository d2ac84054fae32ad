"""Recording what a reviewer does, exactly once.

Each action is logged in the same transaction as its labels. A client may send a request id with it,
and a retry with that id gets the logged answer and changes nothing. Undoing deletes the action's
labels, so that the earlier ones count again.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

from isogloss.dictionary.review.results import Action
from isogloss.formats.labels import Label, WordPair
from isogloss.runtime.errors import IsoglossError
from isogloss.store import Database, reviews
from isogloss.store.reviews import Logged
from isogloss.text import clean

MOST_NAME, MOST_REQUEST, MOST_WORD, MOST_NOTE = 60, 100, 200, 500


def checked(text: str, what: str, most: int = MOST_WORD, *, may_be_empty: bool = False) -> str:
    """Normalise typed text for storing, and refuse it if it is empty, too long or broken."""
    text = " ".join(clean(text).split())
    if not text and not may_be_empty:
        raise IsoglossError(f"{what} is empty.", "Fill it in.")
    if len(text) > most:
        raise IsoglossError(f"{what} has {len(text):,} characters.", f"Use at most {most}.")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in text):
        raise IsoglossError(f"{what} holds a control or broken character.", "Type it again.")
    return text


def checked_name(name: str, *, may_be_empty: bool = False) -> str:
    return checked(name, "The reviewer's name", MOST_NAME, may_be_empty=may_be_empty)


def reviewer_name(database: Database, name: str) -> str:
    """The name as it was first written, so that a slip of the shift key makes no second voter."""
    return reviews.known_name(database, checked_name(name))


class Actor:
    """Carries out the actions of one reviewer on one dialect."""

    def __init__(self, database: Database, dialect: str, reviewer: str) -> None:
        self._database, self._dialect = database, dialect
        self.name = reviewer_name(database, reviewer)

    def act(
        self,
        kind: str,
        shown: WordPair,
        labelled: Callable[[], list[WordPair]],
        request: str | None,
    ) -> Action:
        """Log an action and save the labels that `labelled` gives, all in one transaction."""
        database, dialect = self._database, self._dialect
        with database.transaction():
            self.name = reviews.save_name(database, self.name)
            if earlier := self._earlier(request, kind, shown):
                return _action(earlier)
            pairs = labelled()
            shown = replace(shown, label=pairs[0].label if pairs else None)
            logged = reviews.log(database, dialect, self.name, request, kind, shown)
            reviews.save_labels(database, dialect, logged, pairs)
            return _action(logged)

    def undo(self, request: str | None) -> Action | None:
        database, dialect, nothing = self._database, self._dialect, WordPair("", "")
        with database.transaction():
            undoing = self._earlier(request, "undo", nothing)
            if undoing is None:
                last = reviews.standing(database, dialect, self.name, 1)
                target = last[0].id if last else None
                undoing = reviews.log(
                    database, dialect, self.name, request, "undo", nothing, target
                )
                if target is not None:
                    reviews.take_back(database, target)
            if undoing.target is None:
                return None
            return _action(reviews.by_id(database, undoing.target))

    def history(self, limit: int) -> list[Action]:
        found = reviews.standing(self._database, self._dialect, self.name, limit)
        return [_action(logged) for logged in found]

    def with_notes(
        self, pair: WordPair, meaning: str | None = None, place: str | None = None
    ) -> WordPair:
        """Fill in the pair's missing label and notes from the reviewer's last label of it."""
        last = reviews.vote(self._database, self._dialect, self.name, pair) or pair
        if (label := pair.label or last.label) is None:
            raise IsoglossError(
                f'You have not labelled "{pair.lemma}" with "{pair.variant}" yet.',
                "Decide the pair first, or give a label with the note.",
            )
        return replace(
            pair,
            label=label,
            meaning=last.meaning if meaning is None else meaning,
            place=last.place if place is None else place,
        )

    def _earlier(self, request: str | None, kind: str, shown: WordPair) -> Logged | None:
        if request is None:
            return None
        checked(request, "The request's id", MOST_REQUEST)
        if not (found := reviews.by_request(self._database, self._dialect, self.name, request)):
            return None
        sent = (kind, shown.lemma, shown.variant, shown.label or found.label)
        if sent != (found.kind, found.lemma, found.variant, found.label):
            raise IsoglossError(
                f'The request\'s id "{request}" was used for something else.',
                "Give each action an id of its own.",
            )
        return found


def _action(logged: Logged) -> Action:
    label = Label(logged.label) if logged.label else None
    return Action(
        *(logged.id, logged.reviewer, logged.kind, logged.lemma, logged.variant),
        label,
        bool(logged.undone),
    )
