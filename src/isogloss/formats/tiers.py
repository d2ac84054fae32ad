"""The tiers of an annotation file, and which of them hold the speech itself.

Annotators put translations, glosses and phones beside the speech, and mining those would mix the
standard into the dialect. A tier's role is told from its name or type, with the words in
``language.json``. Where two tiers cannot be told apart, the reader stops and asks.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import regex

from isogloss.formats.language_json import TIER_ROLES, known_languages
from isogloss.runtime.errors import IsoglossError, quoted

logger = logging.getLogger(__name__)

_FIX = 'Call the tier of the speech "transcription", or name it with --dialect-column in "add".'
#: With more tiers than this, their names are those of recordings, whose times may well agree.
_MOST_TIERS = 30


class Annotation(NamedTuple):
    line: int
    text: str
    #: Its start and end, as the file writes them. Empty where it has none of its own.
    times: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Tier:
    name: str
    speaker: str = ""
    #: ELAN's linguistic type.
    kind: str = ""
    is_dependent: bool = False
    annotations: list[Annotation] = field(default_factory=list)

    @property
    def role(self) -> str | None:
        """Tell what the tier holds from its name, or else its type. A speaker may follow an @."""
        for label in (self.name.partition("@")[0], self.kind):
            spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", label).lower()
            words = regex.findall(r"[\p{L}\p{M}]+", spaced)
            for role, pattern in _roles().items():
                # A language's code comes last. In "De Vries" it is part of a name.
                # And "speaker" lists the speakers, but "speaker 1" is one of them.
                parts = {"language": words[-1:], "speakers": [spaced]}.get(role, words)
                if any(map(pattern.fullmatch, parts)):
                    return role
        return None


def speech(
    tiers: Sequence[Tier], wanted: str | None, format: str, name: str
) -> Iterator[tuple[int, str]]:
    """The annotations of the `wanted` tier, or else of every tier of speech."""
    tiers = [tier for tier in tiers if tier.annotations]
    if wanted:
        read = [tier for tier in tiers if tier.name.casefold() == wanted.casefold()]
    else:
        read = _spoken(tiers, name)
    if tiers and not read:
        cause = f'There is no tier "{wanted}".' if wanted else "No tier seems to hold speech."
        raise IsoglossError(f"{cause} The tiers are {_names(tiers)}.", _FIX, file=name)
    yield from sorted((each[:2] for tier in read for each in tier.annotations), key=lambda a: a[0])
    chosen = set(read)
    left = [tier for tier in tiers if tier not in chosen]
    logger.info(
        "%s: Read as %s. Annotations: %d%s. Left out: times%s.",
        *(name, format, sum(len(tier.annotations) for tier in read)),
        f", from {_names(read)}" if any(tier.name for tier in read) else "",
        f" and the tiers {_names(left)}" if left else "",
    )


def _spoken(tiers: Sequence[Tier], name: str) -> list[Tier]:
    roles = {tier: tier.role for tier in tiers}
    named = [tier for tier in tiers if roles[tier] == "speech"]
    unnamed = [tier for tier in tiers if roles[tier] is None and not tier.is_dependent]
    likely = (
        named + sorted(unnamed, key=lambda tier: len(tier.name))
        or [tier for tier in tiers if roles[tier] is None]
        or [tier for tier in tiers if roles[tier] == "words"]
        or [tier for tier in tiers if roles[tier] == "language"]
        or [tier for tier in tiers if roles[tier] == "speakers"]
    )
    if len(likely) > _MOST_TIERS:
        return likely
    # Two speakers do not start and stop together, so a tier with another's times is about it.
    owners: dict[tuple[str, ...], Tier] = {}
    read = []
    for tier in likely:
        times = [(tier.speaker, *each.times) for each in tier.annotations if each.times]
        shared = Counter(owners[span] for span in times if span in owners)
        if shared.total() <= len(times) / 2:
            read.append(tier)
            owners |= dict.fromkeys(times, tier)
            continue
        other = shared.most_common(1)[0][0]
        if roles[other] == roles[tier] and not tier.name.startswith(other.name):
            cause = f"The tiers {_names([other, tier])} have the same times."
            raise IsoglossError(f"{cause} It is not clear which is the speech.", _FIX, file=name)
    return read


def _names(tiers: Sequence[Tier]) -> str:
    more = " and more" if len(tiers) > _MOST_TIERS else ""
    return quoted(tier.name[:40] for tier in tiers[:_MOST_TIERS]) + more


@cache
def _roles() -> dict[str, regex.Pattern[str]]:
    """The words in tiers' names. The first role with a match counts."""
    known = [own.tier_names for own in known_languages().values()]
    names = {role: [name for own in known for name in own.get(role, ())] for role in TIER_ROLES}
    return {role: regex.compile("|".join(patterns)) for role, patterns in names.items()}
