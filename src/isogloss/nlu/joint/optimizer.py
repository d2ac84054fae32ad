"""AdamW on a slanted triangular schedule (Howard and Ruder 2018).

The learning rate rises linearly during the warm-up and then falls linearly. The encoder learns at a
share of the heads' rate, since it is already trained. Biases, norms and the embedding table get no
weight decay.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from isogloss.nlu.joint.network import Network
from isogloss.nlu.joint.settings import JointSettings

_BETAS = (0.9, 0.99)
#: How many times the highest rate exceeds the lowest.
_RATIO = 32
_LONGEST_GRADIENT = 1.0


def slanted_triangle(done: float, warmup: float) -> float:
    """The share of the highest rate, when the share `done` of the steps has been taken."""
    height = done / warmup if done < warmup else (1 - done) / (1 - warmup)
    return (1 + height * (_RATIO - 1)) / _RATIO


class Optimizer:
    def __init__(self, network: Network, settings: JointSettings) -> None:
        self._settings = settings
        self._parameters = list(network.parameters())
        table = network.encoder.get_input_embeddings().weight
        groups = []
        for part, share in ((network.encoder, settings.encoder_share), (network.heads, 1.0)):
            for decays in (True, False):
                own = [p for p in part.parameters() if decays == (p.ndim > 1 and p is not table)]
                decay = settings.weight_decay if decays else 0.0
                groups.append({"params": own, "share": share, "weight_decay": decay})
        self._adamw = torch.optim.AdamW(groups, betas=_BETAS, fused=True)

    def step(self, loss: Tensor, done: float) -> None:
        rate = self._settings.learning_rate * slanted_triangle(done, self._settings.warmup)
        for group in self._adamw.param_groups:
            group["lr"] = rate * group["share"]
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._parameters, _LONGEST_GRADIENT)
        self._adamw.step()
        self._adamw.zero_grad()

    def tensors(self) -> dict[str, Tensor]:
        state = self._adamw.state_dict()["state"]
        return {f"{at}.{name}": own for at in state for name, own in state[at].items()}

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in tensors.items():
            at, _, name = key.partition(".")
            state.setdefault(int(at), {})[name] = tensor
        self._adamw.load_state_dict({**self._adamw.state_dict(), "state": state})
