"""Sentence pairs from two files of utterances, one a translation of the other.

Utterances are paired by the source sentence that both files quote, or else by id. Position is never
used, since published translations drop and reorder utterances.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from isogloss.formats.rasa_json import ROOT
from isogloss.formats.sentence_files import Part, SentenceFile, Skip, keep_or_skip, tidied
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import Source, open_streams
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import fields_of
from isogloss.formats.utterances import format_of, read_utterances
from isogloss.runtime.errors import IsoglossError

_log = logging.getLogger(__name__)
# Ids that only count lines agree in intent by luck, so a few differences condemn them all.
_MOST_OTHER_INTENTS = 0.02


def holds_utterances(source: Source) -> bool:
    """Whether a file has utterances with labels. A pipe is left unread, and so counts as not."""
    if not Path(source).is_file():
        return False
    with suppress(IsoglossError):
        for stream in open_streams(source):
            # The marks of every format are ASCII, and the reader will warn about the encoding.
            head = next(stream.chunks, b"").decode("ascii", "ignore").replace("\0", "")
            kind = format_of(head.splitlines(), "")
            marks = {"massive": ('utt"', '"intent"'), "rasa-json": (ROOT,)}.get(kind, ())
            return kind not in ("text", "csv", "tsv") and all(mark in head for mark in marks)
    return False


def read_parallel_utterances(
    standard: Source, dialect: Source, *, split: str = "train", encoding: str | None = None
) -> SentenceFile[SentencePair]:
    """Read the distinct pairs, of `split` if the files have splits.

    Line numbers are those of the dialect's file.
    """
    originals, translations = (
        read_utterances(source, default_split=split, encoding=encoding).utterances
        for source in (standard, dialect)
    )
    if (found := _keys(originals, translations)) is None:
        raise IsoglossError(
            f"No utterance shares an id or a source sentence with one in {standard}.",
            'Give both files ids or a field such as "text-en": position alone is not trusted.',
            file=dialect,
        )
    by_id, original_keys, keys = found
    waiting: dict[str, list[Utterance]] = defaultdict(list)
    for key, original in zip(original_keys, originals, strict=True):
        waiting[key].append(original)
    _refuse_repeated_ids(originals if by_id else [], standard)
    _refuse_repeated_ids(translations if by_id else [], dialect)

    part = Part[SentencePair](None, Path(dialect).name)
    used = set()
    for key, translation in zip(keys, translations, strict=True):
        same = waiting.get(key, []) if key else []
        fitting = [one for one in same if one.intent == translation.intent]
        if not fitting:
            part.skip(Skip.OTHER_INTENT if same else Skip.NO_PARTNER, translation.line)
            continue
        # Translations of one source sentence all fit each other.
        original = min(fitting, key=lambda one: (id(one) in used, one.id != translation.id))
        used.add(id(original))
        pair = SentencePair(_written(original), _written(translation))
        keep_or_skip(part, pair, translation.line)

    other = part.skipped.get(Skip.OTHER_INTENT, [])
    if by_id and len(other) > max(1, _MOST_OTHER_INTENTS * len(used)):
        raise IsoglossError(
            f"{len(other):,} utterances have another intent than the same id has in {standard}, "
            "so the ids do not pair the files.",
            'Correct the ids, or give both files the source sentence as "text-en".',
            file=dialect,
            line=other[0],
        )
    file = SentenceFile(dialect, [part], {})
    file.require_items("sentence pairs", f"It must translate {standard}, with the same intents.")
    if left := [one.line for one in originals if id(one) not in used]:
        message = "%s: %d without a translation. The first is on line %d."
        _log.warning(message, standard, len(left), left[0])
    return file


def _written(utterance: Utterance) -> str:
    """Return the text as its author wrote it, without the spaces that tokens add."""
    text = fields_of(utterance).get("text")
    return tidied(text if isinstance(text, str) and text.strip() else utterance.text)


def _keys(
    originals: Sequence[Utterance], translations: Sequence[Utterance]
) -> tuple[bool, list[str], list[str]] | None:
    """Whether the keys are ids, and each side's keys.

    Source sentences come first: xSID numbers each file anew, in its own order.
    """

    def column(utterances: Sequence[Utterance], name: str) -> list[str]:
        return [tidied(str(fields_of(one).get(name, ""))) for one in utterances]

    def shared(sides: tuple[list[str], list[str]]) -> int:
        known = set(sides[0]) - {""}
        return sum(key in known for key in sides[1])

    names = {name for one in translations for name in fields_of(one) if name.startswith("text-")}
    texts = [_written(one) for one in originals]
    sources = [
        (left, column(translations, name))
        for name in sorted(names)
        for left in (column(originals, name), texts)
    ]
    best = max(sources, key=shared, default=([], []))
    if shared(best):
        return False, *best
    ids = [one.id for one in originals], [one.id for one in translations]
    # Where both files name their sources and none agree, equal ids are chance.
    unrelated = any(any(column(originals, name)) for name in names)
    return (True, *ids) if shared(ids) and not unrelated else None


def _refuse_repeated_ids(utterances: Sequence[Utterance], source: Source) -> None:
    lines: dict[str, int] = {}
    for one in utterances:
        if one.id and one.id in lines:
            cause = f'The id "{one.id}" also stands on line {lines[one.id]}.'
            raise IsoglossError(cause, "Give each its own id.", file=source, line=one.line)
        lines[one.id] = one.line
