"""The column that says whether each pair is right, under whatever heading.

People answer with yes and no, ticks, digits or words of their own language, so the column is found
by its cells. A wrong guess would store rejected pairs as right. The import therefore stops where it
is unclear what a column answers, where a value is unknown, and where a column that would be left
out seems to reject pairs. The words are in each ``language.json``.
"""

from collections.abc import Collection
from dataclasses import dataclass

from isogloss.formats.labels import Label
from isogloss.formats.streams import Source
from isogloss.formats.table import Row, Table
from isogloss.formats.variety_names import known_names, phrase_of, table_words
from isogloss.runtime.errors import IsoglossError, quoted

#: As a value for --label-column.
NO_COLUMN = "none"
_LONGEST_VERDICT = 20
_WORDS_IN_A_REMARK = 6
_DASHES = set("-\u2013\u2212")
_TICKS, _CROSSES = set("✓✔☑✅👍+"), set("✗✘✖❌👎")


@dataclass(frozen=True, slots=True)
class Verdicts:
    column: str
    #: For each cell that occurs. One that says neither yes nor no has None.
    labels: dict[str, Label | None]
    source: Source

    def of(self, row: Row) -> Label | None:
        """Return the row's label, or None if it is not answered. An unknown value is an error."""
        cell = row.cells[self.column]
        if not (label := self.labels[cell]) and set(cell) - _DASHES - {"?"}:
            raise IsoglossError(
                f'"{cell[:80]}" is not a value for {self.column}.',
                f"Write one of {quoted(list(Label))}, or leave it empty.",
                file=self.source,
                line=row.line,
            )
        return label


def find_verdicts(table: Table, flag: str | None, free: Collection[str]) -> Verdicts | None:
    """Read the column that `flag` names, or else the one `free` column that holds verdicts."""
    if flag:
        is_none = flag == NO_COLUMN
        return None if is_none else _verdicts(table, table.require(flag, "--label-column"))
    found = [column for column in free if _holds_verdicts(table, column)]
    clear = [column for column in found if _is_clear(table, column)]
    if len(clear) == 1:
        return _verdicts(table, clear[0])
    if found:
        raise IsoglossError(
            f"It is not clear whether {quoted(clear or found)} says which pairs are right.",
            f"Name the column whose yes means a right pair with --label-column, "
            f"or pass --label-column {NO_COLUMN} to add every row.",
            file=table.source,
        )
    return None


def refuse_rejections(table: Table, unread: Collection[str]) -> None:
    """Stop if one of the `unread` columns has remarks that seem to reject pairs."""
    words, names = table_words(), known_names()
    # Glosses, examples and other varieties have words such as "not" and "bad" too.
    texts = words["other"].union(words["sides"], names.languages, names.dialects)
    for column in unread:
        heading = set(phrase_of(column).split())
        is_remarks = bool(heading & (words["remarks"] | words["verdict"] | words["wrong"]))
        if heading & texts and not is_remarks:
            continue
        lines = {row.cells[column]: row.line for row in reversed(table.rows)}
        found = sorted((line, cell) for cell, line in lines.items() if _remark(cell) is Label.NO)
        if found and (is_remarks or len(found) >= len(lines) / 10):
            raise IsoglossError(
                f'The column "{column}" seems to reject pairs, as with "{found[0][1]}".',
                f'Pass --label-column "{column}" to read it as verdicts, '
                f"or --label-column {NO_COLUMN} to add every row.",
                file=table.source,
                line=found[0][0],
            )


def _remark(cell: str) -> Label | None:
    """Read a short remark in free words, such as "nobody says that"."""
    if cell.count(" ") >= _WORDS_IN_A_REMARK:
        return None
    phrase, words = phrase_of(cell), table_words()
    parts = set(phrase.split())
    is_negated = bool(parts & words["negations"])
    if is_negated != bool(parts & words["wrong"] or parts & words["rejecting remarks"]):
        return Label.NO
    return Label.YES if phrase in words["approving remarks"] else None


def _key(cell: str) -> str:
    if len(cell) > _LONGEST_VERDICT:
        return cell
    # A tick may be followed by a variation selector, and a thumb by its skin tone.
    return cell[0] if cell[:1] in _TICKS | _CROSSES else phrase_of(cell.removesuffix(".0")) or cell


def _answer(cell: str) -> Label | None:
    key, words = _key(cell), table_words()
    if cell == "-1" or key in _CROSSES or key in words["no"] or key in words["wrong"]:
        return Label.NO
    if key in _TICKS or key in words["yes"] or key in words["right"]:
        return Label.YES
    parts = set(key.split())
    if len(parts) == 2 and parts & words["negations"] and parts & words["right"]:
        return Label.NO
    return Label.INFLECTED if key == Label.INFLECTED else None


def _answers(cells: set[str]) -> dict[str, Label | None]:
    """Read each distinct cell. A dash rejects beside a plus, and otherwise stands for no answer."""
    minus = _DASHES if "+" in cells else ()
    return {cell: Label.NO if cell in minus else _answer(cell) for cell in cells}


def _holds_verdicts(table: Table, column: str) -> bool:
    cells = [row.cells[column] for row in table.rows]
    filled, heading, words = list(filter(None, cells)), phrase_of(column).split(), table_words()
    if not filled or (words["numbers"].intersection(heading) and filled[0][0].isdigit()):
        return False
    answers = _answers(set(cells))
    if set(answers.values()) == {Label.YES} and words["wrong"].isdisjoint(heading):
        return _is_clear(table, column)
    # Ratings and counts have ones and noughts too.
    if any(cell.isdigit() and not answers[cell] for cell in answers):
        return False
    known = sum(answers[cell] is not None for cell in filled)
    is_asked = not (words["right"] | words["wrong"]).isdisjoint(heading)
    return known >= len(filled) / 2 or (is_asked and len(answers) <= min(4, len(cells) - 1))


def _is_clear(table: Table, column: str) -> bool:
    """Whether the heading or the cells say what was asked. A yes might answer "archaic?" too."""
    words, heading = table_words(), set(phrase_of(column).split())
    keys = {_key(row.cells[column]) for row in table.rows}
    judging = words["right"] | words["wrong"]
    if heading & words["no"] or not any(map(_answer, keys)):
        return False
    # Under "label", digits are as often the classes of a data set, and a lone x may mean either.
    is_open = heading & words["verdict"] and not keys <= {"0", "1", "x", ""}
    return bool(heading & judging or keys & judging or is_open)


def _verdicts(table: Table, column: str) -> Verdicts:
    words = table_words()
    labels = _answers({row.cells[column] for row in table.rows})
    # A cross approves where it is the only mark, and rejects beside one that approves.
    if any(label is Label.YES and _key(cell) != "x" for cell, label in labels.items()):
        labels |= {cell: Label.NO for cell in labels if _key(cell) == "x"}
    is_inverted = bool(words["wrong"].intersection(phrase_of(column).split()))
    if is_inverted:
        opposite: dict[Label | None, Label] = {Label.YES: Label.NO, Label.NO: Label.YES}
        judging = words["right"] | words["wrong"]
        labels |= {
            c: opposite.get(x) for c, x in labels.items() if not judging & {*_key(c).split()}
        }
    remarks = {cell: label for cell in labels if not labels[cell] and (label := _remark(cell))}
    # Where only the faults are marked, an empty cell approves.
    marks_faults = is_inverted or (remarks and not any(labels.values()))
    labels |= remarks
    if marks_faults and Label.YES not in labels.values():
        labels[""] = Label.YES
    return Verdicts(column, labels, table.source)
