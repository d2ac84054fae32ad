"""A light model's file: a zip archive of JSON, arrays and CRFsuite's own file. No pickle."""

import io
import json
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from isogloss.formats import Source
from isogloss.formats.archives import DAMAGE, member_array, member_bytes, opened_archive
from isogloss.formats.streams import unreadable
from isogloss.nlu.gazetteer import Gazetteer
from isogloss.nlu.intents import Classifier, Features
from isogloss.nlu.tagger import Tagger
from isogloss.runtime.errors import IsoglossError

#: Weights mean nothing without the features that they were learned for: a change to those, or to
#: the words, needs a new version. Version 2 only added features,
#: which a file of version 1 ignores.
VERSION, _OLDEST = 2, 1
_KIND = "isogloss light model"
_TRAIN = "Train one with `isogloss nlu train`."


@dataclass(frozen=True, slots=True)
class Parts:
    language: str
    gazetteer: Gazetteer
    features: Features
    classifier: Classifier
    tagger: Tagger
    vocabulary: frozenset[str]


def pack(parts: Parts) -> bytes:
    description = {
        "kind": _KIND,
        "version": VERSION,
        "language": parts.language,
        "intents": parts.classifier.intents,
        "features": list(parts.features.columns),
        "values": parts.gazetteer.values,
        "vocabulary": sorted(parts.vocabulary),
    }
    members = {"model.json": json.dumps(description).encode(), "slots.crf": parts.tagger.stored}
    arrays: dict[str, ArrayLike] = {
        "idf": parts.features.idf,
        "weights": parts.classifier.weights.astype(np.float16),
        "bias": parts.classifier.bias,
    }
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same model is the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def read_parts(path: Source) -> Parts:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(os.fspath(path), error) from error
    try:
        with file, opened_archive(file, os.fspath(path)) as archive:
            return _parts(archive, path)
    except (*DAMAGE, AttributeError) as error:
        cause = "This is not an intent and slot model of isogloss, or it is damaged."
        raise IsoglossError(cause, _TRAIN, file=path) from error


def _parts(archive: zipfile.ZipFile, path: Source) -> Parts:
    description = json.loads(member_bytes(archive, "model.json"))
    if description["kind"] != _KIND:
        raise ValueError("another kind of file")
    if not _OLDEST <= (version := description["version"]) <= VERSION:
        raise IsoglossError(
            f"The model has format version {version}, and this isogloss reads versions "
            f"{_OLDEST} to {VERSION}.",
            "Upgrade isogloss." if version > VERSION else "Train it again.",
            file=path,
        )
    idf, weights, bias = (
        member_array(archive, f"{name}.npy").astype(np.float32)
        for name in ("idf", "weights", "bias")
    )
    names, intents = description["features"], description["intents"]
    if not weights.shape == (*idf.shape, *bias.shape) == (len(names), len(intents)):
        raise ValueError("the arrays do not fit together")
    # A file without a vocabulary was never hardened, so its word features are that list.
    words = (name[1:] for name in names if name[0] == "w" and " " not in name)
    return Parts(
        description["language"],
        Gazetteer(description["values"]),
        Features.of(names, idf),
        Classifier(intents, weights, bias),
        Tagger(member_bytes(archive, "slots.crf")),
        frozenset(description.get("vocabulary", words)),
    )
