"""The HTTP API for using a workspace. Each route's docstring is its documentation."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from isogloss.dictionary.statistics import Statistics
from isogloss.formats.variety_names import same_dialect
from isogloss.runtime.errors import quoted
from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store.imports import Import
from isogloss.stress.results import NOTICE
from isogloss.web import schemas
from isogloss.web.responses import HttpError
from isogloss.web.state import ChosenDialect, OpenWorkspace, Reviewer, served
from isogloss.workspace.status import Status

LONGEST_WORD = 200

router = APIRouter(prefix="/api")


@router.post("/translate", response_model=schemas.TranslateAnswer)
async def translate(request: Request, body: schemas.ToTranslate) -> object:
    """Translate with the local model, with each word's alternatives and their examples.

    "current" is false while a model is still being fitted to newer data.
    """
    state = served(request)
    text = state.guards.checked_text(body.text)
    language, dialects = await run_in_threadpool(
        lambda: (state.workspace.language, state.workspace.dialects())
    )
    to_standard = body.target == language
    dialect, standard = (body.source, body.target)[:: 1 if to_standard else -1]
    dialect = same_dialect(dialect, dialects) or dialect
    if standard != language or dialect not in dialects:
        raise HttpError(
            400,
            f'There is no translation from "{body.source}" to "{body.target}".',
            f'One must be "{language}", and the other a dialect: {quoted(dialects) or "none yet"}.',
        )
    return await state.queues.models.run(
        "translate", dialect=dialect, to_standard=to_standard, text=text, words=body.words
    )


@router.post("/pairs", status_code=201)
def correct(
    request: Request,
    body: schemas.Correction,
    workspace: OpenWorkspace,
    dialect: ChosenDialect,
    reviewer: Reviewer,
) -> Import:
    """Save a corrected translation as a pair for each sentence. Sent twice, it is kept once."""
    standard, own = map(served(request).guards.checked_text, (body.standard, body.dialect))
    return workspace.explore(dialect).correct(standard, own, reviewer=reviewer)


@router.post("/normalise", response_model=schemas.NormaliseAnswer)
async def normalise(request: Request, body: schemas.ToNormalise, dialect: ChosenDialect) -> object:
    """Rewrite the sentences that are dialect. Each change has its offsets in both texts."""
    state = served(request)
    text = state.guards.checked_text(body.text)
    return await state.queues.models.run("normalise", dialect=dialect, text=text)


@router.get("/lookup")
async def lookup(
    request: Request,
    workspace: OpenWorkspace,
    dialect: ChosenDialect,
    word: Annotated[str, Query(max_length=LONGEST_WORD, description="Standard or dialect.")],
    min_confidence: Annotated[float, Query(ge=0, le=1)] = MIN_CONFIDENCE,
) -> schemas.LookupAnswer:
    """The accepted entries with this word on either side, and the words that begin with it.

    Where there is no such entry, "similar" has those of similar spellings.
    """
    entries, completions = await run_in_threadpool(
        lambda: (
            workspace.lookup(word, dialect, min_confidence=min_confidence),
            workspace.explore(dialect).completions(word),
        )
    )
    similar = []
    if word.strip() and not entries:
        similar = await served(request).queues.figures.run(
            "similar", dialect=dialect, word=word, min_confidence=min_confidence
        )
    return schemas.LookupAnswer(entries, completions, similar)


@router.post("/perturb", response_model=schemas.PerturbAnswer)
async def perturb(request: Request, body: schemas.ToPerturb) -> object:
    """Apply grammar rules to standard text: all together, and under "by_rule" each alone."""
    state = served(request)
    text, done = state.guards.checked_text(body.text), 0
    for slot in body.slots:
        if not done <= slot.start < slot.end <= len(text):
            cause = f"The slot from {slot.start} to {slot.end} does not fit."
            raise HttpError(400, cause, "Give slots inside the text, in order and apart.")
        done = slot.end
    language = body.language or await run_in_threadpool(lambda: state.workspace.language)
    answer = await state.queues.rules.run("perturb", **body.model_dump() | {"language": language})
    return {**answer, "notice": NOTICE}


@router.get("/rules", response_model=list[dict[str, object]])
async def rules(
    request: Request,
    language: Annotated[str | None, Query(max_length=20, description="Or the standard's.")] = None,
) -> object:
    """The grammar rules, as "isogloss rules --json" lists them."""
    state = served(request)
    language = language or await run_in_threadpool(lambda: state.workspace.language)
    return await state.queues.rules.run("rules", language=language)


@router.get("/spelling", response_model=schemas.SpellingAnswer)
async def spelling(request: Request, dialect: ChosenDialect) -> object:
    """The spelling correspondences that the dialect's model has learned, commonest first."""
    return await served(request).queues.models.run("correspondences", dialect=dialect)


@router.get("/statistics", response_model=Statistics)
async def statistics(
    request: Request,
    dialect: ChosenDialect,
    models: Annotated[bool, Query(description="Count the labels that models gave.")] = True,
) -> object:
    """The dictionary's labels by word class and by Levenshtein distance."""
    return await served(request).queues.figures.run("statistics", dialect=dialect, models=models)


@router.get("/status", response_model=Status)
async def status(request: Request) -> object:
    """What the workspace holds."""
    return await served(request).queues.figures.run("status")
