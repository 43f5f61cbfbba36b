"""The server list entry of the real server, as mcstatus reads it."""

from mcstatus import JavaServer

from tests.clients.mineflayer import Players
from tests.clients.server import ServerProcess


def test_the_status_gives_the_defaults_and_counts_players(tmp_path):
    with ServerProcess(tmp_path) as server, Players() as players:
        entry = JavaServer("127.0.0.1", server.port, timeout=30)
        empty = entry.status(version=775)
        assert empty.motd.to_plain() == "Go Fish: pull up a chair"
        assert (empty.version.protocol, empty.players.online, empty.players.max) == (775, 0, 100)

        ann, bo = (players.join(name, server.port, "26.1") for name in ("Ann", "Bo"))
        assert entry.status().players.online == 2
        bo.leave()
        ann.hear("Bo left")
        assert entry.status().players.online == 1


def test_the_status_follows_the_settings(tmp_path):
    with ServerProcess(tmp_path, settings={"motd": "Köder & Karten", "max_players": 7}) as server:
        status = JavaServer("127.0.0.1", server.port, timeout=30).status()
    assert (status.motd.to_plain(), status.players.max) == ("Köder & Karten", 7)
