import select
import socket

import pytest

from cardroom.api import Language, Phrase, Span
from cardroom.api.text import Languages
from cardroom.net import limits
from cardroom.protocol.messages import ChatLine, Kick
from tests.cardroom.net import raw_client as raw
from tests.cardroom.net.rig import LANGUAGES, said
from tests.cardroom.protocol.chunks import chunk_of

BYE = Kick((Span("Goodbye now"),))


@pytest.mark.parametrize("protocol", [774, 775, 776, 777])
def test_an_offline_player_joins_and_leaves(server, protocol):
    client = server.connect(protocol=protocol).start_login("Notch")
    assert client.profile() == ("b50ad385-829d-3141-a216-7e7d7539ba7f", "Notch", [])
    client.configure("de_at").finish().close()
    server.until(lambda: "leave" in server.door.calls)
    assert server.door.calls == ["prepare", "flush", "enter", "flush", "leave", "flush"]
    assert server.door.clients["Notch"].preferences.locale == "de_at"


def test_a_transfer_is_a_login(server):
    assert server.connect().start_login("Ann", intent=raw.TRANSFER).profile()[1] == "Ann"


def test_a_join_may_arrive_one_byte_at_a_time(server):
    client = server.connect()
    send_whole = client.send_bytes

    def drip(data):
        for byte in data:
            send_whole(bytes([byte]))
            server.settle()

    client.send_bytes = drip
    client.start_login("Ann").profile()
    client.configure().finish()
    assert server.door.playing == ["Ann"]


@pytest.mark.parametrize("protocol", [47, 773, 778])
def test_another_version_is_told_which_work(server, caplog, protocol):
    reason = server.connect(protocol=protocol).start_login("Ann").refusal()
    assert "1.21.11, 26.1, 26.1.1, 26.1.2, 26.2, 26.3" in reason
    assert ("New installation, pick release 26.3" in reason) == (protocol > 777)
    (line,) = caplog.messages
    assert f"protocol {protocol}" in line


@pytest.mark.parametrize(
    "name", ["", "Ann Bo", "Ann\nINFO forged", "§cRed", "Änn", "\x1b[2J", "Ann\n", "a\u2028b"]
)
def test_an_invalid_name_is_refused_and_cannot_forge_a_log_line(server, caplog, name):
    assert server.connect().start_login(name).refusal() == said("join.bad_name")
    (line,) = caplog.messages
    assert line.isascii() and line.isprintable()


def test_the_room_may_refuse_a_player(server):
    server.door.refusing = Phrase("join.version", versions='"quoted"')
    assert server.connect().start_login("Ann").refusal() == said("join.version", versions='"quoted"')
    assert server.door.calls == []


@pytest.mark.parametrize("packet", [b"\3", b"\1\0\0", b"\2\0\0", b"\4", b"\x7f"])
def test_login_starts_with_login_start(server, caplog, packet):
    client = server.connect()
    client.send(raw.handshake(raw.LOGIN), packet)
    assert "cannot read" in client.refusal()
    assert len(caplog.messages) == 1
    assert server.door.calls == []


def test_a_name_cannot_be_changed_by_a_second_login_start(server):
    client = server.logged_in("Ann")
    client.send(raw.login_start("Bo"))
    assert "cannot read" in client.refusal()


def test_configuration_waits_for_the_room(server):
    server.door.held = []
    client = server.logged_in().configure()
    server.settle()
    assert client.is_open() and client.unread == b""
    server.door.held.pop()()
    client.finish()
    server.until(lambda: server.door.playing)


@pytest.mark.parametrize("packet", [b"\3", b"\7\0"], ids=["finish", "known packs again"])
def test_configuration_cannot_be_hurried(server, packet):
    server.door.held = []
    client = server.logged_in().configure()
    client.send(packet)
    assert b"cannot read" in client.expect(raw.CONFIGURATION_KICK)
    server.settle()
    assert server.door.calls == ["prepare", "flush", "leave", "flush"]


