"""The labels of word pairs, and which of them counts.

Every label is kept with its judge, so that removing an import or undoing a decision brings the
earlier state back. Which label counts is worked out on reading: the last settlement, else the
majority of people, else the last file, else the last model. A tie between people goes to the label
that claims least. A model's label does not count where a speaker's answers give its word other
lemmas.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from isogloss.formats.labels import Label, WordPair
from isogloss.store.corpora import Context
from isogloss.store.database import Database
from isogloss.text import clean, fold

_PRECEDENCE = {"model": 0, "file": 1, "person": 2}
#: A tie goes to the label that claims least.
_CAUTION = (Label.NO, Label.INFLECTED, Label.YES)
_PAGE_LEMMAS = 50
_GOLD = "l.judged_by IN ('person', 'file')"
_NOTES = ("meaning", "place", "source")
#: A label's folded pair as one text. The labels that can overrule each other share it.
PAIR_KEY = "quote(l.lemma_key) || l.variant_key"
#: Of a model's label: no speaker has answered for its word, or one of the answers bears it out.
UNCONTRADICTED = """coalesce((SELECT max(instr(a.lemmas, char(9) || l.lemma_key || char(9)))
    FROM word_answers a WHERE a.dialect = l.dialect AND a.key = l.variant_key
    AND a.undone IS NULL AND a.standard != '' AND l.label != 'no'), 1)"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair with the label that counts for it.

    >>> entry = workspace.lookup("Zeidung")[0]
    >>> entry.lemma, entry.variant, entry.judged_by, entry.judge
    ('Zeitung', 'Zeidung', 'model', 'local')
    """

    dialect: str
    lemma: str
    variant: str
    label: Label
    #: This is 1 unless a model or a file gave another value, or people disagree.
    confidence: float
    pos: str
    #: How often the variant occurs in the dialect's corpus.
    frequency: int
    #: "person", "file" or "model", and the name of that one.
    judged_by: str
    judge: str
    meaning: str = ""
    place: str = ""
    source: str = ""
    contexts: tuple[Context, ...] = ()

    @property
    def pair(self) -> WordPair:
        return WordPair(
            self.lemma,
            self.variant,
            self.label,
            pos=self.pos,
            meaning=self.meaning,
            place=self.place,
            source=self.source,
            model=self.judge if self.judged_by == "model" else "",
            confidence=self.confidence,
            judged_by=self.judged_by,
            judge=self.judge,
        )


def save_labels(
    database: Database,
    dialect: str,
    pairs: Iterable[WordPair],
    import_id: int | None = None,
    *,
    answer_id: int | None = None,
) -> None:
    """Store pairs, each of which names its judge. A pair without a label counts as yes."""
    database.write_many(
        f"""INSERT INTO labels (dialect, lemma, variant, lemma_key, variant_key, label, confidence,
        pos, meaning, place, source, judged_by, judge, import_id, answer_id)
        VALUES (?{", ?" * 14})""",
        (
            (
                *(dialect, clean(pair.lemma), clean(pair.variant)),
                *(fold(pair.lemma), fold(pair.variant), pair.label or Label.YES, pair.confidence),
                *(pair.pos, pair.meaning, pair.place, pair.source),
                *(pair.judged_by, pair.judge, import_id, answer_id),
            )
            for pair in pairs
        ),
    )


def forget_model(database: Database, dialect: str, judge: str) -> None:
    """Delete the labels that a model gave here, though not any that came in a file."""
    database.rows(
        """DELETE FROM labels
        WHERE dialect = ? AND judged_by = 'model' AND judge = ? AND import_id IS NULL""",
        dialect,
        judge,
    )


def is_corrected(database: Database, pair: WordPair) -> bool:
    """Whether someone has changed the label in this row of the local judge's, and nothing else.

    The judge gave the pair another label with the very same confidence. Had it changed its own
    mind, the confidence would differ too.
    """
    return pair.model == "local" and bool(
        database.rows(
            """SELECT 1 FROM labels WHERE dialect IN (SELECT name FROM dialects)
            AND lemma_key = ? AND lemma = ? AND variant = ? AND +judged_by = 'model'
            AND judge = ? AND confidence = ? AND label != ?""",
            *(fold(pair.lemma), clean(pair.lemma), clean(pair.variant)),
            *(pair.model, pair.confidence, pair.label),
        )
    )


def replace_model_labels(database: Database, dialect: str, pairs: Sequence[WordPair]) -> None:
    """Save a model's labels in place of those that it gave the same pairs before."""
    # The plus signs keep SQLite on the lemma's index; the others would match most rows.
    database.write_many(
        """DELETE FROM labels WHERE dialect = ? AND lemma_key = ? AND lemma = ? AND variant = ?
        AND +judged_by = 'model' AND judge = ? AND +import_id IS NULL""",
        ((dialect, fold(p.lemma), clean(p.lemma), clean(p.variant), p.judge) for p in pairs),
    )
    save_labels(database, dialect, pairs)


