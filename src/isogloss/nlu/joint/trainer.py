"""Fine-tuning an encoder on intents and slots together.

In each epoch an utterance is shown once, either as itself or as one of its changed copies, so
hardening adds no steps. With a dev set, the epoch with the highest sum of intent accuracy and slot
F1 is kept. Each epoch is seeded on its own, which lets a run resume from a checkpoint with the same
random draws.
"""

import hashlib
import math
import os
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor

from isogloss.formats import Source
from isogloss.formats.bio import tags_of
from isogloss.formats.utterance import Utterance
from isogloss.languages.standard import check_language
from isogloss.metrics.slots import slot_counts
from isogloss.nlu.joint.batches import Example, batch_of, shuffled
from isogloss.nlu.joint.checkpoints import Checkpoint, Checkpoints
from isogloss.nlu.joint.devices import device_of, memory_explained
from isogloss.nlu.joint.encoders import load_encoder, longest_input, only_rows
from isogloss.nlu.joint.model import Epoch, JointModel
from isogloss.nlu.joint.network import Network
from isogloss.nlu.joint.optimizer import Optimizer
from isogloss.nlu.joint.settings import JointSettings
from isogloss.nlu.joint.subwords import Encoded, Subwords
from isogloss.nlu.training_set import labelled, with_copies
from isogloss.nlu.words import Words, words_of
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step

_DEFAULTS = JointSettings()
#: How often an utterance that has copies is shown as itself.
_AS_ITSELF = 0.5
_LESS_MEMORY = "Give a smaller --batch-size, a smaller --encoder or another --device."


@dataclass(frozen=True, slots=True)
class _Data:
    #: Each utterance, followed by its copies.
    forms: list[list[Example]]
    dev: list[Utterance]
    dev_words: list[Words]
    dev_encoded: list[Encoded]

    def subwords(self) -> set[int]:
        encoded = [example.encoded for own in self.forms for example in own] + self.dev_encoded
        return {piece for own in encoded for window in own.windows for piece in window}


def train_joint(
    utterances: Iterable[Utterance],
    language: str,
    encoder: Source,
    *,
    dev: Iterable[Utterance] | None = None,
    seed: int = 0,
    settings: JointSettings = _DEFAULTS,
    checkpoints: Source | None = None,
    copies: Sequence[Sequence[Utterance]] | None = None,
) -> JointModel:
    """Fine-tune `encoder`, a name on Hugging Face or a folder. `dev` chooses the epoch.

    `checkpoints` is a folder that keeps the last epoch, from which the same call resumes. `copies`
    has a list for each utterance; an epoch shows the utterance or one of those.

    This example builds a tiny encoder with random weights, so that it needs no download.

    >>> from transformers import BertConfig, BertModel, BertTokenizer
    >>> pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "hallo"]
    >>> Path("tiny").mkdir()
    >>> _ = Path("tiny/vocab.txt").write_text("\\n".join(pieces))
    >>> _ = BertTokenizer.from_pretrained("tiny").save_pretrained("tiny")
    >>> config = BertConfig(vocab_size=7, hidden_size=12, num_hidden_layers=1)
    >>> BertModel(config).save_pretrained("tiny")
    >>> settings = JointSettings(epochs=1, device="cpu")
    >>> model = train_joint([Utterance("Hallo", intent="greet")], "de", "tiny", settings=settings)
    >>> model.predict(["Hallo"])[0].intent
    'greet'
    """
    language, device = check_language(language), device_of(settings.device)
    given = list(utterances)
    labelled(given, "training")
    forms = [labelled(own, "training") for own in with_copies(given, copies)]
    held_out = [] if dev is None else labelled(dev, "dev")
    gpus = range(torch.cuda.device_count()) if device.type == "cuda" else ()
    # PyTorch's dropout takes no generator, so the global one is borrowed and handed back.
    with memory_explained("training", _LESS_MEMORY), torch.random.fork_rng(gpus):
        _seed(random.Random(seed), device)
        with step("Loading the encoder"):
            model = _untrained(forms, language, os.fspath(encoder), settings)
        data = _encode(model, forms, held_out)
        with only_rows(model.network.encoder, [*data.subwords(), model.subwords.padding], device):
            store = None
            if checkpoints is not None:
                store = Checkpoints(checkpoints, _digest(model, data, seed, settings))
            model.network.to(device)
            _fit(model, data, seed, settings, store)
        model.network.to(device).eval()
    return model


def _untrained(
    forms: list[list[Utterance]], language: str, name: str, settings: JointSettings
) -> JointModel:
    intents = sorted({form.intent for own in forms for form in own})
    types = sorted({slot.type for own in forms for form in own for slot in form.slots})
    tags = ["O", *(prefix + kind for kind in types for prefix in ("B-", "I-"))]
    vocabulary = frozenset(key for own in forms for key in words_of(own[0].text).keys)
    encoder, tokenizer = load_encoder(name)
    network = Network(encoder, len(intents), tags, settings.dropout)
    subwords = Subwords(tokenizer, min(settings.window, longest_input(encoder, tokenizer)))
    # A model gets passed around, so it keeps no path of this machine.
    name = Path(name).resolve().name if Path(name).is_dir() else name
    return JointModel(language, name, intents, tags, vocabulary, network, subwords)


