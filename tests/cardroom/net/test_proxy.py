import pytest

from cardroom.api.settings import Proxy
from tests.cardroom.net import proxy
from tests.cardroom.net.account_mock import SKIN
from tests.cardroom.net.raw_client import PLUGIN_REQUEST
from tests.cardroom.net.rig import said

SECRET = b"correct horse"
UUID = "069a79f4-44e9-4726-a5be-fca90e38aaf5"
THROUGH = {"velocity": proxy.through_velocity, "bungeeguard": proxy.through_bungeeguard}


@pytest.fixture
def behind(rig, mock):
    def start(mode, online_mode=True):
        return rig.start(
            proxy=Proxy(mode=mode), secret=SECRET, online_mode=online_mode, session_server=mock.url
        )

    yield start
    assert mock.queries == []


@pytest.mark.parametrize("online_mode", [True, False])
@pytest.mark.parametrize("mode", THROUGH)
def test_identity_skin_and_address_come_from_the_proxy(behind, caplog, mode, online_mode):
    rig = behind(mode, online_mode)
    client = THROUGH[mode](rig.connect(), SECRET, UUID, ".Bedrock", [SKIN, ("unsigned", "v", None)])
    assert client.profile() == (UUID, ".Bedrock", [SKIN, ("unsigned", "v", None)])
    client.configure().finish().close()
    rig.until(lambda: "leave" in rig.door.calls)
    assert f".Bedrock at {proxy.ADDRESS}" in caplog.text


@pytest.mark.parametrize("mode", THROUGH)
def test_a_wrong_secret_is_refused_and_no_secret_is_logged(behind, caplog, mode):
    client = THROUGH[mode](behind(mode).connect(), b"battery staple", UUID, "Ann")
    assert client.refusal() == said("join.wrong_secret")
    assert len(caplog.messages) == 1
    assert "horse" not in caplog.text and "staple" not in caplog.text


@pytest.mark.parametrize("mode", THROUGH)
def test_a_forwarded_address_cannot_forge_a_log_line(behind, caplog, mode):
    rig = behind(mode)
    THROUGH[mode](rig.connect(), SECRET, UUID, "Ann", address="1\r\nforged").close()
    rig.until(lambda: caplog.messages)
    assert all(line.isprintable() for line in caplog.messages)


def test_a_direct_connection_is_refused_in_velocity_mode(behind, caplog):
    client = proxy.through_velocity(behind("velocity", online_mode=False).connect(), None, UUID, "Ann")
    assert client.refusal() == said("join.use_proxy")
    assert 'player-info-forwarding-mode = "modern"' in caplog.text


def test_velocitys_answer_cannot_be_skipped(behind):
    client = behind("velocity").connect().start_login("Ann")
    client.expect(PLUGIN_REQUEST)
    client.send(b"\3")
    assert "cannot read" in client.refusal()


def test_a_missing_answer_is_refused_in_time(behind, caplog):
    rig = behind("velocity")
    client = rig.connect().start_login("Ann")
    client.expect(PLUGIN_REQUEST)
    rig.pass_seconds(31)
    assert client.refusal() == said("join.too_slow")
    assert caplog.messages[0].endswith("Last sent: login_plugin_request")


@pytest.mark.parametrize(
    ("host", "key"),
    [
        ("localhost", "join.use_proxy"),
        (f"localhost\0{proxy.ADDRESS}\0{UUID.replace('-', '')}", "join.use_proxy"),
        (proxy.bungeeguard_host([], UUID, [SKIN]), "join.use_proxy"),
        (proxy.bungeeguard_host([SECRET, SECRET], UUID), "join.wrong_secret"),
        (proxy.bungeeguard_host([b""], UUID), "join.wrong_secret"),
    ],
    ids=["direct", "no properties", "no token", "two tokens", "empty token"],
)
def test_bungeecord_needs_exactly_the_token(behind, caplog, host, key):
    assert behind("bungeeguard", online_mode=False).connect().start_login("Ann", host).refusal() == said(key)
    assert ("ip_forward" if key == "join.use_proxy" else "proxy.secret_file") in caplog.text


def test_forwarding_is_ignored_without_a_proxy_mode(server):
    assert proxy.through_bungeeguard(server.connect(), SECRET, UUID, "Ann").profile()[0] != UUID


FLOODGATE_HOST = "play.example\0^Floodgate^>c2l4dGVlbiBieXRlcw==!" + "QUJD" * 80
BEDROCK_UUID = "00000000-0000-0000-0009-01f64f65c7c3"


@pytest.mark.parametrize("mode", THROUGH)
def test_floodgates_field_and_name_come_through_a_proxy(behind, mode):
    server = behind(mode)
    client = server.connect()
    if mode == "velocity":
        request = client.start_login(".Bed_Rock", FLOODGATE_HOST).expect(PLUGIN_REQUEST)
        client.send(proxy.velocity_answer(request, SECRET, BEDROCK_UUID, ".Bed_Rock", [], proxy.ADDRESS))
    else:
        host = proxy.bungeeguard_host([SECRET], BEDROCK_UUID).replace("play.example", FLOODGATE_HOST)
        client.start_login(".Bed_Rock", host)
    assert client.profile()[:2] == (BEDROCK_UUID, ".Bed_Rock")


def test_floodgates_name_is_valid_offline(server):
    assert server.connect().start_login(".Bed_Rock", FLOODGATE_HOST).profile()[1] == ".Bed_Rock"


def test_floodgates_field_alone_vouches_for_nobody(behind, caplog):
    client = behind("none").connect().start_login("Bed_Rock", FLOODGATE_HOST)
    assert client.refusal() == said("join.use_proxy")
    assert "only a proxy can check Floodgate's logins" in caplog.text
