"""A linear-chain CRF that allows only well-formed BIO sequences.

An I- tag may follow only a tag of the same slot type, both in the loss and in decoding. The forward
algorithm multiplies probabilities in double precision and rescales them every few words, which
takes fewer GPU kernels than adding logarithms.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

#: Doubles reach down to exp(-700), so a few steps in a row need no rescaling.
_RESCALE_EVERY = 4


class Crf(nn.Module):
    """Emissions are utterances × words × tags. Every length is at least one."""

    barred: Tensor
    barred_first: Tensor

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(len(tags), len(tags)))
        self.first = nn.Parameter(torch.zeros(len(tags)))
        self.last = nn.Parameter(torch.zeros(len(tags)))
        barred = [[new[0] == "I" and old[1:] != new[1:] for new in tags] for old in tags]
        self.register_buffer("barred", torch.tensor(barred), persistent=False)
        inner = torch.tensor([tag[0] == "I" for tag in tags])
        self.register_buffer("barred_first", inner, persistent=False)

    def loss(self, emissions: Tensor, tags: Tensor, lengths: Tensor) -> Tensor:
        """The negative log likelihood of each utterance's tags."""
        padding = torch.arange(tags.shape[1], device=tags.device) >= lengths[:, None]
        emissions = emissions.double().masked_fill(padding[..., None], 0)
        moves = tags[:, :-1] * len(self.first) + tags[:, 1:]
        moved = self.transitions.flatten().gather(0, moves.flatten()).view_as(moves)
        gold = (
            emissions.gather(2, tags[..., None])[..., 0].sum(1)
            + moved.masked_fill(padding[:, 1:], 0).sum(1)
            + self.first.gather(0, tags[:, 0])
            + self.last.gather(0, tags.gather(1, lengths[:, None] - 1)[:, 0])
        )
        return (self._log_partition(emissions, lengths, padding) - gold).float()

    def _log_partition(self, emissions: Tensor, lengths: Tensor, padding: Tensor) -> Tensor:
        """Run the forward algorithm by matrix products: two kernels a word, to logsumexp's ten."""
        # The shifts and scales cancel in the result, so they need no gradient.
        shifts = emissions.detach().amax(2)
        weights = (emissions - shifts[..., None]).exp().unbind(1)
        moves = self.transitions.double().exp().masked_fill(self.barred, 0)
        sums = [self.first.double().exp().masked_fill(self.barred_first, 0) * weights[0]]
        for at in range(1, len(weights)):
            forward = (sums[-1] @ moves) * weights[at]
            if at % _RESCALE_EVERY == 0:
                scale = forward.detach().sum(1)
                forward = forward / scale[:, None]
                shifts[:, at] += scale.log()
            sums.append(forward)
        ends = (lengths - 1)[:, None, None].expand(-1, 1, len(self.last))
        total = torch.stack(sums, 1).gather(1, ends)[:, 0] @ self.last.double().exp()
        return total.log() + shifts.masked_fill(padding, 0).sum(1)

    @torch.no_grad()
    def decode(self, emissions: Tensor, lengths: Tensor) -> list[list[int]]:
        """The best sequence of each utterance, by Viterbi's algorithm."""
        moves = self.transitions.masked_fill(self.barred, -torch.inf)
        scores = [self.first.masked_fill(self.barred_first, -torch.inf) + emissions[:, 0]]
        pointers = [torch.zeros_like(scores[0], dtype=torch.long)]
        for emitted in emissions.unbind(1)[1:]:
            best, before = (scores[-1][..., None] + moves).max(1)
            scores.append(best + emitted)
            pointers.append(before)
        ends = (torch.stack(scores) + self.last).argmax(2).cpu().numpy()
        back, sizes = torch.stack(pointers).cpu().numpy(), lengths.cpu().numpy()
        paths, rows = np.zeros_like(ends), np.arange(len(sizes))
        tags = ends[-1]
        for at in reversed(range(len(paths))):
            paths[at] = tags = np.where(sizes - 1 == at, ends[at], tags)
            tags = back[at, rows, tags]
        return [path[:size] for path, size in zip(paths.T.tolist(), sizes, strict=True)]
