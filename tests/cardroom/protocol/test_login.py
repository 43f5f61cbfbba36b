import hmac
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardroom.api import Span
from cardroom.protocol.ports import Identity
from cardroom.protocol.wire import login
from cardroom.protocol.wire.primitives import Malformed, Reader
from tests.cardroom.net import proxy
from tests.cardroom.net import raw_client as raw

SECRET = b"secret"
UUID = "069a79f4-44e9-4726-a5be-fca90e38aaf5"
SKIN = ("textures", "value", "signature")
REFUSALS = Malformed, login.NotForwarded, login.WrongSecret
seeded = settings(derandomize=True, deadline=None, database=None)


def velocity(payload):
    return login.read_velocity_response(Reader(b"\0\1" + payload), SECRET)


def bungeeguard(host):
    return login.read_bungeeguard_host(host, "Ann", SECRET)


# Each parser, with an input that it accepts.
PARSERS = {
    "handshake": (lambda data: login.read_handshake(Reader(data)), raw.handshake(raw.LOGIN)[1:]),
    "login start": (lambda data: login.read_login_start(Reader(data)), raw.login_start("Ann")[1:]),
    "encryption": (lambda data: login.read_encryption_response(Reader(data)), b"\3abc\2de"),
    "profile": (login.read_profile, json.dumps({"id": UUID.replace("-", ""), "name": "Ann"}).encode()),
    "velocity, correctly signed": (
        lambda data: velocity(hmac.digest(SECRET, data, "sha256") + data),
        proxy.velocity_payload(SECRET, UUID, "Ann", [SKIN])[32:],
    ),
    "bungeeguard": (
        lambda data: bungeeguard(data.decode(errors="replace")),
        proxy.bungeeguard_host([SECRET], UUID, [SKIN]).encode(),
    ),
}


@pytest.mark.parametrize("name", PARSERS)
def test_a_missing_or_extra_byte_is_refused(name):
    parse, valid = PARSERS[name]
    assert parse(valid)
    for damaged in [valid + b"x", *(valid[:cut] for cut in range(len(valid)))]:
        with pytest.raises(REFUSALS):
            parse(damaged)


@pytest.mark.parametrize("name", PARSERS)
@seeded
@given(st.integers(0, 300), st.integers(0, 4), st.binary(max_size=6))
def test_damage_raises_nothing_but_a_refusal(name, at, removed, inserted):
    parse, valid = PARSERS[name]
    at %= len(valid)
    with suppress(*REFUSALS):
        assert parse(valid[:at] + inserted + valid[at + removed :]) is not None


@seeded
@given(
    st.uuids().map(str),
    st.from_regex(r"[!-~]{1,16}", fullmatch=True),
    st.lists(st.tuples(st.text(max_size=16), st.text(), st.none() | st.text(min_size=1)), max_size=3).map(
        tuple
    ),
)
def test_both_proxies_forward_any_profile(uuid, name, properties):
    expected = Identity(uuid, name, properties), proxy.ADDRESS
    assert velocity(proxy.velocity_payload(SECRET, uuid, name, properties)) == expected
    assert (
        login.read_bungeeguard_host(proxy.bungeeguard_host([SECRET], uuid, properties), name, SECRET)
        == expected
    )


def test_velocitys_signature_covers_every_byte():
    payload = proxy.velocity_payload(SECRET, UUID, "Ann", [SKIN])
    for at in range(len(payload)):
        with pytest.raises(login.WrongSecret):
            velocity(payload[:at] + bytes([payload[at] ^ 1]) + payload[at + 1 :])


@pytest.mark.parametrize(
    "properties",
    [[SKIN] * 17, [("n" * 65, "v", None)], [("n", "v" * 32_768, None)], [("n", "v", "s" * 1025)]],
    ids=["count", "name", "value", "signature"],
)
def test_properties_that_would_disconnect_other_players_are_refused(properties):
    with pytest.raises(Malformed):
        velocity(proxy.velocity_payload(SECRET, UUID, "Ann", properties))
    with pytest.raises(Malformed):
        bungeeguard(proxy.bungeeguard_host([SECRET], UUID, properties))


def test_deeply_nested_json_is_malformed():
    with pytest.raises(Malformed):
        bungeeguard('h\0a\0u\0[{"extra":' + "[" * 8000)


def test_a_disconnect_keeps_text_as_text():
    reason = Span('"},{"text":"x', "red"), Span("disconnect.timeout", translate=True)
    assert json.loads(raw.take_sized(login.disconnect(reason))[0]) == {
        "text": "",
        "extra": [{"text": '"},{"text":"x', "color": "red"}, {"translate": "disconnect.timeout"}],
    }
    assert login.disconnect(()) == raw.sized('{"text":""}')  # a client rejects an empty "extra"
