"""Vectors that are kept between runs, so that only new texts are embedded.

Each row is stored under a hash of its text and the embedder's version. Rows of texts that are gone
are dropped at the next save, and a changed embedder finds none of the old rows.
"""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

#: One row for each text: a NumPy array, or a SciPy CSR matrix.
Vectors: TypeAlias = Any


class IndexStore(Protocol):
    """Named sets of arrays. They hold no objects, so each fits an ``.npz`` file."""

    def load(self, name: str) -> dict[str, NDArray[Any]] | None: ...

    def save(self, name: str, arrays: dict[str, NDArray[Any]]) -> None: ...


def stored_vectors(
    texts: Sequence[str],
    embed: Callable[[Sequence[str]], Vectors],
    *,
    store: IndexStore | None,
    name: str,
    version: str,
) -> Vectors:
    """A row for each text. The store ends up with these texts' rows and no others.

    Rows that another `version` of the embedder made are not used.
    """
    keys = [_key(version, text) for text in texts]
    arrays = store.load(name) if store is not None else None
    known, vectors = _unpack(arrays) if arrays else ([], np.empty((0, 0)))
    rows = {key: row for row, key in enumerate(known)}
    new = {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}
    if new:
        fresh = embed(list(new.values()))
        if any(key in rows for key in keys):
            rows |= {key: row for row, key in enumerate(new, len(known))}
            vectors = _stack(vectors, fresh)
        else:
            rows, vectors = {key: row for row, key in enumerate(new)}, fresh
    if store is not None and set(keys) != set(known):
        distinct = list(dict.fromkeys(keys))
        store.save(name, _pack(distinct, vectors[[rows[key] for key in distinct]]))
    return vectors[[rows[key] for key in keys]]


def _key(version: str, text: str) -> int:
    content = f"{version}\0{text}".encode(errors="surrogatepass")
    return int.from_bytes(blake2b(content, digest_size=8).digest())


def _stack(old: Vectors, new: Vectors) -> Vectors:
    from scipy import sparse

    return sparse.vstack([old, new], "csr") if sparse.issparse(new) else np.vstack([old, new])


def _pack(keys: list[int], vectors: Vectors) -> dict[str, NDArray[Any]]:
    arrays = {"keys": np.array(keys, np.uint64)}
    if isinstance(vectors, np.ndarray):
        return arrays | {"vectors": vectors}
    parts = ("data", "indices", "indptr", "shape")
    return arrays | {part: np.asarray(getattr(vectors, part)) for part in parts}


def _unpack(arrays: dict[str, NDArray[Any]]) -> tuple[list[int], Vectors]:
    from scipy.sparse import csr_matrix

    keys = arrays["keys"].tolist()
    if "vectors" in arrays:
        return keys, arrays["vectors"]
    content = arrays["data"], arrays["indices"], arrays["indptr"]
    return keys, csr_matrix(content, shape=tuple(arrays["shape"]))
