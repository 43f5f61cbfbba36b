"""Stock quarry and our listener behind one interface, so that a scenario can run against both."""

from contextlib import suppress

from quarry.net import auth, http
from quarry.net.server import ServerFactory
from quarry.net.ticker import Ticker

from tests.cardroom.net import raw_client as raw


class Ours:
    faulty = False
    protocol = 775
    keep_alive = b"\x1c"

    def __init__(self, rig, mock, monkeypatch):
        self.rig, self.mock = rig, mock

    def start(self, online_mode):
        self.rig.start(max_players=20, online_mode=online_mode, session_server=self.mock.url)
        return self

    def connect(self):
        return self.rig.connect(protocol=self.protocol)

    def join(self):
        return self.rig.join(), self.rig.door.clients["Ann"]

    def keeps(self, client, data):
        with suppress(raw.Closed):
            client.send_bytes(data)
        for _ in range(5):
            self.rig.settle()
        return client.is_open()


class Stock(Ours):
    """Unchanged, but that it runs on the rig's reactor and asks the mock in place of Mojang."""

    faulty = True
    protocol = 760
    keep_alive = b"\x12"

    def __init__(self, rig, mock, monkeypatch):
        super().__init__(rig, mock, monkeypatch)
        monkeypatch.setattr(auth, "SESSION_SERVER", f"{mock.url}/session/minecraft/".encode())
        monkeypatch.setattr(http, "reactor", rig.reactor)

    def start(self, online_mode):
        self.factory = ServerFactory()
        self.factory.online_mode = online_mode
        self.factory.ticker_type = self._ticker
        self.rig.port = self.rig.reactor.listenTCP(0, self.factory, interface="127.0.0.1").getHost().port
        return self

    def join(self):
        client = self.connect().start_login("Ann")
        client.profile()
        return client, next(iter(self.factory.players))

    def _ticker(self, logger):
        ticker = Ticker(logger)
        ticker._impl.clock = self.rig.reactor
        return ticker
