"""Finding the LLM server's address and key, in the arguments or the environment."""

import os
import re
from urllib.parse import unquote

from isogloss.runtime.connection import Connection, bare_address, is_loopback, split_address
from isogloss.runtime.errors import IsoglossError

_OPENAI = "https://api.openai.com/v1"
_PATH = "/chat/completions"
#: Shorter keys are stand-ins for servers that want none, and may be ordinary words.
_SHORTEST_SECRET = 8


def find_endpoint(base_url: str | None, api_key: str | None, route: str = _PATH) -> Connection:
    base = (os.environ.get("OPENAI_BASE_URL", "") if base_url is None else base_url).strip()
    key = (os.environ.get("OPENAI_API_KEY", "") if api_key is None else api_key).strip()
    if not base and not key:
        raise IsoglossError(
            "No LLM server is set.",
            "Set OPENAI_BASE_URL to its address, such as http://localhost:11434/v1 for Ollama, "
            "and OPENAI_API_KEY if it wants a key. A key alone means OpenAI.",
        )
    if not re.fullmatch("[!-~]*", key):
        raise IsoglossError(
            "The API key has a space or a character that no key has.",
            "Copy it into OPENAI_API_KEY again.",
        )
    if (parts := split_address(base or _OPENAI)) is None:
        # The value is not repeated: it may be the key, pasted into the wrong variable.
        raise IsoglossError(
            "The LLM server's address is not an http:// or https:// address.",
            "Set OPENAI_BASE_URL to one such as http://localhost:11434/v1.",
        )
    path = parts.path.rstrip("/").removesuffix(route)
    secrets = [key, unquote(parts.password or ""), parts.query]
    return Connection(
        address=bare_address(parts._replace(path=path).geturl()),
        is_loopback=is_loopback(parts.hostname or ""),
        url=parts._replace(path=path + route, fragment="").geturl(),
        headers={"Authorization": f"Bearer {key}"} if key else {},
        secrets=frozenset(secret for secret in secrets if len(secret) >= _SHORTEST_SECRET),
    )
