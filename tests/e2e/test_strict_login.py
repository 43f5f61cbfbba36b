"""The ways in other than a plain offline login, on every version."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import VERSIONS, Client, Disconnected
from tests.net.proxy import velocity_payload

ACCOUNT = UUID("0f5c7a52-91b3-4d0e-8a41-6c2f3b9d7e10")
SKIN = ("textures", "c2tpbg==", "c2lnbmVk")
SECRET = b"a secret that only this test knows"


@pytest.fixture
def session_server():
    """Stands in for Mojang's. It knows Ann's account, under the hashes in its `joined`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            known = parse_qs(urlsplit(self.path).query)["serverId"][0] in mock.joined
            skin = dict(zip(("name", "value", "signature"), SKIN, strict=True))
            self.send_response(200 if known else 204)
            self.end_headers()
            if known:
                self.wfile.write(
                    json.dumps({"id": ACCOUNT.hex, "name": "Ann", "properties": [skin]}).encode()
                )

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.joined = set()
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        yield mock
        mock.shutdown()


def test_a_verified_account_plays_encrypted(tmp_path, session_server):
    settings = {"session_server": f"http://127.0.0.1:{session_server.server_port}"}
    with ServerProcess(tmp_path, settings=settings, offline=False) as server:
        for version in VERSIONS:
            with Client(server.port, "ann", version, on_authenticate=session_server.joined.add) as ann:
                assert ann.entities.profiles[ACCOUNT] == ("Ann", [SKIN], True)
        with pytest.raises(Disconnected, match="in login: Mojang could not verify"):
            Client(server.port, "Ann")


def test_a_forwarded_player_can_go_back_to_the_hub(tmp_path):
    def forward(channel, data):
        assert channel == "velocity:player_info"
        return velocity_payload(SECRET, str(ACCOUNT), "Ann", [SKIN])

    (tmp_path / "secret").write_bytes(SECRET)
    settings = {"proxy": {"mode": "velocity", "secret_file": str(tmp_path / "secret"), "hub": "lobby"}}
    with ServerProcess(tmp_path, settings=settings, offline=False) as server:
        for version in VERSIONS:
            with Client(server.port, "Ann", version, on_login_query=forward) as ann:
                assert (ann.uuid, ann.properties) == (ACCOUNT, [SKIN])
                ann.command("hub")
                assert ann.plugin_messages == [("bungeecord:main", b"\0\7Connect\0\5lobby")]
        with pytest.raises(Disconnected, match="only be reached through"):
            Client(server.port, "Ann")
