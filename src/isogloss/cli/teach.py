"""The command `teach`."""

from typing import Annotated

from typer import Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say
from isogloss.runtime.errors import counted
from isogloss.runtime.options import QUESTIONS

app = Typer()


@app.command()
def teach(
    folder: flags.Folder,
    dialect: flags.Dialect = None,
    limit: Annotated[int, Option(metavar="N", help="How many questions.")] = QUESTIONS,
    output: flags.Output = None,
    force: flags.Force = False,
) -> None:
    """Write the questions that are most worth a speaker's time, as a table.

    Fill in its column "standard", and bring it back with "add words". The page Teach of
    "isogloss serve" asks the same questions, and learns between them.
    """
    with open_workspace(folder) as workspace:
        lesson = workspace.teach(dialect).write_sheet(output, limit, force=force)
    say(
        f"Wrote {counted(len(lesson.questions), 'question')}. "
        f"The model expects to read {lesson.understood:.0%} of the text's words rightly so far."
    )
    if not lesson.pays:
        say("More answers will add little, unless you bring more text.")
