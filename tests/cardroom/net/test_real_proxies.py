"""Replays what real proxies sent to a room for a player on 26.2.

docs/contributing/versions.md names the builds.
"""

import pytest

from cardroom.api.settings import Proxy
from tests.cardroom.net.raw_client import FINISH, PLUGIN_REQUEST, chat_command

SECRET = b"correct horse"
ANN = "797bad90-405a-3b0c-bc6e-c386fcab7958", "Ann", [("textures", "c2tpbg==", "c2lnbg==")]

LOGIN_START = bytes.fromhex("00 03416e6e 797bad90405a3b0cbc6ec386fcab7958")
VELOCITY_HANDSHAKE = b"\0\x88\6\tlocalhost\xb3]\2"
VELOCITY_ANSWER = (
    b"\x02\x00\x01m\xd6\xc5\xfb\xc9\xf2`\xf6\xa6\xe4\xe8|\xf9\x13Y\xdek5\x03\x97\xc8\xf0B{)\xb2)\xd3\xd4\x1e"
    b"\x02\xf8\x01\t127.0.0.1y{\xad\x90@Z;\x0c\xbcn\xc3\x86\xfc\xabyX\x03Ann"
    b"\x01\x08textures\x08c2tpbg==\x01\x08c2lnbg=="
)
BUNGEECORD_HANDSHAKE = (
    b"\x00\x88\x06\xcc\x01localhost\x00127.0.0.1\x00797bad90405a3b0cbc6ec386fcab7958\x00"
    rb'[{"name":"textures","value":"c2tpbg\u003d\u003d","signature":"c2lnbg\u003d\u003d"},'
    b'{"name":"bungeeguard-token","value":"correct horse","signature":""}]\x9dC\x02'
)
ACKNOWLEDGED = FINISHED = b"\3"
GERMAN = b"\x00\x05de_de\x0c\x00\x01\x7f\x01\x00\x01\x00"
PACKS = b"\x07\x01\tminecraft\x04core\x0426.2"
BRAND = b"\x02\x0fminecraft:brand\x07vanilla"
CHANNELS = b"\x12minecraft:registerbungeecord:main"


@pytest.fixture
def connect(rig):
    return lambda mode: rig.start(proxy=Proxy(mode=mode), secret=SECRET).connect(protocol=776)


def check_she_plays_in_german(rig, client):
    client.send(chat_command("hub"))
    rig.until(lambda: rig.door.intents)
    assert rig.door.playing == ["Ann"]
    assert rig.door.clients["Ann"].preferences.locale == "de_de"
    assert client.is_open()


def test_a_join_through_velocity(rig, connect):
    client = connect("velocity")
    client.send(VELOCITY_HANDSHAKE, LOGIN_START)
    client.expect(PLUGIN_REQUEST)
    client.send(VELOCITY_ANSWER)
    assert client.profile() == ANN
    client.send(ACKNOWLEDGED, GERMAN, PACKS)
    client.skip_to(FINISH)
    client.send(BRAND, FINISHED, b"\x16" + CHANNELS)  # the brand comes after we have finished
    check_she_plays_in_german(rig, client)


def test_a_join_through_bungeecord(rig, connect):
    client = connect("bungeeguard")
    client.send(BUNGEECORD_HANDSHAKE, LOGIN_START)
    assert client.profile() == ANN
    client.send(ACKNOWLEDGED, b"\x02" + CHANNELS, GERMAN, BRAND, PACKS)
    client.skip_to(FINISH)
    client.send(FINISHED)
    check_she_plays_in_german(rig, client)
