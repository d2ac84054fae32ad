"""What is kept of a corpus: its word counts, and a few contexts of each dialect word."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass

from isogloss.languages.counts import WordCounts
from isogloss.store.database import Database
from isogloss.store.varieties import STANDARD
from isogloss.text import clean, fold

#: The name of a corpus that was made of the dialect's transcripts, and adds no text to them.
TRANSCRIPTS = "(the transcripts)"


@dataclass(frozen=True, slots=True)
class Context:
    """A word in its sentence, as the corpus writes it."""

    before: str
    word: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.word}{self.after}"


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    #: Running words.
    words: int
    #: Changes when the counts do.
    digest: str

    @property
    def repeats_transcripts(self) -> bool:
        return self.name == TRANSCRIPTS


def described(variety: str, name: str, counts: WordCounts) -> Corpus:
    # This is the digest of the list of rows as Python prints it, taken without holding that list.
    # It must not change, since stored fits depend on it.
    digest = hashlib.sha256(b"[")
    for number, row in enumerate(_rows(variety, counts)):
        digest.update(f"{', ' * bool(number)}{row!r}".encode())
    digest.update(b"]")
    return Corpus(name, counts.occurrences.total() + counts.forgotten, digest.hexdigest())


def save_counts(
    database: Database, variety: str, name: str, counts: WordCounts, new: Corpus | None = None
) -> None:
    """Replace the variety's corpus. `new` is what `described` gives, if that is at hand."""
    new, old = new or described(variety, name, counts), corpus(database, variety)
    if not old or old.digest != new.digest:
        save_words(database, variety, counts)
    database.rows("INSERT OR REPLACE INTO corpora VALUES (?, ?, ?, ?)", variety, *astuple(new))


def save_words(database: Database, variety: str, counts: WordCounts) -> None:
    database.rows("DELETE FROM words WHERE variety = ?", variety)
    database.write_many("INSERT INTO words VALUES (?, ?, ?, ?, ?)", _rows(variety, counts))


def as_stored(counts: WordCounts) -> WordCounts:
    """The counts as they will be read back once they are saved."""
    return _of_rows(row[1:] for row in _rows("", counts))


def _rows(variety: str, counts: WordCounts) -> Iterator[tuple[str, str, int, int, str | None]]:
    for form in sorted(counts.occurrences):
        yield variety, form, counts.occurrences[form], counts.initial[form], counts.lemmas.get(form)


def forget(database: Database, dialect: str) -> None:
    """Delete all that is kept of the dialect's corpus."""
    for table in ("corpora", "words", "corpus_sentences"):
        database.rows(f"DELETE FROM {table} WHERE variety = ?", dialect)
    save_contexts(database, dialect, {})


def corpus(database: Database, variety: str) -> Corpus | None:
    rows = database.rows("SELECT name, words, digest FROM corpora WHERE variety = ?", variety)
    return Corpus(*rows[0]) if rows else None


def counts(database: Database, variety: str) -> WordCounts:
    query = """SELECT form, count, initial, lemma FROM words
        WHERE form > ? AND variety = ? ORDER BY form"""
    return _of_rows(database.paged(query, "", variety))


def _of_rows(rows: Iterable[tuple[str, int, int, str | None]]) -> WordCounts:
    found = WordCounts()
    for form, count, initial, lemma in rows:
        found.occurrences[form] = count
        if initial:
            found.initial[form] = initial
        if lemma:
            found.lemmas[form] = lemma
    return found


def has_forms(database: Database, varieties: tuple[str, str], least: int) -> bool:
    """Whether two corpora together have this many word forms."""
    query = "SELECT 1 FROM words WHERE variety IN (?, ?) LIMIT 1 OFFSET ?"
    return bool(database.rows(query, *varieties, least - 1))


def lemma_of(database: Database, form: str) -> str | None:
    """The lemma that the tagger gave a word of the standard's corpus."""
    lemma: str | None = database.value(
        "SELECT lemma FROM words WHERE variety = ? AND form = ?", STANDARD, clean(form)
    )
    return lemma


def save_contexts(
    database: Database, dialect: str, by_word: Mapping[str, Sequence[Context]]
) -> None:
    """Replace the dialect's contexts."""
    flat = ((fold(word), context) for word in by_word for context in by_word[word])
    database.rows("DELETE FROM contexts WHERE dialect = ?", dialect)
    database.write_many(
        "INSERT INTO contexts VALUES (?, ?, ?, ?, ?, ?)",
        (
            (dialect, key, number, context.before, context.word, context.after)
            for number, (key, context) in enumerate(flat)
        ),
    )


def contexts(database: Database, dialect: str, word: str) -> tuple[Context, ...]:
    """The contexts of this spelling or, if it has none, those of the word in another case."""
    rows = database.rows(
        "SELECT before, word, after FROM contexts WHERE dialect = ? AND key = ? ORDER BY number",
        dialect,
        fold(word),
    )
    spellings = [clean(row[1]) for row in rows]
    wanted = clean(word) if clean(word) in spellings or not rows else spellings[0]
    return tuple(Context(*row) for row in rows if clean(row[1]) == wanted)


def save_sentences(database: Database, variety: str, sample: Sequence[str]) -> None:
    """Replace the part of the variety's corpus that is kept whole."""
    database.rows("DELETE FROM corpus_sentences WHERE variety = ?", variety)
    database.write_many(
        "INSERT INTO corpus_sentences VALUES (?, ?, ?)",
        ((variety, number, text) for number, text in enumerate(sample)),
    )


def sentences(database: Database, variety: str) -> list[str]:
    query = "SELECT text FROM corpus_sentences WHERE variety = ? ORDER BY number"
    return [text for (text,) in database.rows(query, variety)]
