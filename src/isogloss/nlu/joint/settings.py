"""How the joint model is trained."""

import math
from dataclasses import dataclass

from isogloss.runtime.errors import IsoglossError


@dataclass(frozen=True, slots=True, kw_only=True)
class JointSettings:
    """The settings of training. The defaults follow MaChAmp's, as the dialogue paper does.

    >>> settings = JointSettings(epochs=5, device="cpu")
    >>> settings.epochs, settings.batch_size
    (5, 32)
    """

    epochs: int = 20
    batch_size: int = 32
    #: The heads' rate at the peak of the schedule.
    learning_rate: float = 1e-4
    #: The encoder's rate, as a share of the heads'.
    encoder_share: float = 0.38
    #: The share of the steps in which the rate rises.
    warmup: float = 0.3
    weight_decay: float = 0.01
    dropout: float = 0.2
    #: Subwords that the encoder sees at a time. Longer utterances are read in windows.
    window: int = 128
    #: "auto", "cpu", "cuda" or "cuda:N".
    device: str = "auto"

    def __post_init__(self) -> None:
        for name, is_valid, wanted in (
            ("epochs", self.epochs >= 1, "1 or more"),
            ("batch_size", self.batch_size >= 1, "1 or more"),
            ("learning_rate", 0 < self.learning_rate <= 1, "above 0 and at most 1, such as 1e-4"),
            ("encoder_share", 0 <= self.encoder_share < math.inf, "0 or more"),
            ("warmup", 0 <= self.warmup < 1, "from 0 to below 1"),
            ("weight_decay", 0 <= self.weight_decay < math.inf, "0 or more"),
            ("dropout", 0 <= self.dropout < 1, "from 0 to below 1"),
            ("window", self.window >= 8, "8 or more"),
        ):
            if not is_valid:
                raise IsoglossError(
                    f'The setting "{name.replace("_", " ")}" cannot be {getattr(self, name)}.',
                    f"Give a number that is {wanted}.",
                )
