"""What other programs rely on: the documented Python API, the commands and the HTTP routes.

Each is a heading with its members, and a few words on each member. A member that a caller must
give starts with "required".
"""

import copy
import dataclasses
import inspect
import re
from collections.abc import Container, Iterator
from enum import Enum, EnumType
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin
from unittest import mock

Members = dict[str, str]
Interface = dict[str, Members]
Schema = dict[str, Any]

_ROOT = Path(__file__).parents[1]
#: Below this line a page is generated from the code, and so makes nothing public.
MARKER = "<!-- tools/build_reference.py writes the rest of this page. -->"
#: Pages name these modules once, and then their members alone.
_MODULES = ("isogloss.formats", "isogloss.formats.bio", "isogloss.limits", "isogloss.nlu")
#: Users get these from a function. What their constructors take is internal.
_NOT_CONSTRUCTED = {"Workspace", "Translator", "LightModel", "JointModel", "Table", "Predictor"}
_RESULT = r"python result [\w.]+"
_NEURAL = ("isogloss.nlu.Joint", "isogloss.nlu.train_joint")


def is_visible(heading: str) -> bool:
    """Without the `neural` extra, the joint model's names cannot be imported."""
    is_neural = heading.removeprefix("python ").startswith(_NEURAL)
    return not is_neural or all(map(find_spec, ("torch", "transformers")))


def documented() -> tuple[dict[str, Any], set[str]]:
    """What the user docs name with its module, and every word that they set as code."""
    pages = [_ROOT / "README.md", *_ROOT.glob("docs/**/*.md")]
    texts = (page.read_text("utf-8") for page in pages if page.stem != "architecture")
    text = "\n".join(own.partition(MARKER)[0] for own in texts)
    code = "\n".join(re.findall(r"```python.*?```|`[^`\n]+`", text, re.DOTALL))
    words = set(re.findall(r"\w+", code))
    names = {f"isogloss.{name}" for name in import_module("isogloss").__all__}
    names.update(re.findall(r"(?<![\w/])isogloss(?:\.[a-z_]+)*\.(?!sqlite)[A-Za-z]\w*", code))
    for module, imported in re.findall(r"from (isogloss[\w.]*) import (.+)", code):
        names.update(f"{module}.{name}" for name in imported.split(", "))
    for module in map(import_module, _MODULES):
        defined = [n for n, own in vars(module).items() if _home(own) == module.__name__]
        offered = getattr(module, "__all__", defined)
        names.update(f"{module.__name__}.{name}" for name in words.intersection(offered))
    found = {name: resolve_name(name) for name in sorted(names) if is_visible(name)}
    return {name: own for name, own in found.items() if not inspect.ismodule(own)}, words


def _home(value: Any) -> str | None:
    return getattr(value, "__module__", None)


def current() -> Interface:
    import typer

    from isogloss.cli import app

    return {
        **of_python(*documented()),
        **of_command("isogloss", typer.main.get_command(app)),
        **of_routes("workbench", _workbench_routes()),
        **of_routes("proxy", _proxy_routes()),
    }


def of_python(public: dict[str, Any], words: Container[str] | None = None) -> Interface:
    """The names and the classes that they return. With `words`, only the members among those."""

    def shown(members: dict[str, Any]) -> dict[str, Any]:
        return {name: own for name, own in members.items() if words is None or name in words}

    found: Interface = {}
    seen = {value for value in public.values() if inspect.isclass(value)}
    waiting = [(name, value, True) for name, value in public.items()]
    while waiting:
        name, value, is_named = waiting.pop()
        functions = {name: value} if inspect.isfunction(value) else {}
        found[f"python {name}"] = {}
        if inspect.isclass(value):
            found[f"python {name}"] = shown(_attributes(value))
            functions = {
                f"{name}.{own}": method for own, method in shown(methods_of(value)).items()
            }
            if is_named and not issubclass(value, Enum) and value.__name__ not in _NOT_CONSTRUCTED:
                found[f"python {name}()"] = _parameters(value)
        elif functions:
            del found[f"python {name}"]
        for own, function in functions.items():
            found[f"python {own}()"] = _parameters(function)
        returned = [inspect.signature(own).return_annotation for own in functions.values()]
        is_record = inspect.isclass(value) and dataclasses.is_dataclass(value)
        if is_record and value.__name__ not in _NOT_CONSTRUCTED:
            returned += shown({own.name: own.type for own in dataclasses.fields(value)}).values()
        for kind in set(_our_classes(returned)) - seen:
            seen.add(kind)
            # By package alone, so that a class may move between its modules.
            waiting.append((f"result {kind.__module__.split('.')[1]}.{kind.__name__}", kind, False))
    return {name: own for name, own in found.items() if own or not re.fullmatch(_RESULT, name)}


def _our_classes(annotations: Any) -> Iterator[type]:
    for annotation in annotations:
        if arguments := get_args(annotation):
            yield from _our_classes(arguments)
        elif inspect.isclass(annotation) and annotation.__module__.startswith("isogloss."):
            yield annotation


def _declared(kind: type) -> dict[str, Any]:
    """The public members that the class or one of our base classes declares."""
    package = kind.__module__.partition(".")[0]
    return {
        name: member
        for base in reversed(kind.__mro__)
        if base.__module__.partition(".")[0] == package
        for name, member in vars(base).items()
        if name[0] != "_"
    }


