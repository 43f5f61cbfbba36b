"""One connection from handshake to end, and the pump that serves all of a thread's connections."""

import selectors
import threading
import time
from weakref import WeakSet

from .body import Body
from .codec import Reader
from .commands import Commands
from .connection import Connection
from .entities import Entities
from .errors import Disconnected, Rejected, demand
from .hud import Hud
from .ids import RELEASES, ids_of
from .joining import Configuration, Login, offline_uuid, read_brand
from .registries import Registries
from .screens import Screens
from .terrain import Terrain
from .text import read_text

PATIENCE = 20  # seconds; only a failing test waits this long
TICK = 0.05


class _Open(threading.local):
    def __init__(self):
        self.sessions = WeakSet()


_open = _Open()


def pump(seconds=0.0):
    """Lets every client of this thread read, answer and tick, after waiting up to `seconds` for data."""
    sessions = [session for session in _open.sessions if not session.frozen]
    with selectors.PollSelector() as selector:
        for session in sessions:
            session.keep_time()
            selector.register(session.connection.socket, selectors.EVENT_READ, session)
        for key, _ in selector.select(min(seconds, TICK)):
            key.data.receive()


def wait_until(predicate, what="", timeout=PATIENCE):
    """Pumps until the predicate is true, and returns its value."""
    deadline = time.monotonic() + timeout
    while not (value := predicate()):
        if time.monotonic() > deadline:
            code = predicate.__code__
            raise TimeoutError(f"Waited in vain for {what or f'{code.co_filename}:{code.co_firstlineno}'}")
        pump(TICK)
    return value


def _handlers(*parts):
    return {
        name[3:]: getattr(part, name) for part in parts for name in dir(type(part)) if name.startswith("on_")
    }


class Session:
    """Connects at once. A subclass or a test drives it by pumping.

    `version` is a protocol number or a release such as "26.1.1". With `claim_pack=False` it claims no
    known pack, as a client behind a translating proxy does. The hooks:

    - `handshake_host`, `handshake_protocol`: claimed in place of the true ones.
    - `on_login_query(channel, data)`: returns the answer to a login plugin request, or None.
    - `on_authenticate(server_hash)`: runs where Mojang's client would tell its session server.
    - `tamper(packet)`: returns the `Packet` to read in its place, or None to lose it.
    """

    def __init__(
        self,
        port,
        name,
        version=777,
        *,
        locale="en_us",
        record=False,
        claim_pack=True,
        handshake_host="localhost",
        handshake_protocol=None,
        on_login_query=None,
        on_authenticate=None,
        tamper=None,
    ):
        self.version = RELEASES.get(version, version)
        self.release = version if version in RELEASES else max(r for r in RELEASES if RELEASES[r] == version)
        self.ids = ids_of(self.version)
        self.name, self.uuid, self.properties = name, offline_uuid(name), []
        self.brand = None
        self.pings = 0
        self.statistics = self.transfer = None
        self.plugin_messages = []  # (channel, data)
        self.disconnected = None  # a `Disconnected`, once the connection has ended
        self.frozen = False  # while True, the client neither reads nor ticks
        self.tamper = tamper
        self.connection = Connection(("127.0.0.1", port), self.ids, record=record, timeout=PATIENCE)
        self.registries = Registries(self.ids)
        self.hud = Hud()
        self.body = Body(self)
        self.terrain = Terrain(self)
        self.entities = Entities(self)
        self.screens = Screens(self)
        self.commands = Commands(self)
        login = Login(self, locale, on_login_query, on_authenticate)
        self._handlers = {
            "login": _handlers(login),
            "configuration": _handlers(self, self.registries, Configuration(self, claim_pack)),
            "play": _handlers(
                self, self.hud, self.body, self.terrain, self.entities, self.screens, self.commands
            ),
        }
        self._next_tick = 0.0
        _open.sessions.add(self)
        login.begin(handshake_protocol or self.version, handshake_host, port)
        self.connection.flush()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    @property
    def recording(self):
        """With `record=True`, every `Packet` in both directions, before any tampering."""
        return self.connection.recording

    def close(self):
        self.end("the client left")

    def end(self, reason):
        self.disconnected = self.disconnected or Disconnected(self.name, self.connection.phase, reason)
        _open.sessions.discard(self)
        self.connection.socket.close()

    def wait_until(self, predicate, what="", timeout=PATIENCE):
        """Like the plain `wait_until`, but raises `Disconnected` if this client's connection ends first."""

        def holds():
            value = predicate()
            if not value and self.disconnected:
                raise self.disconnected
            return value

        try:
            return wait_until(holds, what or "a condition", timeout)
        except TimeoutError as error:
            error.add_note(
                f"{self.name}'s last chat: {self.hud.chat[-5:]}; action bar: {self.hud.action_bars[-2:]}"
            )
            raise

    def wait_for_disconnect(self):
        """Returns the server's reason, or None if it gave none."""
        return self.wait_until(lambda: self.disconnected, "the connection to end").reason

    def idle(self, seconds):
        """Lets time pass, as between two right clicks that must not count as one held button."""
        end = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() >= end, timeout=seconds + PATIENCE)

    def tick(self):
        """Ends a client tick now, without waiting for its time."""
        if self.disconnected:
            raise self.disconnected
        self.body.tick()
        self._next_tick = time.monotonic() + TICK
        self.connection.flush()

    def keep_time(self):
        if self.entities.me and time.monotonic() >= self._next_tick:
            self.tick()
        self.connection.flush()

    def receive(self):
        try:
            still_open = self.connection.fill()
            for packet in self.connection.packets():
                if packet := self.tamper(packet) if self.tamper else packet:
                    self._handle(packet)
                if self.disconnected:
                    return
        except Rejected as error:
            self.end(f"the client rejected a packet: {error}")
            raise
        if not still_open:
            self.end(None)
        elif self.entities.me and not self.body.loaded:
            self.tick()
        else:
            self.connection.flush()

    def _handle(self, packet):
        name = self.ids.incoming[packet.phase].get(packet.id)
        reader = Reader(packet.body, self.ids)
        try:
            demand(name, f"unknown packet id {packet.id:#04x}")
            early = packet.phase == "play" and not self.entities.me
            demand(not early or name in ("login", "disconnect", "keep_alive"), "it came before play's login")
            self._handlers[packet.phase][name](reader)
            reader.finish()
        except Rejected as error:
            where = f"{self.name} on {self.version}, {packet.phase} {name}"
            raise Rejected(f"{where}: {error} [{packet.body[:48].hex(' ')}]") from error

    def on_keep_alive(self, reader):
        self.connection.send("keep_alive", reader.take(8))

    def on_ping(self, reader):
        self.pings += 1
        self.connection.send("pong", reader.take(4))

    def on_award_stats(self, reader):
        self.statistics = [
            (reader.varint(), reader.varint(), reader.varint()) for _ in range(reader.varint())
        ]

    def on_transfer(self, reader):
        self.transfer = reader.string(), reader.within(reader.varint(), 1, 65535, "port")

    def on_disconnect(self, reader):
        self.end(read_text(reader))

    def on_custom_payload(self, reader):
        channel, data = reader.identifier(), reader.rest()
        if channel == "brand":
            self.brand = read_brand(data)
        else:
            self.plugin_messages.append((channel, data))