def forget_lemmas(database: Database, dialect: str, lemmas: Iterable[str]) -> None:
    keys = [(dialect, fold(lemma)) for lemma in lemmas]
    database.write_many("DELETE FROM labels WHERE dialect = ? AND lemma_key = ?", keys)
    query = "DELETE FROM word_answers WHERE dialect = ? AND instr(lemmas, char(9) || ? || char(9))"
    database.write_many(query, keys)


def entries(database: Database, dialect: str) -> list[Entry]:
    return _settled(database, dialect, "1")


def has_labels(database: Database, dialect: str) -> bool:
    return bool(database.rows("SELECT 1 FROM labels WHERE dialect = ? LIMIT 1", dialect))


def favoured(database: Database, dialect: str, least: float) -> list[Entry]:
    """The entries that some judge accepts with a confidence of at least `least`."""
    return _settled(database, dialect, _favoured_among("1"), least)


def _favoured_among(rows: str) -> str:
    return f"""{PAIR_KEY} IN (SELECT {PAIR_KEY} FROM labels l
        WHERE dialect = ?1 AND {rows} AND label != 'no' AND coalesce(confidence, 1) >= ?2)"""


def entries_in_pages(
    database: Database, dialect: str, least: float | None = None
) -> Iterator[Entry]:
    """What `entries` gives, or `favoured` with `least`, in short reads that let writers in."""
    query = """SELECT DISTINCT lemma_key FROM labels INDEXED BY labels_by_lemma
        WHERE lemma_key > ? AND dialect = ? ORDER BY lemma_key"""
    keys = [key for (key,) in database.paged(query, "", dialect)]
    between = "lemma_key BETWEEN ?3 AND ?4"
    own = f"l.id IN (SELECT id FROM labels WHERE dialect = ?1 AND {between})"
    if least is not None:
        own += f" AND {_favoured_among(between)}"
    for at in range(0, len(keys), _PAGE_LEMMAS):
        page = keys[at : at + _PAGE_LEMMAS]
        yield from _settled(database, dialect, own, least, page[0], page[-1], by_id=True)


def entries_of(database: Database, dialect: str, word: str) -> list[Entry]:
    """The entries with this word on either side, ignoring case."""
    own = """l.id IN (SELECT id FROM labels WHERE dialect = ?1 AND lemma_key = ?2
        UNION SELECT id FROM labels WHERE dialect = ?1 AND variant_key = ?2)"""
    return _settled(database, dialect, own, fold(word), by_id=True)


def gold(database: Database, dialect: str, *, ties: bool = False) -> list[Entry]:
    """The entries that a person or a file judged. Tied ones are included only with `ties`."""
    return _settled(database, dialect, _GOLD, ties=ties)


def listed(database: Database, dialect: str) -> list[Entry]:
    """Gold entries without those of answers, which hold for a sentence and not for every use."""
    return _settled(database, dialect, f"{_GOLD} AND l.answer_id IS NULL", ties=False)


def gold_judgements(database: Database, dialect: str) -> list[Entry]:
    """Gold labels of candidates. Word lists are left out: they hold no rejected pairs."""
    judged = (
        "(l.import_id IS NULL OR l.import_id IN (SELECT id FROM imports WHERE kind = 'labels'))"
    )
    condition = f"{_GOLD} AND l.answer_id IS NULL AND {judged}"
    return _settled(database, dialect, condition, ties=False)


