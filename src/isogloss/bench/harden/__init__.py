"""Hardening by training and by normalising, on standard, perturbed and real dialect text.

The light model is trained plainly and on changed copies, and each is scored with and without the
normaliser in front of it. One more model is hardened without half of the rules and tested on those,
to show whether hardening carries over to features that it has not seen.
"""

from collections.abc import Iterator
from pathlib import Path

from isogloss.bench.harden import massive, xsid
from isogloss.bench.needs import available
from isogloss.bench.tables import Table
from isogloss.runtime.errors import IsoglossError, quoted

_PARTS = {"xsid": xsid, "massive": massive}


def run(
    data: Path, *, part: str | None = None, dev: bool = False, seed: int = 0
) -> Iterator[Table]:
    """Run the benchmark on one `part`, or on both. With `dev`, no test utterance is scored."""
    if part is not None and part not in _PARTS:
        raise IsoglossError(f'There is no part "{part}".', f"Choose from {quoted(_PARTS)}.")
    files = {name: module.files(dev) for name, module in _PARTS.items() if part in {None, name}}
    for name in available(data, files):
        yield from _PARTS[name].run(data, dev, seed)
