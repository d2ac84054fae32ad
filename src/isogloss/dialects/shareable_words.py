"""Which words of a private text are the language's own, and so may be shared.

The others are names, and strings too rare to tell from a password or a slip of the finger.
"""

from collections import Counter
from collections.abc import Callable

from isogloss.languages.counts import WordCounts
from isogloss.text import fold

#: A word that nothing else vouches for must be written without a capital this often.
_LEAST_USES = 2


def shareable(counts: WordCounts, is_known: Callable[[str], bool]) -> WordCounts:
    """Keep the counts of the common words, and of those whose folded form `is_known`."""
    common = _common(counts)
    forms = [form for form in counts.occurrences if (key := fold(form)) in common or is_known(key)]
    return WordCounts(
        Counter({form: counts.occurrences[form] for form in forms}),
        Counter({form: counts.initial[form] for form in forms if counts.initial[form]}),
        {form: counts.lemmas[form] for form in forms if form in counts.lemmas},
    )


def _common(counts: WordCounts) -> set[str]:
    """Folded words that recur, and mostly have no capital unless they open a sentence."""
    plain: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for form, count in counts.occurrences.items():
        if form == form.lower():
            plain[fold(form)] += count
        else:
            capitals[fold(form)] += count - counts.initial[form]
    return {key for key, count in plain.items() if count >= max(_LEAST_USES, capitals[key])}
