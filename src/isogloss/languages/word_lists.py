"""Building a language's vocabulary from wordfreq, simplemma and the language's cased word list.

No one source is enough. wordfreq has frequencies but no capitals, simplemma has lemmas but no
frequencies, and the cased list has ranks and capitals but also careless spellings. A word's
frequency is the geometric mean of the two lists' figures. It keeps a second spelling only if the
dictionary has that spelling and it is common beside the usual one.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np

from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.folders import language_file
from isogloss.text import fold, is_capitalised, words

#: In a language's folder: its words with their case, the most frequent first.
CASED_WORDS = "cased_words.txt.xz"
#: Raise this when a vocabulary changes, or its endings or letter model, which are cached too.
RECIPE = 2
#: The frequency of a word that one list lacks: about half that of its rarest words.
_FLOOR = 5e-9
#: About the share of running text that a language's commonest word has.
_TOP_FREQUENCY = 0.06
#: A further spelling is kept if it has this share of the usual one's frequency. The three shares
#: are for one in the same case, one in the other case, and one in lower case that may be careless.
_RIVAL, _OTHER_CASE, _NOT_SLOPPY = 0.4, 0.02, 0.25
#: A lemma is real if its other forms together have this share of its own frequency.
_IN_USE = 0.25


def has_word_list(language: str) -> bool:
    """Whether wordfreq covers this language. Asked for one it lacks, it would take a near one."""
    return language in listed_languages()


@cache
def listed_languages() -> frozenset[str]:
    """Read from the names of wordfreq's files, since importing it takes a third of a second."""
    files = metadata.distribution("wordfreq").locate_file("wordfreq/data")
    names = (file.name.partition(".")[0] for file in Path(str(files)).glob("small_*.msgpack.gz"))
    return frozenset(name.removeprefix("small_") for name in names)


def commonest_words(language: str, count: int) -> dict[str, float]:
    """At least `count` words with their frequencies, or none where wordfreq lacks the language."""
    import wordfreq

    found: dict[str, float] = {}
    # get_frequency_list would keep the whole list in memory.
    file = wordfreq.available_languages("small").get(language)
    bands = wordfreq.read_cBpack(file) if file else []
    for centibels, band in enumerate(bands):
        if len(found) < count:
            found |= dict.fromkeys(band, 10 ** (-centibels / 100))
    return found


def build_vocabulary(language: str) -> Vocabulary:
    cased_words = _cased_words(language)
    general: dict[str, float] = defaultdict(float)
    for word, frequency in _frequencies(language, cased_words).items():
        if word.isalpha() or words(word) == [word]:
            general[fold(word)] += frequency

    # The cased list has ranks only. Each word gets the frequency of wordfreq's word of that rank.
    cased: dict[str, dict[str, float]] = defaultdict(dict)
    for word, frequency in zip(cased_words, sorted(general.values(), reverse=True), strict=False):
        cased[fold(word)][word] = frequency

    listed: dict[str, dict[str, str]] = defaultdict(dict)
    for form, lemma in _dictionary(language):
        key = fold(form)
        if (form == lemma and form.isalpha()) or key in general or key in cased:
            listed[key][form] = lemma

    # How often each lemma's forms occur, counting only those that are their word's top spelling.
    attested: dict[str, float] = defaultdict(float)
    for key, seen in cased.items():
        top = max(seen, key=seen.__getitem__)
        if (entries := listed.get(key)) and top in entries:
            attested[entries[top]] += seen[top]

    # The dictionary's words come first, in its order, which is nearly sorted already.
    keys, seen_totals, spellings, lemmas = [], [], [], []
    for key, entries in listed.items():
        seen = cased.pop(key, {})
        keys.append(key)
        seen_totals.append(sum(seen.values()))
        if len(entries) == 1 and seen.keys() <= entries.keys():
            ((spelling, lemma),) = entries.items()
            spellings.append(spelling)
            lemmas.append(fold(lemma))
        else:
            usual = _usual_spellings(seen, entries, attested)
            spellings.append("\t".join(usual))
            of_usual = [entries[spelling] for spelling in usual if spelling in entries]
            lemmas.append("\t".join(dict.fromkeys(map(fold, of_usual or entries.values()))))
    for key, seen in cased.items():
        keys.append(key)
        seen_totals.append(sum(seen.values()))
        spellings.append(max(seen, key=seen.__getitem__))
    shares = [general.pop(key, _FLOOR) for key in keys]
    keys += general
    for column in (spellings, lemmas):
        column += [""] * (len(keys) - len(column))

    frequencies = np.array([*shares, *general.values()])
    if any(seen_totals):
        # Each list has its own junk, which the geometric mean holds down.
        frequencies = np.sqrt(frequencies * (np.pad(seen_totals, (0, len(general))) + _FLOOR))
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return Vocabulary(
        map(keys.__getitem__, order),
        frequencies[order].astype(np.float32),
        map(spellings.__getitem__, order),
        map(lemmas.__getitem__, order),
    )


def _frequencies(language: str, ranked: list[str]) -> Mapping[str, float]:
    """wordfreq's frequencies, or else those that Zipf's law gives the ranked words."""
    import wordfreq

    if has_word_list(language):
        return wordfreq.get_frequency_dict(language)
    return {word: _TOP_FREQUENCY / rank for rank, word in enumerate(ranked, 1)}


def _usual_spellings(
    seen: Mapping[str, float], entries: Mapping[str, str], attested: Mapping[str, float]
) -> list[str]:
    """Leave out sloppy lower case, sentence-initial capitals and outdated spellings."""
    # The dictionary lists many words in both cases; the true one is that of their lemma.
    true = [form for form in entries if is_capitalised(form) == is_capitalised(entries[form])]
    if not seen:
        return sorted(true or entries, key=lambda form: entries[form] != form)
    usual = [max(seen, key=seen.__getitem__)]
    if true and not any(is_capitalised(form) == is_capitalised(usual[0]) for form in true):
        usual = [form for form in true if seen.get(form, 0) * 4 >= seen[usual[0]]] + usual
    for spelling in sorted(seen.keys() & true, key=lambda form: (-seen[form], form)):
        frequency, capital = seen[spelling], is_capitalised(spelling)
        rivals = [seen[form] for form in usual if is_capitalised(form) == capital]
        if rivals:
            least = _RIVAL * max(rivals)
        # Careless writers drop any capital, so lower case needs its lemma's other forms in use.
        elif (
            capital
            or attested.get(entries[spelling], 0.0)
            >= (_IN_USE if entries[spelling] == spelling else 1) * frequency
        ):
            least = _OTHER_CASE * seen[usual[0]]
        else:
            least = _NOT_SLOPPY * seen[usual[0]]
        if frequency >= least:
            usual.append(spelling)
    return list(dict.fromkeys(usual))


def _cased_words(language: str) -> list[str]:
    if (file := language_file(language, CASED_WORDS)) is None:
        return []
    try:
        return lzma.decompress(file.read_bytes()).decode("utf-8-sig").split()
    except (lzma.LZMAError, UnicodeDecodeError) as error:
        raise IsoglossError(
            f"The word list cannot be read ({reason_of(error)}).",
            "Save it as UTF-8, one word a line, and compress it with xz.",
            file=file,
        ) from None


def _dictionary(language: str) -> Iterable[tuple[str, str]]:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(language).items()
    except ValueError:
        return []