def methods_of(kind: type) -> dict[str, Any]:
    members = {name: getattr(own, "__func__", own) for name, own in _declared(kind).items()}
    return {name: member for name, member in members.items() if inspect.isfunction(member)}


def _attributes(kind: type) -> Members:
    if issubclass(kind, Enum):
        return {name: f"value {own.value}" for name, own in kind.__members__.items()}
    names = _declared(kind).keys() - methods_of(kind).keys()
    if dataclasses.is_dataclass(kind):
        names |= {own.name for own in dataclasses.fields(kind) if own.name[0] != "_"}
    return dict.fromkeys(sorted(names), "attribute")


def _parameters(function: Any) -> Members:
    every = inspect.signature(function).parameters.values()
    members = {}
    for place, own in enumerate((own for own in every if own.name not in ("self", "cls")), 1):
        need = _need(own.default is own.empty)
        members[own.name] = {
            own.POSITIONAL_ONLY: f"{need}, position {place} only",
            own.POSITIONAL_OR_KEYWORD: f"{need}, position {place} or keyword",
            own.VAR_POSITIONAL: f"any number, from position {place}",
            own.KEYWORD_ONLY: f"{need}, keyword",
            own.VAR_KEYWORD: "any keywords",
        }[own.kind]
    return members


def of_command(name: str, command: Any) -> Interface:
    members: Members = {}
    place = 0
    for own in command.params:
        many = own.multiple or own.nargs != 1
        if own.param_type_name == "argument":
            place += 1
            names, takes = [own.name.upper()], f"argument {place}"
        else:
            names, takes = [*own.opts, *own.secondary_opts], "flag" if own.is_flag else "one value"
        for each in names:
            alias = f", as {names[0]}" if each != names[0] and each in own.opts else ""
            members[each] = f"{_need(own.required)}, {takes}{', repeats' * many}{alias}"
        for choice in choices_of(command, own):
            members[f"{names[0]}={choice}"] = "choice"
    found = {f"command {name}": members}
    for word, below in getattr(command, "commands", {}).items():
        found |= of_command(f"{name} {word}", below)
    return found


def choices_of(command: Any, parameter: Any) -> list[Any]:
    # From the annotation, since Typer's releases keep a parameter's type in different places.
    return _choices(inspect.signature(command.callback).parameters[parameter.name].annotation)


def _choices(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if isinstance(annotation, EnumType):
        return [own.value for own in annotation]
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]


def of_routes(server: str, routes: list[Any]) -> Interface:
    from fastapi.openapi.utils import get_openapi

    shown = [copy.copy(route) for route in routes]
    for route in shown:
        route.include_in_schema = True
    document = get_openapi(title=server, version="1", routes=shown)
    schemas = document.get("components", {}).get("schemas", {})
    found: Interface = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            heading = f"{server} {method.upper()} {path}"
            found[heading] = {}
            for own in operation.get("parameters", ()):
                name = f"{own['in']} {own['name']}"
                _field(found, heading, name, own["schema"], _need(own["required"]), schemas)
            bodies = {"body": operation["requestBody"]} if "requestBody" in operation else {}
            answers = operation["responses"].items()
            bodies |= {f"answer {status}": own for status, own in answers if status[0] == "2"}
            for name, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                need = _need(body.get("required", False)) if name == "body" else "given"
                _field(found, heading, name, schema, need, schemas)
    return found


def _field(
    found: Interface, heading: str, name: str, schema: Schema, need: str, schemas: Schema
) -> None:
    """An object gets a heading of its own: a new optional one may then have required fields."""
    forms = list(_forms(schema, schemas))
    found[heading][name] = f"{need}, {' or '.join(dict.fromkeys(kind for kind, _ in forms))}"
    for _, form in forms:
        if need != "given":
            found[heading] |= {f"{name}={choice}": "choice" for choice in form.get("enum", ())}
        below = f"{heading} > {name}"
        for own, inner in form.get("properties", {}).items():
            found.setdefault(below, {})
            inner_need = need if need == "given" else _need(own in form.get("required", ()))
            _field(found, below, own, inner, inner_need, schemas)


def _forms(schema: Schema, schemas: Schema) -> Iterator[tuple[str, Schema]]:
    if "$ref" in schema:
        yield from _forms(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    elif choices := schema.get("anyOf") or schema.get("allOf"):
        for choice in choices:
            yield from _forms(choice, schemas)
    elif "items" in schema:
        yield from ((f"list of {kind}", own) for kind, own in _forms(schema["items"], schemas))
    elif isinstance(values := schema.get("additionalProperties"), dict):
        yield from ((f"map of {kind}", own) for kind, own in _forms(values, schemas))
    else:
        yield schema.get("type", "anything"), schema


def _need(required: bool) -> str:
    return "required" if required else "optional"


def _workbench_routes() -> list[Any]:
    from isogloss.web.workbench import PAGES, ROUTERS

    routers = (*ROUTERS, *(page[0] for page in PAGES))
    return [route for router in routers for route in router.routes]


def _proxy_routes() -> list[Any]:
    from isogloss.web import proxy

    # The routes do not depend on the translator, which takes seconds to load.
    with mock.patch.multiple(
        proxy, Upstream=mock.Mock(), Normaliser=mock.Mock(), _warm=mock.Mock()
    ):
        return list(proxy.proxy_app("", mock.Mock()).routes)
