import hashlib
import json

import pytest
from typer.testing import CliRunner

import isogloss
from isogloss.cli import app
from isogloss.llm import Answer, Prompt
from isogloss.runtime.errors import IsoglossError
from isogloss.translate.rag import LlmTranslator


class Cache(dict):
    put = dict.__setitem__


def words(texts, may_think=True):
    return [Prompt(text, max_tokens=20, may_ramble=True, may_think=may_think) for text in texts]


def limits(server):
    return [request["max_tokens"] for request in server.requests]


def think(server, content=None, **message):
    """The model needs 1,000 tokens to come to its answer."""
    spent = server.completion(content, "length", **message)
    server.reply = lambda text, request: spent if request["max_tokens"] < 1000 else "yes"


@pytest.mark.parametrize(
    "short",
    [
        {},
        {"content": "", "reasoning": "Hm"},
        {"content": "<think>Hm"},
        {"content": "<think>Hm</think>I would say"},
    ],
)
def test_a_model_that_thinks_gets_room_and_is_paid_once(server, short):
    think(server, **short)
    cache = Cache()
    client = server.client(concurrency=1, cache=cache)
    assert [answer.text for answer in client.complete(words("abc"))] == ["yes"] * 3
    assert limits(server) == [20, 4116, 4116, 4116] and client.usage.calls == 4
    later = server.client(cache=cache)
    assert later.calls_needed(words("abc")) == 0
    assert later.calls_needed(words("abc", may_think=False)) == 3


@pytest.mark.parametrize("content", ["Well, let me first", "Zeit", "\n\n"])
def test_a_model_that_does_not_think_gets_no_room(server, content):
    think(server, content)
    server.client(concurrency=1).complete(words("ab"))
    assert limits(server) == [20, 20]


@pytest.mark.parametrize(("may_think", "sent"), [(False, [20] * 5), (True, [20] + [4116] * 5)])
def test_empty_answers_end_the_run(server, may_think, sent):
    server.reply = lambda text, request: server.completion(None, "length")
    with pytest.raises(IsoglossError, match=r"on thinking.*--max-tokens.*--reasoning-effort"):
        server.client(concurrency=1).complete(words("abcdefghij", may_think))
    assert limits(server) == sent


def test_a_few_hard_prompts_block_no_run(server):
    spent = server.completion(None, "length")
    server.reply = lambda text, request: spent if text.isupper() else "yes"
    cache = Cache()
    for _ in range(2):
        answers = server.client(concurrency=1, cache=cache).complete(words("aAbBcCdDeEfF"))
        assert [answer.text for answer in answers] == ["yes", ""] * 6


def test_answers_cached_by_earlier_releases_are_found(server):
    with isogloss.Workspace.temporary("eo") as workspace:
        draft, name = workspace.draft("north")
        with draft:
            [prompt] = draft.asker("translate", name, None).prompts(["talomo"])
    messages = [{"role": "user", "content": prompt.user}]
    request = {"model": "small", "messages": messages, "max_tokens": 20, "temperature": 0.0}
    identity = json.dumps([server.url, request | {"seed": 0}, "may ramble"], sort_keys=True)
    cache = Cache({hashlib.sha256(identity.encode()).hexdigest(): Answer("talomi")})
    assert server.client(cache=cache).complete([prompt])[0].text == "talomi"
    assert not server.requests
    assert server.client(cache=cache, reasoning_effort="low").calls_needed([prompt]) == 1


@pytest.mark.parametrize(
    "said", ["Unsupported parameter: 'reasoning_effort'", '"small" does not support thinking']
)
def test_a_rejected_effort_is_dropped(server, caplog, said):
    refusal = 400, {"error": {"message": said}}
    server.reply = lambda text, request: refusal if "reasoning_effort" in request else "yes"
    answers = server.client(concurrency=1, reasoning_effort="low").complete(words("ab"))
    assert [answer.text for answer in answers] == ["yes"] * 2 and len(server.requests) == 3
    assert caplog.text.count('rejects "reasoning_effort"') == 1


@pytest.mark.parametrize(("given", "sent"), [(None, [514, 4610, 512, 4608]), (30, [30, 30])])
def test_sentences_and_stress_tests_get_room_unless_a_limit_is_given(server, given, sent):
    think(server)
    how = {"language": "de", "dialect": "bar", "to_standard": True, "max_tokens": given}
    LlmTranslator(server.client(), **how).translate("Ja")
    system = isogloss.LlmSystem("m", "Say.", given, base_url=server.url, reasoning_effort="low")
    list(system.each(["Ja"]))
    assert limits(server) == sent and server.requests[-1]["reasoning_effort"] == "low"


@pytest.mark.parametrize(
    "command",
    [
        "judge {pairs} --language de --dialect bar",
        "translate {words} --from bar --to de --words",
        "translate {words} --from bar --to de --method zero-shot",
    ],
)
def test_the_commands_pass_the_effort_on(server, write, monkeypatch, command):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    think(server)
    pairs, lines = write("p.tsv", "standard\tdialect\nHaus\tHaisl\n"), write("w.txt", "Haisl\n")
    arguments = [part.format(pairs=pairs, words=lines) for part in command.split()]
    done = CliRunner().invoke(app, [*arguments, "--llm", "m", "--reasoning-effort", "low"])
    assert done.exit_code == 0, done.output
    assert [request["reasoning_effort"] for request in server.requests] == ["low"] * 2
