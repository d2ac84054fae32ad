"""The whole path through transformers' own server. The model is too small to show any quality."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest

from isogloss import AskOptions, WordPair, Workspace
from isogloss.llm import Client, Prompt, Stop
from isogloss.runtime.errors import IsoglossError
from isogloss.store import Database
from isogloss.store.answers import AnswerCache
from isogloss.translate.rag import LlmTranslator

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    needed = ("torch", "transformers", "accelerate", "fastapi", "openai", "uvicorn")
    if not all(map(find_spec, needed)):
        pytest.skip("the llm-server extra is not installed: make neural")
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    except Exception as error:
        pytest.skip(f"{MODEL} cannot be downloaded: {type(error).__name__}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--port", str(port)]
    command += ["--host", "127.0.0.1", "--device", "cpu", "--dtype", "float32"]
    log = tmp_path_factory.mktemp("server") / "log"
    # On a busy machine, several threads spend their time waiting for each other.
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment)
    try:
        deadline = time.monotonic() + 240
        while not is_up(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.5)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        process.kill()
        process.wait()


def is_up(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_answers_are_counted_and_cached_unless_cut_off(url):
    prompts = [
        Prompt("What is the capital of France?", max_tokens=40),
        Prompt("Tell a long story.", max_tokens=3),
    ]
    with closing(Database(None)) as database:
        client = Client(MODEL, base_url=url, cache=AnswerCache(database))
        whole, cut = client.complete(prompts)
        assert "Paris" in whole.text
        assert (cut.stop, cut.answer_tokens) == (Stop.CUT_OFF, 3)
        assert client.usage.prompt_tokens > 20
        assert [answer.cached for answer in client.complete(prompts)] == [True, False]


def test_a_line_is_translated_or_reported(url):
    client = Client(MODEL, base_url=url)
    translator = LlmTranslator(
        client, language="de", dialect="bar", to_standard=True, max_tokens=40
    )
    blank, line = translator.translate_many(["", "I hob koa Zeit."])
    assert (blank.text, client.usage.calls) == ("", 1)
    assert line.raw
    assert len(line.text.splitlines()) == (0 if line.error else 1)


def test_a_pair_is_judged_and_a_word_translated_once_each(url):
    options, pairs = AskOptions(base_url=url), [WordPair("Zeitung", "Zeidung")]
    with Workspace.temporary("de") as workspace:
        for ask in (workspace.ask_judge, workspace.ask_words):
            [first], [second] = (ask(pairs, "bar", MODEL, options) for _ in range(2))
            assert first.raw.strip() and first.failure is None
            assert (first.cached, second.cached, second.raw) == (False, True, first.raw)


def test_another_model_is_refused(url):
    with pytest.raises(IsoglossError, match='does not know the model "other"'):
        Client("other", base_url=url).complete([Prompt("Hello", max_tokens=1)])
