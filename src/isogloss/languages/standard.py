"""A standard language's code, and its general vocabulary.

Building a vocabulary is slow, so it is kept in the cache folder under a name that changes with its
sources.
"""

import zlib
from functools import cache
from importlib import metadata

import numpy as np

from isogloss.languages.array_cache import Arrays, cached
from isogloss.languages.packed_strings import pack, unpack
from isogloss.languages.vocabulary import Vocabulary
from isogloss.languages.word_lists import (
    CASED_WORDS,
    RECIPE,
    build_vocabulary,
    commonest_words,
    has_word_list,
)
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.folders import data_folder, language_file
from isogloss.runtime.progress import step


def check_language(language: str) -> str:
    """The standard form of a language code.

    >>> check_language("DE"), check_language("deu")
    ('de', 'de')
    """
    import langcodes

    if len(language) <= 12 and langcodes.tag_is_valid(language):
        code = langcodes.Language.get(language).language
        if code:
            return code
    raise IsoglossError(
        f'"{language}" is not a language code.',
        'Give the ISO 639 code of the standard language, such as "de", "nl" or "bn".',
    )


@cache
def vocabulary_version() -> str:
    """A text that changes whenever the recipe or the libraries behind the vocabularies do."""
    return "-".join([str(RECIPE), *map(metadata.version, ("wordfreq", "simplemma"))])


@cache
def general_vocabulary(language: str) -> Vocabulary:
    """The words of a language, apart from any corpus. It is empty if there is no word list."""
    version, cased = vocabulary_version(), language_file(language, CASED_WORDS)
    if cased and cased.is_relative_to(data_folder() / "languages"):
        # The user's own list can change at any time.
        version += f"-{zlib.crc32(cased.read_bytes()):08x}"
    name = f"vocabulary-{language}-{version}"

    def build() -> Arrays:
        if not (cased or has_word_list(language)):
            return Vocabulary.empty().to_arrays("words")
        with step(f"Preparing the word list for {language} (first use only)"):
            return build_vocabulary(language).to_arrays("words")

    return cached(name, build, lambda arrays: Vocabulary.from_arrays(arrays, "words", name))


@cache
def common_words(language: str, count: int) -> dict[str, float]:
    """The frequencies of a language's commonest words, folded. Empty where wordfreq lacks it."""

    def build() -> Arrays:
        found = commonest_words(language, count)
        return {"words": pack(found), "frequencies": np.array(list(found.values()))}

    def read(arrays: Arrays) -> dict[str, float]:
        return dict(zip(unpack(arrays["words"]), arrays["frequencies"].tolist(), strict=True))

    return cached(f"common-{language}-{count}-{vocabulary_version()}", build, read)
