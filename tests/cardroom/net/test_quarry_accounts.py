"""The account check's faults: stock quarry must show each, and we must not. Both ask a mock on loopback."""

import gc
import json
from functools import partial

import pytest

from cardroom.net import limits
from tests.cardroom.net.account_mock import SKIN
from tests.cardroom.net.rig import said
from tests.cardroom.net.sides import Ours, Stock

pytestmark = pytest.mark.filterwarnings("ignore:::quarry")


@pytest.fixture(params=[Stock, Ours])
def side(request, rig, mock, monkeypatch):
    return request.param(rig, mock, monkeypatch).start(online_mode=True)


def log_in(side, typed="Ann"):
    """Returns once the mock has been asked."""
    announce = partial(side.mock.announce, side.mock.register("Ann"))
    client = side.connect().start_login(typed).answer_encryption(announce)
    side.rig.until(lambda: side.mock.queries)
    return client


def assert_left_waiting(side, client, tracebacks, error):
    errors = []

    def logged():
        gc.collect()  # Twisted logs an unhandled error when its Deferred is collected
        errors.extend(map(type, tracebacks()))
        return errors

    side.rig.until(logged)
    assert errors == [error]
    assert side.keeps(client, b"") and client.unread == b""


@pytest.mark.parametrize(
    ("status", "answer", "error", "key"),
    [
        (204, b"", TypeError, "join.unverified"),
        (403, b'{"error": "ForbiddenOperationException"}', KeyError, "join.forbidden"),
        (503, b"<h1>Down for maintenance</h1>", json.JSONDecodeError, "join.service_down"),
    ],
    ids=["204", "403", "503"],
)
def test_a_refusal_is_a_traceback_and_nobody_is_told(side, mock, tracebacks, status, answer, error, key):
    mock.forced = status, answer
    client = log_in(side)
    if side.faulty:
        assert_left_waiting(side, client, tracebacks, error)
    else:
        assert client.refusal() == said(key)


def test_an_answer_that_is_not_ascii_admits_nobody(side, mock, tracebacks):
    profile = mock.register("Ann").profile() | {"properties": [{"name": "note", "value": "día"}]}
    mock.forced = 200, json.dumps(profile, ensure_ascii=False).encode()
    client = log_in(side)
    if side.faulty:
        assert_left_waiting(side, client, tracebacks, UnicodeDecodeError)
    else:
        assert client.profile()[1] == "Ann"


def test_the_time_limit_on_an_answer_is_never_used(side, mock):
    if side.faulty:
        side.factory.auth_timeout = limits.ACCOUNT_SECONDS
    mock.answering.clear()
    client = log_in(side)
    side.rig.pass_seconds(2 * limits.ACCOUNT_SECONDS)
    mock.answering.set()
    if side.faulty:
        assert client.profile()[1] == "Ann"
    else:
        assert client.refusal() == said("join.service_down")


def test_the_typed_name_is_kept_over_the_verified_one(side):
    assert log_in(side, typed="aNN").profile()[1] == ("aNN" if side.faulty else "Ann")


def test_the_skin_is_dropped(side):
    assert log_in(side).profile()[2] == ([] if side.faulty else [SKIN])


def test_the_players_address_is_sent(side, mock):
    log_in(side).profile()
    assert mock.queries[0].get("ip") == ("127.0.0.1" if side.faulty else None)


def test_a_late_answer_lets_in_a_player_who_has_left(side, mock):
    rig = side.rig
    mock.answering.clear()
    client = log_in(side)
    (connection,) = (transport.protocol for transport in rig.connections())
    client.close()
    rig.until(lambda: connection.closed)
    mock.answering.set()
    rig.until(lambda: connection.protocol_mode == "play" if side.faulty else mock.answered)
    rig.pass_seconds(limits.ACCOUNT_SECONDS)
    assert connection.protocol_mode == ("play" if side.faulty else "login")
