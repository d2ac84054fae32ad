"""The cache of an LLM's finished answers, each under a digest of its request."""

import json
import logging

from isogloss.llm import Answer, Stop
from isogloss.runtime.errors import IsoglossError
from isogloss.store.database import Database

_log = logging.getLogger(__name__)


class AnswerCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._warned = False

    def get(self, key: str) -> Answer | None:
        stored = self._database.value("SELECT answer FROM answers WHERE key = ?", key)
        if stored is None:
            return None
        try:
            fields = json.loads(stored)
            return Answer(
                fields["raw"],
                Stop(fields.get("stop", Stop.FINISHED)),
                prompt_tokens=fields["prompt_tokens"],
                answer_tokens=fields["answer_tokens"],
                cached=True,
            )
        except (ValueError, KeyError, TypeError):
            return None

    def put(self, key: str, answer: Answer) -> None:
        """Keep an answer if the workspace can be written. A failure must not lose the answer."""
        fields = {
            "raw": answer.raw,
            "stop": answer.stop,
            "prompt_tokens": answer.prompt_tokens,
            "answer_tokens": answer.answer_tokens,
        }
        try:
            self._database.write_many(
                "INSERT OR REPLACE INTO answers VALUES (?, ?)",
                [(key, json.dumps(fields, ensure_ascii=False))],
            )
        except IsoglossError as error:
            if not self._warned:
                self._warned = True
                _log.warning("Answers are not being kept, so a new run asks again. %s", error)
