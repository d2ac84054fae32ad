"""`detect` and `normalise` for files of any size: plain lines, or one column of a table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from isogloss.formats import Source, open_output
from isogloss.formats.columns import add_columns, plain_batches
from isogloss.formats.overwrite_guard import refuse_work
from isogloss.runtime.options import AUTO
from isogloss.runtime.progress import Advance, step
from isogloss.runtime.workers import ALONE, cores, processes
from isogloss.translate.phrases import phrase_list
from isogloss.workspace.mixed_text import Folder, detect, normalise, standardiser

#: So many lines are read at a time, and given to a worker at a time.
_BATCH, _TASK = 6_000, 250
#: From so many bytes or characters on, it pays to start workers and to show progress.
_LARGE = 500_000


def normalise_file(
    source: Source,
    target: Source | None,
    language: str | None = None,
    *,
    column: str | None = None,
    dialect: str | None = None,
    workspace: Folder = None,
    keep: Iterable[str] = (),
    workers: int | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Write one line for each line, or with `column` the table with one more column.

    That column is named for the old one and the language. A large file gets `workers` processes, by
    default one for each core. The rest is as in `normalise`.

    >>> isogloss.normalise_file("examples/bar_pairs.tsv", "new.tsv", "de", column="dialect")
    >>> isogloss.formats.read_table("new.tsv").columns
    ['standard', 'dialect', 'dialect_de']
    """
    kept = tuple(phrase_list(keep))
    # This checks the arguments and fits what needs it, before any worker would.
    code = standardiser(language, dialect or AUTO, workspace, kept).language
    work = partial(normalise, language=language, dialect=dialect, workspace=workspace, keep=kept)
    with ExitStack() as stack:
        # The size of a pipe is not known before it is read.
        size, pool = file.stat().st_size if (file := Path(source)).is_file() else 0, ALONE
        count = workers or cores()
        advance: Advance | None = None

        def cells(texts: list[str]) -> Iterator[list[str]]:
            nonlocal size, pool, advance
            size += 0 if file.is_file() else sum(map(len, texts))
            if size >= _LARGE and not advance:
                advance = stack.enter_context(step("Normalising"))
                pool = stack.enter_context(processes(count))
            tasks = (texts[at : at + _TASK] for at in range(0, len(texts), _TASK))
            for done in pool.map(work, tasks):
                yield from ([text] for text in done)
                if advance:
                    advance(len(done))

        _rewrite(source, target, column, [code], cells, encoding, force)


def detect_file(
    source: Source,
    target: Source | None,
    language: str | None = None,
    *,
    column: str | None = None,
    workspace: Folder = None,
    encoding: str | None = None,
    force: bool = False,
) -> Counter[str]:
    """Write each line's variety and confidence, or with `column` the table with two more columns.

    Returns how many of the texts with words are in each variety. The rest is as in `detect`.

    >>> isogloss.detect_file("examples/bar.txt", "found.tsv", "de").most_common(1)[0][0]
    'bar'
    """
    counts: Counter[str] = Counter()
    detect([], language, workspace=workspace)

    def cells(texts: list[str]) -> Iterator[list[str]]:
        for name, confidence in detect(texts, language, workspace=workspace):
            counts[name] += confidence > 0
            yield [name, f"{confidence:.3f}"]

    _rewrite(source, target, column, ["variety", "confidence"], cells, encoding, force)
    return +counts


def _rewrite(
    source: Source,
    target: Source | None,
    column: str | None,
    names: Sequence[str],
    cells: Callable[[list[str]], Iterable[list[str]]],
    encoding: str | None,
    force: bool,
) -> None:
    if not force:
        refuse_work(target)
    if column is not None:
        names = [f"{column}_{name}" for name in names]
        add_columns(source, target, column, names, cells, batch=_BATCH, encoding=encoding)
        return
    with open_output(target, inputs=[source]) as stream:
        for lines in plain_batches(source, _BATCH, encoding=encoding):
            stream.writelines("\t".join(own) + "\n" for own in cells(lines))
            stream.flush()
