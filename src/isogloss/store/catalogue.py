"""Which language and dialects a workspace has, and which of them a name means.

Names are compared in lower case. A dialect is either stored in the workspace or built in, and a
stored one remembers the built-in model that it starts from. Only commands that bring data in may
use a new name; for the others it is an error that lists the known ones.
"""

import logging
from dataclasses import dataclass

import regex

from isogloss.dialects.builtin import HOW_TO_ADD, builtin_named, builtins_of
from isogloss.formats.variety_names import same_dialect
from isogloss.languages.standard import check_language
from isogloss.languages.word_lists import has_word_list
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.store import Database, varieties
from isogloss.text import clean

_log = logging.getLogger(__name__)

_NAME = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_.' \-]{0,59}")
#: As a value for `like`: start from the user's data alone, whatever the dialect's name.
NO_BUILTIN = "none"


@dataclass(frozen=True, slots=True)
class Named:
    """A dialect's name as it is stored, and the built-in model that it starts from."""

    name: str
    like: str | None


class Catalogue:
    def __init__(self, database: Database, language: str | None) -> None:
        self._database = database
        self._given = check_language(language) if language is not None else None
        if self._given and database.is_unwritten:
            varieties.save_language(database, self._given)
        elif self._given:
            varieties.require_language(database, self._given)

    @property
    def has_language(self) -> bool:
        return bool(self._given or varieties.language(self._database))

    @property
    def language(self) -> str:
        if code := self._given or varieties.language(self._database):
            return code
        raise IsoglossError(
            "This workspace is new, and does not know its standard language yet.",
            'Give its code with --language, such as "de".',
            file=self._database.path.parent if self._database.path else None,
        )

    def is_standard(self, name: str) -> bool:
        if name.strip().lower() in self._stored() or builtin_named(name):
            return False
        try:
            return check_language(name) == self.language
        except IsoglossError:
            return False

    def existing(self, name: str | None, *, like: str | None = None) -> Named:
        """Find a stored or built-in dialect. None means the workspace's only dialect.

        With a built-in dialect as `like`, a new name is accepted too.
        """
        stored = self._stored()
        if name is None and len(stored) == 1:
            name = next(iter(stored))
        if name is not None and _plain(name) not in stored and like is None:
            name = same_dialect(name, stored) or self._builtin(name) or name
        known = [*stored, *(own for own in self._builtins() if own not in stored)]
        if name is not None and (_plain(name) in known or like not in {None, NO_BUILTIN}):
            return self.any(name, like=like)
        raise IsoglossError(
            "No dialect is named." if name is None else f'There is no dialect "{name}".',
            f"Choose one of {quoted(known)}. {HOW_TO_ADD}"
            if known
            else 'Bring one in with "isogloss mine" or "isogloss add words".',
        )

    def any(self, name: str, *, like: str | None = None) -> Named:
        """Check the name of a dialect that may be new, and find the model that it starts from."""
        name, stored, builtins = _plain(name), self._stored(), self._builtins()
        if not _NAME.fullmatch(name):
            raise IsoglossError(
                f'"{name[:80]}" cannot be the name of a dialect.',
                "Use up to 60 letters, digits, spaces and hyphens.",
            )
        if self.is_standard(name) and len(name) <= 3:
            raise IsoglossError(
                f'"{name}" is the standard language.', "Give the dialect a name of its own."
            )
        if not stored and has_word_list(name) and not has_word_list(self.language):
            raise IsoglossError(
                f'The language "{self.language}" and the dialect "{name}" seem to be swapped.',
                "--language names the standard. If that is right, give the dialect a longer name.",
            )
        if like is None:
            return Named(name, stored.get(name, self._builtin(name)))
        if (like := self._builtin(like) or _plain(like)) not in {*builtins, NO_BUILTIN}:
            raise IsoglossError(
                f'There is no built-in dialect "{like}" of "{self.language}".',
                f"For --like, choose one of {quoted([*builtins, NO_BUILTIN])}.",
            )
        return Named(name, None if like == NO_BUILTIN else like)

    def save(self, dialect: Named, *, quiet: bool = False) -> None:
        if not quiet and (stored := self._stored()) and dialect.name not in stored:
            _log.warning('"%s" is a new dialect, beside %s.', dialect.name, quoted(stored))
        varieties.save_dialect(self._database, self.language, dialect.name, dialect.like)

    def _stored(self) -> dict[str, str | None]:
        return varieties.dialects(self._database)

    def _builtin(self, name: str) -> str | None:
        return same_dialect(name.strip(), self._builtins())

    def _builtins(self) -> list[str]:
        return builtins_of(self.language)


def _plain(name: str) -> str:
    return " ".join(clean(name).lower().split())
