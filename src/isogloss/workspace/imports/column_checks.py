"""Refusing words and sentences that stand in the wrong column or the wrong script.

Swapped columns would teach the translator the reverse direction without any sign of it. They are
recognised by a general word list, in which the standard's side should have the commoner words.
"""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from isogloss.formats import Source, WordPair
from isogloss.formats.sentence_files import Part
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.standard import general_vocabulary
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.errors import IsoglossError
from isogloss.text import fold, script_of, words

_WORD_SAMPLE, _SENTENCE_SAMPLE = 2000, 400
_LEAST_ROWS = 8
#: How many times as many rows must speak for a swap as against it. One word says less.
_WORD_ODDS, _SENTENCE_ODDS = 4, 2
#: Rarer words count as unknown. Among commoner ones, frequency tells style rather than dialect.
_UNKNOWN, _COMMON = 1e-8, 1e-5


def check_words(pairs: Sequence[WordPair], language: str, source: Source) -> None:
    vocabulary = general_vocabulary(language)
    sample = pairs[:: max(1, len(pairs) // _WORD_SAMPLE)]
    if not len(vocabulary) or len(sample) < _LEAST_ROWS:
        return
    lemmas = [pair.lemma for pair in sample]
    _check_script(lemmas, language, "standard words", "--standard-column", source)
    sides = [[vocabulary.frequency(fold(w)) for w in (p.lemma, p.variant)] for p in sample]
    _check_order(sides, _WORD_ODDS, "the dialect's column", language, source)


def check_pairs(part: Part[SentencePair], language: str, source: Source) -> None:
    sample = part.items[:: max(1, len(part.items) // _SENTENCE_SAMPLE)]
    standard = [pair.standard for pair in sample]
    _check_script(standard, language, "standard sentences", "--standard-column", source)
    standard_words = [word for text in standard for word in words(text)]
    if scripts := _foreign_script([pair.dialect for pair in sample], standard_words):
        raise IsoglossError(
            f'The column "{part.column}" is in {scripts[0]} script, but the standard is in '
            f"{scripts[1]} script.",
            "Name the column that is in the standard's script with --dialect-column.",
            file=source,
        )
    vocabulary = general_vocabulary(language)
    sides = [[_commonness(text, vocabulary) for text in (p.standard, p.dialect)] for p in sample]
    _check_order(sides, _SENTENCE_ODDS, f'"{part.column}"', language, source)


def check_transcripts(part: Part[str], language: str, source: Source) -> None:
    sample = part.items[:_SENTENCE_SAMPLE]
    _check_script(sample, language, "transcripts", "--dialect-column", source)


def _commonness(text: str, vocabulary: Vocabulary) -> float:
    shares = [vocabulary.frequency(fold(word)) for word in words(text)] or [0.0]
    return round(fmean(math.log(min(max(share, _UNKNOWN), _COMMON)) for share in shares), 6)


def _check_order(
    sides: Sequence[Sequence[float]], odds: int, column: str, language: str, source: Source
) -> None:
    """`sides` says for each row how common its standard and its dialect side are."""
    forward, backward = sum(a > b for a, b in sides), sum(a < b for a, b in sides)
    if backward >= _LEAST_ROWS and backward > odds * forward:
        raise IsoglossError(
            f"The columns seem to be swapped: in {backward} of {len(sides)} rows the words of "
            f'{column} are commoner in standard "{language}" than those of the standard\'s '
            f"column, and rarer in only {forward}.",
            "Swap the headers, or name the columns with --standard-column and --dialect-column.",
            file=source,
        )


def _foreign_script(texts: Sequence[str], usual_words: Sequence[str]) -> tuple[str, str] | None:
    """The script of `texts` and the usual one, if they differ. Some languages mix several."""
    usual = Counter(script for word in usual_words if (script := script_of([word])))
    script = script_of(texts)
    if script and usual and usual[script] < usual.total() / 10:
        return script, usual.most_common(1)[0][0]
    return None


def _check_script(
    texts: Sequence[str], language: str, what: str, flag: str, source: Source
) -> None:
    if scripts := _foreign_script(texts, general_vocabulary(language).most_frequent(300)):
        raise IsoglossError(
            f'The {what} are in {scripts[0]} script, but "{language}" is in {scripts[1]} script.',
            f"Check --language, or name the column with {flag}.",
            file=source,
        )
