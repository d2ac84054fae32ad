"""The joint model: a Hugging Face encoder with an intent head and a CRF for slots.

It follows the set-up of Artemova, Blaschke and Plank (2024). It needs the `neural` extra, so
PyTorch is imported only when one of its names is first used.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from isogloss.nlu.joint.settings import JointSettings
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.extras import install_line

if TYPE_CHECKING:
    from isogloss.nlu.joint.model import JointModel, load_joint
    from isogloss.nlu.joint.trainer import train_joint

__all__ = ["JointModel", "JointSettings", "load_joint", "train_joint"]

_HOMES = {"JointModel": "model", "load_joint": "model", "train_joint": "trainer"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'isogloss.nlu.joint' has no attribute {name!r}")
    if not all(map(find_spec, ("torch", "transformers", "safetensors"))):
        raise IsoglossError(
            "A model with an encoder needs the neural extra.",
            f"Install it with: {install_line('neural')}",
        )
    return getattr(import_module(f"isogloss.nlu.joint.{_HOMES[name]}"), name)
