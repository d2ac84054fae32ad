"""Translating one column of a table."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from isogloss.formats.columns import add_columns
from isogloss.formats.overwrite_guard import refuse_work
from isogloss.formats.streams import Source
from isogloss.translate.results import Translation


def translate_column(
    source: Source,
    target: Source | None,
    column: str,
    name: str,
    translate: Callable[[list[str]], Iterable[Translation | str]],
    *,
    batch: int | None = 500,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Copy a table to `target`, with the translation of `column` in a new column called `name`.

    `translate` is a translator's `translate_many` or `translate_words`. The lines of a cell are
    translated one by one, as those of a text are. The rest is as in `add_columns`.

    >>> translate = isogloss.translator("bar", "de").translate_many
    >>> isogloss.translate_column("examples/bar_pairs.tsv", "new.tsv", "dialect", "de", translate)
    >>> isogloss.formats.read_table("new.tsv").columns
    ['standard', 'dialect', 'de']
    """

    def translated(cells: list[str]) -> Iterator[list[str]]:
        cut = [cell.replace("\r\n", "\n").split("\n") for cell in cells]
        done = list(translate([line for lines in cut for line in lines]))
        texts = (one if isinstance(one, str) else one.text for one in done)
        return (["\n".join(islice(texts, len(lines)))] for lines in cut)

    if not force:
        refuse_work(target)
    add_columns(source, target, column, [name], translated, batch=batch, encoding=encoding)
