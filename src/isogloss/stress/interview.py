"""Asking a system about many texts, when it may fail on some of them.

Each answer is written to a file as it arrives. A run that gets every answer deletes that file, so
only a run that failed or was stopped leaves answers for the next, and a system that has changed
since a whole run is always asked afresh.
"""

import json
import logging
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import astuple
from pathlib import Path

from isogloss.formats.output import make_folder, write_errors_explained
from isogloss.formats.utterance import Slot
from isogloss.nlu import Prediction
from isogloss.runtime.errors import IsoglossError, counted
from isogloss.store.fits import digest
from isogloss.stress.systems import Answered, System

#: In the report's folder.
KEPT = ".isogloss-answers"
#: So many failures in a row end the run, since the system is then most likely down.
_IN_A_ROW = 5

_log = logging.getLogger(__name__)


class Interview:
    def __init__(self, system: System, folder: Path) -> None:
        self._system, self._file = system, folder / KEPT
        self._identity = system.identity and digest(system.identity)
        self._kept = self._read()
        #: The reason for each text that got no answer.
        self.failures: dict[str, str] = {}

    def ask(self, texts: Sequence[str], turn: int = 0) -> dict[str, Prediction]:
        """The answers that there are. Texts of another `turn` are asked anew."""
        found = {text: self._kept[turn, text] for text in texts if (turn, text) in self._kept}
        missing, in_a_row = [text for text in dict.fromkeys(texts) if text not in found], 0
        with closing(self._arriving(missing)) as arriving:
            for text, answer in arriving:
                if isinstance(answer, Prediction):
                    found[text], in_a_row = answer, 0
                    self._keep(turn, text, answer)
                    continue
                self.failures[text] = str(answer)
                if (in_a_row := in_a_row + 1) >= min(_IN_A_ROW, len(texts)):
                    kept = " The answers so far are kept for the next run." * self._file.exists()
                    raise IsoglossError(answer.cause, answer.fix + kept)
        return found

    def _arriving(self, texts: Sequence[str]) -> Generator[Answered, None, None]:
        """Closing this tells the system to stop."""
        yield from self._system.each(texts) if texts else ()

    def finish(self) -> None:
        if not self.failures:
            self._file.unlink(missing_ok=True)

    def _keep(self, turn: int, text: str, answer: Prediction) -> None:
        if self._identity:
            slots = [astuple(slot)[:3] for slot in answer.slots]
            make_folder(self._file.parent)
            with (
                write_errors_explained(str(self._file)),
                self._file.open("a", encoding="utf-8") as file,
            ):
                file.write("\n" + json.dumps([self._identity, turn, text, answer.intent, slots]))

    def _read(self) -> dict[tuple[int, str], Prediction]:
        kept = {}
        for line in self._file.read_bytes().splitlines() if self._file.is_file() else ():
            # A kill may have cut a line short.
            with suppress(ValueError, TypeError):
                identity, turn, text, intent, slots = json.loads(line)
                if identity == self._identity:
                    kept[turn, text] = Prediction(intent, tuple(Slot(*own) for own in slots))
        if kept:
            message = "Using %s of a run that did not finish. If the system has changed, delete %s."
            _log.warning(message, counted(len(kept), "answer"), self._file)
        return kept
