"""Training on a file of utterances, and predicting for one."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from isogloss.formats import Source, UtteranceFile, read_utterances, write_utterances
from isogloss.formats.output import check_output
from isogloss.formats.rasa_project import Sources, files_of, name_of
from isogloss.formats.utterance import Utterance
from isogloss.metrics.slots import SlotScores, score_slots
from isogloss.nlu.joint import JointSettings
from isogloss.nlu.loader import Model, predictor_of
from isogloss.nlu.predictor import Predictor, predict_each
from isogloss.nlu.targets import check_light_target, check_target, light_model_file
from isogloss.nlu.training_set import labelled
from isogloss.runtime.errors import IsoglossError


@dataclass(frozen=True, slots=True)
class Training:
    utterances: int
    intents: int
    slot_types: int
    dev: SlotScores | None
    #: The epoch that a joint model keeps.
    epoch: int | None = None


def train_file(
    data: Sources,
    target: Source,
    language: str,
    *,
    dev: Sources | None = None,
    split: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
    encoder: Source | None = None,
    settings: JointSettings | None = None,
    augment: Callable[[list[Utterance]], list[list[Utterance]]] | None = None,
    force: bool = False,
) -> Training:
    """Train a model on `data` and write it to `target`.

    Of files with splits, `data` gives `split` or else "train", and `dev` gives "dev". With an
    `encoder` the model is a joint one, and its checkpoints lie beside `target` until it is saved.
    `augment` gives each training utterance's changed copies.
    """
    if settings is not None and encoder is None:
        raise IsoglossError(
            "Setting the epochs, batch size, learning rate or device needs --encoder.",
            "Name one, or leave them out for the light model.",
        )
    if os.fspath(target) == "-":
        raise IsoglossError("A model cannot go to standard output.", "Name a file with -o.")
    inputs = files_of(data) + files_of(dev or [])
    if "-" in files_of(data) and "-" in files_of(dev or []):
        raise IsoglossError("Only one of the files can be standard input.", "Name the other.")
    read = read_utterances(data, split=split, default_split="train", encoding=encoding)
    examples, held_out = labelled(read.utterances, "training", name_of(data)), None
    if dev is not None:
        read = read_utterances(dev, default_split="dev", encoding=encoding)
        held_out = labelled(read.utterances, "dev", name_of(dev))
    model: Predictor
    epoch = None
    if encoder is None:
        from isogloss.nlu.light import train
        from isogloss.nlu.model_file import pack

        check_light_target(target, inputs, force=force)
        # Opened first, so that a bad path costs no training.
        with light_model_file(target) as file:
            copies = augment(examples) if augment else None
            model = light = train(examples, language, dev=held_out, seed=seed, copies=copies)
            file.write(pack(light.parts))
    else:
        checkpoints = Path(f"{check_target(target, [*inputs, encoder], force=force)}.checkpoints")
        from isogloss.nlu.joint import train_joint

        model = joint = train_joint(
            examples,
            language,
            encoder,
            dev=held_out,
            seed=seed,
            settings=settings or JointSettings(),
            checkpoints=checkpoints,
            copies=augment(examples) if augment else None,
        )
        joint.save(target, force=force)
        epoch = joint.epoch
        from isogloss.nlu.joint.checkpoints import remove_checkpoints

        remove_checkpoints(checkpoints)
    scores = None
    if held_out:
        scores = score_slots(held_out, model.predict([own.text for own in held_out]), seed=seed)
    intents = {example.intent for example in examples}
    types = {slot.type for example in examples for slot in example.slots}
    return Training(len(examples), len(intents), len(types), scores, epoch)


def predict_file(
    model: Model,
    data: Sources,
    target: Source | None = None,
    *,
    split: str | None = None,
    encoding: str | None = None,
    inputs: Iterable[Source | None] = (),
) -> int:
    """Write each utterance with its predicted intent and slots, and count them.

    `inputs` are further files that `target` must not replace.
    """
    if target is not None and Path(target).suffix.lower() == ".txt":
        raise IsoglossError(
            "Plain text has no place for intents and slots.",
            "Write .conll, .jsonl, .json, .yml or a table.",
            file=target,
        )
    inputs = [*inputs, *files_of(data), model if isinstance(model, str | os.PathLike) else None]
    check_output(target, inputs=inputs)
    predictor = predictor_of(model)
    read = read_utterances(data, split=split, default_split="test", encoding=encoding)
    predictions = predict_each(predictor, [utterance.text for utterance in read.utterances])
    answered = [
        replace(utterance, intent=prediction.intent, slots=prediction.slots)
        for utterance, prediction in zip(read.utterances, predictions, strict=True)
    ]
    like = read if read.format != "text" else UtteranceFile(answered, "massive")
    write_utterances(target, answered, like=like, inputs=inputs)
    return len(answered)
