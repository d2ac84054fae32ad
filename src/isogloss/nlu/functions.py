"""A user's model as a Python function of one text."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from isogloss.nlu.answers import SHAPE, ShapeError, read_parse, shown, tidy_slots
from isogloss.nlu.json_shapes import answer_at
from isogloss.nlu.predictor import Prediction, all_or_error, is_prediction, users_code
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step


@dataclass(frozen=True, slots=True)
class Function:
    call: Callable[[str], Any]
    #: The path to the answer in what the function returns.
    answer: str | None = None
    #: Whether a value of any shape is an answer, as a whole.
    takes_any: bool = False

    @property
    def identity(self) -> object:
        """A function at the top of a module is the same while that module's source is."""
        name, module = getattr(self.call, "__qualname__", "<"), inspect.getmodule(self.call)
        try:
            return "<" not in name and module and (name, self.answer, inspect.getsource(module))
        except (OSError, TypeError):
            return None

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        return all_or_error(self.each(texts), texts)

    def each(self, texts: Sequence[str]) -> Iterator[tuple[str, Prediction | IsoglossError]]:
        with ExitStack() as stack, step("Predicting", len(texts)) as advance:
            # An async function gets a loop in a thread, since a notebook runs one already.
            loop = cache(lambda: stack.enter_context(_event_loop()))
            for text in texts:
                try:
                    yield text, self._ask(text, loop)
                except IsoglossError as error:
                    yield text, error
                advance(1)

    def _ask(self, text: str, loop: Callable[[], Any]) -> Prediction:
        name = getattr(self.call, "__name__", type(self.call).__name__)
        with users_code(
            f'The function "{name}" failed on {shown(text)}', "Make it answer every text."
        ):
            answer = self.call(text)
            if inspect.iscoroutine(answer):
                coroutine = answer
                answer = loop().call(lambda: coroutine)
        try:
            is_parse = isinstance(answer, Prediction) or (
                isinstance(answer, Mapping) and "intent" in answer
            )
            if self.answer is not None or (self.takes_any and not is_parse):
                return Prediction(answer_at(answer, self.answer or "."))
            if isinstance(answer, Prediction):
                if not is_prediction(answer):
                    raise ShapeError("a Prediction takes an intent's name and a tuple of Slot")
                return Prediction(answer.intent, tidy_slots(answer.slots, text))
            return Prediction(str(answer)) if isinstance(answer, str) else read_parse(answer, text)
        except ShapeError as error:
            raise IsoglossError(
                f'The answer of the function "{name}" to {shown(text)} has another shape: {error}.',
                f"Return an intent's name, a Prediction, or {SHAPE}; or give --answer.",
            ) from None


def _event_loop() -> Any:
    from anyio.from_thread import start_blocking_portal

    return start_blocking_portal()


def imported(reference: str) -> Any:
    """Import the object that ``module:name`` names. The module may be in the current folder."""
    module_name, _, name = reference.partition(":")
    # The folder goes last, so that a file there cannot take the place of a library. It stays on the
    # path, since the function may import its neighbours when it is called.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    fix = "Name one that is installed or in the current folder, without .py."
    with users_code(f'The module "{module_name}" cannot be imported', fix):
        module = import_module(module_name)
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        cause = f'The module "{module_name}" has no "{name}".'
        raise IsoglossError(cause, "Name a function that takes one text.") from None
