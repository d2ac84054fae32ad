"""Memory does not follow the input, however many new words it brings."""

import gc
import random
import sys

import pytest

from isogloss.dialects import Evidence, learn_dialect
from isogloss.dictionary.llm import asker
from isogloss.formats import read_batches
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.packed_strings import Packed
from isogloss.translate import Translator, decision, foreign, pieces, proposers, readings
from isogloss.translate.fit import Fit
from isogloss.workspace import Workspace

PAIRS = [SentencePair("das Haus ist klein", "s Huus isch chli")]
WORDS = 300
# Python caches up to 4,096 attribute names, and NumPy's calls make a new string for each lookup.
# How many of those a test leaves behind depends on what ran before it.
clear_python_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


@pytest.fixture(autouse=True)
def small_caches(monkeypatch):
    monkeypatch.setattr(readings, "CACHED_WORDS", 20)
    monkeypatch.setattr(asker, "REMEMBERED_PROMPTS", 20)
    for module in (decision, foreign, proposers):
        monkeypatch.setattr(module, "_REMEMBERED", 20)


def kept_by(work):
    """How many more blocks of memory stay in use after a further `WORDS` new words."""
    chance, blocks = random.Random(0), []
    for _ in range(2):
        for _ in range(WORDS // 30):
            work(["".join(chance.choices("aeioubdgklmnrst", k=7)) for _ in range(30)])
        # These are bounded when they are made, far above what a quick test can fill.
        pieces.source_of.cache_clear()
        for own in gc.get_objects():
            if type(own) is Packed:
                own.find.cache_clear()
        clear_python_caches()
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    return blocks[1] - blocks[0]


@pytest.mark.parametrize("to_standard", [True, False])
def test_the_word_translator_forgets(bavarian, to_standard):
    own = Translator(bavarian, to_standard=to_standard)
    assert kept_by(lambda new: (own.translate(" ".join(new)), own.translate_words(new))) < WORDS


def test_a_translator_with_pairs_forgets():
    dialect = learn_dialect("gsw", "fy", Evidence(sentence_pairs=PAIRS))
    engine = Translator(dialect, False, fit=Fit.of(dialect, PAIRS, to_standard=False))
    assert kept_by(lambda new: engine.translate(" ".join(new))) < WORDS


def test_prompts_are_forgotten():
    with Workspace.temporary("de") as workspace:
        assert kept_by(workspace.asker("translate", "bar", None).prompts) < WORDS


def test_long_lines_come_in_small_batches(write):
    lines = [f"{number} " + "word " * 6000 for number in range(20)]
    batches = list(read_batches(write("long.txt", "\n".join(lines)), 500))
    assert max(map(len, batches)) < 10 and [line for own in batches for line in own] == lines
