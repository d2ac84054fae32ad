"""Handing out a dialect's questions while its model learns from the answers.

Nobody waits for a fit but the first speaker. Until the next lesson is ready, the last one serves,
less the words that have been answered since: their guesses would be out of date.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from isogloss.dialects.answers import Answer
from isogloss.dictionary.teach.questions import Lesson, Question
from isogloss.dictionary.teach.teaching import Teaching
from isogloss.text import fold
from isogloss.web.model_cache import ModelCache

#: No other speaker is asked about a word for so long after it was handed out.
HOLD_SECONDS = 5 * 60


@dataclass(frozen=True, slots=True)
class Next:
    questions: list[Question]
    #: The model's own estimate of the share of the text's words that it reads rightly.
    understood: float
    #: Whether more answers are still worth their time.
    pays: bool
    #: By all speakers together.
    answers: int
    #: False while the model is still learning from the newest answers.
    current: bool


class Lessons:
    def __init__(self, reading: Teaching, fitting: Callable[[], Teaching]) -> None:
        """`fitting` is called in the thread that fits, which has a connection of its own."""
        self._teaching = reading
        self._cache = ModelCache(lambda: _planned(fitting()), patience=0)
        self._holds: dict[str, tuple[str, float]] = {}

    def next(self, revision: Hashable, speaker: str, limit: int) -> Next:
        (lesson, learned), current = self._cache.get(revision)
        asked, now, speaker = self._teaching.asked(), time.monotonic(), fold(speaker)
        closed = {
            fold(answer.word)
            for answer, name in asked
            if (answer not in learned if answer.standard else fold(name) == speaker)
        }
        self._holds = {k: h for k, h in self._holds.items() if h[0] != speaker and h[1] > now}
        questions: list[Question] = []
        for question in lesson.questions:
            if (key := fold(question.word)) not in closed and key not in self._holds:
                self._holds[key] = speaker, now + HOLD_SECONDS
                questions.append(question)
                if len(questions) == limit:
                    break
        answers = sum(bool(answer.standard) for answer, _ in asked)
        return Next(questions, lesson.understood, lesson.pays, answers, current)


def _planned(teaching: Teaching) -> tuple[Lesson, set[Answer]]:
    learned = {answer for answer, _ in teaching.asked()}
    return teaching.lesson(), learned
