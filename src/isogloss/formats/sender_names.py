"""Taking the names of a chat's senders out of its messages.

A name that someone typed would be mined like any other word, and end up in a published dictionary.
A person may be named long before they first write, so the messages are read twice more from a
temporary file, which works for pipes and archives too.

Names are found in any case and with an ending. A sender may also be called "Der Chef" or "Klein".
People seldom speak of themselves by name, so a word stays if its bearer keeps using it in lower
case inside sentences. Articles stay too, and so do particles such as the "von" of a name.
"""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO, NamedTuple

from isogloss.formats.language_json import known_languages
from isogloss.runtime.errors import CutShortError
from isogloss.text import fold, words
from isogloss.text.tokens import word_spans

_IN_MEMORY = 1_000_000
#: A name of this length is also found with an ending, as in a case form or a pet name. A word in
#: lower case is more often no name, and may have only one letter more.
_INFLECTABLE, _LONGEST_ENDING = 4, 5
#: An ending may replace so many letters of a name, down to a stem of this length.
_REPLACED, _SHORTEST_STEM = 3, 5
_OWN_USES = 2


class Message(NamedTuple):
    line: int
    sender: str
    text: str


def without_names(messages: Iterable[Message], senders: set[str]) -> Iterator[tuple[int, str]]:
    """Yield the numbered messages without names. `senders` may grow while they are read."""
    cut_short = None
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
        try:
            for message in messages:
                copy.write(json.dumps(message).encode() + b"\n")
        except CutShortError as error:
            cut_short = error
        names = {key for sender in senders for key in _name_words(sender)}
        names -= _ordinary_words(_reread(copy))
        stems = names | {name[: max(_SHORTEST_STEM, len(name) - _REPLACED)] for name in names}
        for line, _, text in _reread(copy):
            if rest := _without(text, names, stems):
                yield line, rest
    if cut_short:
        raise cut_short


def _reread(copy: IO[bytes]) -> Iterator[Message]:
    copy.seek(0)
    return (Message(*json.loads(line)) for line in copy)


@lru_cache(1024)
def _name_words(sender: str) -> frozenset[str]:
    parts = words(sender)
    particles = [word for word in parts[1:-1] if word.islower() and not sender.islower()]
    return frozenset(fold(word) for word in parts if len(word) > 1 and word not in particles)


def _ordinary_words(messages: Iterable[Message]) -> set[str]:
    # A message's last word may be a signature.
    uses = Counter(
        fold(word)
        for _, sender, text in messages
        for word in words(text)[:-1]
        if word.islower() and fold(word) in _name_words(sender)
    )
    articles = {word for language in known_languages().values() for word in language.articles}
    return articles.union(key for key, count in uses.items() if count >= _OWN_USES)


def _without(text: str, names: set[str], stems: set[str]) -> str:
    kept, position = [], 0
    for start, end in word_spans(text):
        if _is_name(text[start:end], names, stems):
            # A comma before the name goes too where another mark follows.
            kept.append(text[position:start].rstrip(" ," if text[end : end + 1] in ",.?!" else " "))
            position = end
    rest = "".join(kept) + text[position:]
    return re.sub(r"^[\s,:]++", "", rest) if kept else rest


def _is_name(word: str, names: set[str], stems: set[str]) -> bool:
    key = fold(word)
    known, ending = (names, 1) if word.islower() else (stems, _LONGEST_ENDING)
    cuts = range(max(_INFLECTABLE, len(key) - ending), len(key) + 1)
    return not names.isdisjoint([key, *key.split("'")]) or any(key[:at] in known for at in cuts)
