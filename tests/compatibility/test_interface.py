"""The public interface against interface.txt, and the comparison on small examples."""

import inspect
import warnings
from enum import StrEnum
from typing import Annotated

import interface
import pytest
import typer
from fastapi import APIRouter
from pin_interface import PIN, compare, parse, record, render
from pydantic import create_model

from isogloss import Entry


def test_the_public_interface_is_as_pinned():
    pinned = parse(PIN.read_text("utf-8"))
    assert {heading.split()[0] for heading in pinned} == {"python", "command", "workbench", "proxy"}
    broken, added = compare(pinned, interface.current())
    assert not broken, "\n".join(["This breaks callers:", *broken])
    if added:
        request = "Record these additions with: python tools/pin_interface.py"
        warnings.warn("\n".join([request, *added]), stacklevel=1)


def test_each_documented_function_has_an_example():
    public, words = interface.documented()
    # The docs name the file `__init__.py`, and no such method.
    words -= {"__init__"}
    methods = {
        f"{name}.{own}": getattr(kind, own)
        for name, kind in public.items()
        if inspect.isclass(kind)
        for own in words.intersection(dir(kind))
        if ">>> " not in (kind.__doc__ or "")
    }
    functions = {name: getattr(own, "__func__", own) for name, own in (public | methods).items()}
    ours = [name for name, own in functions.items() if inspect.isfunction(own)]
    assert len(ours) > 50
    assert [name for name in ours if ">>> " not in (functions[name].__doc__ or "")] == []


def verdict(old, new):
    broken, added = compare(parse(render(old)), new)
    return "breaks" if broken else "adds" if added else "same"


def of_method(method):
    members = {"run": method} if method else {}
    return interface.of_python({"Tool": type("Tool", (), members)})


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (lambda self, a, b=1, *, c=1: None, "same"),
        (lambda self, a, b=1, d=1, *, c=1: None, "adds"),
        (lambda self, a, b=1, *, d=1, c=1: None, "adds"),
        (lambda self, a, b=1, *, c=1, d: None, "breaks"),
        (lambda self, a, d=1, b=1, *, c=1: None, "breaks"),
        (lambda self, x, b=1, *, c=1: None, "breaks"),
        (lambda self, a, *, b=1, c=1: None, "breaks"),
        (lambda self, a, b, *, c=1: None, "breaks"),
        (lambda self, a, b=1: None, "breaks"),
        (None, "breaks"),
    ],
)
def test_changes_to_a_method(method, expected):
    assert verdict(of_method(lambda self, a, b=1, *, c=1: None), of_method(method)) == expected


def test_the_fields_of_a_result_are_pinned():
    def find() -> list[Entry] | None: ...

    assert "variant" in interface.of_python({"find": find})["python result store.Entry"]


Two, One = StrEnum("Two", ["csv", "tsv"]), StrEnum("One", ["csv"])


def of_command(function):
    app = typer.Typer(add_completion=False)
    app.command()(function)
    return interface.of_command("tool", typer.main.get_command(app))


def first(file: str, format: Two = Two.csv): ...
def with_flag(file: str, format: Two = Two.csv, quiet: bool = False): ...
def with_required(file: str, name: Annotated[str, typer.Option()], format: Two = Two.csv): ...
def with_argument(file: str, other: str, format: Two = Two.csv): ...
def with_fewer_choices(file: str, format: One = One.csv): ...
def renamed(file: str, shape: Two = Two.csv): ...


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (first, "same"),
        (with_flag, "adds"),
        *((own, "breaks") for own in (with_required, with_argument, with_fewer_choices, renamed)),
    ],
)
def test_changes_to_a_command(function, expected):
    assert verdict(of_command(first), of_command(function)) == expected


TEXT = {"text": (str, ...)}


def of_route(path="/run", takes=TEXT, gives=TEXT):
    router = APIRouter()

    @router.post(path, response_model=create_model("Answer", **gives), include_in_schema=False)
    def run(body: create_model("Body", **takes)): ...

    return interface.of_routes("server", router.routes)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "same"),
        ({"takes": TEXT | {"seed": (int, 0)}}, "adds"),
        ({"takes": TEXT | {"spans": (list[create_model("Span", end=(int, ...))], [])}}, "adds"),
        ({"gives": TEXT | {"score": (float, ...)}}, "adds"),
        ({"takes": TEXT | {"seed": (int, ...)}}, "breaks"),
        ({"takes": {"text": (list[str], ...)}}, "breaks"),
        ({"gives": {"result": (str, ...)}}, "breaks"),
        ({"path": "/go"}, "breaks"),
    ],
)
def test_changes_to_a_route(change, expected):
    assert verdict(of_route(), of_route(**change)) == expected


def test_recording_takes_an_addition_and_refuses_a_removal(write):
    pin = write("interface.txt", render(of_command(first)))
    record(of_command(with_flag), pin)
    with pytest.raises(SystemExit, match="--quiet is gone"):
        record(of_command(first), pin)
    assert parse(pin.read_text("utf-8")) == of_command(with_flag)
