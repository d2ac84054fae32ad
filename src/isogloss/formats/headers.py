"""Which column of a table holds the standard, and which the dialect.

A header is compared with the codes and names of languages and dialects, and with words for the two
roles, such as "lemma" and "variant". Tests are tried from the surest to the loosest, and one counts
only if a single column passes it. A dialect with an unknown name is recognised by cells that are
spelled much like the standard's. Whatever remains unclear is an error that names the flags.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

import regex

from isogloss.formats.table import Row, Table
from isogloss.formats.variety_names import aliases, dialect_key, known_names, phrase_of, table_words
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.text import fold, script_of

logger = logging.getLogger(__name__)

_FILLERS = {"term", "word", "words", "text", "sentence", "sentences", "speech", "language", "form"}
_STANDARD_ROLES = ("standard", "lemma", "headword")
_DIALECT_ROLES = ("dialect", "variant", "local", "regional", "local dialect", "regional dialect")
_ROLE_WORDS = {*_STANDARD_ROLES, *_DIALECT_ROLES, "translation"}
_BOOKKEEPING = {
    *("id", "no", "nr", "sl", "index", "label", "confidence", "pos", "frequency", "judged by"),
    *("judge", "meaning", "place", "source", "context", "contexts", "note", "notes", "comment"),
}


#: The mean share of characters that a dialect's cells have in common with the standard's.
_LEAST_LIKENESS = 0.35


@dataclass(frozen=True, slots=True)
class Choices:
    """What a caller says about a file of pairs. A column is given by its name or number."""

    language: str | None
    dialect: str | None = None
    standard_column: str | None = None
    dialect_column: str | None = None
    encoding: str | None = None
    label_column: str | None = None
    sheet: str | None = None


def _subject(header: str) -> str:
    return phrase_of(header, _FILLERS | _ROLE_WORDS)


def is_heading(cell: str, choices: Choices) -> bool:
    """Whether a cell reads as the name of a side of a pair, and not as a word or a sentence."""
    names, parts = known_names(), phrase_of(cell).split()
    known = table_words()["sides"].union(
        _FILLERS,
        aliases(choices.language, names.languages),
        aliases(choices.dialect, names.dialects),
        map(phrase_of, (*names.standard_words, *names.dialect_words, *names.dialects)),
    )
    words = [part for part in parts if not part.isdigit()]
    return " ".join(parts) in known or sum(word in known for word in words) > len(words) / 2


def with_first_row(table: Table, choices: Choices) -> Table:
    """Where the columns are given by number, a first line that names no side is a pair."""
    flags = [flag for flag in (choices.standard_column, choices.dialect_column) if flag]
    if not (table.head and flags and all(flag.isdecimal() for flag in flags)):
        return table
    cells, line = table.head.cells, table.head.line
    sides = [cells[table.numbers[int(flag)]] for flag in flags if int(flag) in table.numbers]
    rest = {phrase_of(cell) for cell in cells.values() if cell not in sides}
    words = table_words()
    is_header = (
        any(is_heading(c, choices) for c in cells.values() if c)
        or set(sides) == set(flags)
        or any(_holds_row_numbers(table, column) for column in table.columns)
        or bool(rest & (words["other"] | words["numbers"]) - words["no"])
    )
    role = "the header" if is_header else "a pair, not as a header"
    logger.warning("%s: Line %d (%s) is read as %s.", table.source, line, quoted(sides), role)
    if is_header:
        return table
    numbers = {number: f"column {number}" for number in table.numbers}
    rows = [
        Row(row.line, dict(zip(numbers.values(), row.cells.values(), strict=True)))
        for row in (table.head, *table.rows)
    ]
    return Table(table.source, list(numbers.values()), rows, None, numbers)


def resembles(table: Table, standard: str, column: str) -> bool:
    """Whether a column's cells are spelled as much like the standard's as a dialect's are."""
    # Machines that only train for "bench nlu" import this package, and lack rapidfuzz.
    from rapidfuzz.distance import Levenshtein

    filled = [row.cells for row in table.rows if row.cells[standard] and row.cells[column]]
    sample = filled[:: len(filled) // 300 + 1]
    pairs = [(fold(cells[standard][:300]), fold(cells[column][:300])) for cells in sample]
    return (
        bool(pairs)
        and script_of(a for a, _ in pairs) == script_of(b for _, b in pairs)
        and fmean(Levenshtein.normalized_similarity(*pair) for pair in pairs) >= _LEAST_LIKENESS
    )


def unlisted_dialects(table: Table, standard: str, listed: dict[str, str]) -> dict[str, str]:
    """The columns of dialects whose names we do not know, by name. Their cells give them away."""
    names, words = known_names(), table_words()
    others = words["other"].union(words["numbers"], words["sides"], names.languages)
    others |= {*map(phrase_of, names.dialect_words), *map(dialect_key, listed), *listed}
    columns = [column for column in _text_columns(table, None) if column != standard]
    if table.tagged:
        return {column: column for column in columns if column not in names.languages}
    own = set(phrase_of(standard).split())
    free = {
        name: column
        for column in columns
        if (name := phrase_of(_subject(column), own))
        and others.isdisjoint([name, *(w for w in name.split() if len(w) > 2 or w == "id")])
    }

    def like(*known: str) -> dict[str, str]:
        return {
            name: column
            for name, column in free.items()
            if any(resembles(table, other, column) for other in known if other != column)
        }

    found = like(standard, *listed.values())
    # In a list of dialects' own words, they resemble each other more than the standard.
    found |= like(*(found if found or listed else free).values())
    # The header of a lone column need not be the dialect's name.
    return found if len(found) + len(listed) > 1 else {}


def find_standard(table: Table, language: str) -> str | None:
    """The standard's column, if a header is clear about it."""
    return _standard_column(_text_columns(table, language), language)


def dialect_columns(table: Table, language: str, standard: str | None) -> dict[str, str]:
    """The columns whose headers name a dialect, by that name."""
    names = known_names()
    language_words = aliases(language, names.languages)
    subjects = {
        column: whole if whole in names.dialects else phrase_of(whole, language_words)
        for column in _text_columns(table, language)
        if column != standard and (whole := _subject(column))
    }
    # What stands around a name: "X dialect", X before the standard's header, or whatever
    # stands around a known name in this table.
    frames = {"dialect", phrase_of(standard or "")} | {
        phrase_of(column, name.split())
        for column, name in subjects.items()
        if name in names.dialects
    }
    found: dict[str, tuple[str, str]] = {}
    for column, name in subjects.items():
        frame = phrase_of(column, name.split())
        is_framed = bool(name and frame) and frame in frames and name not in names.languages
        if name not in names.dialects and not is_framed:
            continue
        first = found.setdefault(dialect_key(name), (name, column))[1]
        if first != column:
            raise IsoglossError(
                f'The columns "{first}" and "{column}" are for the same dialect.',
                "Name one with --dialect-column.",
                file=table.source,
            )
    return dict(found.values())


def _text_columns(table: Table, language: str | None) -> list[str]:
    return [
        column
        for column in table.columns
        if (phrase_of(column) not in _BOOKKEEPING or phrase_of(column) == language)
        and not regex.fullmatch(r"column \d+|\W*", column)
    ]


def pair_columns(
    table: Table,
    *,
    language: str | None,
    dialect: str | None,
    standard_column: str | None = None,
    dialect_column: str | None = None,
) -> tuple[str, str]:
    """The names of the standard's column and the dialect's. A flag wins over any header."""
    standard = table.require(standard_column, "--standard-column") if standard_column else None
    variant = table.require(dialect_column, "--dialect-column") if dialect_column else None
    if standard and standard == variant:
        raise IsoglossError(
            f'--standard-column and --dialect-column both name "{standard}".',
            f"Choose two of {quoted(table.columns)}.",
            file=table.source,
        )
    if not (standard and variant):
        plain = table.find("standard"), table.find("dialect")
        if all(plain) and standard != plain[1] and variant != plain[0]:
            standard, variant = standard or plain[0], variant or plain[1]
    free = [c for c in _text_columns(table, language) if c not in {standard, variant}]
    standard = standard or _standard_column(free, language)
    free = [column for column in free if column != standard]
    variant = variant or _dialect_column(free, language, dialect, standard)
    if standard and not variant:
        variant = _only_other(table, free, dialect, "dialect")
    elif variant and not standard:
        standard = _only_other(table, [c for c in free if c != variant], language, "standard")
    if not (standard and variant):
        missing = "the dialect" if standard else "the standard" if variant else "which language"
        raise IsoglossError(
            f"It is not clear which column holds {missing}. "
            f"The columns are {quoted(table.columns)}.",
            "Give their numbers with --standard-column and --dialect-column, such as "
            f"{_example_flags(table, standard, variant)}. That keeps the first row of a file with "
            "no header. Under a header, their names will do.",
            file=table.source,
        )
    for column in (standard, variant):
        if _holds_row_numbers(table, column):
            raise IsoglossError(
                f'The column "{column}" holds numbers, not words.',
                f"Name the columns of text, such as {_example_flags(table, None, None)}.",
                file=table.source,
            )
    # Both raise where a second column has the same name.
    return table.require(standard, "--standard-column"), table.require(variant, "--dialect-column")


def _holds_numbers(table: Table, column: str) -> bool:
    cells = "".join(row.cells[column] for row in table.rows)
    return bool(cells) and not any(map(str.isalpha, cells))


def _holds_row_numbers(table: Table, column: str) -> bool:
    return phrase_of(column) in table_words()["numbers"] and _holds_numbers(table, column)


def _example_flags(table: Table, standard: str | None, variant: str | None) -> str:
    """Suggest the columns that were recognised, and for the others the first ones with text."""
    numbers = {c: n for n, c in table.numbers.items() or enumerate(table.columns, 1)}
    others = (c for c in table.columns if c not in {standard, variant})
    free = (numbers[column] for column in others if not _holds_numbers(table, column))
    first = numbers[standard] if standard else next(free, 1)
    second = numbers[variant] if variant else next(free, 2)
    return f"--standard-column {first} --dialect-column {second}"


def _first_clear(columns: list[str], *tests: Callable[[str], bool]) -> str | None:
    """Try the tests in order. The first that any column passes decides, if only one does."""
    for test in tests:
        if matches := [column for column in columns if test(column)]:
            return matches[0] if len(matches) == 1 else None
    return None


def _standard_column(columns: list[str], language: str | None) -> str | None:
    names = known_names()
    own = aliases(language, names.languages) or set(names.languages) - _BOOKKEEPING
    roles = {*_STANDARD_ROLES, *map(phrase_of, names.standard_words)}

    def is_standard_of_language(column: str) -> bool:
        parts = phrase_of(column).split()
        return "standard" in parts and not own.isdisjoint(parts)

    return _first_clear(
        columns,
        lambda column: phrase_of(column, _FILLERS) == "standard",
        lambda column: _subject(column) in own and "dialect" not in phrase_of(column).split(),
        is_standard_of_language,
        lambda column: phrase_of(column, _FILLERS) in roles,
    )


def _dialect_column(
    columns: list[str], language: str | None, dialect: str | None, standard: str | None
) -> str | None:
    names = known_names()
    own = aliases(dialect, names.dialects)
    language_words = aliases(language, names.languages) or set(names.languages)
    roles = {*_DIALECT_ROLES, *map(phrase_of, names.dialect_words)}
    # A column for another dialect will do only while we cannot know that it is another.
    any_will_do = own.isdisjoint(names.dialects)

    def subjects(column: str) -> set[str]:
        return {_subject(column), phrase_of(_subject(column), language_words)}

    def extends_standard(column: str) -> bool:
        return standard is not None and phrase_of(column).endswith(f" {phrase_of(standard)}")

    return _first_clear(
        columns,
        lambda column: phrase_of(column) in own or not own.isdisjoint(subjects(column)),
        lambda column: phrase_of(column, _FILLERS | language_words) in roles,
        lambda column: any_will_do and not subjects(column).isdisjoint(names.dialects),
        lambda column: any_will_do and extends_standard(column),
    )


def _only_other(table: Table, columns: list[str], wanted: str | None, role: str) -> str | None:
    """Return the one column that is left, unless its name is that of another language."""
    if len(columns) != 1:
        return None
    names, subject = known_names(), _subject(columns[0])
    if any(
        part in names.languages or part in names.dialects for part in [subject, *subject.split()]
    ):
        return None
    logger.warning(
        '%s: Taking the first line as a header, and its column "%s" as the %s%s.',
        table.source,
        columns[0],
        role,
        f" ({wanted})" if wanted else "",
    )
    return columns[0]
