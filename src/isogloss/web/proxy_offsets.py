"""Moving an assistant's offsets from the normalised text back onto the user's own.

The assistant sees the normalised text, but the proxy's client knows only what the user wrote. The
text and the offsets of entities and tokens are therefore mapped back. An entity's `value` stays as
the assistant gave it.
"""

from typing import Any

from isogloss.translate.normaliser.normalised_text import Normalised
from isogloss.web.responses import HttpError


def restored(answer: dict[str, Any], normalised: Normalised) -> dict[str, Any]:
    """Return the answer with the user's own text, and with offsets into that text."""
    result = {**answer, "text": normalised.source}
    if normalised.text == normalised.source:
        return result
    echoed = answer.get("text")
    # An assistant that trims its input counts from the first character that it kept.
    shift = max(normalised.text.find(echoed), 0) if isinstance(echoed, str) else 0

    def moved(start: object, end: object) -> tuple[int, int]:
        room = len(normalised.text) - shift
        if type(start) is not int or type(end) is not int or not 0 <= start <= end <= room:
            raise HttpError(
                502,
                "The assistant's answer has offsets that are not in the text.",
                "It must count Unicode characters, as Rasa does.",
            )
        return normalised.source_span(start + shift, end + shift)

    def entity(found: object) -> object:
        # An entity that a custom component adds may have no place in the text.
        if not isinstance(found, dict) or found.get("start") is found.get("end") is None:
            return found
        start, end = moved(found.get("start"), found.get("end"))
        # Duckling's entities repeat the characters that they cover.
        covered = {"text": normalised.source[start:end]} if "text" in found else {}
        return {**found, "start": start, "end": end, **covered}

    def token(found: object) -> object:
        return list(moved(*found)) if isinstance(found, list) and len(found) == 2 else found

    for name, move in (("entities", entity), ("text_tokens", token)):
        if isinstance(answer.get(name), list):
            result[name] = list(map(move, answer[name]))
    return result
