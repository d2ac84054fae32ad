"""Which questions are worth a speaker's time.

The decoder reads the text and says how sure it is of each word in each place. A word's expected
errors are its uses times that doubt, and a first answer removes most of them. Later answers remove
less, so only a frequent word with several readings is asked again. A question costs little if the
guess is right, more if an alternative is, and most if the speaker must type. Questions come in the
order of errors removed per second.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from isogloss.dialects.answers import Answer
from isogloss.text import fold
from isogloss.translate import Choice, Translator
from isogloss.translate.results import Reason

#: The seconds that it takes to confirm the guess, to choose an alternative, and to type.
CONFIRM, CHOOSE, TYPE = 3, 5, 10
MOST_ALTERNATIVES = 4
#: The decoder is surer than it should be. This share of its trust in a word is misplaced, and a
#: quarter as much after one answer.
_DOUBT = 0.15
#: The second answer for a word mends this share of its errors, the third half as much, and so on.
#: Without the earlier answers at hand, as on a sheet, the worth is lower by a further share.
_AGAIN, _BLIND, _MOST_QUESTIONS = 0.3, 0.5, 6
#: Ten more minutes are worth it while they promise to mend this share of the text's words.
_WORTH_IT, _SPELL = 0.005, 600
#: Sentences of so many words show a word's meaning and are quick to read.
_READABLE = range(4, 21)
_SETTLED = frozenset({Reason.MEMORY, Reason.KEEP, Reason.SCRIPT})


@dataclass(frozen=True, slots=True)
class Question:
    """The sentence is `before + word + after`."""

    before: str
    word: str
    after: str
    guess: str
    alternatives: tuple[str, ...]
    #: How often the word occurs in the text.
    uses: int
    #: The wrong words of that text that an answer is expected to mend, and its expected seconds.
    gain: float
    seconds: float

    def answered(self, standard: str) -> Answer:
        return Answer(self.before, self.word, self.after, standard)


@dataclass(frozen=True, slots=True)
class Lesson:
    #: The most useful first.
    questions: list[Question]
    #: The model's own estimate of the share of the text's words that it reads rightly.
    understood: float
    #: Whether more answers are still worth their time.
    pays: bool

    def first(self, count: int) -> "Lesson":
        return replace(self, questions=self.questions[:count])


class _Place(NamedTuple):
    sentence: str
    choice: Choice
    length: int


def plan_lesson(translator: Translator, text: Sequence[str]) -> Lesson:
    """Find the questions about a `text` in the dialect, for a translator into the standard."""
    places: dict[str, list[_Place]] = defaultdict(list)
    words = 0
    for read in translator.translate_many(text):
        words += len(read.choices)
        for choice in read.choices:
            if choice.alternatives and choice.reason not in _SETTLED and " " not in choice.source:
                places[fold(choice.source)].append(_Place(read.source, choice, len(read.choices)))
    answers = Counter(fold(answer.word) for answer in translator.answers)
    proposers = translator.decoder.reader.proposers
    questions: list[Question] = []
    errors = 0.0
    for key, own in places.items():
        known = answers[key] or min(proposers.pairs.uses(key), 3) + 3 * (key in proposers.given)
        trust = 1 - _DOUBT / (1 + known) ** 2
        wrong = sum(1 - trust * place.choice.probability for place in own)
        errors += wrong
        questions += _questions(own, known, trust, wrong)
    questions.sort(key=lambda own: -own.gain / own.seconds)
    ends = accumulate(own.seconds for own in questions)
    soon = sum(own.gain for own, end in zip(questions, ends, strict=True) if end <= _SPELL)
    return Lesson(questions, 1 - errors / max(words, 1), soon > _WORTH_IT * words)


def _questions(
    places: list[_Place], known: float, trust: float, wrong: float
) -> Iterator[Question]:
    """One word's questions, each in another sentence."""
    readable = [place for place in places if place.length in _READABLE] or places
    readable.sort(key=lambda place: place.choice.probability)
    for number, place in zip(range(_MOST_QUESTIONS), _varied(readable, int(known)), strict=False):
        choice, asked = place.choice, known + number
        gain = wrong * (_AGAIN / asked if asked else 1.0)
        if number:
            gain *= _BLIND
        guess = choice.text or choice.source
        others = [own for own in choice.alternatives if own.text and fold(own.text) != fold(guess)]
        others = others[:MOST_ALTERNATIVES]
        confirmed = trust * place.choice.probability
        chosen = trust * sum(own.probability for own in others)
        seconds = CONFIRM * confirmed + CHOOSE * chosen + TYPE * (1 - confirmed - chosen)
        before, after = place.sentence[: choice.start], place.sentence[choice.end :]
        texts = tuple(own.text for own in others)
        yield Question(before, choice.source, after, guess, texts, len(places), gain, seconds)


def _varied(places: Sequence[_Place], start: int) -> Iterator[_Place]:
    """From places in the order of their doubt: a middling one, and then ones far apart."""
    seen = set()
    for step in range(start, start + len(places)):
        at = int((0.5 + step * 0.618) % 1 * len(places))
        if at not in seen:
            seen.add(at)
            yield places[at]