def _encode(model: JointModel, forms: list[list[Utterance]], dev: list[Utterance]) -> _Data:
    intents = {name: at for at, name in enumerate(model.intents)}
    tags = {name: at for at, name in enumerate(model.tags)}
    flat = [form for own in forms for form in own]
    words = [words_of(form.text, form.slots) for form in flat]
    encoded = model.subwords.encode([own.written for own in words])
    examples = (
        Example(ids, intents[form.intent], tuple(tags[tag] for tag in tags_of(form, own.spans)))
        for form, own, ids in zip(flat, words, encoded, strict=True)
    )
    dev_words = [words_of(utterance.text) for utterance in dev]
    dev_encoded = model.subwords.encode([own.written for own in dev_words])
    return _Data([[next(examples) for _ in own] for own in forms], dev, dev_words, dev_encoded)


def _digest(model: JointModel, data: _Data, seed: int, settings: JointSettings) -> str:
    dev = [
        (own.text, own.intent, [(s.type, s.start, s.end) for s in own.slots]) for own in data.dev
    ]
    # A folder may hold another encoder under the same name.
    weights = [own.detach().flatten()[:64].tolist() for own in model.network.encoder.parameters()]
    run = (model.intents, model.tags, data.forms, dev, weights, seed)
    return hashlib.sha256(ascii((run, replace(settings, device="auto"))).encode()).hexdigest()


def _fit(
    model: JointModel, data: _Data, seed: int, settings: JointSettings, store: Checkpoints | None
) -> None:
    network, optimizer = model.network, Optimizer(model.network, settings)
    best: dict[str, Tensor] = {}
    if store and (checkpoint := store.read()):
        network.load_state_dict(checkpoint.weights)
        optimizer.restore(checkpoint.optimizer)
        model.history, best = checkpoint.history, checkpoint.best or checkpoint.weights
        del checkpoint
    for epoch in range(len(model.history), settings.epochs):
        # Each epoch has its own seed, so a checkpoint needs no random state.
        shuffler = random.Random(f"{seed} {epoch}")
        loss = _epoch(model, data, optimizer, epoch, settings, shuffler)
        model.history.append(Epoch(loss, *_dev_scores(model, data)))
        is_best = model.epoch == epoch + 1
        weights = network.state_dict()
        if is_best:
            best = {name: own.clone() for name, own in weights.items()} if data.dev else {}
        if store:
            older = {} if is_best else best
            store.write(Checkpoint(model.history, weights, optimizer.tensors(), older))
    if model.epoch != settings.epochs:
        network.load_state_dict(best)


def _epoch(
    model: JointModel,
    data: _Data,
    optimizer: Optimizer,
    epoch: int,
    settings: JointSettings,
    shuffler: random.Random,
) -> float:
    network = model.network.train()
    _seed(shuffler, network.device)
    shown = [
        own[0] if len(own) == 1 or shuffler.random() < _AS_ITSELF else shuffler.choice(own[1:])
        for own in data.forms
    ]
    batches = shuffled(shown, settings.batch_size, shuffler)
    total = torch.zeros((), device=network.device)
    with step(f"Epoch {epoch + 1} of {settings.epochs}", len(batches)) as advance:
        for at, examples in enumerate(batches):
            loss = network.loss(batch_of(examples, model.subwords.padding, network.device))
            optimizer.step(loss, (epoch + at / len(batches)) / settings.epochs)
            total += loss.detach()
            advance(1)
    if not math.isfinite(mean := total.item() / len(batches)):
        raise IsoglossError(
            f"Training diverged in epoch {epoch + 1}.", "Give a smaller --learning-rate."
        )
    return mean


def _dev_scores(model: JointModel, data: _Data) -> tuple[float | None, float | None]:
    if not data.dev:
        return None, None
    pairs = list(
        zip(data.dev, model.predict_encoded(data.dev_words, data.dev_encoded), strict=True)
    )
    counts = [slot_counts(right.slots, given.slots) for right, given in pairs]
    hits, gold, predicted = (sum(column) for column in zip(*counts, strict=True))
    accuracy = 100 * sum(right.intent == given.intent for right, given in pairs) / len(pairs)
    return accuracy, 200 * hits / max(gold + predicted, 1)


def _seed(shuffler: random.Random, device: torch.device) -> None:
    seed = shuffler.getrandbits(63)
    torch.default_generator.manual_seed(seed)
    if device.type == "cuda":
        torch.cuda.manual_seed_all(seed)
