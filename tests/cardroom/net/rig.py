"""A real listener on loopback, with a fake room. It runs in the test's thread, on a movable clock."""

import select
import socket
import time

from twisted.internet import reactor as global_reactor
from twisted.internet import tcp
from twisted.internet.selectreactor import SelectReactor

from cardroom.api import Settings
from cardroom.net.listener import listen
from tests import plugins
from tests.cardroom.net.raw_client import PATIENCE, RawClient

LANGUAGES = plugins.languages()


def said(key, **arguments):
    return LANGUAGES.default.plain(key, **arguments)


class FakeDoor:
    def __init__(self):
        self.calls = []
        self.clients = {}
        self.playing = []
        self.intents = []
        self.refusing = None
        self.held = None  # a list, to keep `ready` callbacks in

    def census(self):
        return len(self.playing), self.playing

    def refusal(self, identity):
        return self.refusing

    def prepare(self, client, ready):
        self.calls.append("prepare")
        self.clients[client.identity.name] = client
        if self.held is None:
            ready()
        else:
            self.held.append(ready)

    def enter(self, client):
        self.calls.append("enter")
        self.playing.append(client.identity.name)

    def handle(self, client, intent):
        self.calls.append("handle")
        self.intents.append(intent)

    def leave(self, client):
        self.calls.append("leave")
        if client.identity.name in self.playing:
            self.playing.remove(client.identity.name)

    def flush(self):
        self.calls.append("flush")


class Rig:
    def __init__(self):
        self.now = 0
        self.reactor = SelectReactor()
        self.reactor.seconds = lambda: self.now
        self.reactor.startRunning(installSignalHandlers=False)
        self.door = FakeDoor()
        self.clients = []
        self.listener = None

    def start(self, icon=None, secret=None, languages=LANGUAGES, **settings):
        settings = Settings(**{"port": 0, "online_mode": False} | settings)
        self.listener = listen(self.reactor, settings, self.door, languages, icon=icon, proxy_secret=secret)
        self.port = self.listener.port
        return self

    def stop(self):
        for client in self.clients:
            client.close()
        if self.listener:
            closed = self.listener.close()
            self.pass_seconds(1)
            assert closed.called
        self.reactor.stop()
        self.turn()
        self.reactor.waker.connectionLost(None)

    def turn(self):
        self.reactor.iterate(0.001)
        global_reactor.runUntilCurrent()  # Twisted's TLS layer times its writes there

    def settle(self):
        """Let the server read what has been sent. Loopback delivers before `send` returns."""
        while select.select(self.connections(), [], [], 0)[0]:
            self.reactor.iterate(0)
        for _ in range(3):
            self.reactor.iterate(0)

    def connections(self):
        return [reader for reader in self.reactor.getReaders() if isinstance(reader, tcp.Server)]

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, "the server never got there"
            self.turn()

    def pass_seconds(self, seconds):
        self.settle()
        for _ in range(seconds):
            self.now += 1
            self.settle()

    def narrow(self, connection):
        """Shrink the server's socket buffer, which would otherwise hide megabytes of backlog."""
        connection.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)

    def connect(self, **options):
        self.clients.append(RawClient(self.port, wait=self.turn, **options))
        return self.clients[-1]

    def logged_in(self, name="Ann", **options):
        client = self.connect(**options).start_login(name)
        client.profile()
        return client

    def join(self, name="Ann", locale="en_us", **options):
        client = self.logged_in(name, **options).configure(locale).finish()
        self.until(lambda: name in self.door.playing)
        return client