def sure_of_models(database: Database, dialect: str, least: float) -> list[Entry]:
    """The entries that only a model judged, and labelled yes with a confidence of `least`."""
    condition = "(l.judged_by != 'model' OR (l.label = 'yes' AND l.confidence >= ?2))"
    return [e for e in _settled(database, dialect, condition, least) if e.judged_by == "model"]


def majority(votes: Iterable[Label]) -> tuple[Label, bool]:
    """The label with most votes, and whether another has as many."""
    counts = Counter(votes)
    leading = [label for label in _CAUTION if counts[label] == max(counts.values())]
    return leading[0], len(leading) > 1


class _Given(NamedTuple):
    entry: Entry
    settles: bool
    #: Given in review, where a person's next label of the pair replaces it with its notes.
    in_review: bool


def _settled(
    database: Database,
    dialect: str,
    condition: str,
    *parameters: object,
    ties: bool = True,
    by_id: bool = False,
) -> list[Entry]:
    """One entry for each pair, in the order in which the pairs were first labelled.

    `by_id` is for a condition that lists a few ids. Given the choice, SQLite would walk all of the
    dialect's labels to find them.
    """
    unindexed = "+" if by_id else ""
    rows = database.rows(
        f"""SELECT l.lemma_key, l.variant_key, l.lemma, l.variant, l.label,
            coalesce(l.confidence, 1.0), coalesce(nullif(l.pos, ''), m.pos, ''),
            coalesce(w.count, 0), l.judged_by, l.judge, l.meaning, l.place, l.source,
            l.settles, l.action_id IS NOT NULL
        FROM labels l
        LEFT JOIN lemmas m ON m.dialect = l.dialect AND m.lemma = l.lemma
        LEFT JOIN words w ON w.variety = l.dialect AND w.form = l.variant
        WHERE {unindexed}l.dialect = ?1 AND {condition}
        AND (l.judged_by != 'model' OR {UNCONTRADICTED}) ORDER BY l.id""",
        dialect,
        *parameters,
    )
    # What a person says of a pair holds against a model however either capitalises it.
    vouched = {row[:2] for row in rows if row[8] != "model"}
    by_pair: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for row in rows:
        if row[8] != "model" or row[:2] not in vouched:
            by_pair[row[2:4]].append(row)

    def entry(row: Any) -> Entry:
        return Entry(dialect, row[2], row[3], Label(row[4]), *row[5:13])

    found = (
        entry(own[0]) if len(own) == 1 else _merged([_Given(entry(r), *r[13:]) for r in own], ties)
        for own in by_pair.values()
    )
    return [merged for merged in found if merged]


def _merged(given: Sequence[_Given], ties: bool) -> Entry | None:
    """Choose the last settlement, else the majority, else the last file, else the last model."""
    votes = {
        g.entry.judge: g.entry for g in given if g.entry.judged_by == "person" and not g.settles
    }
    labelled = [g.entry for g in given if not g.in_review or votes.get(g.entry.judge) is g.entry]
    if settlements := [g.entry for g in given if g.settles]:
        winner = settlements[-1]
    elif votes:
        label, tied = majority(entry.label for entry in votes.values())
        if tied and not ties:
            return None
        side = [entry for entry in votes.values() if entry.label is label]
        share = round(len(side) / len(votes), 3)
        winner = replace(side[-1], confidence=min(side[-1].confidence, share))
    else:
        winner = max(reversed(labelled), key=lambda entry: _PRECEDENCE[entry.judged_by])
    return _with_notes(winner, [entry for entry in labelled if entry.label is winner.label])


def _with_notes(winner: Entry, agreeing: Sequence[Entry]) -> Entry:
    notes: dict[str, Any] = {}
    for name in _NOTES:
        parts = (part for entry in agreeing for part in getattr(entry, name).split("; "))
        notes[name] = "; ".join(dict.fromkeys(filter(None, parts)))
    pos = winner.pos or next((entry.pos for entry in agreeing if entry.pos), "")
    return replace(winner, pos=pos, **notes)
