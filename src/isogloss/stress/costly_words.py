"""The words whose change breaks most answers.

A dialect changes many words of an utterance at once, so no single failure shows which one did it.
But a word is to blame to the degree that utterances break more often when it is changed than the
changed utterances do on the whole.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from rapidfuzz.distance import Indel

from isogloss.stress.measures import Trial
from isogloss.stress.results import CostlyWord
from isogloss.text import fold, words

_MOST_WORDS, _MOST_SPELLINGS, _LEAST_BROKEN = 8, 3, 2


def costly_words(
    intact: Sequence[Trial], dialects: Sequence[Sequence[Trial]]
) -> tuple[CostlyWord, ...]:
    changed, broken, excess = Counter[str](), Counter[str](), defaultdict[str, float](float)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    written: dict[str, str] = {}
    for trials in dialects:
        pairs = [
            (a, b) for a, b in zip(intact, trials, strict=True) if a.intent_right or a.slots_right
        ]
        breaks = [
            a.intent_right > b.intent_right or a.slots_right > b.slots_right for a, b in pairs
        ]
        usual = sum(breaks) / max(len(breaks), 1)
        for (old, new), is_broken in zip(pairs, breaks, strict=True):
            for word, spelling in _respelt(old.gold.text, new.gold.text).items():
                key = fold(written.setdefault(fold(word), word))
                changed[key] += 1
                broken[key] += is_broken
                excess[key] += is_broken - usual
                spellings[key][spelling] += is_broken
    ranked = [key for key in excess if broken[key] >= _LEAST_BROKEN and excess[key] > 0]
    return tuple(
        CostlyWord(
            written[key],
            tuple(own for own, _ in (+spellings[key]).most_common(_MOST_SPELLINGS)),
            changed[key],
            broken[key],
        )
        for key in sorted(ranked, key=lambda key: -excess[key])[:_MOST_WORDS]
    )


def _respelt(intact: str, perturbed: str) -> dict[str, str]:
    """Each changed word with the likest of those in its place, if it is that one's likest too."""
    old, new = words(intact), words(perturbed)
    edits = SequenceMatcher(None, list(map(fold, old)), list(map(fold, new)), autojunk=False)
    return {
        word: spelling
        for kind, i, j, k, m in edits.get_opcodes()
        if kind == "replace"
        for word in old[i:j]
        if _likest(spelling := _likest(word, new[k:m]), old[i:j]) == word
    }


def _likest(word: str, others: Sequence[str]) -> str:
    return max(others, key=lambda own: Indel.normalized_similarity(fold(word), fold(own)))
