"""A file of utterances that can be read several times without being held in memory.

A first pass reads the whole file, so that any error is raised before work begins, and counts the
utterances. Each later pass reads the file again.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from isogloss.formats import utterances as files
from isogloss.formats.rasa_project import Sources, paths_of
from isogloss.formats.streams import held_lines, is_folder, read_lines
from isogloss.formats.utterance import Utterance
from isogloss.rules.spool import Spool


@dataclass(frozen=True, slots=True)
class UtteranceStream:
    """Each iteration starts at the first utterance. Only one may be under way at a time."""

    #: Its format and surroundings, for `write_utterances`.
    like: files.UtteranceFile
    count: int
    _read: Callable[[], Iterable[Utterance]]

    def __iter__(self) -> Iterator[Utterance]:
        # A reader warns at its end, which the first pass has reached already.
        return islice(self._read(), self.count)

    def batches(self, size: int) -> Iterator[list[Utterance]]:
        utterances = iter(self)
        while batch := list(islice(utterances, size)):
            yield batch


@contextmanager
def open_utterances(
    source: Sources,
    *,
    split: str | None = None,
    default_split: str | None = None,
    encoding: str | None = None,
) -> Iterator[UtteranceStream]:
    """As `read_utterances`, with the same errors before any utterance is given out.

    Rasa's files, tables and several files are held whole. A pipe is copied to a temporary file.
    """
    paths = paths_of(source)
    if len(paths) != 1 or is_folder(name := paths[0]) or files.is_workbook(name):
        read = partial(files.read_utterances, split=split, default_split=default_split)
        yield _held(read(paths, encoding=encoding))
        return
    lines: Callable[[], Iterator[str]] = partial(read_lines, name, encoding=encoding)
    with ExitStack() as stack:
        # /dev/stdin may name a plain file, and yet share its position with the shell.
        if name == "-" or name.startswith("/dev/") or not Path(name).is_file():
            copy = stack.enter_context(closing(Spool[str]()))
            copy.add(lines())
            lines = copy.__iter__
        rest = lines()
        head = list(islice(rest, files.HEAD))
        kind, first = files.format_of(head, name), chain(head, rest)
        if reader := files.STREAMED.get(kind):
            taken, count = files.survey(reader(first, name), split, default_split, name)
            like = files.UtteranceFile([], kind, split=taken)
            yield UtteranceStream(like, count, lambda: files.of_split(reader(lines(), name), taken))
        else:
            held = files.read_held(held_lines(first, name), name)
            yield _held(files.data_set([held], split, default_split, name))


def _held(file: files.UtteranceFile) -> UtteranceStream:
    return UtteranceStream(file, len(file.utterances), lambda: file.utterances)
