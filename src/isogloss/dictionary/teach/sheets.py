"""Questions as a table, for a speaker who is offline."""

from collections.abc import Iterable, Sequence

from isogloss.dialects.answers import Answer
from isogloss.dictionary.review.actions import checked
from isogloss.dictionary.teach.questions import Question
from isogloss.formats import Source, write_table
from isogloss.formats.error_location import at
from isogloss.formats.table import Table
from isogloss.runtime.errors import IsoglossError

COLUMNS = ("dialect", "context", "guess", "alternatives", "standard")
#: As on the page, this says that the word needs no change.
_SAME = "="


def write_sheet(
    questions: Sequence[Question], target: Source | None, inputs: Iterable[Source | None]
) -> None:
    rows = (
        (
            own.word,
            f"{own.before}[{own.word}]{own.after}",
            own.guess,
            " | ".join(own.alternatives),
            "",
        )
        for own in questions
    )
    write_table(target, COLUMNS, rows, inputs=inputs)


def is_sheet(table: Table) -> bool:
    """A speaker may have deleted the columns that only helped them."""
    word, context, standard = map(table.find, ("dialect", "context", "standard"))
    if not (word and context and standard):
        return False
    marked = (f"[{row.cells[word]}]" in row.cells[context] for row in table.rows)
    return bool(table.find("guess")) or all(marked)


def read_sheet(table: Table) -> tuple[list[Answer], list[int]]:
    """The answers, and the lines that have none or only a placeholder such as "?"."""
    columns = [table.require(name, "") for name in ("dialect", "context", "standard")]
    answers, unanswered = [], []
    for row in table.rows:
        word, context, standard = (row.cells[column] for column in columns)
        standard = word if standard == _SAME else standard
        if not any(map(str.isalnum, standard)):
            unanswered.append(row.line)
            continue
        before, marked, after = context.partition(f"[{word}]")
        if not (word and marked):
            raise IsoglossError(
                f'The context does not hold the word in brackets, as "[{word}]".',
                'Change only the column "standard". To add a word of your own, use a word list.',
                file=table.source,
                line=row.line,
            )
        with at(table.source, row.line):
            answers.append(Answer(before, word, after, checked(standard, "The answer")))
    if not answers:
        fix = (
            'Write what each word means into the column "standard", even where the guess is right.'
        )
        raise IsoglossError("No question is answered.", fix, file=table.source)
    return answers, unanswered
