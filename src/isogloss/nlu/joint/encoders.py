"""Hugging Face encoders: loading and saving them, and training only part of their embeddings."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import nn

from isogloss.nlu.joint.devices import is_out_of_memory
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.hugging_face import quiet_transformers


def load_encoder(name: str, *, offline: bool = False) -> tuple[Any, Any]:
    """The encoder and its tokenizer. Code and pickles that come with them are never loaded."""
    options: dict[str, Any] = {"trust_remote_code": False, "local_files_only": offline}
    config = None
    try:
        with quiet_transformers():
            config = transformers.AutoConfig.from_pretrained(name, **options)
            if config.is_encoder_decoder:
                raise ValueError("it has a decoder too")
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
            # Without its files, a tokenizer is built all the same, and knows no word.
            if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
                raise ValueError("it has no tokenizer")
            encoder = transformers.AutoModel.from_pretrained(name, use_safetensors=True, **options)
            if len(tokenizer) > encoder.get_input_embeddings().num_embeddings:
                raise ValueError("its tokenizer has more subwords than it has embeddings")
    # The hub, its HTTP client and each reader of weights raise errors with no common base.
    except Exception as error:
        if is_out_of_memory(error):
            raise MemoryError from error
        reason = reason_of(error)
        # Behind a mirror or a proxy, the hub reports an unknown name as a failed connection.
        if config is None and isinstance(error, OSError) and not Path(name).is_dir():
            raise IsoglossError(
                f'The encoder "{name}" was not found: it is no folder, and no model of that name '
                f"could be fetched from Hugging Face ({reason}).",
                "Check its spelling: a name looks like distilbert-base-multilingual-cased or "
                "OWNER/MODEL. If it is right, check the network, or give a folder with the model.",
            ) from error
        raise IsoglossError(
            f'The encoder "{name}" could not be loaded: {reason}.',
            "Name one on Hugging Face, such as distilbert-base-multilingual-cased, or a folder "
            "with one. It needs weights in safetensors, and no code of its own.",
        ) from error
    return encoder.float().eval(), tokenizer


def save_encoder(encoder: Any, tokenizer: Any, folder: Path) -> None:
    with quiet_transformers():
        encoder.save_pretrained(folder)
        tokenizer.save_pretrained(folder)


def longest_input(encoder: Any, tokenizer: Any) -> int:
    # RoBERTa and its kin keep two positions for padding.
    positions = getattr(encoder.config, "max_position_embeddings", None) or 514
    return int(min(tokenizer.model_max_length, positions - 2))


@contextmanager
def only_rows(encoder: Any, used: Iterable[int], device: torch.device) -> Iterator[None]:
    """Inside the block the embedding table has only the `used` rows; then they are written back.

    The table is most of a multilingual encoder, and AdamW would go through all of it in each step.
    A row that has no gradient and no weight decay never moves, so the result is the same.
    """
    table = encoder.get_input_embeddings()
    whole, padding = table.weight.detach(), table.padding_idx
    rows = torch.tensor(sorted({*used, padding or 0}))
    places = torch.zeros(len(whole), dtype=torch.long)
    places[rows] = torch.arange(len(rows))
    table.weight = nn.Parameter(whole[rows])
    table.padding_idx = None if padding is None else int(places[padding])
    places = places.to(device)
    hook = table.register_forward_pre_hook(lambda _, inputs: (places[inputs[0]],))
    yield
    hook.remove()
    whole[rows] = table.weight.detach().cpu()
    table.weight, table.padding_idx = nn.Parameter(whole), padding
