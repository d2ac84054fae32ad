"""YAML as plain data: no objects are built, and aliases cannot blow a file up."""

import io
import json
import re
from typing import TYPE_CHECKING, Any

from isogloss import limits
from isogloss.runtime.errors import IsoglossError

if TYPE_CHECKING:
    from ruamel.yaml.nodes import Node

_STANDARD = "tag:yaml.org,2002:"
_TYPED = ("int", "float", "bool", "null")
_PLAIN = ("str", "map", "seq", "timestamp", "merge", "value", *_TYPED)
#: What YAML takes for a line end, or allows only as an escape.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BARE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[^\W\d_][\w/.+-]*")


def line_of(node: "Node") -> int:
    return int(node.start_mark.line) + 1


def kind_of(node: "Node") -> str:
    """One of "scalar", "sequence" and "mapping"."""
    return type(node).__name__.removesuffix("Node").lower()


class Document:
    """A checked file. Its nodes know their lines, and keep a name such as ``007`` as written."""

    def __init__(self, text: str, name: str) -> None:
        from ruamel.yaml import YAML
        from ruamel.yaml.error import YAMLError

        self.name = name
        self._yaml = YAML(typ="safe", pure=True)
        limits.YAML.check(len(text), name)
        self._size, self._free = 0, limits.ALIAS_FACTOR * len(text)
        try:
            self.root: Node | None = self._yaml.compose(text)
        except RecursionError:
            raise limits.DEPTH.error(name) from None
        except (YAMLError, ValueError, AssertionError, OverflowError) as error:
            mark, position = getattr(error, "problem_mark", None), getattr(error, "position", None)
            line = text.count("\n", 0, position) + 1 if position else None
            problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise IsoglossError(
                f"The YAML is not valid: {problem}.",
                "Check the quotes and the indentation, which takes spaces and no tabs.",
                file=name,
                line=mark.line + 1 if mark else line,
            ) from None
        if self.root is not None:
            self._check(self.root, 0)

    def error(self, node: "Node", cause: str, fix: str) -> IsoglossError:
        return IsoglossError(cause, fix, file=self.name, line=line_of(node))

    def _check(self, node: "Node", depth: int) -> None:
        if kind_of(node) == "scalar":
            self._size += len(node.value)
            if _SURROGATE.search(node.value):
                # Escapes in JSON's manner give an emoji as two halves.
                halves = node.value.encode("utf-16-le", "surrogatepass")
                node.value = halves.decode("utf-16-le", "replace")
        self._size += 1
        limits.DEPTH.check(depth, self.name, line_of(node))
        limits.ALIASES.check(self._size - self._free, self.name, line_of(node))
        if (tag := str(node.tag).removeprefix(_STANDARD)) not in _PLAIN:
            raise self.error(node, f'The YAML tag "{tag}" is not read.', "Use plain values.")
        for child in () if kind_of(node) == "scalar" else node.value:
            for part in child if isinstance(child, tuple) else (child,):
                self._check(part, depth + 1)

    def mapping(self, node: "Node", fix: str = 'Write "name: value".') -> dict[str, "Node"]:
        if kind_of(node) != "mapping":
            raise self.error(node, "Names with values are expected here.", fix)
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in node.value:
            if str(key.tag) == _STANDARD + "merge":
                for other in value.value if kind_of(value) == "sequence" else [value]:
                    merged = self.mapping(other) | merged
            elif (name := self.text(key)) in own:
                fix = 'Delete one, or start it with "- ".'
                raise self.error(key, f'"{name}" stands twice.', fix)
            else:
                own[name] = value
        return merged | own

    def text(self, node: "Node") -> str:
        if kind_of(node) != "scalar":
            raise self.error(node, "Text is expected here.", "Put it in quotes.")
        return str(node.value)

    def value(self, node: "Node") -> Any:
        """Convert a node to values that JSON can hold. A date stays text."""
        if kind_of(node) == "mapping":
            return {key: self.value(child) for key, child in self.mapping(node).items()}
        if kind_of(node) == "sequence":
            return [self.value(child) for child in node.value]
        if str(node.tag).removeprefix(_STANDARD) not in _TYPED:
            return node.value
        try:
            value = self._yaml.constructor.construct_object(node)
            # A hexadecimal number may have more digits than Python prints.
            str(value)
        except (ValueError, LookupError, OverflowError):
            return node.value
        return value


def inline(value: object) -> str:
    """Write a value on one line as JSON, which is valid YAML and far quicker to write."""
    if isinstance(value, str) and _BARE.fullmatch(value):
        return value
    text = json.dumps(value, ensure_ascii=False)
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def dumped(value: object) -> str:
    from ruamel.yaml import YAML

    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style = False
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(value, text)
    return text.getvalue()
