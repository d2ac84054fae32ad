"""Checking that two corpora are what the user says they are.

Mining takes long, and gives nonsense without an error if the files are swapped or in another
language. So their first sentences are compared with each other and with the standard's commonest
words. A clear mismatch is refused, and a doubtful one gets a warning.
"""

import logging

from isogloss.languages.likeness import DOUBTFUL, Sample, common_words, other_language
from isogloss.languages.word_lists import has_word_list
from isogloss.runtime.errors import IsoglossError
from isogloss.text import script_of

_log = logging.getLogger(__name__)

#: With fewer running words, chance decides.
_LEAST_WORDS = 40
_PLAIN_STANDARD = 0.92


def check_corpora(standard: Sample | None, dialect: Sample, language: str) -> None:
    """Refuse corpora that are the same, swapped, or in another script or language."""
    if standard and standard.keys == dialect.keys:
        raise IsoglossError(
            f"This is the same text as the standard's corpus, {standard.source}.",
            "Give one corpus of the standard and one of the dialect, or the dialect's alone.",
            file=dialect.source,
        )
    listed = has_word_list(language)
    if listed:
        expected, owner = script_of(common_words(language)), f'"{language}"'
    elif standard:
        expected, owner = script_of(standard.keys), "the standard's corpus"
    else:
        raise IsoglossError(
            f'There is no word list for "{language}" that could stand in for a corpus.',
            "Give a corpus of the standard before the dialect's.",
        )
    for sample in filter(None, (standard, dialect)):
        # These scripts' languages mix several.
        if (script := script_of(sample.keys)) != expected and language not in {"ja", "ko", "zh"}:
            raise IsoglossError(
                f"This text is in {script} script, but {owner} is in {expected} script.",
                "Check the file and --language.",
                file=sample.source,
            )
    if listed and all(s.keys.total() >= _LEAST_WORDS for s in (standard or dialect, dialect)):
        _check_likeness(standard, dialect, language)


def _check_likeness(standard: Sample | None, dialect: Sample, language: str) -> None:
    own = dialect.likeness(language)
    if standard:
        likeness = standard.likeness(language)
        if own > DOUBTFUL and own > 1.25 * likeness and _is_prose(standard):
            _refuse_other_language(standard, language)
            raise IsoglossError(
                f"The corpora seem to be swapped: {dialect.source} is more like standard "
                f'"{language}" than {standard.source} is.',
                "Give the standard's corpus first, then the dialect's.",
            )
        if likeness < DOUBTFUL:
            _refuse_other_language(standard, language)
            _log.warning('%s does not read like standard "%s" prose.', standard.source, language)
    if own > _PLAIN_STANDARD:
        _log.warning('%s reads like standard "%s", not like a dialect.', dialect.source, language)
    elif own < DOUBTFUL:
        _refuse_other_language(dialect, language)


def _is_prose(sample: Sample) -> bool:
    """A list of lemmas has few common words too, but is a fair source for the standard."""
    return sample.keys.total() >= 2 * len(sample.head)


def _refuse_other_language(sample: Sample, language: str) -> None:
    # A dialect may lean towards a neighbour, as Gronings does to German, but not this far.
    if other := other_language(sample, language, least=0.8):
        raise IsoglossError(
            f'This text reads like standard "{other}", not like "{language}" or a dialect of it.',
            "Check the file and --language.",
            file=sample.source,
        )
