"""A trained joint model: predicting, saving and loading."""

import errno
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from isogloss.formats import Source
from isogloss.formats.bio import slots_of
from isogloss.nlu.joint.batches import Example, batch_of, by_length
from isogloss.nlu.joint.devices import device_of, memory_explained
from isogloss.nlu.joint.encoders import load_encoder, save_encoder
from isogloss.nlu.joint.folder import damaged, read_description, write_description
from isogloss.nlu.joint.network import Network
from isogloss.nlu.joint.subwords import Encoded, Subwords
from isogloss.nlu.predictor import Prediction
from isogloss.nlu.targets import replacing
from isogloss.nlu.words import Words, words_of
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.progress import Advance, step

_ENCODER, _HEADS = "encoder", "heads.safetensors"
_FREE_MEMORY = "Close other programs, or hide a full GPU with CUDA_VISIBLE_DEVICES=''."


@dataclass(frozen=True, slots=True)
class Epoch:
    loss: float
    #: On the dev set, in percent; None without one.
    intent_accuracy: float | None = None
    slot_f1: float | None = None


@dataclass(slots=True, repr=False, eq=False)
class JointModel:
    language: str
    #: The encoder that training began with: its name on Hugging Face, or that of its folder.
    encoder: str
    intents: list[str]
    tags: list[str]
    #: The folded words of the training set.
    vocabulary: frozenset[str]
    network: Network
    subwords: Subwords
    history: list[Epoch] = field(default_factory=list)

    @property
    def epoch(self) -> int:
        """The epoch that is kept, from 1: the best on the dev set, and of equals the last."""
        scores = [(own.intent_accuracy or 0) + (own.slot_f1 or 0) for own in self.history]
        return max(zip(scores, range(1, len(scores) + 1), strict=True), default=(0, 0))[1]

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts, not one text")
        words = [words_of(text) for text in texts]
        encoded = self.subwords.encode([own.written for own in words])
        with (
            memory_explained("predicting", _FREE_MEMORY),
            step("Predicting", len(texts)) as advance,
        ):
            return self.predict_encoded(words, encoded, advance)

    def predict_encoded(
        self, words: Sequence[Words], encoded: Sequence[Encoded], advance: Advance | None = None
    ) -> list[Prediction]:
        self.network.eval()
        predictions = {}
        for group in by_length(encoded):
            examples = [Example(encoded[at]) for at in group]
            batch = batch_of(examples, self.subwords.padding, self.network.device)
            for at, (intent, path) in zip(group, self.network.decode(batch), strict=True):
                spans = words[at].spans
                slots = slots_of([self.tags[tag] for tag in path[: len(spans)]], spans)
                predictions[at] = Prediction(self.intents[intent], slots)
            if advance:
                advance(len(group))
        return [predictions[at] for at in range(len(encoded))]

    def save(self, folder: Source, *, force: bool = False) -> None:
        """Write a folder that needs nothing else, whole or not at all."""
        with replacing(folder, force=force) as draft, as_os_errors():
            save_encoder(self.network.encoder, self.subwords.tokenizer, draft / _ENCODER)
            write_tensors(self.network.heads.state_dict(), draft / _HEADS)
            fields = {
                "language": self.language,
                "encoder": self.encoder,
                "window": self.subwords.window,
                "history": [asdict(epoch) for epoch in self.history],
                "intents": self.intents,
                "tags": self.tags,
                "vocabulary": sorted(self.vocabulary),
            }
            write_description(draft, fields)


def load_joint(folder: Source, *, device: str = "auto") -> JointModel:
    place = device_of(device)
    model = _read_model(folder)
    try:
        with memory_explained("loading the model", _FREE_MEMORY):
            model.network.to(place)
    except (RuntimeError, OSError) as error:
        raise IsoglossError(
            f'The model is whole, but the device "{place}" failed: {reason_of(error)}.',
            "Check the GPU and its driver, or hide it with CUDA_VISIBLE_DEVICES=''.",
        ) from error
    return model


def _read_model(folder: Source) -> JointModel:
    fields = read_description(folder)
    try:
        with memory_explained("loading the model", _FREE_MEMORY):
            encoder, tokenizer = load_encoder(str(Path(folder, _ENCODER)), offline=True)
            network = Network(encoder, len(fields["intents"]), fields["tags"])
            network.heads.load_state_dict(load_file(Path(folder, _HEADS)))
            return JointModel(
                fields["language"],
                fields["encoder"],
                fields["intents"],
                fields["tags"],
                frozenset(fields["vocabulary"]),
                network,
                Subwords(tokenizer, int(fields["window"])),
                [Epoch(**epoch) for epoch in fields["history"]],
            )
    except (LookupError, TypeError, ValueError, RuntimeError, OSError, SafetensorError) as error:
        raise damaged(folder, "its description does not fit its weights") from error


def write_tensors(tensors: Mapping[str, Tensor], path: Path) -> None:
    with as_os_errors():
        save_file({name: own.detach().cpu().contiguous() for name, own in tensors.items()}, path)


@contextmanager
def as_os_errors() -> Iterator[None]:
    """safetensors reports a full disk with an error type of its own."""
    try:
        yield
    except SafetensorError as error:
        found = re.search(r"os error (\d+)", str(error))
        number = int(found[1]) if found else errno.EIO
        raise OSError(number, os.strerror(number)) from error
