"""The sentences of a corpus, whatever its format.

A corpus is a file, an archive or a folder of them. The start of each file decides which reader it
gets, and anything that is not recognised is plain text. The text is streamed, so a corpus may be
larger than memory.
"""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from isogloss import limits
from isogloss.formats import conllu, json_corpus, jsonl, mediawiki, multistream
from isogloss.formats.batches import Passage
from isogloss.formats.charsets import NotTextError, decoded
from isogloss.formats.compression import gather
from isogloss.formats.documents import HEAD, document_reader
from isogloss.formats.input_guard import is_workspace_file
from isogloss.formats.line_ends import line_groups, split_lines
from isogloss.formats.members import is_content, report_left
from isogloss.formats.reader_pool import ReaderPool
from isogloss.formats.streams import Source, Stream, is_folder, open_streams, unreadable
from isogloss.formats.table_corpus import Side, table_texts
from isogloss.runtime.errors import CutShortError, IsoglossError
from isogloss.text import words

logger = logging.getLogger(__name__)

_OTHER_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE)\s", re.IGNORECASE)


def read_corpus(
    source: Source, *, encoding: str | None = None, keep_going: bool = False
) -> Iterator[str]:
    """Yield the sentences of a file, an archive or a folder.

    With `keep_going`, a file that is cut short gives what is whole and a logged warning.

    >>> _ = Path("text.txt").write_text("Servus! Wia gehts?")
    >>> list(read_corpus("text.txt"))
    ['Servus!', 'Wia gehts?']
    """
    for passage in read_passages(source, encoding=encoding, keep_going=keep_going):
        yield from passage.sentences()


def read_passages(
    source: Source,
    *,
    encoding: str | None = None,
    keep_going: bool = False,
    pool: ReaderPool | None = None,
    side: Side | None = None,
) -> Iterator[Passage]:
    """Read like `read_corpus`, but leave it to the caller to split passages into sentences.

    The `pool` removes markup, parses JSON and unpacks multistream dumps. `side` chooses the column
    of a table.
    """
    has_words = False
    left: list[str] = []
    for file in corpus_files(source, left):
        try:
            for passage in _of_file(file, encoding, pool or ReaderPool(), side, source, left):
                has_words = has_words or any(map(words, passage.sentences()))
                yield passage
        except CutShortError as error:
            if not keep_going:
                fix = f"{error.fix.removesuffix('.')}, or pass --keep-going to use what is whole."
                raise CutShortError(error.cause, fix, file=error.file, line=error.line) from None
            logger.warning("%s Using what is whole.", str(error).removesuffix(f" {error.fix}"))
    report_left(os.fspath(source), left)
    if not has_words:
        raise IsoglossError(
            "The corpus is empty: it has no words.",
            "Give text, CoNLL-U, JSON lines or a Wikipedia dump with articles.",
            file=source,
        )


def corpus_files(source: Source, left: list[str] | None = None) -> Iterable[Source]:
    """List the files in reading order. The names of those that are no text are added to `left`."""
    if not is_folder(source):
        return [source]
    return _files(Path(source), set(), [] if left is None else left)


def _files(folder: Path, seen: set[Path], left: list[str]) -> Iterator[Path]:
    # A link may lead back to a folder above it.
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise unreadable(str(folder), error) from error
    for entry in entries:
        if is_workspace_file(entry) or not is_content(entry.name, left):
            continue
        if is_folder(entry):
            yield from _files(entry, seen, left)
        else:
            yield entry


def _of_file(
    file: Source,
    encoding: str | None,
    pool: ReaderPool,
    side: Side | None,
    top: Source,
    left: list[str],
) -> Iterator[Passage]:
    texts: Iterable[str] | None = multistream.articles(file, encoding, pool)
    if texts is None:
        texts = table_texts(file, side, encoding)
    if texts is not None:
        yield from map(Passage, filter(None, texts))
        return
    for stream in open_streams(file):
        try:
            yield from _passages(stream, encoding, pool)
        except NotTextError:
            if file is top and not stream.name.startswith(f"{file}/"):
                raise
            left.append(stream.name.removeprefix(f"{top}/"))


def _passages(stream: Stream, encoding: str | None, pool: ReaderPool) -> Iterator[Passage]:
    name = stream.name
    head, pieces = gather(decoded(stream.chunks, name, encoding), "", lambda own: len(own) >= HEAD)
    if conllu.is_conllu(head) or ".conllu" in Path(name).suffixes:
        marked = conllu.sentence_texts(split_lines(pieces, name), name)
        return (Passage(text, is_sentence=True) for text in marked)
    texts: Iterator[str]
    if mediawiki.START.match(head.lstrip()):
        texts = filter(None, mediawiki.Dump().texts(pieces, name, pool))
    elif reader := document_reader(name, head):
        texts = (text for _, text in reader(split_lines(pieces, name), name))
    elif jsonl.is_json(head):
        texts = json_corpus.texts(split_lines(pieces, name), name, pool)
    elif _OTHER_XML.match(head):
        raise IsoglossError(
            "This is XML, but not a MediaWiki dump, an ELAN file or HTML.",
            "Save its text as a plain text file.",
            file=name,
        )
    else:
        texts = map("\n".join, filter(None, line_groups(pieces, name, limits.LINE)))
    return map(Passage, texts)
