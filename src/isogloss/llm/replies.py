"""Reading a chat completion, and telling a finished answer from one that was cut off."""

import json
import re
from typing import Any

from isogloss.llm.answer_text import is_still_thinking, without_thinking
from isogloss.llm.messages import Answer, Stop

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_completion(body: str) -> Answer | None:
    """Return the answer in `body`, or None if it is not a chat completion."""
    try:
        data = json.loads(body)
        choice = data["choices"][0]
        message, finish = choice["message"], choice.get("finish_reason")
        raw = _SURROGATE.sub("\ufffd", _content(message.get("content")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    thought = message.get("reasoning") or message.get("reasoning_content") or is_still_thinking(raw)
    said = without_thinking(raw)
    stop, error = Stop.FINISHED, None
    if finish == "content_filter" or message.get("refusal"):
        stop, error = Stop.REFUSED, "The model or its content filter declined to answer."
    elif not said and (thought or finish == "length"):
        stop = Stop.CUT_OFF
        error = (
            "The answer was cut off while the model was still thinking. "
            "Raise the token limit (--max-tokens), or lower --reasoning-effort."
        )
    elif finish == "length":
        stop = Stop.CUT_OFF
        error = (
            "The answer was cut off at the token limit. "
            "Raise it (--max-tokens), unless the model is repeating itself."
        )
    elif finish in ("error", "abort"):
        stop, error = Stop.FAILED, "The server broke the answer off."
    elif not said:
        stop, error = Stop.FAILED, "The model's answer is empty."
    usage = data.get("usage")
    details = usage.get("completion_tokens_details") if isinstance(usage, dict) else None
    # Some servers hide the thinking: they only count it, or reach the limit with nothing to show.
    hidden = _count(details, "reasoning_tokens") or (finish == "length" and not raw)
    tokens = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    return Answer(raw, stop, error, *tokens, thought=bool(thought or hidden or said != raw.strip()))


def _content(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return "" if content is None else str(content)


def _count(usage: Any, name: str) -> int | None:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) and abs(count) < 2**53 else None
