"""A generation of stored files: where it lies, and what the product reads from it."""

import json
import lzma
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from isogloss import Workspace
from isogloss.nlu import load_model
from isogloss.store import FILE_NAME, Database
from isogloss.store.answers import AnswerCache

GENERATIONS = Path(__file__).resolve().parent.parent / "tests" / "compatibility" / "generations"
RECORD = "recorded.json"
DIALECT = "bar"
PEOPLE = ("Model A", "Model B")


def generations() -> list[Path]:
    return sorted(GENERATIONS.glob("[0-9][0-9][0-9]"))


def unpack(generation: Path, folder: Path) -> Path:
    """Fill `folder` with workspace/, frozen.model, light.model and joint/."""
    (folder / "workspace").mkdir(parents=True)
    packed = {"workspace.sqlite.xz": f"workspace/{FILE_NAME}", "frozen.model.xz": "frozen.model"}
    for source, target in packed.items():
        (folder / target).write_bytes(lzma.decompress((generation / source).read_bytes()))
    (folder / "light.model").write_bytes((generation / "light.model").read_bytes())
    with zipfile.ZipFile(generation / "joint.zip") as archive:
        archive.extractall(folder / "joint")
    return folder


def sql(path: Path, query: str) -> list[Any]:
    """Read a file as it stands, without migrating it."""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def tables(path: Path) -> dict[str, list[str]]:
    """Each table's columns."""
    names = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {
        name: [column[1] for column in sql(path, f"PRAGMA table_info({name})")]
        for (name,) in names
        if not name.startswith("sqlite_")
    }


def content(folder: Path) -> Any:
    """What a user can read from the workspace without fitting a model."""
    with Workspace.open(folder) as workspace:
        review, ratings = workspace.review(), workspace.ratings()
        status = asdict(workspace.status())
        del status["format_version"]
        found = {
            "status": status,
            "candidates": workspace.candidates(),
            "dictionary": workspace.dictionary(),
            "lookup": workspace.lookup("Zeitung"),
            "pairs": workspace.pairs(),
            "tuning pairs": workspace.pairs(tuning=True),
            "transcripts": [own.text for own in workspace.transcripts()],
            "corpus": workspace.corpus_sample(),
            "taught": workspace.teach().asked(),
            "agreement": review.agreement(),
            "history": {name: review.history(name, 100) for name in PEOPLE},
            "progress": {name: review.progress(name) for name in PEOPLE},
            "rating items": ratings.items(),
            "ratings": {name: [turn.rating for turn in ratings.turns(name)] for name in PEOPLE},
        }
    return _plain(found)


def cached_answers(folder: Path, keys: list[str]) -> dict[str, str | None]:
    with closing(Database(folder / FILE_NAME)) as database:
        cache = AnswerCache(database)
        return {key: answer.raw if (answer := cache.get(key)) else None for key in keys}


def translations(model: Path, texts: dict[str, list[str]]) -> dict[str, dict[str, str]]:
    """`texts` are by the variety that they are in."""
    found = {}
    with Workspace.open(model) as frozen:
        for source, own in texts.items():
            translator = frozen.translator(
                source, frozen.language if source == DIALECT else DIALECT
            )
            found[source] = {text: translator.translate(text).text for text in own}
    return found


def predictions(model: Path, texts: list[str]) -> Any:
    return _plain(dict(zip(texts, load_model(model).predict(texts), strict=True)))


def _plain(value: object) -> Any:
    return json.loads(json.dumps(value, default=asdict))
