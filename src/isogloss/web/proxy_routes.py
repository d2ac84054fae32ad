"""The routes that the proxy passes on, and where each lies on the server behind it.

One address stands for all of them. It is a server's root, an OpenAI-style base URL, or the full
address of one route, beside which the others are found.
"""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from isogloss import limits
from isogloss.runtime.options import PROXY_TIMEOUT

_OPENAI_BASE = re.compile(r"/(v\d\w*|openai|embeddings|chat/completions)/?$")


@dataclass(frozen=True, slots=True)
class Api:
    #: What messages call the server.
    server: str
    #: The advice for an address at which something else answers.
    check_address: str
    timeout: float
    largest_answer: int
    #: The client's headers that go on.
    headers: tuple[str, ...]


RASA = Api(
    "The assistant",
    "Check the proxy's URL, which for Rasa ends in /model/parse. "
    'The webhook needs "rest:" in credentials.yml, and /model/parse needs --enable-api.',
    PROXY_TIMEOUT,
    limits.REPLY.most,
    ("authorization",),
)
OPENAI = Api(
    "The model's server",
    "Check the proxy's URL, which is a base URL such as http://localhost:11434/v1.",
    # As long as OpenAI's own client waits.
    600.0,
    limits.LLM_REPLY.most,
    ("authorization", "api-key", "openai-organization", "openai-project"),
)


@dataclass(frozen=True, slots=True)
class Route:
    api: Api
    path: str
    #: How a good answer begins. A batch of embeddings is too large to parse only for a check.
    pattern: bytes
    #: The same in words.
    shape: str

    def path_behind(self, given: str) -> str:
        """Return this route's path on the server whose address has the path `given`.

        >>> CHAT.path_behind("/api/v1/"), WEBHOOK.path_behind("/bot/model/parse")
        ('/api/v1/chat/completions', '/bot/webhooks/rest/webhook')
        """
        base = given.rstrip("/")
        for route in (PARSE, WEBHOOK, EMBEDDINGS, CHAT):
            if base.endswith(ending := route.path.removeprefix("/v1")):
                if route is self:
                    return given
                return base.removesuffix(ending) + self.path.removeprefix("/v1")
        if not base:
            return self.path
        # An endpoint in Rasa's shape may have any path.
        return given if self is PARSE else base + self.path.removeprefix("/v1")


PARSE = Route(RASA, "/model/parse", rb"\{", "JSON object")
WEBHOOK = Route(RASA, "/webhooks/rest/webhook", rb"\[", "JSON list of messages")
EMBEDDINGS = Route(OPENAI, "/v1/embeddings", rb'\{.*?"data"\s*:', 'JSON object with "data"')
CHAT = Route(OPENAI, "/v1/chat/completions", rb'\{.*?"choices"\s*:', 'JSON object with "choices"')
MODELS = Route(OPENAI, "/v1/models", rb"[{\[]", "JSON")


def is_openai_base(url: str) -> bool:
    return bool(_OPENAI_BASE.search(urlsplit(url).path))
