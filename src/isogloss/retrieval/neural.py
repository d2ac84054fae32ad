"""A sentence-transformers model, searched with FAISS."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from isogloss.retrieval.storage import Vectors
from isogloss.retrieval.top_k import Rows, Scores
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.extras import install_line
from isogloss.runtime.progress import step

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
#: The scripts of the fifty languages that it was trained on, as `script_of` names them. On Bengali,
#: which is not among them, it finds examples no better than chance.
DEFAULT_MODEL_SCRIPTS = frozenset(
    {"Latin", "Cyrillic", "Greek", "Armenian", "Georgian", "Arabic", "Hebrew", "Devanagari"}
    | {"Gujarati", "Myanmar", "Thai", "Cjk", "Hiragana", "Katakana", "Hangul"}
)
_BATCH = 32


def has_extra() -> bool:
    return all(find_spec(module) for module in ("sentence_transformers", "faiss"))


class ModelEmbedder:
    def __init__(self, name: str) -> None:
        if not has_extra():
            raise IsoglossError(
                f'The embedder "{name}" needs the neural extra.',
                f"Give --embedder ngrams, or install it with: {install_line('neural')}",
            )
        self.name = self.description = name
        self.version = _last_change(Path(name))
        self._model = _load(name, self.version)

    def embed(self, texts: Sequence[str]) -> Vectors:
        # A batch is padded to its longest text.
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        batches = []
        with step("Embedding", len(texts)) as advance:
            for at in range(0, len(order), _BATCH):
                batch = [texts[row] for row in order[at : at + _BATCH]]
                batches.append(
                    self._model.encode(batch, normalize_embeddings=True, show_progress_bar=False)
                )
                advance(len(batch))
        return np.vstack(batches).astype(np.float32)[np.argsort(order)]

    def index(self, vectors: Vectors) -> "FaissIndex":
        return FaissIndex(vectors)


class FaissIndex:
    """Exact search among vectors of length one."""

    def __init__(self, vectors: Vectors) -> None:
        import faiss

        self._index: Any = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def search(self, vector: Vectors, k: int, also: Rows) -> tuple[Rows, Scores]:
        # Asked for more than it holds, FAISS pads with row -1.
        [found], [rows] = self._index.search(vector[None], min(k, self._index.ntotal))
        cosines = np.zeros(self._index.ntotal, np.float32)
        cosines[also] = self._index.reconstruct_batch(also) @ vector
        cosines[rows] = found
        return rows, cosines


def _last_change(folder: Path) -> str:
    """A model in a folder may be trained again under the same name."""
    files = folder.rglob("*") if (folder / "config.json").is_file() else ()
    return str(max((file.stat().st_mtime_ns for file in files if file.is_file()), default=""))


@lru_cache(maxsize=2)
def _load(name: str, version: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name)
    # The hub, its HTTP client and each reader of weights raise errors with no common base.
    except Exception as error:
        raise IsoglossError(
            f'The embedder "{name}" could not be loaded: {reason_of(error)}.',
            'Name a sentence-transformers model on Hugging Face, a folder with one, or "ngrams".',
        ) from error
