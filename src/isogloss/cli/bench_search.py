"""bench search: on the Bavarian data, or on a workspace and the user's own text."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Option

from isogloss.cli import flags
from isogloss.cli.data import Data
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import MIN_CONFIDENCE, within

if TYPE_CHECKING:
    from isogloss.bench.tables import Table


def command(show: Callable[[Iterable["Table"], bool], None]) -> Callable[..., None]:
    def search(
        data: Data,
        dev: Annotated[bool, Option("--dev", help="Search the Bavarian training pairs.")] = False,
        folder: Annotated[
            str | None,
            Option("--workspace", "-w", metavar="DIR", help="Use this workspace's dictionary."),
        ] = None,
        dialect: flags.Dialect = None,
        pairs: Annotated[
            str | None, Option(metavar="FILE", help="Standard and dialect sentences.")
        ] = None,
        documents: Annotated[
            str | None, Option(metavar="FILE", help="Dialect text, one document a line.")
        ] = None,
        queries: Annotated[
            str | None, Option(metavar="FILE", help="One a line, or a table: query, document.")
        ] = None,
        standard_column: flags.StandardColumn = None,
        dialect_column: flags.DialectColumn = None,
        encoding: flags.Encoding = None,
        min_confidence: flags.MinConfidence = MIN_CONFIDENCE,
        seed: flags.Seed = 0,
        json: flags.Json = False,
    ) -> None:
        """How much dialect text standard queries find, with and without the exported synonyms."""
        from isogloss.bench.search import evaluate_search, run

        within("--min-confidence", min_confidence, 0, 1)
        if folder is None:
            if pairs or documents or queries or dialect:
                raise IsoglossError("Your own text needs your own dictionary.", "Add -w DIR.")
            show(run(data, dev=dev, min_confidence=min_confidence, seed=seed), json)
            return
        if dev:
            raise IsoglossError("--dev is for the Bavarian data.", "Leave out --dev or -w.")
        with flags.open_workspace(folder) as workspace:
            tables = evaluate_search(
                workspace,
                dialect,
                pairs=pairs,
                documents=documents,
                queries=queries,
                standard_column=standard_column,
                dialect_column=dialect_column,
                encoding=encoding,
                min_confidence=min_confidence,
                seed=seed,
            )
        show(tables, json)

    return search
