"""Visits real servers on loopback with the strict client, and records all that they send."""

import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from uuid import UUID

from cardroom.api import Pos, Span
from cardroom.builds.export import write_schem
from cardroom.protocol.column import Banner, Head, Sign, SignSide
from tests.cardroom.net.account_mock import SKIN, AccountMock
from tests.cardroom.net.proxy import velocity_payload
from tests.cardroom.protocol.chunks import column_of
from tests.clients.server import ServerProcess
from tests.clients.strict import Client, Mode, Packet
from tests.clients.strict.codec import pack, string, varint
from tests.clients.strict.connection import Connection
from tests.clients.strict.ids import Ids
from tests.clients.strict.joining import client_information
from tests.clients.strict.routines import PUBLIC_TABLES, QUICK, look_at_pot, play_match, take_seat
from tests.clients.strict.session import PATIENCE
from tests.e2e import test_strict_tour

PROTOCOL = 776
_SECRET = b"a secret that only this tour knows"
_WITHOUT_HAT = 0x3F
_RED = 2
_DETAILS = (
    Sign(SignSide(((Span("Gone fishing", "red"),),)), SignSide(((Span("Back soon"),),), "blue", True)),
    Banner((("stripe_top", "red"),)),
    Head("c2tpbg=="),
)
_SHORT_TURNS = QUICK["tables"] | {"turn_seconds": 11}  # the last ten are urgent


class Recording(NamedTuple):
    connections: list[list[Packet]]  # what each was sent
    encodings: dict[str, set[tuple[bytes, ...]]]  # the packets that the server made, by type of message


class Tour:
    def __init__(self, folder):
        self._folder = folder
        self._notes = folder / "encodings"
        self._packets = []

    def record(self):
        with self._server("offline", proxy={"hub": "127.0.0.1:25566"}, tables=_SHORT_TURNS) as server:
            self._packets += test_strict_tour.tour(server, PROTOCOL)
            self._play_for_stakes(server)
            self._linger(server)
        self._visit_a_build()
        self._log_in_online()
        self._come_through_velocity()
        return Recording(self._connections(), self._encodings())

    def _server(self, name, *, offline=True, **settings):
        command = sys.executable, "-m", f"{__package__}.watched_server", self._notes
        return ServerProcess(self._folder / name, settings=QUICK | settings, offline=offline, command=command)

    @contextmanager
    def _client(self, server, name, **options):
        with Client(server.port, name, PROTOCOL, record=True, **options) as client:
            yield client
        self._packets += client.recording

    def _ask_for_status(self, server):
        """The strict client has no status phase, so its connection is lent the ids."""
        ids = Ids(PROTOCOL)
        ids.incoming["status"] = {0: "status_response", 1: "pong_response"}
        ids.outgoing["status"] = {"status_request": 0, "ping_request": 1}
        connection = Connection(("127.0.0.1", server.port), ids, record=True, timeout=PATIENCE)
        with connection.socket:
            connection.send("intention", varint(PROTOCOL), string("localhost"), pack("H", 25565), varint(1))
            connection.phase = "status"
            connection.send("status_request")
            connection.send("ping_request", pack("q", 12345))
            connection.flush()
            while connection.fill():
                list(connection.packets())
        self._packets += connection.recording

    def _play_for_stakes(self, server):
        """Di claims no pack, and so is sent the registries with their values."""
        with self._client(server, "Cy") as cy, self._client(server, "Di", claim_pack=False) as di:
            self._ask_for_status(server)
            for side, player in ((0, cy), (2, di)):
                take_seat(server, player, PUBLIC_TABLES[1], side)
            for player in (cy, di):
                player.command("gofish stakes")
                player.click(player.window.find("emerald"), mode=Mode.QUICK_MOVE)
            look_at_pot([cy, di])
            for player in (cy, di):
                player.click(test_strict_tour.STAKES_READY)
            cy.wait_until(lambda: cy.boss_bar and cy.boss_bar.colour == _RED, "the bar to turn red")
            play_match([cy, di], asks=2)
            di.command("gofish resign confirm")
            cy.wait_until(lambda: cy.items["emerald"] == 16, "the pot")
            di.send("client_information", client_information("de_de", skin_parts=_WITHOUT_HAT))
            cy.wait_until(lambda: not cy.entities.profiles[di.uuid].hat, "Di's hat to go")

    def _linger(self, server):
        """Waits for a keep-alive in each phase, and is sent away from each."""

        def ignore_packs(packet):
            return None if packet.name == "select_known_packs" else packet

        with (
            self._client(server, "Eve") as playing,
            self._client(server, "Flo", wait=False, tamper=ignore_packs) as configuring,
        ):
            _wait_for_packet(playing, "keep_alive")
            _wait_for_packet(configuring, "keep_alive")
            configuring.send("finish_configuration")
            configuring.wait_for_disconnect()
            playing.command("hub")  # the strict client notes a transfer, and does not follow it

    def _visit_a_build(self):
        """Each refused dig brings a block's details again, in a packet whose reading shows them."""
        places = [Pos(x, 0, 0) for x in range(4)]
        blocks = zip(places, ("oak_sign", "white_banner", "player_head", "lantern"), strict=True)
        column = column_of(blocks=list(blocks), details=zip(places, _DETAILS, strict=False))
        file, server = self._folder / "build.schem", self._server("build")
        write_schem(file, lambda _: column, places[0], places[-1], places[0])
        importing = "world", "import", file, "--data", server.data_dir, "--at", "0,64,2"
        subprocess.run([sys.executable, "-m", "gofish_plugin", *importing], check=True, capture_output=True)
        with server, self._client(server, "Gus") as gus:
            server.wait_for_output("time", since=server.console("time set midnight"))
            for pos in places:
                gus.dig(*pos.offset(0, 64, 2))

    def _log_in_online(self):
        with AccountMock() as mock, self._server("online", offline=False, session_server=mock.url) as server:
            with self._client(server, "Hal", on_authenticate=partial(mock.announce, mock.register("Hal"))):
                pass
            with self._client(server, "Unverified", wait=False) as stranger:
                stranger.wait_for_disconnect()

    def _come_through_velocity(self):
        def forward(channel, data):
            return velocity_payload(_SECRET, str(UUID(int=1, version=4)), "Ida", [SKIN])

        secret = self._folder / "secret"
        secret.write_bytes(_SECRET)
        proxy = {"mode": "velocity", "secret_file": str(secret), "hub": "lobby"}
        with (
            self._server("velocity", offline=False, proxy=proxy) as server,
            self._client(server, "Ida", on_login_query=forward) as ida,
        ):
            ida.command("hub")

    def _connections(self):
        connections = []
        for packet in self._packets:
            if packet.phase == "handshake":
                connections.append([])
            elif packet.to_client:
                connections[-1].append(packet)
        return connections

    def _encodings(self):
        encodings = defaultdict(set)
        for kind, *packets in map(str.split, self._notes.read_text().splitlines()):
            encodings[kind].add(tuple(map(bytes.fromhex, packets)))
        return dict(encodings)


def _wait_for_packet(client, name):
    client.wait_until(lambda: any(each.to_client and each.name == name for each in client.recording), name)
