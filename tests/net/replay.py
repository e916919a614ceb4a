"""A web server on loopback that gives scripted replies and keeps a list of what it was asked."""

import json
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: object = b""
    """Bytes, text, or anything else to send as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    cut_at: int | None = None
    """Hang up after this many bytes of the body."""


@dataclass
class Request:
    path: str
    query: str
    headers: dict
    time: float

    @property
    def params(self):
        return dict(parse_qsl(self.query))


class ReplayServer:
    """Gives the replies in `script`, one each; after them, and for a None there, `answer(request)`."""

    def __init__(self, answer=lambda request: Reply(status=404)):
        self.answer, self.script, self.requests = answer, [], []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.replay = self
        # Rate limits go by address, and a later server may be given the same port.
        self.root = f"/{uuid.uuid4().hex}"
        self.url = f"http://127.0.0.1:{self._server.server_port}{self.root}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


def hold_replies(server):
    """Make the server keep its answers back until the returned event is set."""
    may_answer, answer = threading.Event(), server.answer
    server.answer = lambda request: (may_answer.wait(60), answer(request))[1]
    return may_answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        replay, address = self.server.replay, urlsplit(self.path)
        request = Request(
            address.path.removeprefix(replay.root), address.query, dict(self.headers), time.monotonic()
        )
        replay.requests.append(request)
        reply = (replay.script.pop(0) if replay.script else None) or replay.answer(request)
        body = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        threading.Event().wait(reply.delay)
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body[: reply.cut_at])

    def log_message(self, *message):
        pass
