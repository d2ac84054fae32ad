"""XML as a stream of tags and text, within the limits.

The parser is expat, which unlike lxml needs no declared namespaces and tells of each entity.
"""

from collections.abc import Container, Iterable, Iterator
from xml.parsers import expat

from isogloss import limits
from isogloss.runtime.errors import CutShortError, IsoglossError

#: A pattern for what may stand before the first tag.
PROLOG = r"(?s)(?:<\?.*?\?>\s*+|<!--.*?-->\s*+)*+<(?:!DOCTYPE\s++)?"
_PIECE = 65_536
_FIX = "Download or save it again."

#: A line; the open elements, from the root down and without prefixes; and an element's attributes
#: at its start, a piece of its text, or None at its end. A named tuple would slow dumps down.
Event = tuple[int, tuple[str, ...], dict[str, str] | str | None]


def xml_events(lines: Iterable[str], name: str) -> Iterator[Event]:
    return events_in((line + "\n" for line in lines), name)


def events_in(
    pieces: Iterable[str], name: str, only: Container[str] | None = None
) -> Iterator[Event]:
    """Parse XML that arrives in pieces of any size.

    `only` names the wanted elements, none of which may have mixed content.
    """
    parser = expat.ParserCreate()
    path: list[str] = []
    text: list[str] = []
    ready: list[Event] = []
    # The characters since a wanted element began. Its reader may hold them all.
    since_tag = 0

    def add(content: dict[str, str] | str | None) -> None:
        ready.append((parser.CurrentLineNumber, tuple(path), content))

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal since_tag
        if only is None and text:
            add("".join(text))
        text.clear()
        path.append(tag := tag.rpartition(":")[2])
        if len(path) > limits.DEPTH.most:
            raise limits.DEPTH.error(name, parser.CurrentLineNumber)
        if only is None or tag in only:
            since_tag = 0
            add(attributes)

    def end(_: str) -> None:
        if only is None or path[-1] in only:
            add("".join(text))
            add(None)
        text.clear()
        path.pop()

    def refusal(cause: str, fix: str) -> IsoglossError:
        return IsoglossError(cause, fix, file=name, line=parser.CurrentLineNumber)

    def entity(*_: object) -> None:
        raise refusal("The XML declares entities.", "Remove its DOCTYPE.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, entity
    has_begun = has_ended = False
    try:
        for piece in pieces:
            piece = piece if has_begun else piece.lstrip()
            has_begun = has_begun or bool(piece)
            for at in range(0, len(piece), _PIECE):
                since_tag += len(part := piece[at : at + _PIECE])
                parser.Parse(part)
                yield from ready
                ready.clear()
                if since_tag > limits.LINE.most:
                    raise refusal(f"A text in the XML is longer than {limits.LINE}.", "Remove it.")
        has_ended = True
        parser.Parse("", True)
    except (expat.ExpatError, CutShortError) as error:
        yield from ready
        if has_ended or isinstance(error, CutShortError):
            line = parser.CurrentLineNumber
            raise CutShortError("The XML is cut short.", _FIX, file=name, line=line) from None
        raise refusal(f"The XML is damaged: {expat.ErrorString(error.code)}.", _FIX) from None
    yield from ready
