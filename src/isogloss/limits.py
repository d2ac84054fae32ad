"""How much input is taken. A test compares this module with docs/reference/formats.md."""

from dataclasses import dataclass
from os import PathLike

from isogloss.runtime.errors import IsoglossError

_File = str | PathLike[str] | None
_SPLIT = "Split the file."


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: str
    #: The words before the amount in a message. A caller may word its own.
    excess: str = "This has more than"
    fix: str = ""

    def __str__(self) -> str:
        return f"{self.most:,} {self.unit}"

    def error(self, file: _File = None, line: int | None = None) -> IsoglossError:
        return IsoglossError(f"{self.excess} {self}.", self.fix, file=file, line=line)

    def check(self, amount: int, file: _File = None, line: int | None = None) -> None:
        if amount > self.most:
            raise self.error(file, line)


@dataclass(frozen=True, slots=True)
class Growth:
    """What packed data may unpack to. Real text grows far less, and a bomb far more."""

    factor: int
    #: Bytes on top, since small files may be very repetitive.
    allowance: int

    def __str__(self) -> str:
        return f"{self.factor} times the packed size, plus {self.allowance:,} bytes"

    def check(self, unpacked: int, packed: int, file: _File = None) -> None:
        if unpacked > self.factor * packed + self.allowance:
            fix = "If you trust it, unpack it first."
            raise IsoglossError(f"This unpacks to more than {self}.", fix, file=file)


STREAM_GROWTH = Growth(100, 50_000_000)
#: What is held in memory takes many times its size there.
WHOLE_GROWTH = Growth(100, 2_000_000)
WHOLE_FILE = Limit(200_000_000, "bytes", "The content is larger than", _SPLIT)
WHOLE_LINES = Limit(5_000_000, "lines", "The file has more than", _SPLIT)

_BREAK = "Break it into paragraphs or sentences."
#: A search dump holds a whole article, with its markup and links, on one line.
LINE = Limit(32_000_000, "characters", "The line is longer than", _BREAK)
TRANSLATED_LINE = Limit(1_000_000, "characters", "The line is longer than", _BREAK)
#: An edit distance costs the product of two lengths.
SCORED_TEXT = Limit(100_000, "characters", "The text is longer than", _BREAK)

ROWS = Limit(2_000_000, "rows", "The file has more than", _SPLIT)
COLUMNS = Limit(1_000, "columns", "The table has more than", "Keep those that are needed.")
CELLS = Limit(30_000_000, "cells", "The table has more than", "Split it, or delete columns.")
CELL = Limit(1_000_000, "characters", "A cell is longer than", "Check its quotation marks.")
#: Excel's own limits.
SHEET_ROWS = Limit(1_048_576, "rows", "A sheet holds at most", "Use CSV instead.")
SHEET_CELL = Limit(32_767, "characters", "A sheet's cell holds at most", "Use CSV instead.")

ENTRY = Limit(
    1_000, "characters", "A word is longer than", 'Add sentences with "isogloss add pairs".'
)
COUNTED_WORD = Limit(100, "characters")
#: Aligning a pair costs the product of its lengths, and a longer text is no sentence.
SENTENCE_WORDS = Limit(200, "words")
#: The same for text that is written without spaces.
SENTENCE = Limit(4_000, "characters")
#: The parser's time and memory grow with an utterance.
UTTERANCE = Limit(
    5_000, "characters", "The utterance is longer than", "Give one sentence or request at a time."
)

DEPTH = Limit(50, "levels", "The nesting is deeper than", "Write the content out plainly.")
#: Python's own limit, beyond which it neither reads nor prints a number.
DIGITS = Limit(4_300, "digits", "A number has more than", "Put it in quotes.")
#: The YAML parser is written in Python, and is many times slower than the others.
YAML = Limit(50_000_000, "characters", "The YAML is longer than", "Split it, or give JSON.")
ALIAS_FACTOR = 10
ALIASES = Limit(
    1_000_000,
    "characters",
    f"Aliases make the YAML larger than {ALIAS_FACTOR} times its size, plus",
    "Write the content out plainly.",
)

REPLY = Limit(10_000_000, "bytes")
REQUEST = Limit(100_000, "bytes")
#: A chat holds its whole history, with images in Base64.
LLM_REQUEST = Limit(25_000_000, "bytes")
#: One text is normalised in one go, while other clients wait.
LLM_TEXT = Limit(100_000, "characters")
LLM_TEXTS = Limit(2_000_000, "characters")
#: 2,048 embeddings of 3,072 numbers each, written out.
LLM_REPLY = Limit(200_000_000, "bytes")
