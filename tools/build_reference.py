"""Write the parts of the manual that the code already knows.

    python tools/build_reference.py

These are the commands and the API below the marker on their reference pages, and the README's
table of built-in varieties. The text around them is written by hand.
"""

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from interface import MARKER, choices_of, documented, methods_of
from typer.main import get_command

import isogloss
from isogloss.cli import app

ROOT = Path(__file__).parents[1]
_BELOW_MARKER = f"(?s)(?<={re.escape(MARKER)}\n\n).*(?=\n)"
_VARIETIES = "| Variety | Code | Standard | To the standard | To the variety |"


def commands() -> str:
    """Every command with its arguments and options."""
    found = dict(_leaves(get_command(app), "isogloss"))
    links = (f"[`{name.removeprefix('isogloss ')}`](#{name.replace(' ', '-')})" for name in found)
    lines = ["## Every command", "", ",\n".join(links)]
    for name, command in found.items():
        lines += ["", f"### `{name}`", "", _prose(inspect.cleandoc(command.help))]
        if rows := [_row(command, own) for own in command.params if not own.hidden]:
            lines += ["", "| Argument or option | Default | Meaning |", "|---|---|---|", *rows]
    return "\n".join(lines)


def _leaves(group: Any, path: str) -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _leaves(command, f"{path} {name}")
        elif not command.hidden:
            yield f"{path} {name}", command


def _row(command: Any, parameter: Any) -> str:
    meaning = _prose(parameter.help or "")
    if choices := choices_of(command, parameter):
        meaning += f" One of {', '.join(f'`{own}`' for own in choices)}."
    if parameter.param_type_name == "argument":
        names = f"`{parameter.metavar or parameter.name.upper()}`"
    else:
        value = "" if parameter.is_flag else f" {parameter.metavar or 'VALUE'}"
        names = ", ".join(f"`{own}{value}`" for own in (*parameter.opts, *parameter.secondary_opts))
    cells = (names, _default(parameter), meaning.strip())
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _default(parameter: Any) -> str:
    value = parameter.default
    if parameter.required:
        return "Required"
    # A default that a function gives, such as a folder, depends on the machine.
    if value is None or value is False or callable(value) or value in ("", (), []):
        return ""
    if value is True:
        return "On"
    return f"`{value.value if isinstance(value, Enum) else value}`"


def _prose(text: str) -> str:
    """Help or a docstring as Markdown, where dashes and angle brackets must be set as code."""
    parts = re.sub(r"``|:\w+:`", "`", text).split("`")
    parts[::2] = [
        re.sub(r"(?<![\w-])--[a-z][\w-]*|<[^<>\s]+>", r"`\g<0>`", own) for own in parts[::2]
    ]
    return "`".join(parts)


def api() -> str:
    """What `import isogloss` offers, with the methods that the manual names."""
    words = documented()[1]
    public = {name: getattr(isogloss, name) for name in sorted(isogloss.__all__)}
    lines = ["## Functions"]
    for name, own in public.items():
        if inspect.isfunction(own):
            lines += ["", f"### `isogloss.{name}`", "", _entry(name, own)]
    lines += ["", "## Classes"]
    for name, kind in public.items():
        if inspect.isclass(kind):
            lines += ["", f"### `isogloss.{name}`", "", _summary(kind)]
            methods = {own: method for own, method in methods_of(kind).items() if own in words}
            for own, method in sorted(methods.items()):
                lines += ["", _entry(f"{name}.{own}", method)]
    return "\n".join(lines)


def _entry(name: str, function: Any) -> str:
    signature = inspect.signature(function)
    # Python's releases print annotations differently, so the page has none.
    parameters = [
        own.replace(annotation=own.empty, default=_Default.of(own))
        for own in signature.parameters.values()
        if own.name not in ("self", "cls")
    ]
    return f"`{name}{inspect.Signature(parameters)}`\\\n{_summary(function)}"


class _Default(str):
    """A default as it is typed, or an ellipsis for one that has no short form."""

    __repr__ = str.__str__

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> Any:
        value = parameter.default
        if value is parameter.empty:
            return value
        value = value.value if isinstance(value, Enum) else value
        is_plain = isinstance(value, str | int | float | None) or value == ()
        return cls(repr(value) if is_plain else "...")


def _summary(value: Any) -> str:
    first = (inspect.getdoc(value) or "").partition("\n\n")[0]
    # A dataclass without a docstring is given its signature as one.
    return "" if first.startswith(f"{value.__name__}(") else _prose(" ".join(first.split()))


def varieties() -> str:
    lines = [_VARIETIES, "|---|---|---|---|---|"]
    for own in isogloss.builtin_dialects():
        ways = (own.quality[way] for way in ("to_standard", "to_dialect"))
        scores = " | ".join(f"{way['chrf']:.1f} ({way['copying']:.1f})" for way in ways)
        lines.append(f"| {own.english_name} | `{own.name}` | `{own.language}` | {scores} |")
    return "\n".join(lines)


#: For each page, the part that is replaced and what writes it.
PAGES = {
    ROOT / "docs/reference/commands.md": (_BELOW_MARKER, commands),
    ROOT / "docs/reference/api.md": (_BELOW_MARKER, api),
    ROOT / "README.md": (rf"{re.escape(_VARIETIES)}(\n\|.*)*", varieties),
}


def rebuilt(page: Path) -> str:
    part, write = PAGES[page]
    text, found = re.subn(part, lambda _: write(), page.read_text("utf-8"), count=1)
    if not found:
        raise SystemExit(f"{page} has lost the line after which its generated part stands.")
    return text


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(rebuilt(page), "utf-8", newline="\n")
