"""Where the model runs, and what to say when it does not fit there."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from isogloss.runtime.errors import IsoglossError

# Only CUDA's allocator has an error type of its own.
_NO_MEMORY = re.compile(
    r"out of memory|can(?:'t|not) allocate memory|not enough memory|bad_alloc|ALLOC_FAILED", re.I
)


def device_of(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|cuda(?::(?:0|[1-9][0-9]?))?", name):
        raise IsoglossError(f'"{name}" is not a device.', "Give auto, cpu, cuda or cuda:N.")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= (count := torch.cuda.device_count()):
        raise IsoglossError(
            f'There is no device "{name}": PyTorch sees {count} GPU{"" if count == 1 else "s"}.',
            "Give --device cpu, or install a PyTorch that is built for your GPU.",
        )
    return device


def mixed_precision(device: torch.device) -> torch.autocast:
    is_fast = device.type == "cuda" and torch.cuda.get_device_capability(device)[0] >= 8
    return torch.autocast(device.type, torch.bfloat16, enabled=is_fast)


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or bool(_NO_MEMORY.search(str(error)))


@contextmanager
def memory_explained(task: str, fix: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError, OSError) as error:
        if not is_out_of_memory(error):
            raise
        raise IsoglossError(f"Memory ran out while {task}.", fix) from error
