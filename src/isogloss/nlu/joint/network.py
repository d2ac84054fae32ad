"""The encoder and its two heads.

The intent head reads the first position of each window, averaged over the utterance's windows. The
slot head reads the first subword of each word, and a CRF chooses the tags. The loss is the sum of
both heads' losses.
"""

from collections.abc import Sequence
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from isogloss.nlu.joint.batches import Batch
from isogloss.nlu.joint.crf import Crf
from isogloss.nlu.joint.devices import mixed_precision

_TAKE_A_FINISHED_MASK = {"bert", "distilbert", "roberta", "xlm-roberta"}


class Heads(nn.Module):
    def __init__(self, width: int, intents: int, tags: Sequence[str]) -> None:
        super().__init__()
        self.intent = nn.Linear(width, intents)
        self.slot = nn.Linear(width, len(tags))
        self.crf = Crf(tags)


class Network(nn.Module):
    def __init__(self, encoder: Any, intents: int, tags: Sequence[str], dropout: float = 0) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.heads = Heads(encoder.config.hidden_size, intents, tags)
        # Given a plain mask, transformers waits for the GPU to learn whether anything is padded.
        self._finishes_mask = (
            int(transformers.__version__.partition(".")[0]) >= 5
            and encoder.config.model_type in _TAKE_A_FINISHED_MASK
            and encoder.config._attn_implementation == "sdpa"
        )

    @property
    def device(self) -> torch.device:
        return self.heads.intent.weight.device

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Scores of the intents, and of each word's tags."""
        mask = batch.mask
        if self._finishes_mask:
            mask = mask.bool()[:, None, None].expand(-1, 1, mask.shape[1], -1)
        with mixed_precision(self.device):
            states = self.encoder(input_ids=batch.ids, attention_mask=mask)[0]
        states = self.dropout(states.float())
        whole = (batch.owned / batch.owned.sum(1, keepdim=True)) @ states[:, 0]
        words = states.flatten(0, 1).index_select(0, batch.places.flatten())
        return self.heads.intent(whole), self.heads.slot(words).view(*batch.places.shape, -1)

    def loss(self, batch: Batch) -> Tensor:
        intents, emissions = self(batch)
        slots = self.heads.crf.loss(emissions, batch.tags, batch.lengths)
        return nn.functional.cross_entropy(intents, batch.intents) + slots.mean()

    @torch.no_grad()
    def decode(self, batch: Batch) -> list[tuple[int, list[int]]]:
        intents, emissions = self(batch)
        paths = self.heads.crf.decode(emissions, batch.lengths)
        return list(zip(intents.argmax(1).tolist(), paths, strict=True))
