"""A web server on loopback whose pages a test sets."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    stalls_after_body: float = 0


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    body: bytes
    time: float

    @property
    def cookies(self):
        return self.headers.get("cookie", "")


def json_reply(data, status=200, **headers):
    return Reply(json.dumps(data), status, {"Content-Type": "application/json", **headers})


def redirect(to):
    return Reply("", 302, {"Location": to})


def in_turn(*replies):
    """Each reply once, and the last from then on."""
    remaining = list(replies)
    return lambda _: remaining.pop(0) if len(remaining) > 1 else remaining[0]


class Site:
    """A page is HTML, a `Reply`, or a function from a `Request` to either."""

    def __init__(self):
        self.pages, self.requests = {}, []
        self.most_at_once = self._at_once = 0
        self._lock, self._closing = threading.Lock(), threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    site._answer(self)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self.server = Server(("127.0.0.1", 0), Handler)
        self.base = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.server.shutdown()
        self.server.server_close()

    def serve(self, path, page):
        self.pages[path.partition("#")[0]] = page
        return self.base + path

    def hits(self, path):
        return [request for request in self.requests if request.path.partition("?")[0] == path]

    def _answer(self, handler):
        headers = {name.lower(): value for name, value in handler.headers.items()}
        body = handler.rfile.read(int(headers.get("content-length", 0)))
        request = Request(handler.command, handler.path, headers, body, time.monotonic())
        self.requests.append(request)
        page = self.pages.get(request.path) or self.pages.get(request.path.partition("?")[0], Reply("Not found", 404))
        reply = page(request) if callable(page) else page
        reply = Reply(reply) if isinstance(reply, str) else reply
        with self._lock:
            self._at_once += bool(reply.delay)
            self.most_at_once = max(self.most_at_once, self._at_once)
        self._closing.wait(reply.delay)
        with self._lock:
            self._at_once -= bool(reply.delay)
        data = reply.body.encode() if isinstance(reply.body, str) else reply.body
        handler.send_response(reply.status)
        for name, value in (
            {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(data)} | reply.headers
        ).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(data)
        self._closing.wait(reply.stalls_after_body)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
