"""The real command, on each database: a save keeps to its login mode until it is converted."""

import subprocess
import sys

import pytest

from tests.cardroom.storage.conftest import database, postgres
from tests.clients.server import PATIENCE, ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import give

__all__ = ["database", "postgres"]


def gofish(*arguments):
    command = [sys.executable, "-m", "gofish_plugin", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_forgetting_offline_is_refused_and_converting_keeps_things_and_bans(tmp_path, mock, database):
    settings = {"session_server": mock.url, "database": database}
    with ServerProcess(tmp_path, settings=settings) as server:
        with Client(server.port, "Ann") as ann, Client(server.port, "Mal"):
            give(server, ann, "diamond", 3)
            server.wait_for_output("Banned Mal", since=server.console("ban Mal"))
        assert "already running" in gofish("accounts", "online", "--data", tmp_path).stderr

    refused = gofish("serve", "--port", 0, "--data", tmp_path)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1 and "with --offline" in line and "`gofish accounts online`" in line
    assert "now in online mode" in gofish("accounts", "online", "--data", tmp_path).stdout
    assert "already in online mode" in gofish("accounts", "online", "--data", tmp_path).stdout

    def join(name, **options):
        profile = mock.register(name)
        return Client(
            server.port, name, on_authenticate=lambda digest: mock.announce(profile, digest), **options
        )

    with ServerProcess(tmp_path, offline=False) as server:
        with join("Ann") as ann:
            assert (ann.items["diamond"], ann.items["emerald"]) == (3, 8) and ann.uuid.version != 3
        assert "banned" in join("Mal", wait=False).wait_for_disconnect()
        assert server.audit().returncode == 0
    with pytest.raises(AssertionError, match="gofish accounts offline"):
        ServerProcess(tmp_path).start()
