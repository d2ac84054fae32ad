import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from isogloss.llm import Client
from isogloss.runtime import http


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.heads.append((self.path, self.headers["Authorization"]))
        reply = self.server.reply(request["messages"][-1]["content"], request)
        if reply is None:
            return
        status, body, *headers = self.server.completion(reply) if isinstance(reply, str) else reply
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        if isinstance(body, dict | list):
            body = json.dumps(body)
        for chunk in [body] if isinstance(body, str) else body:
            self.wfile.write(chunk.encode())

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    """`reply` gives a text, a tuple of status, body and headers, or None to hang up."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.heads = [], []
        self.reply = lambda text, request: text.upper()
        self.released = threading.Event()

    def client(self, model="small", **options):
        return Client(model, base_url=self.url, **options)

    def replies(self, *replies):
        queue = list(replies)
        self.reply = lambda text, request: queue.pop(0)

    def completion(self, content, finish="stop", prompt_tokens=7, **message):
        return 200, {
            "choices": [{"message": {"content": content, **message}, "finish_reason": finish}],
            "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 2},
        }

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """Clients that time out or are interrupted leave broken pipes."""


@pytest.fixture(autouse=True)
def no_real_server(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(http, "FIRST_WAIT", 0.01)
    server = Server()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.stop()
