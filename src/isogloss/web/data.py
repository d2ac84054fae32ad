"""The page Data and its API: starting a dialect, uploads, mining, and downloads."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path, PureWindowsPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from starlette.requests import ClientDisconnect

from isogloss import limits
from isogloss.formats.output import scratch_folder
from isogloss.languages.names import english_name
from isogloss.languages.word_lists import listed_languages
from isogloss.store.imports import Import
from isogloss.web.data_jobs import Mining, Read
from isogloss.web.pages import render
from isogloss.web.responses import HttpError
from isogloss.web.schemas import Body, Name
from isogloss.web.state import ChosenDialect, OpenWorkspace, refuse_frozen, served

#: This route reads its own body, which may be far larger than any other.
UPLOADS = "/api/imports"
_LONGEST_NAME = 200

Column = Annotated[str | None, Query(max_length=_LONGEST_NAME)]


class Kind(StrEnum):
    TEXT = "text"
    WORDS = "words"
    PAIRS = "pairs"


class Download(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    TEI = "tei"
    LIFT = "lift"
    MODEL = "model"
    QUESTIONS = "questions"


class Starting(Body):
    name: Name
    language: Name | None = Field(None, description="Needed if the workspace has no standard yet.")
    like: Name | None = Field(None, description='A built-in dialect to start from, or "none".')


@dataclass(frozen=True, slots=True)
class Step:
    description: str
    done: int
    total: int | None


def _changeable(workspace: OpenWorkspace) -> None:
    refuse_frozen(workspace, "changed")


page = APIRouter(include_in_schema=False, dependencies=[Depends(_changeable)])
api = APIRouter(prefix="/api", tags=["data"], dependencies=[Depends(_changeable)])


@page.get("/data")
def data_page(request: Request) -> Response:
    languages = sorted((english_name("languages", code), code) for code in listed_languages())
    return render(request, "data.html", languages=languages)


@api.post("/dialects", status_code=201)
def start(body: Starting, workspace: OpenWorkspace) -> str:
    """Add a dialect, or change the built-in one that it starts from. Gives its stored name."""
    return workspace.start_dialect(body.name, language=body.language, like=body.like)


@dataclass(frozen=True, slots=True)
class ListedImport(Import):
    #: Its first row, which tells one correction or pasted text from another.
    first: list[list[str]]


@api.get("/imports")
def imports(workspace: OpenWorkspace, dialect: ChosenDialect) -> list[ListedImport]:
    """The dialect's files and corrections, oldest first."""
    found = (own for own in workspace.imports() if dialect in own.dialect.split(", "))
    return [ListedImport(**asdict(own), first=workspace.first_rows(own.id, 1)) for own in found]


@api.post("/imports", status_code=201, response_model=Read)
async def upload(
    request: Request,
    dialect: ChosenDialect,
    kind: Kind,
    name: Annotated[str, Query(max_length=_LONGEST_NAME, description="The file's name.")],
    standard_column: Column = None,
    dialect_column: Column = None,
    sheet: Column = None,
) -> object:
    """Add the file that is the request's body, as "isogloss add" would, and say what was read."""
    name = "".join(filter(str.isprintable, PureWindowsPath(name).name)).lstrip(".-")
    if not 0 < len(name.encode()) <= _LONGEST_NAME:
        raise HttpError(400, "The file's name is empty or too long.", "Rename the file.")
    with scratch_folder() as folder:
        await _receive(request, folder / name)
        return await served(request).queues.data.run(
            "data.upload",
            dialect=dialect,
            kind=kind.value,
            file=folder / name,
            standard_column=standard_column or None,
            dialect_column=dialect_column or None,
            sheet=sheet or None,
        )


@api.delete("/imports/{number}")
def remove(number: int, workspace: OpenWorkspace) -> Import:
    """Take back a file or a correction."""
    return workspace.remove(number)


@api.post("/mining", response_model=Mining)
async def mine(request: Request, dialect: ChosenDialect) -> object:
    """Mine and judge a dictionary from the dialect's uploaded text. This takes up to minutes."""
    files: dict[Path, str] = request.app.state.minings
    with scratch_folder() as folder:
        files[progress := folder / "progress.json"] = dialect
        try:
            return await served(request).queues.data.run(
                "data.mine", dialect=dialect, progress=progress
            )
        finally:
            del files[progress]


@api.get("/mining")
async def mining(request: Request, dialect: ChosenDialect) -> Step | None:
    """How far the dialect's mining is. Null where none is under way."""
    for file in (file for file, own in request.app.state.minings.items() if own == dialect):
        with suppress(FileNotFoundError):
            return Step(*json.loads(file.read_bytes()))
        return Step("Starting", 0, None)
    return None


@api.get("/export", response_class=Response)
async def download(request: Request, dialect: ChosenDialect, format: Download) -> Response:
    """The dictionary, the frozen model, or a workbook with the next 200 questions."""
    name = f"{dialect}-questions.xlsx" if format is Download.QUESTIONS else f"{dialect}.{format}"
    with scratch_folder() as folder:
        file = folder / f"download{Path(name).suffix}"
        await served(request).queues.data.run(
            "data.download", dialect=dialect, format=format.value, file=file
        )
        content = await run_in_threadpool(file.read_bytes)
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=saved_as, media_type="application/octet-stream")


async def _receive(request: Request, target: Path) -> None:
    limit, seconds = limits.WHOLE_FILE, served(request).guards.seconds_for_body
    too_large = HttpError(413, f"The file is larger than {limit}.", limit.fix)
    if (stated := request.headers.get("content-length", "")).isdecimal() and int(
        stated
    ) > limit.most:
        raise too_large
    chunks = request.stream()
    with target.open("wb") as file:
        try:
            while chunk := await asyncio.wait_for(anext(chunks, b""), seconds):
                file.write(chunk)
                if file.tell() > limit.most:
                    raise too_large
        except (TimeoutError, ClientDisconnect):
            raise HttpError(408, "The upload broke off.", "Send it again.") from None
