"""mineflayer signs in to the real server, and both ask a mock of the account service on loopback."""

import json
from base64 import b64encode

import pytest

from tests.cardroom.net.account_mock import Account, AccountMock
from tests.clients.mineflayer import VERSIONS, PlayerError, Players
from tests.clients.server import ServerProcess


class Dressed(Account):
    """Has a skin of its own, in the form that a client can read. Nothing fetches it."""

    @property
    def skin_url(self):
        return f"http://127.0.0.1/skins/{self.name}"

    def profile(self):
        textures = json.dumps({"textures": {"SKIN": {"url": self.skin_url}}}).encode()
        skin = {"name": "textures", "value": b64encode(textures).decode(), "signature": f"signed{self.name}"}
        return super().profile() | {"properties": [skin]}


@pytest.fixture(scope="module")
def mock():
    with AccountMock() as mock:
        yield mock


@pytest.fixture(scope="module")
def server(tmp_path_factory, mock):
    data = tmp_path_factory.mktemp("online")
    with ServerProcess(data, settings={"session_server": mock.url}, offline=False) as server:
        yield server


@pytest.fixture(scope="module")
def players(server, mock):
    with Players() as players:
        yield players
        assert players.contacts <= {f"127.0.0.1:{server.port}", f"127.0.0.1:{mock.server_port}"}


def register(mock, name):
    """The account, and what its launcher hands to the game."""
    account = Dressed(*mock.register(name))
    mock.accounts[account.access_token] = account
    return account, {"uuid": account.uuid, "accessToken": account.access_token, "sessionServer": mock.url}


def test_verified_players_talk_encrypted_and_see_each_others_skins(mock, server, players):
    accounts, logins = zip(register(mock, "Ann"), register(mock, "Bo"), strict=True)
    ann = players.join("Ann", server.port, VERSIONS[0], logins[0])
    bo = players.join("Bo", server.port, VERSIONS[1], logins[1])
    for viewer, seen in ((bo, accounts[0]), (ann, accounts[1])):
        assert viewer.encrypted()
        properties = seen.profile()["properties"]
        assert viewer.profile(seen.name) == {
            "uuid": seen.uuid,
            "skinUrl": seen.skin_url,
            "properties": properties,
        }
    ann.say("Any sevens?")
    bo.hear("<Ann> Any sevens?")
    assert players.contacts == {f"127.0.0.1:{server.port}", f"127.0.0.1:{mock.server_port}"}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_game_that_is_not_signed_in_is_refused(mock, server, players, version):
    register(mock, "Cy")
    with pytest.raises(PlayerError, match="Mojang could not verify your account"):
        players.join("Cy", server.port, version)
    assert mock.queries[-1]["username"] == "Cy"


def test_an_account_cannot_take_another_name(mock, server, players):
    _, login = register(mock, "Di")
    with pytest.raises(PlayerError, match="Mojang could not verify your account"):
        players.join("Eve", server.port, VERSIONS[1], login)
    assert mock.joins[mock.queries[-1]["serverId"]].name == "Di"


def test_nobody_gets_in_while_the_service_is_down(mock, server, players, monkeypatch):
    _, login = register(mock, "Flo")
    monkeypatch.setattr(mock, "forced", (503, b""))
    with pytest.raises(PlayerError, match="not answering properly"):
        players.join("Flo", server.port, VERSIONS[1], login)
