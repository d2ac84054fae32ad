"""Finding the answer inside what a model wraps around it."""

import re

_OPENING = re.compile(r"<(?:think|thinking|reasoning)>", re.IGNORECASE)
_CLOSING = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_FENCED = re.compile(r"```(?:[\w+-]*[ \t]*\r?\n)?(.*?)(?:```|\Z)", re.DOTALL)
_WRAPPERS = (("**", "**"), "**", "``", '""', "''", "“”", "„“", "„”", "‘’", "‚‘", "«»", "»«", "「」")
_FULL_STOPS = ".।。۔"


def lenient(raw: str) -> str:
    """Remove thinking, code fences, quotes and a final full stop."""
    return unquoted(unquoted(unfenced(without_thinking(raw))).rstrip(_FULL_STOPS))


def without_thinking(raw: str) -> str:
    # Some chat templates write the opening tag themselves, so only the closing one comes back.
    return _OPENING.split(_CLOSING.split(raw)[-1])[0].strip()


def is_still_thinking(raw: str) -> bool:
    return bool(_OPENING.search(_CLOSING.split(raw)[-1]))


def unfenced(text: str) -> str:
    """Return the first code block, or the whole text if there is none."""
    block = _FENCED.search(text)
    return (block[1].strip() or text[: block.start()].strip()) if block else text


def unquoted(text: str) -> str:
    """Remove quotes or emphasis around the whole text. ``"a" and "b"`` stays as it is."""
    text = text.strip()
    for marks in _WRAPPERS:
        left, right = marks[0], marks[1]
        inner = text[len(left) : -len(right)]
        enclosed = len(text) >= 2 * len(left) and text.startswith(left) and text.endswith(right)
        # Between two letters, a single quote is an apostrophe.
        if enclosed and not re.search(
            rf"(?<!\w){re.escape(right)}|{re.escape(right)}(?!\w)", inner
        ):
            return unquoted(inner)
    return text
