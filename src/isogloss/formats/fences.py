"""Markdown's code fences, which come along when data is copied from a chat."""

import logging
import re

logger = logging.getLogger(__name__)

_FENCE = re.compile(r"^ *+(?:```|~~~)[`~]*+ *+[\w-]*+ *+$", re.MULTILINE)
#: A chat says no more lines than this before a block of code.
_LONGEST_LEAD_IN = 3


def is_fence(line: str) -> bool:
    return bool(_FENCE.match(line))


def without_outer_fences(lines: list[str]) -> list[str]:
    """Remove the fences around a document, but none inside it. Every line keeps its number."""
    first = next((at for at, line in enumerate(lines) if line.strip()), None)
    if first is None or not is_fence(lines[first]):
        return lines
    last = next(at for at in reversed(range(len(lines))) if lines[at].strip())
    edges = {first, last} if is_fence(lines[last]) else {first}
    return ["" if at in edges else line for at, line in enumerate(lines)]


def unfenced(text: str, name: str) -> str:
    """A table without its fences and the talk around them. Every line keeps its number."""
    if "```" not in text and "~~~" not in text:
        return text
    parts, start, counted, quotes = [], 0, 0, 0
    last_quote = text.rfind('"')
    for fence in _FENCE.finditer(text):
        quotes, counted = quotes + text.count('"', counted, fence.start()), fence.start()
        # A fence may also stand inside a quoted cell, as in a model's raw answer.
        if quotes % 2 == 0 or last_quote < fence.start():
            parts.append(text[start : fence.start()])
            start = fence.end()
    parts.append(text[start:])
    if len(parts) > 2 and parts[0].strip().count("\n") < _LONGEST_LEAD_IN:
        if any(map(str.strip, parts[::2])):
            logger.warning("%s: Only what stands between the code fences is read.", name)
        parts[::2] = ["\n" * outside.count("\n") for outside in parts[::2]]
    return "".join(parts)
