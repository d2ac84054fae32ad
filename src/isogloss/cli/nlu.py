"""The commands `nlu train` and `nlu predict`."""

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.terminal import say
from isogloss.cli.translator_options import (
    Keep,
    Normalise,
    Spellings,
    Vocabulary,
    normalising,
    respellers,
)
from isogloss.runtime.errors import IsoglossError, counted

app = Typer(help="Train and run a model of intents and slots.", no_args_is_help=True)


@app.command()
def train(
    data: Annotated[list[str], Argument(help="Files of labelled utterances, or a Rasa project.")],
    output: Annotated[
        str,
        Option(
            "--output", "-o", metavar="MODEL", help="The file to write; with --encoder, a folder."
        ),
    ],
    language: Annotated[str, Option(metavar="CODE", help='Their language, such as "de".')],
    dev: Annotated[
        list[str] | None, Option(metavar="DATA", help="Tune on these utterances, and score them.")
    ] = None,
    split: Annotated[
        str | None, Option(metavar="NAME", help='The part to learn from. Default: "train".')
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="Fine-tune this Hugging Face encoder, or folder.")
    ] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="With --encoder. Default: 20.")] = None,
    batch_size: Annotated[
        int | None, Option(metavar="N", help="With --encoder. Default: 32.")
    ] = None,
    learning_rate: Annotated[
        float | None, Option(metavar="RATE", help="With --encoder. Default: 1e-4.")
    ] = None,
    device: Annotated[
        str | None,
        Option(metavar="NAME", help="With --encoder: auto (the default), cpu, cuda or cuda:N."),
    ] = None,
    harden: Annotated[
        bool, Option("--harden", help="Also learn from copies with dialect grammar and spelling.")
    ] = False,
    spelling: Spellings = None,
    folder: flags.MaybeFolder = None,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
    force: flags.Force = False,
) -> None:
    """Train a linear intent classifier and a CRF for slots, or fine-tune an encoder for both."""
    from isogloss.formats.input_guard import refuse_inputs
    from isogloss.nlu.files import train_file
    from isogloss.nlu.joint import JointSettings

    named_flags = {
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "device": device,
    }
    given: dict[str, Any] = {name: own for name, own in named_flags.items() if own is not None}
    refuse_inputs(output, [flags.workspace_file(folder)])
    copier = None
    if harden:
        from isogloss.stress.harden.augmentation import augment

        dialects = respellers(language, spelling, folder)
        copier = partial(augment, language=language, spelling=dialects, seed=seed)
    elif spelling or folder is not None:
        raise IsoglossError("--spelling and -w serve only --harden.", "Add it, or leave them out.")
    done = train_file(
        data,
        output,
        language,
        dev=dev,
        split=split,
        encoding=encoding,
        seed=seed,
        encoder=encoder,
        augment=copier,
        force=force,
        settings=JointSettings(**given) if given else None,
    )
    say(
        f"Learned {counted(done.intents, 'intent')} and {counted(done.slot_types, 'slot type')} "
        f"from {counted(done.utterances, 'utterance')}. Wrote {output}."
    )
    if done.dev:
        named = {"intent accuracy": done.dev.intent_accuracy, "slot F1": done.dev.slot_f1}
        scores = ", ".join(f"{name} {score.value:.1f}" for name, score in named.items() if score)
        kept = f", after epoch {done.epoch}" if done.epoch else ""
        say(f"On the dev set{kept}: {scores}.")


@app.command()
def predict(
    model: Annotated[str, Argument(help="A model's file or folder, a URL, or module:function.")],
    data: Annotated[list[str], Argument(help="Files of utterances, or a Rasa project.")],
    output: flags.Output = None,
    force: flags.Force = False,
    split: Annotated[
        str | None, Option(metavar="NAME", help='The part to predict. Default: "test".')
    ] = None,
    normalise: Normalise = None,
    language: flags.Standard = None,
    vocabulary: Vocabulary = None,
    keep: Keep = None,
    folder: flags.MaybeFolder = None,
    encoding: flags.Encoding = None,
) -> None:
    """Write each utterance with its predicted intent and slots."""
    from isogloss.formats.rasa_project import files_of
    from isogloss.nlu.files import predict_file

    if folder is not None and normalise is None:
        raise IsoglossError("A workspace serves only --normalise.", "Name its dialect there.")
    known = [*files_of(vocabulary or []), *filter(None, [keep])]
    flags.guard(output, folder, model, *files_of(data), *known, force=force)
    translator, words = normalising(normalise, folder, vocabulary, language, keep)
    if translator is None:
        count = predict_file(model, data, output, split=split, encoding=encoding)
    else:
        from isogloss.translate.normaliser.normaliser import normalised

        wrapped = normalised(model, translator, vocabulary=words)
        count = predict_file(
            wrapped, data, output, split=split, encoding=encoding, inputs=(model, *known)
        )
    say(f"Predicted {counted(count, 'utterance')}.")
