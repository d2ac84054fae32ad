"""The first page: what the workspace holds."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from isogloss.web import api
from isogloss.web.pages import render
from isogloss.web.state import served

router = APIRouter()


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    has_dialects = await run_in_threadpool(served(request).workspace.dialects)
    status = await api.status(request) if has_dialects else {"dialects": []}
    return await run_in_threadpool(render, request, "home.html", status=status)
