"""Where finished answers are kept."""

from typing import Protocol

from isogloss.llm.messages import Answer


class Cache(Protocol):
    """A store of answers. Only the thread that calls `Client.complete` uses it."""

    def get(self, key: str) -> Answer | None: ...

    def put(self, key: str, answer: Answer) -> None: ...
