"""What a dialect word stands for where its corpus uses it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from isogloss.dialects import Dialect
from isogloss.dialects.known_words import KnownWords
from isogloss.store.corpora import Context
from isogloss.text import fold
from isogloss.translate.translator import Translator

#: The context model sees no further than this many words to each side.
_REACH = 2
_MOST_CONTEXTS = 3


@dataclass(frozen=True, eq=False)
class ContextReader:
    #: Into the standard.
    translator: Translator
    contexts: Callable[[str], Sequence[Context]]

    @property
    def dialect(self) -> Dialect:
        return self.translator.dialect

    def blind(self) -> "ContextReader":
        """Without the words that people have given, so that it can be tested on those."""
        dialect = replace(self.dialect, known=KnownWords.of(()))
        return replace(self, translator=replace(self.translator, dialect=dialect))

    def read(self, words: Sequence[str]) -> list[dict[str, float]]:
        """For each word, its folded readings with their mean probability over its contexts.

        A word that the corpus lacks is read on its own.
        """
        places = [
            (at, own)
            for at, word in enumerate(words)
            for own in map(_near, self.contexts(word)[:_MOST_CONTEXTS] or [Context("", word, "")])
        ]
        found: list[dict[str, float]] = [defaultdict(float) for _ in words]
        translations = self.translator.translate_many([str(own) for _, own in places])
        for (at, context), translation in zip(places, translations, strict=True):
            for choice in translation.choices:
                if choice.start == len(context.before):
                    for reading in choice.alternatives:
                        found[at][fold(reading.text)] += reading.probability
        totals = [max(sum(own.values()), 1) for own in found]
        return [
            {key: p / total for key, p in own.items()}
            for own, total in zip(found, totals, strict=True)
        ]


def _near(context: Context) -> Context:
    before = " ".join(context.before.split(" ")[-_REACH - 1 :])
    return Context(before, context.word, " ".join(context.after.split(" ")[: _REACH + 1]))
