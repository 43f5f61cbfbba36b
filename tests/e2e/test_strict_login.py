"""The ways in other than a plain offline login, on every version."""

from functools import partial
from uuid import UUID

import pytest

from tests.cardroom.net.account_mock import SKIN
from tests.cardroom.net.proxy import velocity_payload
from tests.clients.server import ServerProcess
from tests.clients.strict import VERSIONS, Client, Disconnected

ACCOUNT = UUID("0f5c7a52-91b3-4d0e-8a41-6c2f3b9d7e10")
SECRET = b"a secret that only this test knows"


def test_a_verified_account_plays_encrypted(tmp_path, mock):
    account = mock.register("Ann")
    with ServerProcess(tmp_path, settings={"session_server": mock.url}, offline=False) as server:
        for version in VERSIONS:
            with Client(server.port, "ann", version, on_authenticate=partial(mock.announce, account)) as ann:
                assert ann.entities.profiles[UUID(account.uuid)] == ("Ann", [SKIN], True, 0, True)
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


def test_with_no_proxy_the_hub_is_a_transfer_and_statistics_are_answered(tmp_path):
    with ServerProcess(tmp_path, settings={"proxy": {"hub": "friends.example:25566"}}) as server:
        for version in VERSIONS:
            with Client(server.port, f"Ann{version}", version) as ann:
                ann.send("client_command", b"\1")
                ann.command("hub")
                assert (ann.statistics, ann.transfer) == ([], ("friends.example", 25566))
