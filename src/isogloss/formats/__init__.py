"""Readers and writers for the files that people have, with one module for each format."""

from isogloss.formats.corpus import read_corpus
from isogloss.formats.dialemma import read_dialemma, write_dialemma
from isogloss.formats.headers import pair_columns
from isogloss.formats.labels import Label, WordPair
from isogloss.formats.output import open_output
from isogloss.formats.pairs import EXPORT_COLUMNS, WordList, read_word_pairs
from isogloss.formats.streams import (
    MAX_LINE_LENGTH,
    Source,
    read_all_lines,
    read_batches,
    read_lines,
)
from isogloss.formats.table import Row, Table, TableFormat, read_table, write_table
from isogloss.formats.utterance import Slot, Utterance
from isogloss.formats.utterances import UtteranceFile, read_utterances, write_utterances

__all__ = [
    "EXPORT_COLUMNS",
    "MAX_LINE_LENGTH",
    "Label",
    "Row",
    "Slot",
    "Source",
    "Table",
    "TableFormat",
    "Utterance",
    "UtteranceFile",
    "WordList",
    "WordPair",
    "open_output",
    "pair_columns",
    "read_all_lines",
    "read_batches",
    "read_corpus",
    "read_dialemma",
    "read_lines",
    "read_table",
    "read_utterances",
    "read_word_pairs",
    "write_dialemma",
    "write_table",
    "write_utterances",
]
