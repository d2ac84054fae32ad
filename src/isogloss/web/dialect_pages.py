"""The pages for using a dialect: dictionary, translation, rules, spelling and statistics."""

from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from isogloss.dictionary.explorer import RESPELLED
from isogloss.rules.catalogue import package_of
from isogloss.runtime.errors import IsoglossError
from isogloss.stress.results import NOTICE
from isogloss.text import fold
from isogloss.web import api
from isogloss.web.pages import render
from isogloss.web.state import ChosenDialect, OpenWorkspace

dictionary, translate, rules, spelling, statistics = (
    APIRouter(include_in_schema=False) for _ in range(5)
)


@dictionary.get("/dictionary")
async def dictionary_page(
    request: Request,
    workspace: OpenWorkspace,
    dialect: ChosenDialect,
    word: Annotated[str, Query(max_length=api.LONGEST_WORD)] = "",
) -> Response:
    found = await api.lookup(request, workspace, dialect, word)
    entries = found.entries or found.similar
    return await run_in_threadpool(
        render,
        request,
        "dictionary.html",
        word=word.strip(),
        longest_word=api.LONGEST_WORD,
        is_exact=bool(found.entries),
        lemmas=[(lemma, list(own)) for lemma, own in groupby(entries, lambda e: e.lemma)],
        completions=[other for other in found.completions if fold(other) != fold(word.strip())],
    )


@translate.get("/translate")
def translate_page(request: Request, _: ChosenDialect) -> Response:
    return render(request, "translate.html")


@rules.get("/rules")
def rules_page(request: Request, workspace: OpenWorkspace) -> Response:
    try:
        package_of(workspace.language)
    except IsoglossError as error:
        fix = "The dictionary and the translator need none."
        return render(request, "problem.html", cause=error.cause, fix=fix, choose=False)
    return render(request, "rules.html", notice=NOTICE)


@spelling.get("/spelling")
def spelling_page(request: Request, _: ChosenDialect) -> Response:
    return render(request, "spelling.html", respelled=RESPELLED)


@statistics.get("/statistics")
async def statistics_page(
    request: Request, dialect: ChosenDialect, models: bool = True
) -> Response:
    figures = await api.statistics(request, dialect, models)
    return await run_in_threadpool(
        render, request, "statistics.html", figures=figures, models=models
    )
