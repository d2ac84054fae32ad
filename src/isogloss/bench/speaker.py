"""A simulated speaker, who knows the standard form of every word in an aligned text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from isogloss.dictionary.teach.questions import CHOOSE, CONFIRM, TYPE, Question
from isogloss.formats import Label
from isogloss.formats.aligned_words import joined
from isogloss.formats.output import scratch_folder
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.standard import general_vocabulary
from isogloss.text import fold
from isogloss.workspace import Workspace

DIALECT = "dialect"


class Speaker:
    def __init__(self, language: str, utterances: Iterable[Sequence[SentencePair]]) -> None:
        self.language, self.text = language, list[str]()
        #: How often each folded word stands for each standard form.
        self.readings: dict[str, Counter[str]] = defaultdict(Counter)
        self._meant: dict[tuple[str, int, str], str] = {}
        for words in utterances:
            self.text.append(sentence := joined(list(words)).dialect)
            at = 0
            for standard, word in (own for own in words if own.dialect):
                self.readings[fold(word)][standard] += 1
                self._meant.setdefault((sentence, at, word), standard)
                at += len(word) + 1

    def mined(self, folder: Path | None = None) -> Workspace:
        """A workspace that has mined the text, and starts from no built-in dialect."""
        code = self.language
        workspace = Workspace.open(folder, language=code) if folder else Workspace.temporary(code)
        with scratch_folder() as scratch:
            (scratch / "text.txt").write_text("\n".join(self.text), "utf-8")
            workspace.mine(None, scratch / "text.txt", dialect=DIALECT, like="none")
        return workspace

    def answer(self, question: Question) -> tuple[str, int]:
        """The standard, and the seconds that it takes. A word without one is skipped."""
        sentence = question.before + question.word + question.after
        standard = self._meant.get((sentence, len(question.before), question.word), "")
        if fold(standard) in ("", fold(question.guess)):
            return standard, CONFIRM
        return standard, CHOOSE if fold(standard) in map(fold, question.alternatives) else TYPE

    def label(self, lemma: str, variant: str, least: float = 0.0) -> Label:
        """Yes if the variant stands for the lemma, and inflected if for one of its forms.

        Only the readings count that have the `least` share of its uses.
        """
        uses = self.readings.get(fold(variant), Counter())
        forms = {fold(own) for own, count in uses.items() if count >= least * uses.total()}
        if fold(lemma) in forms:
            return Label.YES
        lemmas_of = general_vocabulary(self.language).lemmas_of
        return Label.INFLECTED if any(fold(lemma) in lemmas_of(own) for own in forms) else Label.NO
