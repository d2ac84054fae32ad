"""The Bengali data sets."""

from pathlib import Path

from isogloss.bench.needs import require
from isogloss.formats import read_word_pairs
from isogloss.formats.sentence_pair import SentencePair

DIALECTS = ("chittagong", "noakhali", "sylhet", "barishal", "mymensingh")
TRANSCRIPTS = "regspeech12/transcripts.csv"


def vashantor_names(dialect: str, *splits: str) -> list[str]:
    """A split is Train, Validation or Test. These are patterns, as the names vary in spacing."""
    return [f"vashantor/{split}/{dialect.title()}*.csv" for split in splits]


def vashantor_file(data: Path, dialect: str, split: str) -> Path:
    [pattern] = vashantor_names(dialect, split)
    require(data, pattern)
    return min(data.glob(pattern))


def vashantor(data: Path, dialect: str, split: str) -> list[SentencePair]:
    pairs = read_word_pairs(vashantor_file(data, dialect, split), language="bn", dialect=dialect)
    return [SentencePair(pair.lemma, pair.variant) for pair in pairs.pairs]
