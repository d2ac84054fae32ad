"""WhatsApp's export of a chat, from Android or iOS, in any language of the interface.

A message starts with a date, a time and its sender, whose order and punctuation depend on the
phone's locale. What the app itself wrote, such as a notice of a photo, is recognised by its shape
where it has one, and otherwise by a list of phrases. Only what people typed is read.
"""

import logging
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

import regex

from isogloss.formats.language_json import known_languages
from isogloss.formats.sender_names import Message, without_names

logger = logging.getLogger(__name__)

_DIRECTION = regex.compile(r"[\p{Bidi_Control}\ufeff]")
#: iOS starts whatever the app itself wrote with this mark.
_APP = "\u200e"
_DATE = r"\d{1,4}[./-]\s?\d{1,2}(?:[./-]\s?\d{1,4})?"
_TIME = r"\d{1,2}(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?"
# Locales put short words around the time: "PM", "p. m.", "klo", "nachm.", "오후".
_WORDS = r"[\p{L}\p{M}\s.,،]"
_WHEN = rf"(?:{_DATE}{_WORDS}{{1,16}}{_TIME}|{_TIME}{_WORDS}{{1,16}}{_DATE}){_WORDS}{{0,16}}"
_STAMP = regex.compile(rf"\s*+(?:\[{_WHEN}\]:?\s|{_WHEN}(?:\s[-–]|:)\s)")
_SENDER = regex.compile(r"(.{1,80}?)[:：](?:\s|$)")
#: A message that was copied into another brings its time and its sender along.
_PASTED = regex.compile(rf"(?:\[{_WHEN}\]:?|^{_WHEN}\s[-–])\s([^:\n]{{1,80}}):(?:\s|$)")
_QUOTE = regex.compile('["“”„«»]')
_NOTICE = regex.compile(
    r"""
    <[^<>\d][^<>]*+>                                     # media that was left out or attached
  | (?:\S+|.+(?=\.(?:vcf|pdf|docx?|xlsx?|pptx?)))        # a file, then "(attached)" or its pages
    \.(?:jpe?g|png|gif|webp|opus|ogg|mp[34]|m4a|aac|wav|3gp|mov|vcf|pdf|txt|zip|docx?|xlsx?|pptx?)
    \s(?:\([^()]++\)|•.*|<[^<>]++>)
  | [^:]{1,40}:\s?https://(?:maps\.google\.com/\?q=|maps\.apple\.com/|foursquare\.com/v/)\S*+
    """,
    regex.VERBOSE,
)
_POLL_OPTION = regex.compile(r"[^:]{1,20}:\s.*\([^()\d]{0,20}\d++[^()]{0,20}\)")
_EDITED = regex.compile(r"<\p{L}[^<>\n]{5,60}>\s*+$")
_MENTION = regex.compile(
    r"@\u2068[^\u2069\n]{0,100}+\u2069|\u2068@[^\u2069\n]{0,100}+\u2069"
    r"|(?<!\w)@(?:\u202a?\+\d[\d\s()\u2011-]{5,20}\d|~?\w++)"
)
#: A longer message is given in parts, so that memory stays flat.
_MOST_LINES = 1000
#: Each mention is compared with so many senders at most, so that time stays linear.
_MOST_MENTIONED = 1000


def is_chat(name: str, lines: list[str]) -> bool:
    """Whether the first lines of a file are a chat's, and not just a text with some dates."""
    starts = [_start(line) for line in lines]
    stamped = [start for start in starts if start]
    senders = [sender for sender, _ in stamped if sender]
    if not (stamped and starts[0]):
        # A title may stand above the first message.
        return len(senders) >= max(3, len(lines) / (5 if any(starts[:3]) else 2))
    # An export opens with a notice on encryption, which names the app.
    if "whatsapp" in name.lower() or name == "_chat.txt" or (senders and "WhatsApp" in lines[0]):
        return True
    is_dialogue = len(senders) >= max(2, len(stamped) - 1) or len(senders) >= len(set(senders)) + 2
    return is_dialogue or len(senders) >= max(len(stamped) / 2, len(lines) / 5)


def messages(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the text of each message, without the senders' names."""
    read = entries = 0
    senders: set[str] = set()

    def typed() -> Iterator[Message]:
        nonlocal entries
        for number, sender, body in _entries(lines):
            entries += 1
            senders.update(filter(None, [sender]))
            parts = _PASTED.split(_written(body, senders))
            senders.update(parts[1::2])
            yield Message(number, sender, "".join(parts[::2]))

    for message in without_names(typed(), senders):
        read += 1
        yield message
    logger.info(
        "%s: Read as a WhatsApp chat. Messages: %d. Left out: times, senders and their names in "
        "messages, mentions, and notices or media (%d).",
        *(name, read, entries - read),
    )


def _start(line: str) -> tuple[str, str] | None:
    """The sender and the text of a line that starts a message. A notice has neither."""
    plain = _DIRECTION.sub("", line)
    if not (stamp := _STAMP.match(plain)):
        return None
    sender = _SENDER.match(plain, stamp.end())
    # In a notice such as 'Eva renamed the group to "Trip: May"', the colon is inside a quotation.
    if not sender or len(_QUOTE.findall(sender[1])) % 2:
        return "", ""
    colon = plain[sender.end(1)]
    text = line.split(colon, plain.count(colon, 0, sender.end()))[-1].strip()
    if line.startswith(_APP) and line.startswith("[", 1):
        # An attachment on iOS: a caption may stand before the app's own words.
        caption = text.partition(_APP)[0]
        text = "" if regex.search(r"\.\w{2,4}\s*+•?\s*+$", caption) else caption
    elif text.startswith(_APP) and not text.startswith("@", 1):
        text = ""
    return sender[1].strip("~ \u202f\xa0"), text


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
    # What stands before the first message is a title, which names the chat.
    entry: tuple[int, str, list[str]] | None = None
    for number, line in enumerate(lines, 1):
        if start := _start(line):
            if entry:
                yield entry
            entry = number, start[0], [start[1]]
        elif entry and line.strip():
            entry[2].append(line)
            if len(entry[2]) > _MOST_LINES:
                yield entry
                entry = number + 1, "", [""]
    if entry:
        yield entry


def _written(body: list[str], senders: set[str]) -> str:
    """Return what the sender typed, without notices and mentions."""
    first, last = (_DIRECTION.sub("", body[at]).strip() for at in (0, -1))
    if len(body) > 2 and first[-1:] in {"", ":"} and _POLL_OPTION.fullmatch(last[:500]):
        return ""
    is_notice = len(first) < 500 and (_NOTICE.fullmatch(first) or _phrases().fullmatch(first))
    text = "\n".join(body[1:] if is_notice else body)
    if "@" in text:
        for sender in sorted(islice(senders, _MOST_MENTIONED), key=len, reverse=True):
            text = text.replace(f"@{sender}", "@_")
        text = _MENTION.sub("", text)
    return _EDITED.sub("", _DIRECTION.sub("", text)).strip()


@cache
def _phrases() -> regex.Pattern[str]:
    """Match the notices that Android writes just as if the sender had typed them."""
    phrases = "|".join(one for own in known_languages().values() for one in own.chat_notices)
    return regex.compile(rf"(?:{phrases})[.।]?", regex.IGNORECASE)
