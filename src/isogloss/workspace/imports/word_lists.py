"""Adding word lists and labelled pairs to a workspace."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace

from isogloss.dialects.answers import Answer
from isogloss.dictionary.cells import cell_words
from isogloss.dictionary.review.actions import reviewer_name
from isogloss.dictionary.teach.entries import as_inside_a_sentence, save_answer
from isogloss.formats import Label, Source, WordList, WordPair
from isogloss.formats.pairs import WordFile
from isogloss.formats.sentence_files import Skip
from isogloss.formats.streams import file_name
from isogloss.formats.table import Columns, Table
from isogloss.runtime.errors import IsoglossError
from isogloss.store import Database, imports, labels
from isogloss.store.imports import Import


@dataclass(frozen=True, slots=True)
class AddedWords:
    """What one file gave one dialect."""

    kept: int
    #: Pairs that repeated another of the file.
    merged: int
    #: The lines that gave no pair.
    skipped: list[int]


@dataclass(frozen=True, slots=True)
class Added:
    record: Import
    #: False where the workspace had this content already, and nothing was added.
    new: bool
    #: The lines with a side empty, or with a placeholder such as "?" for a word.
    skipped: tuple[int, ...]
    #: How many of the pairs the file itself marks as a model's work. They are not gold.
    by_model: int
    #: How many rows have an empty label, as in a sheet that is only partly filled in.
    unlabelled: int = 0
    #: How many pairs the file marks as wrong. They are stored with the label no.
    rejected: int = 0
    dialects: dict[str, AddedWords] = field(default_factory=dict)
    #: The lines that belong to none of these dialects, by reason.
    other_rows: dict[Skip, list[int]] = field(default_factory=dict)
    columns: Columns = field(default_factory=Columns)


def entries(file: WordFile, language: str, *, labelled: bool) -> WordFile:
    """Split cells into one pair for each variant. Rows with an empty verdict are left out."""
    labelled = labelled or file.has_verdicts
    lists = {name: _entries(words, language, labelled) for name, words in file.lists.items()}
    if any(words.pairs for words in lists.values()):
        return replace(file, lists=lists)
    if not any(words.unlabelled for words in lists.values()):
        cause = "The file has no word pairs, only placeholders."
        raise IsoglossError(cause, "Fill in the words.", file=file.source)
    raise IsoglossError(
        "No row has a label.",
        'Write yes, inflected or no in a column "label". If every pair is right, give the file '
        'to "isogloss add words" without that column.',
        file=file.source,
    )


def _entries(words: WordList, language: str, labelled: bool) -> WordList:
    if words.table is None:
        return words
    pairs, skipped, unlabelled = [], list(words.skipped), 0
    for pair, row in zip(words.pairs, words.rows, strict=True):
        if labelled and not pair.label:
            unlabelled += 1
        # An export names each pair's judge, and its cells are words as they were stored.
        elif found := [pair] if pair.judged_by else _variants(pair, language):
            pairs += found
        else:
            skipped.append(row.line)
    return WordList(pairs, sorted(skipped), words.table, [], unlabelled)


def _variants(pair: WordPair, language: str) -> list[WordPair]:
    """The notes in either cell join the meaning. A comma in a headword is part of it."""
    return [
        replace(
            pair,
            lemma=lemma,
            variant=variant,
            meaning="; ".join(dict.fromkeys(filter(None, (pair.meaning, *first, *second)))),
        )
        for lemma, first in cell_words(pair.lemma, pair.variant, "/;", language)
        for variant, second in cell_words(pair.variant, pair.lemma, "/;,", language)
    ]


def with_corrections(database: Database, words: WordList) -> WordList:
    """A model's row whose label someone has changed is no longer the model's."""
    pairs = [
        replace(pair, model="", judged_by="", judge="", confidence=None)
        if labels.is_corrected(database, pair)
        else pair
        for pair in words.pairs
    ]
    return replace(words, pairs=pairs)


def signed(words: WordList, reviewer: str) -> WordList:
    """Mark the labels as the `reviewer`'s, except in rows that name a model or another person."""

    def sign(pair: WordPair) -> WordPair:
        if pair.model or (pair.judged_by == "person" and pair.judge):
            return pair
        return replace(pair, judged_by="person", judge=reviewer, confidence=None)

    return replace(words, pairs=[sign(pair) for pair in words.pairs])


def save_import(database: Database, kind: str, file: WordFile, lists: dict[str, WordList]) -> Added:
    """Store a file's `lists`, which are keyed by the workspace's names for their dialects."""
    name = file_name(file.source)
    # A repeat counts once, in its last place, since the latest label of a pair wins.
    kept = {d: list(dict.fromkeys(reversed(words.pairs)))[::-1] for d, words in lists.items()}
    filled = sorted(dialect for dialect in kept if kept[dialect])
    rows = [(*astuple(p), d) if len(filled) > 1 else astuple(p) for d in filled for p in kept[d]]
    record, new = imports.register(database, kind, ", ".join(filled), name, rows)
    for dialect in filled if new else ():
        judged = (
            replace(pair, judged_by=pair.judged_by or "file", judge=_judge(pair, name))
            for pair in kept[dialect]
        )
        labels.save_labels(database, dialect, judged, record.id)
    pairs = [pair for own in kept.values() for pair in own]
    return Added(
        record,
        new,
        skipped=tuple(sorted({line for words in lists.values() for line in words.skipped})),
        by_model=sum(bool(pair.model) for pair in pairs),
        unlabelled=sum(words.unlabelled for words in lists.values()),
        rejected=sum(pair.label is Label.NO for pair in pairs),
        dialects={
            d: AddedWords(len(kept[d]), len(words.pairs) - len(kept[d]), words.skipped)
            for d, words in lists.items()
        },
        other_rows=file.skipped,
        columns=file.columns,
    )


def save_sheet(
    database: Database,
    language: str,
    dialect: str,
    sheet: Table,
    answers: Sequence[Answer],
    reviewer: str | None,
) -> Added:
    """Store the answers of a sheet from `teach`."""
    name = file_name(sheet.source)
    record, new = imports.register(database, "answers", dialect, name, answers)
    judge = ("file", name) if reviewer is None else ("person", reviewer_name(database, reviewer))
    for answer in answers if new else ():
        answer = as_inside_a_sentence(answer, language)
        save_answer(database, language, dialect, answer, judge, import_id=record.id)
    return Added(record, new, (), 0, dialects={dialect: AddedWords(len(answers), 0, [])})


def _judge(pair: WordPair, name: str) -> str:
    # A user who checks a model's row clears `judged_by`, and may leave the model's name standing.
    return pair.model or (pair.judged_by and pair.judge) or name


def find_import(database: Database, which: int | Source) -> Import:
    """The import with this number, or else the only one of this file."""
    records = imports.imports(database)
    found = [record for record in records if str(record.id) == str(which)]
    if not found and not isinstance(which, int):
        found = [record for record in records if record.name == file_name(which)]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{r.id} ({r.name}, {r.dialect}, {r.added})" for r in found or records)
    raise IsoglossError(
        f'"{which}" was added more than once.' if found else f'There is no import "{which}".',
        f"Give one of these numbers: {listed}." if records else "This workspace holds none.",
    )
