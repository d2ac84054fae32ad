"""The commands `serve` and `proxy`."""

import os
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.terminal import say
from isogloss.cli.translator_options import Keep, normalising
from isogloss.runtime.options import LOOPBACK, PROXY_PORT, WORKBENCH_PORT

if TYPE_CHECKING:
    from isogloss.web.guards import Guards

app = Typer()

Port = Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 is any.")]
Host = Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs ISOGLOSS_TOKEN.")]
HostNames = Annotated[
    list[str] | None, Option(metavar="NAME", help="A name of this server. May be repeated.")
]


@app.command()
def serve(
    folder: flags.MaybeFolder = None,
    language: flags.Language = None,
    port: Port = WORKBENCH_PORT,
    host: Host = LOOPBACK,
    allow_host: HostNames = None,
) -> None:
    """Open the workbench: pages to review, rate, look up and translate, and an HTTP API.

    With no workspace, it opens Translate on the built-in dialects.
    """
    from isogloss.web import workbench

    guards = _guards(host, allow_host)

    def announce(address: str) -> None:
        say(f"The workbench is at {address}/ and its API at {address}/docs. Stop with Ctrl-C.")
        if guards.token:
            say(f"Each browser opens {address}/?token=TOKEN once, with your ISOGLOSS_TOKEN.")

    workbench.serve(folder, language=language, port=port, guards=guards, on_ready=announce)


@app.command()
def proxy(
    url: Annotated[
        str, Argument(help="Such as http://localhost:5005 or http://localhost:11434/v1.")
    ],
    normalise: Annotated[
        str, Option(metavar="DIALECT", help='The dialect that users write; "auto" detects it.')
    ],
    language: flags.Standard = None,
    keep: Keep = None,
    folder: flags.MaybeFolder = None,
    port: Port = PROXY_PORT,
    host: Host = LOOPBACK,
    allow_host: HostNames = None,
    vocabulary: Annotated[
        str | None, Option(metavar="FILE", help="The assistant's training data, or its words.")
    ] = None,
    header: Annotated[
        list[str] | None, Option(metavar="'Name: value'", help="For URL. May be repeated.")
    ] = None,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="For an answer: 30 for Rasa, 600 for /v1.")
    ] = None,
) -> None:
    """Normalise dialect in front of a Rasa server or an OpenAI-style API."""
    from isogloss.web.proxy import serve_proxy
    from isogloss.web.proxy_routes import is_openai_base

    guards = _guards(host, allow_host)
    files = None if vocabulary is None else [vocabulary]
    translator, words = normalising(normalise, folder, files, language, keep)
    assert translator

    def announce(address: str) -> None:
        path = "/v1" if is_openai_base(url) else "/model/parse"
        say(f"Listening on {address}{path}. Stop with Ctrl-C.")

    serve_proxy(
        url,
        translator,
        vocabulary=words or (),
        port=port,
        guards=guards,
        headers=header,
        timeout=timeout,
        on_ready=announce,
    )


def _guards(host: str, names: list[str] | None) -> "Guards":
    from isogloss.web.guards import Guards

    return Guards(host, os.environ.get("ISOGLOSS_TOKEN") or None, tuple(names or ()))
