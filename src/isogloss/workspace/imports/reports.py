"""What an import read and what it left out, in words for the person who gave the file."""

from collections.abc import Iterator

from isogloss.formats.overwrite_guard import CANDIDATE_COLUMNS
from isogloss.formats.sentence_files import Skip
from isogloss.runtime.errors import counted, quoted
from isogloss.workspace.imports.importer import AddedPart, AddedSentences
from isogloss.workspace.imports.word_lists import Added

_NOUNS = {"tuning": "tuning pair", "transcripts": "transcript", "answers": "answer"}


def report(file: str, added: Added | AddedSentences) -> Iterator[str]:
    yield from _announcement(file, added)
    if added.new and isinstance(added, Added):
        yield from _of_words(added)
    elif added.new and isinstance(added, AddedSentences):
        for part in added.dialects:
            yield from _of_part(part)
        yield from _of_skipped(added.skipped, "  ")


def _of_words(added: Added) -> Iterator[str]:
    for dialect, part in added.dialects.items():
        merged = f", merged {counted(part.merged, 'repeat')}" if part.merged else ""
        yield f"  {dialect}: kept {part.kept:,}{merged}."
        if part.skipped:
            rows, line = counted(len(part.skipped), "row"), part.skipped[0]
            yield f"    Skipped {rows} with a word empty or a placeholder, from line {line}."
    yield from _of_skipped(added.other_rows, "  ")
    if added.rejected:
        yield f"  Marked as wrong, and kept out of the dictionary: {added.rejected:,}."
    if added.unlabelled:
        done = "answered" if added.record.kind == "answers" else "labelled"
        yield f"  Not {done} yet: {counted(added.unlabelled, 'row')}."
    if added.by_model:
        yield (
            f'  In {counted(added.by_model, "pair")} judged_by is "model", so nothing is '
            "learned from them. Empty that cell where a person has checked the row."
        )


def _announcement(file: str, added: Added | AddedSentences) -> Iterator[str]:
    record = added.record
    if added.new:
        rows = counted(record.rows, _NOUNS.get(record.kind, "pair"))
        yield f"{file}: Added {rows} as import {record.id}."
    else:
        yield f"{file}: Nothing added. Import {record.id} ({record.name}) holds the same."
    read, left = added.columns.read, added.columns.left
    if "lemma_frequency" in left:
        # A sheet from `candidates` has these only to help the speaker.
        left = {name: cells for name, cells in left.items() if name not in CANDIDATE_COLUMNS}
    if len(read) + len(left) > 2:
        yield f"  Columns read: {quoted(read)}."
    if left:
        yield f"  Columns left out: {quoted(left)}. If one is a dialect, use --dialect-column."
    for name, cells in left.items():
        yield f'    "{name}" holds {quoted(" ".join(cell.split())[:40] for cell in cells)}.'


def _of_part(part: AddedPart) -> Iterator[str]:
    counts = [f"kept {part.kept:,}"]
    if part.known:
        counts[0] += f" ({part.known:,} already in the workspace)"
    if part.merged:
        counts.append(f"merged {counted(part.merged, 'repeat')}")
    if part.noise_marks:
        counts.append(f"removed {counted(part.noise_marks, 'noise mark')}")
    yield f"  {part.dialect}: {', '.join(counts)}."
    if mean := part.figures:
        yield (
            f"    On average {mean.words:.1f} words and {mean.characters:.0f} characters; "
            f"complexity {mean.complexity:.2f} (distinct words / words)."
        )
    if part.in_both:
        yield f"    Both learned from and for tuning: {counted(part.in_both, 'pair')}."
    yield from _of_skipped(part.skipped, "    ")


def _of_skipped(skipped: dict[Skip, list[int]], indent: str) -> Iterator[str]:
    for reason, lines in skipped.items():
        yield f"{indent}Skipped {counted(len(lines), 'row')} {reason}, from line {lines[0]}."
