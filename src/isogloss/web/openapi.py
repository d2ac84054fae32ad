"""The OpenAPI document, and a page that shows it without a script from another host."""

import json
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from isogloss.runtime.version import __version__
from isogloss.web.guards import TOKEN_HEADER, Guards
from isogloss.web.job_queue import MOST_WAITING
from isogloss.web.pages import render
from isogloss.web.responses import json_answer
from isogloss.web.schemas import Failure
from isogloss.web.state import served

Schema = dict[str, Any]

#: Any other route that is no GET is taken to write, so that a new one is guarded on the page too.
_READING_POSTS = ("/api/translate", "/api/normalise", "/api/perturb", "/api/teach/next")

router = APIRouter(include_in_schema=False)


@router.get("/openapi.json")
def openapi(request: Request) -> Response:
    return json_answer(_document(request.app, served(request).guards))


@router.get("/docs")
def docs(request: Request) -> Response:
    document = _document(request.app, served(request).guards)
    schemas = document["components"]["schemas"]
    return render(
        request,
        "docs.html",
        document=document,
        schemas=schemas,
        reading_posts=_READING_POSTS,
        example=lambda schema: json.dumps(_example(schema, schemas), ensure_ascii=False),
    )


def _document(app: FastAPI, guards: Guards) -> Schema:
    if app.openapi_schema:
        return app.openapi_schema
    document = get_openapi(
        title="isogloss",
        version=__version__,
        description=f"A request may have {guards.largest_body:,} bytes, sent within "
        f"{guards.seconds_for_body:g} seconds, and a text {guards.longest_text:,} characters. "
        f"Up to {MOST_WAITING} slow requests of a kind wait their turn; more get 503. "
        "Offsets count Unicode code points.",
        routes=app.routes,
    )
    schemas = document["components"]["schemas"]
    # FastAPI describes its own answer to bad input, which this server never gives.
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    schemas["Failure"] = TypeAdapter(Failure).json_schema()
    failure = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    for operations in document["paths"].values():
        for operation in operations.values():
            responses = operation["responses"]
            responses.pop("422", None)
            responses["default"] = {"description": "The cause and the fix.", "content": failure}
    if guards.token:
        document["components"]["securitySchemes"] = {
            "bearer": {"type": "http", "scheme": "bearer"},
            "header": {"type": "apiKey", "in": "header", "name": TOKEN_HEADER},
        }
        document["security"] = [{"bearer": []}, {"header": []}]
    app.openapi_schema = document
    return document


def _example(schema: Schema, schemas: dict[str, Schema]) -> object:
    """A body with only the required fields."""
    if "$ref" in schema:
        return _example(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if given := schema.get("examples") or schema.get("enum"):
        return given[0]
    if "anyOf" in schema:
        return _example(schema["anyOf"][0], schemas)
    kind = schema.get("type")
    if kind == "object":
        required = schema.get("required", ())
        return {name: _example(schema["properties"][name], schemas) for name in required}
    if kind == "array":
        return [_example(schema.get("items", {}), schemas)]
    return {"integer": 0, "number": 0, "boolean": False}.get(str(kind), "")
