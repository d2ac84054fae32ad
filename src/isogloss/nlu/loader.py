"""Turning a file, a URL or a function into a model that can be asked."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard, cast

from isogloss.formats import Source
from isogloss.nlu.functions import Function, imported
from isogloss.nlu.predictor import Predictor
from isogloss.runtime.errors import IsoglossError

if TYPE_CHECKING:
    from isogloss.nlu.joint import JointModel
    from isogloss.nlu.light import LightModel

Model = Source | Callable[[str], Any] | Predictor

_REFERENCE = re.compile(r"[^\W\d]\w*(?:\.\w+)*:[^\W\d]\w*(?:\.\w+)*")


def is_url(model: object) -> TypeGuard[str]:
    return isinstance(model, str) and "://" in model


def predictor_of(model: Model, **endpoint_options: Any) -> Predictor:
    """Make a `Predictor` of a model's path, a URL, ``module:function`` or a function.

    A `Predictor` is returned as it is. `endpoint_options` are those of `Endpoint` and concern only
    a URL; an option that is None keeps its default.

    >>> predictor_of(lambda text: "greet").predict(["Servus"])
    [Prediction(intent='greet', slots=())]
    """
    if is_url(model):
        from isogloss.nlu.endpoint import Endpoint

        options = {name: value for name, value in endpoint_options.items() if value is not None}
        return Endpoint(model, **options)
    if isinstance(model, str) and _REFERENCE.fullmatch(model) and not Path(model).exists():
        return _wrapped(imported(model))
    if not isinstance(model, str | os.PathLike):
        return _wrapped(model)
    if not os.path.lexists(model):
        raise IsoglossError(
            "There is no such model.",
            "Give a model from `isogloss nlu train`, an http:// address, or module:function.",
            file=model,
        )
    return load_model(model)


def load_model(path: Source) -> "LightModel | JointModel":
    """Load a light model from its file, or a joint model from its folder.

    >>> from isogloss.formats.utterance import Utterance
    >>> from isogloss.nlu import train
    >>> train([Utterance("Hallo", intent="greet")], "de").save("model")
    >>> load_model("model").predict(["Hallo"])[0].intent
    'greet'
    """
    if Path(path).is_dir():
        from isogloss.nlu.joint.folder import check_description

        # This check comes first, so that a wrong folder neither asks for the extra nor waits for
        # PyTorch.
        check_description(path)
        from isogloss.nlu.joint import load_joint

        return load_joint(path)
    from isogloss.nlu import light

    return light.load_model(path)


def _wrapped(model: Any) -> Predictor:
    if callable(getattr(model, "predict", None)) and not isinstance(model, type):
        return cast(Predictor, model)
    if callable(model):
        return Function(model)
    raise IsoglossError(
        f"A value of type {type(model).__name__} is not a model.",
        "Give a function of one text, or an object with predict(texts).",
    )
