"""Speakers' answers: what one word of one sentence is in the standard.

An answer that changes its word also has a row in `labels`, which makes it a dictionary entry. An
answer that was undone keeps its row here, so that a late retry does not bring it back.
"""

from collections.abc import Container, Iterable, Sequence

from isogloss.dialects.answers import Answer
from isogloss.formats.labels import WordPair
from isogloss.store import labels
from isogloss.store.database import Database
from isogloss.text import fold
from isogloss.text.lines import OBJECT

_ANSWER = "before, word, after, standard"
_STANDING = "word_answers WHERE dialect = ? AND undone IS NULL"


def answers(database: Database, dialect: str) -> list[Answer]:
    """Oldest first. Of several for one place, the latest counts."""
    rows = database.rows(
        f"SELECT {_ANSWER} FROM {_STANDING} AND standard != '' ORDER BY id", dialect
    )
    return list({row[:3]: Answer(*row) for row in rows}.values())


def asked(database: Database, dialect: str) -> list[tuple[Answer, str]]:
    """Every answer with its speaker, oldest first. A skipped question has an empty standard."""
    rows = database.rows(f"SELECT {_ANSWER}, speaker FROM {_STANDING} ORDER BY id", dialect)
    return [(Answer(*row[:4]), row[4]) for row in rows]


def save(
    database: Database,
    dialect: str,
    answer: Answer,
    lemmas: Iterable[str],
    entries: Sequence[WordPair],
    *,
    speaker: str = "",
    request: str | None = None,
    import_id: int | None = None,
) -> None:
    """A model's entries for the word stand only if their lemma is among the folded `lemmas`."""
    number = database.value(
        "INSERT INTO word_answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?) RETURNING id",
        *(dialect, *answer, fold(answer.word), "\t".join(["", *lemmas, ""])),
        *(speaker, request, import_id),
    )
    labels.save_labels(database, dialect, entries, import_id, answer_id=number)


def by_request(database: Database, dialect: str, speaker: str, request: str) -> Answer | None:
    query = f"SELECT {_ANSWER} FROM word_answers WHERE dialect = ? AND speaker = ? AND request = ?"
    return next((Answer(*row) for row in database.rows(query, dialect, speaker, request)), None)


def take_back(database: Database, dialect: str, speaker: str, request: str | None) -> Answer | None:
    """Undo the speaker's last answer, unless this `request` has undone one already."""
    own = f"SELECT id, {_ANSWER} FROM word_answers WHERE dialect = ? AND speaker = ?"
    rows = database.rows(f"{own} AND undone = ?", dialect, speaker, request)
    rows = rows or database.rows(
        f"{own} AND undone IS NULL ORDER BY id DESC LIMIT 1", dialect, speaker
    )
    for number, *answer in rows:
        database.rows("UPDATE word_answers SET undone = ? WHERE id = ?", request or "", number)
        database.rows("DELETE FROM labels WHERE answer_id = ?", number)
        return Answer(*answer)
    return None


def copy_without_sentences(
    database: Database, model: Database, dialect: str, wanted: Container[Answer]
) -> None:
    """Copy answers with their entries into a frozen model, without their speakers' names."""
    query = f"SELECT id, lemmas, {_ANSWER} FROM {_STANDING} ORDER BY id"
    for number, lemmas, *row in database.rows(query, dialect):
        if (answer := Answer(*row)) in wanted:
            query = "SELECT lemma, variant, label, judged_by FROM labels WHERE answer_id = ?"
            rows = database.rows(query, number)
            entries = [WordPair(a, b, label, judged_by=by) for a, b, label, by in rows]
            # Each keeps a place of its own, since of two answers for one place only one counts.
            answer = answer._replace(before=OBJECT, after=f"{OBJECT} {number}")
            save(model, dialect, answer, lemmas.strip("\t").split("\t"), entries)
