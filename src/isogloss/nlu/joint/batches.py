"""Batches of utterances as tensors.

Utterances of similar length share a batch, so that little work goes into padding.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from isogloss.nlu.joint.subwords import Encoded

#: This many batches are sorted by length together. Sorting the whole set would put the same
#: utterances together in every epoch.
_POOL = 50
_PREDICTED_SUBWORDS = 4096


@dataclass(frozen=True, slots=True)
class Example:
    encoded: Encoded
    intent: int = 0
    tags: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Batch:
    #: Windows × subwords.
    ids: Tensor
    mask: Tensor
    #: Utterances × windows: 1 where the window is the utterance's.
    owned: Tensor
    #: Utterances × words: positions in the flattened windows.
    places: Tensor
    tags: Tensor
    lengths: Tensor
    intents: Tensor


def batch_of(examples: Sequence[Example], padding: int, device: torch.device) -> Batch:
    windows = [window for example in examples for window in example.encoded.windows]
    lengths = np.array([len(example.encoded.places) for example in examples])
    width = max(map(len, windows))
    ids = np.full((len(windows), width), padding)
    for row, window in enumerate(windows):
        ids[row, : len(window)] = window
    mask = np.arange(width) < np.array([len(window) for window in windows])[:, None]
    owned = np.zeros((len(examples), len(windows)), np.int64)
    places, tags = np.zeros((2, len(examples), lengths.max()), np.int64)
    first = 0
    for row, example in enumerate(examples):
        encoded = example.encoded
        places[row, : lengths[row]] = [(first + own) * width + at for own, at in encoded.places]
        tags[row, : len(example.tags)] = example.tags
        owned[row, first : first + len(encoded.windows)] = 1
        first += len(encoded.windows)
    intents = np.array([example.intent for example in examples])
    arrays = (ids, mask, owned, places, tags, lengths, intents)
    # One copy from pinned memory, which the host need not wait for.
    packed = torch.from_numpy(np.concatenate([array.ravel() for array in arrays], dtype=np.int64))
    if device.type == "cuda":
        packed = packed.pin_memory().to(device, non_blocking=True)
    parts = packed.split([array.size for array in arrays])  # type: ignore[no-untyped-call]
    return Batch(*(part.view(array.shape) for part, array in zip(parts, arrays, strict=True)))


def shuffled(examples: list[Example], size: int, shuffler: random.Random) -> list[list[Example]]:
    examples = shuffler.sample(examples, len(examples))
    batches = []
    for start in range(0, len(examples), size * _POOL):
        pool = sorted(examples[start : start + size * _POOL], key=lambda own: own.encoded.size)
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    shuffler.shuffle(batches)
    return batches


def by_length(utterances: Sequence[Encoded]) -> Iterator[list[int]]:
    """Yield the positions in `utterances`, in groups that need about the same memory."""
    group: list[int] = []
    for size, at in sorted((own.size, at) for at, own in enumerate(utterances)):
        if group and size * (len(group) + 1) > _PREDICTED_SUBWORDS:
            yield group
            group = []
        group.append(at)
    if group:
        yield group
