"""Whether utterances are in the language of the rules."""

from collections.abc import Iterable

from isogloss.formats import Source
from isogloss.formats.utterance import Utterance
from isogloss.languages.likeness import Sample, other_language
from isogloss.runtime.errors import IsoglossError


def check_language_of(utterances: Iterable[Utterance], language: str, source: Source) -> None:
    """Refuse utterances that clearly read like another language. A very short text passes."""
    sample = Sample.of(source, (utterance.text for utterance in utterances))
    if sample.keys.total() >= 12 and (other := other_language(sample, language, least=0.6)):
        raise IsoglossError(
            f'These utterances read like "{other}", not like "{language}".',
            "Check the file and --language.",
            file=source,
        )
