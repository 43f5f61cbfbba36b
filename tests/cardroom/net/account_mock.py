"""Mojang's session server, on loopback.

    with AccountMock() as mock:  # session_server: mock.url
        ann = mock.register("Ann")

A game announces its join with `mock.announce(ann, server_hash)`, or by a POST to /session/minecraft/join
with `ann.access_token`. Only then is it verified.
"""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from uuid import NAMESPACE_OID, UUID, uuid5

SKIN = ("textures", "c2tpbg==" * 60, "c2lnbmVk" * 85)


class Account(NamedTuple):
    uuid: str
    name: str
    access_token: str

    def profile(self):
        skin = dict(zip(("name", "value", "signature"), SKIN, strict=True))
        return {"id": UUID(self.uuid).hex, "name": self.name, "properties": [skin], "profileActions": []}


class AccountMock(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.accounts = {}  # by access token
        self.joins = {}  # by server hash
        self.queries = []  # of each hasJoined request
        self.answered = 0
        self.forced = None  # a (status, body) to give in place of the true answer
        self.answering = threading.Event()  # clear it to hold answers back
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def register(self, name):
        account = Account(str(uuid5(NAMESPACE_OID, name)), name, f"token-of-{name}")
        self.accounts[account.access_token] = account
        return account

    def announce(self, account, server_hash):
        self.joins[server_hash] = account

    def has_joined(self, query):
        account = self.joins.get(query.get("serverId"))
        if account and account.name.lower() == query.get("username", "").lower():
            return 200, json.dumps(account.profile()).encode()
        return 204, b""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock, url = self.server, urlsplit(self.path)
        if url.path != "/session/minecraft/hasJoined":
            return self._reply(404)
        query = dict(parse_qsl(url.query))
        mock.queries.append(query)
        mock.user_agent = self.headers["User-Agent"]
        mock.answering.wait()
        self._reply(*mock.forced or mock.has_joined(query))
        mock.answered += 1
        return None

    def do_POST(self):
        if self.path != "/session/minecraft/join":
            return self._reply(404)
        join = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        account = self.server.accounts.get(join["accessToken"])
        if not account or UUID(join["selectedProfile"]) != UUID(account.uuid):
            return self._reply(403, b'{"error": "ForbiddenOperationException"}')
        self.server.announce(account, join["serverId"])
        return self._reply(204)

    def _reply(self, status, body=b""):
        with suppress(ConnectionError):  # the server under test may have given up
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
