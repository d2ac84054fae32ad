"""Tables of pairs that go out to be labelled, or have been judged."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from isogloss.formats import Label, Source, WordList, WordPair, write_table
from isogloss.formats.overwrite_guard import CANDIDATE_COLUMNS
from isogloss.store import Database, candidates, corpora, labels
from isogloss.text import fold

_VERDICT = ("label", "confidence", "judged_by", "judge")


def write_candidates(
    database: Database,
    dialect: str,
    target: Source | None,
    *,
    judged: bool,
    limit: int | None = None,
) -> int:
    """Write the candidates with an empty label or, if `judged`, with the label that counts."""

    @lru_cache(1)
    def verdicts(lemma: str) -> dict[tuple[str, str], tuple[str, ...]]:
        own = {}
        for entry in labels.entries_of(database, dialect, lemma) if judged else ():
            cells = own[entry.lemma, entry.variant] = _verdict(entry.pair)
            own.setdefault((fold(entry.lemma), fold(entry.variant)), cells)
        return own

    blank = ("",) * (len(_VERDICT) if judged else 1)
    found = candidates.candidates(database, dialect, limit)
    rows = (
        (
            *(c.lemma.text, c.variant),
            *(
                verdicts(c.lemma.text).get((c.lemma.text, c.variant))
                or verdicts(c.lemma.text).get((fold(c.lemma.text), fold(c.variant)), blank)
            ),
            *(str(c.rank), str(c.distance), str(c.frequency), str(c.lemma.count or "")),
            *(c.lemma.pos, f"{c.lemma.pos_share:.2f}" if c.lemma.pos_share else ""),
            " | ".join(map(str, corpora.contexts(database, dialect, c.variant))),
        )
        for c in found
    )
    columns = ("standard", "dialect", *_VERDICT[: len(blank)], *CANDIDATE_COLUMNS)
    write_table(target, columns, rows, inputs=[database.path], choices={"label": list(Label)})
    return len(found)


def write_judged(
    words: WordList,
    judged: Sequence[WordPair],
    target: Source | None,
    inputs: Iterable[Source | None],
) -> None:
    """Write the rows that `words` came from, in order, with the verdicts. No row is dropped."""
    table = words.table
    if table is None:
        rows = ((pair.lemma, pair.variant, *_verdict(pair)) for pair in judged)
        write_table(target, ("standard", "dialect", *_VERDICT), rows, inputs=inputs)
        return
    names = [table.find(name) or name for name in _VERDICT]
    columns = list(dict.fromkeys([*table.columns, *names]))
    had_labels = any(pair.label for pair in words.pairs) and "given_label" not in columns
    verdicts = {id(row): _verdict(pair) for row, pair in zip(words.rows, judged, strict=True)}
    cells = (
        {"given_label": row.cells.get(names[0], "")}
        | row.cells
        | dict(zip(names, verdicts.get(id(row), [""] * len(names)), strict=True))
        for row in table.rows
    )
    columns += ["given_label"] * had_labels
    write_table(target, columns, ([row[name] for name in columns] for row in cells), inputs=inputs)


def _verdict(pair: WordPair) -> tuple[str, ...]:
    if pair.label is None:
        return ("",) * len(_VERDICT)
    return str(pair.label), f"{pair.confidence:g}", pair.judged_by, pair.judge
