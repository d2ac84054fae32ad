"""Rebuild a packaged list of cased words, most frequent first, from a spaCy model's vectors.

Usage: python tools/build_cased_words.py de
"""

import lzma
import sys

from isogloss.languages import language_folder
from isogloss.languages.model_installer import install_model
from isogloss.languages.models import load_model
from isogloss.languages.word_lists import CASED_WORDS
from isogloss.text import clean, fold, words


def main(language: str) -> None:
    install_model(language)
    vocabulary = load_model(language).vocab
    listed, seen = [], set()
    for key in vocabulary.vectors.key2row:
        word = vocabulary.strings[key]
        shouted = len(word) > 1 and word.isupper() and fold(word) in seen
        if words(word) == [word] and clean(word) == word and not shouted:
            listed.append(word)
            seen.add(fold(word))
    target = language_folder(language) / CASED_WORDS
    target.write_bytes(lzma.compress("\n".join(listed).encode(), preset=9 | lzma.PRESET_EXTREME))
    print(f"{len(listed)} words in {target}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
