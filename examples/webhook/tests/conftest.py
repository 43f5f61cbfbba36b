import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Post(NamedTuple):
    path: str
    headers: dict
    body: dict


class Endpoint(ThreadingHTTPServer):
    """A webhook on loopback. It gives each of `answers` in turn, and then 200.

    An answer is (status, headers, body), or "hang", "drip" or "babble".
    """

    token = "s3cret-t0ken"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{self.token}"
        self.answers = deque()
        self.posts = []
        self.arrived = threading.Semaphore(0)
        self.released = threading.Event()  # ends a hang or a drip

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def wait_for_post(self):
        assert self.arrived.acquire(timeout=30), "Nothing was posted"
        return self.posts[-1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        endpoint.posts.append(Post(self.path, dict(self.headers), sent))
        answer = endpoint.answers.popleft() if endpoint.answers else (200, {}, "{}")
        endpoint.arrived.release()
        match answer:
            case "hang":
                endpoint.released.wait()
            case "drip":
                while not endpoint.released.wait(0.01):
                    self.wfile.write(b"H")
            case "babble":
                self.wfile.write(f"{self.path}\r\n\r\n".encode())
            case status, headers, body:
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

    do_GET = do_POST  # a client that follows a redirect asks with this

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as endpoint:
        yield endpoint
