"""The choices and defaults that the API and the command line share. Imports nothing heavy."""

from enum import StrEnum
from typing import TypeVar

from isogloss.runtime.errors import IsoglossError, quoted

Choice = TypeVar("Choice", bound=StrEnum)

LEMMAS, CANDIDATES, CONTEXTS = 10_000, 10, 3
MOST_CANDIDATES, MOST_CONTEXTS = 200, 100
#: Sentences that are tagged for each frequent word form of a large corpus.
SAMPLE = 5
#: The dialect's vocabulary in `bench scale`.
DIALECT_FORMS = 500_000
#: Windows cannot wait for more processes than this.
MOST_WORKERS = 61
#: Of the text that shows a writer's spellings, so many sentences are read.
STYLE_SENTENCES = 20_000
#: In place of a dialect's name: detect that of each text.
AUTO = "auto"
MIN_CONFIDENCE = 0.5
EXAMPLES, CONCURRENCY, TIMEOUT = 5, 4, 120.0
#: In seconds, for one request to the user's own intent and slot model.
ENDPOINT_TIMEOUT = 30.0
#: In characters. At a token a character, this leaves a 4,096-token context room for the answer.
MAX_PROMPT = 3000
#: The limit of Litschko et al. (2025) on an answer that should be one word.
WORD_TOKENS = 20
#: What a default limit grows by for a model that turns out to think before it answers.
THINKING_TOKENS = 4096
LOWEST_RATING, HIGHEST_RATING, PER_RULE, LONGEST_COMMENT = 1, 5, 8, 1000
LOOPBACK, PROXY_PORT, PROXY_TIMEOUT = "127.0.0.1", 5006, ENDPOINT_TIMEOUT
WORKBENCH_PORT = 8000


class Ranking(StrEnum):
    SPELLING = "spelling"
    LEVENSHTEIN = "levenshtein"


class Tagging(StrEnum):
    AUTO = "auto"
    ALL = "all"
    SAMPLE = "sample"


class Judge(StrEnum):
    LOCAL = "local"
    RANDOM = "random"
    MAJORITY = "majority"
    LEVENSHTEIN = "levenshtein"
    LOGISTIC = "logistic"
    LLM = "llm"
    CASCADE = "cascade"


class Task(StrEnum):
    JUDGE = "judge"
    TRANSLATE = "translate"


#: On a sheet for a speaker: about a quarter of an hour's work.
QUESTIONS = 200


class ExportFormat(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    JSONL = "jsonl"
    XLSX = "xlsx"
    TEI = "tei"
    LIFT = "lift"
    CLDF = "cldf"
    TMX = "tmx"
    SITE = "site"
    HUNSPELL = "hunspell"
    SOLR = "solr"
    ELASTICSEARCH = "elasticsearch"
    MODEL = "model"


class Method(StrEnum):
    LOCAL = "local"
    ZERO_SHOT = "zero-shot"
    TRANSCRIPTS = "transcripts"
    PAIRS = "pairs"


class Preset(StrEnum):
    ISOGLOSS = "isogloss"
    PAPER = "paper"


def choose(kind: type[Choice], value: str, what: str) -> Choice:
    try:
        return kind(value)
    except ValueError:
        raise IsoglossError(f'"{value}" is not {what}.', f"Choose one of {quoted(kind)}.") from None


def within(name: str, value: float, lowest: float, highest: float = float("inf")) -> None:
    if not lowest <= value <= highest:
        limits = f"at least {lowest}" if highest == float("inf") else f"from {lowest} to {highest}"
        raise IsoglossError(f"{name} is {value}.", f"Give a number {limits}.")
