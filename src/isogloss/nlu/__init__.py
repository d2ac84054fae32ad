"""Intent and slot models: ours, and clients for the user's own."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from isogloss.nlu.loader import load_model, predictor_of
from isogloss.nlu.predictor import Prediction, Predictor

if TYPE_CHECKING:
    from isogloss.nlu.endpoint import Endpoint
    from isogloss.nlu.joint import JointModel, JointSettings, train_joint
    from isogloss.nlu.light import LightModel, train

__all__ = [
    "Endpoint",
    "JointModel",
    "JointSettings",
    "LightModel",
    "Prediction",
    "Predictor",
    "load_model",
    "predictor_of",
    "train",
    "train_joint",
]

# An endpoint needs no SciPy, and the light model no HTTP client and no PyTorch.
_HOMES = {
    "Endpoint": "endpoint",
    "LightModel": "light",
    "train": "light",
    "JointModel": "joint",
    "JointSettings": "joint",
    "train_joint": "joint",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'isogloss.nlu' has no attribute {name!r}")
    return getattr(import_module(f"isogloss.nlu.{_HOMES[name]}"), name)
