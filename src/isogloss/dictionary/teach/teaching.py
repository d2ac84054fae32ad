"""The class `Teaching`, with one method for each thing that a speaker does."""

import sys
from collections.abc import Callable
from functools import cache
from itertools import islice

from isogloss.dialects.answers import Answer
from isogloss.dictionary.review.actions import MOST_REQUEST, checked, reviewer_name
from isogloss.dictionary.teach.entries import as_inside_a_sentence, save_answer
from isogloss.dictionary.teach.questions import Lesson, plan_lesson
from isogloss.dictionary.teach.sheets import write_sheet
from isogloss.formats import Source
from isogloss.formats.output import check_output
from isogloss.languages.standard import general_vocabulary
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import within
from isogloss.runtime.progress import step
from isogloss.store import Database, reviews, source_files, word_answers
from isogloss.text import fold
from isogloss.translate import Translator

#: Completions come from so many of the standard's commonest words.
_COMPLETED = 60_000


class Teaching:
    """Questions about one dialect's own text, and their answers. `Workspace.teach` gives it.

    An answer is on disk when its method returns. Give it a `request`, any text of up to 100
    characters that the speaker uses once, and a retry with the same one changes nothing.

    >>> teaching = workspace.teach("bar")
    >>> question = teaching.lesson().questions[0]
    >>> teaching.answer("Anna", question.answered(question.guess)).word == question.word
    True
    """

    def __init__(
        self,
        database: Database,
        language: str,
        dialect: str,
        translator: Callable[[], Translator],
        text: Callable[[], list[str]],
    ) -> None:
        self.dialect, self._database, self._language = dialect, database, language
        self._translator, self._text = translator, text

    def lesson(self) -> Lesson:
        """Learn from all answers so far, and find the next questions. This takes seconds.

        >>> lesson = workspace.teach("bar").lesson()
        >>> 0.5 < lesson.understood < 1, len(lesson.questions[0].alternatives) <= 4
        (True, True)
        """
        if not (text := self._text()):
            raise IsoglossError(
                f'There is no text in "{self.dialect}" to ask about.',
                'Give some to "isogloss mine" or "isogloss add transcripts".',
            )
        translator = self._translator()
        with step("Choosing the questions"):
            return plan_lesson(translator, text)

    def write_sheet(self, target: Source | None, limit: int, *, force: bool = False) -> Lesson:
        """Write the next `limit` questions as a table, which `Workspace.add_words` takes back.

        >>> len(workspace.teach("bar").write_sheet("questions.csv", 20).questions)
        20
        """
        within("--limit", limit, 1, sys.maxsize)
        check_output(target, inputs=[self._database.path])
        if not force:
            source_files.protect(self._database, target)
        lesson = self.lesson().first(limit)
        write_sheet(lesson.questions, target, [self._database.path])
        return lesson

    def answer(self, speaker: str, answer: Answer, *, request: str | None = None) -> Answer:
        """Save an answer, and return it as it is stored. An empty standard skips the question.

        >>> answer = isogloss.Answer("I hob koa ", "Gfrett", ".", "Ärger")
        >>> _ = workspace.teach("bar").answer("Anna", answer)
        >>> workspace.translator("bar", "de").translate("Des is a Gfrett.").text
        'Das ist ein Ärger.'
        """
        database, dialect = self._database, self.dialect
        checked(answer.word, "The word")
        answer = answer._replace(standard=checked(answer.standard, "The answer", may_be_empty=True))
        if answer.standard and not any(map(str.isalnum, answer.standard)):
            raise IsoglossError("The answer has no word in it.", "Type one, or skip the question.")
        answer = as_inside_a_sentence(answer, self._language)
        with database.transaction():
            name = reviews.save_name(database, reviewer_name(database, speaker))
            earlier = _checked(request) and word_answers.by_request(
                database, dialect, name, request or ""
            )
            if not earlier:
                judge = "person", name
                save_answer(database, self._language, dialect, answer, judge, request=request)
            elif earlier != answer:
                cause = f'The request\'s id "{request}" was used for something else.'
                raise IsoglossError(cause, "Give each answer an id of its own.")
        return answer

    def undo(self, speaker: str, *, request: str | None = None) -> Answer | None:
        """Take back the speaker's last answer that still stands, and return it, or else None.

        >>> teaching = workspace.teach("bar")
        >>> _ = teaching.answer("Anna", isogloss.Answer("", "Gfrett", "", "Ärger"))
        >>> teaching.undo("Anna").word, teaching.undo("Anna")
        ('Gfrett', None)
        """
        with self._database.transaction():
            name = reviewer_name(self._database, speaker)
            return word_answers.take_back(self._database, self.dialect, name, _checked(request))

    def asked(self) -> list[tuple[Answer, str]]:
        """The answers and skipped questions, oldest first, with their speakers. A sheet has none.

        >>> workspace.teach("bar").asked()
        []
        """
        return word_answers.asked(self._database, self.dialect)

    def completions(self, start: str, *, limit: int = 6) -> list[str]:
        """The standard's commonest words that begin like the last word of `start`.

        >>> workspace.teach("bar").completions("die Zeitu", limit=1)
        ['die Zeitung']
        """
        head, space, last = start.lstrip().rpartition(" ")
        return [head + space + own for own in _completions(self._language, fold(last), limit)]


def _checked(request: str | None) -> str | None:
    return request and checked(request, "The request's id", MOST_REQUEST)


def _completions(language: str, start: str, limit: int) -> list[str]:
    found = (key for key in _commonest(language) if start and key.startswith(start))
    return list(map(general_vocabulary(language).usual_spelling, islice(found, limit)))


@cache
def _commonest(language: str) -> list[str]:
    return general_vocabulary(language).most_frequent(_COMPLETED)