def test_a_drop_in_configuration_is_logged_and_the_room_is_told_once(server, caplog):
    server.door.held = []
    server.logged_in().configure().close()
    server.until(lambda: "leave" in server.door.calls)
    server.door.held.pop()()
    server.pass_seconds(5)
    assert server.door.calls == ["prepare", "flush", "leave", "flush"]
    (line,) = caplog.messages
    for fact in "Ann", "26.1", "protocol 775", "in configuration", "login_success", "known_packs":
        assert fact in line


def test_a_drop_early_in_play_names_the_last_packets(server, caplog):
    client = server.join()
    chunks = [chunk_of(x, 0, ((0, "stone"),), ()) for x in range(3)]
    server.door.clients["Ann"].deliver([*chunks, ChatLine((Span("hi"),))])
    client.close()
    server.until(lambda: caplog.messages)
    (line,) = caplog.messages
    assert "in play" in line
    assert line.endswith("finish_configuration, level_chunk_with_light x3, system_chat")


def test_leaving_later_is_not_a_failed_join(server, caplog):
    client = server.join()
    server.pass_seconds(11)
    client.close()
    server.until(lambda: "leave" in server.door.calls)
    assert caplog.messages == []


def test_a_kick_in_configuration_uses_that_phases_packet(server):
    server.door.held = []
    client = server.logged_in().configure()
    server.until(lambda: server.door.held)
    server.door.clients["Ann"].deliver([ChatLine((Span("too early"),)), BYE])
    assert b"Goodbye now" in client.expect(raw.CONFIGURATION_KICK)
    assert client.rest() == b""


def test_a_client_that_was_told_to_finish_reads_play_packets(server):
    client = server.logged_in().configure()
    client.skip_to(raw.FINISH)
    server.pass_seconds(12)  # no configuration keep-alive may follow either
    server.door.clients["Ann"].deliver([BYE])
    assert b"Goodbye now" in client.expect(raw.PLAY_KICK)


def test_reasons_are_in_the_players_language_once_it_is_known(rig):
    german = Language("de", {"join.malformed": "Unlesbar"})
    rig.start(languages=Languages({"en": LANGUAGES.default, "de": german}))
    client = rig.join(locale="de_de")
    client.send(raw.look(0)[:-2])
    assert b"Unlesbar" in client.expect(raw.PLAY_KICK)


def test_two_joins_get_the_same_bytes(server):
    def history():
        client = server.join(protocol=777)
        server.pass_seconds(10)
        client.read()
        client.close()
        server.until(lambda: not server.door.playing)
        return client.received

    assert history() == history()


def test_small_writes_are_not_held_back(server):
    server.join()
    handle = server.door.clients["Ann"].transport.getHandle()
    assert handle.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_closing_delivers_kicks_and_drops_the_rest(server):
    kicked, playing, idle = server.join("Ann"), server.join("Bo"), server.connect()
    server.settle()
    server.door.clients["Ann"].deliver([BYE])
    closed = server.listener.close()
    assert b"Goodbye now" in kicked.expect(raw.PLAY_KICK)
    assert playing.rest() == idle.rest() == b""
    server.pass_seconds(1)  # Ann never closes her end
    assert closed.called
    assert server.door.playing == []
    assert server.reactor.getDelayedCalls() == []
    with pytest.raises(ConnectionRefusedError):
        server.connect()


def test_a_crowd_enters_in_turn_and_whoever_has_gone_takes_no_turn(server, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_JOINS", 1)
    server.join("Ann")
    bo, cy = (server.logged_in(name).configure() for name in ("Bo", "Cy"))
    server.settle()
    bo.close()
    server.settle()
    assert select.select([cy.socket], [], [], 0)[0] == []
    server.pass_seconds(1)
    cy.finish()
    server.until(lambda: server.door.playing == ["Ann", "Cy"])
