"""The texts of a corpus in JSON lines.

It may be one of Wikipedia's search dumps (CirrusSearch), which alternate an index line and a page.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from isogloss.formats.jsonl import Record, filled_lines, parsed
from isogloss.formats.reader_pool import Group, ReaderPool, grouped
from isogloss.runtime.errors import IsoglossError, quoted

_TEXT_FIELDS = ("text", "sentence", "content", "body", "utt", "utterance", "transcript")


def texts(lines: Iterable[str], name: str, pool: ReaderPool) -> Iterator[str]:
    """Each item is the texts of several records, on lines of their own."""
    filled = filled_lines(lines)
    line, first = next(((n, record) for n, record in parsed(filled, name) if record), (0, {}))
    if not first:
        return
    field = None if _is_search_dump(first) else _text_field(first, name, line)
    yield from _texts(first, field, name, line)
    groups = grouped(filled, lambda numbered: len(numbered[1]))
    for text, fault in pool.map(partial(read_group, name=name, field=field), groups):
        yield text
        if fault:
            raise fault


def read_group(
    group: Group[tuple[int, str]], name: str, field: str | None
) -> tuple[str, IsoglossError | None]:
    """Return the text up to the first fault, together with that fault."""
    # Only a file's last record can be cut short. Any other is damaged.
    filled = chain(group.items, [] if group.is_last else [(0, "{}")])
    found: list[str] = []
    try:
        for line, record in parsed(filled, name):
            found += _texts(record, field, name, line)
    except IsoglossError as error:
        return "\n".join(found), error
    return "\n".join(found), None


def _is_search_dump(first: Record) -> bool:
    is_index_line = first.keys() == {"index"} and isinstance(first["index"], dict)
    return is_index_line or (isinstance(first.get("namespace"), int) and "title" in first)


def _text_field(first: Record, name: str, line: int) -> str:
    by_key = {field.strip().casefold(): field for field in first}
    named = [by_key[key] for key in _TEXT_FIELDS if key in by_key]
    strings = [field for field, value in first.items() if isinstance(value, str)]
    prose = [field for field in strings if " " in first[field].strip()]
    for fields in (named[:1], strings, prose):
        if len(fields) == 1:
            return fields[0]
    cause = f"It is not clear which field holds the text. The fields are {quoted(first)}."
    raise IsoglossError(cause, 'Call that field "text".', file=name, line=line)


def _texts(record: Record, field: str | None, name: str, line: int) -> Iterator[str]:
    """Read the records' texts. `field` is unset for a search dump, whose text has no markup."""
    if field is None:
        # A page's "redirect" field lists the titles that lead to it, so it is no reason to skip.
        if record.get("namespace", 0) == 0 and isinstance(text := record.get("text"), str):
            yield text
        return
    if record and field not in record:
        cause = f'This record has no field "{field}", as the first one has.'
        cause += f" Its fields are {quoted(record)}."
        raise IsoglossError(cause, "Give every record the same text field.", file=name, line=line)
    value = record.get(field)
    for text in value if isinstance(value, list) else [value]:
        if isinstance(text, str):
            yield text
        elif isinstance(text, dict | list):
            raise IsoglossError(f'The field "{field}" is not text.', file=name, line=line)
