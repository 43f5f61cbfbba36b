import json
import socket
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from cardroom import VERSION
from cardroom.api import Settings, Span
from cardroom.net import limits
from cardroom.protocol.intents import RunCommand
from cardroom.protocol.messages import ChatLine
from tests.cardroom.net.account_mock import SKIN, Account, AccountMock
from tests.cardroom.net.raw_client import chat_command
from tests.cardroom.net.rig import said

PROFILE = Account("069a79f4-44e9-4726-a5be-fca90e38aaf5", "Ann", "").profile()


@pytest.fixture
def online(rig, mock):
    return rig.start(online_mode=True, session_server=mock.url)


def log_in(rig, mock, name="Ann", typed=None, **options):
    account = mock.register(name)
    client = rig.connect(**options).start_login(typed or name)
    return client.answer_encryption(lambda server_hash: mock.announce(account, server_hash))


def body(**changes):
    return json.dumps(PROFILE | changes, ensure_ascii=False).encode()


def self_signed(path, address):
    """Write a key and its certificate, and return a TLS context that serves them."""
    key, now, pem = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), serialization.Encoding.PEM
    name = x509.Name.from_rfc4514_string(f"CN={path.stem}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def test_accounts_are_verified_by_default():
    assert (Settings().online_mode, Settings().session_server) == (True, "https://sessionserver.mojang.com")


def test_a_verified_player_has_mojangs_name_uuid_and_skin(online, mock):
    client = log_in(online, mock, "Ann", typed="aNN")
    assert client.profile() == (mock.register("Ann").uuid, "Ann", [SKIN])
    client.configure().finish().send(chat_command("encrypted"))
    online.until(lambda: online.door.intents)
    assert online.door.intents == [RunCommand("encrypted")]
    assert online.door.clients["Ann"].identity.properties == (SKIN,)
    online.door.clients["Ann"].deliver([ChatLine((Span("both ways"),))])
    assert b"both ways" in client.read()[1]


def test_the_service_gets_the_name_and_the_hash_and_no_address(online, mock):
    log_in(online, mock, "a&ip=1#").profile()
    assert mock.queries == [{"username": "a&ip=1#", "serverId": next(iter(mock.joins))}]


def test_a_player_cannot_borrow_another_accounts_name(online, mock):
    assert log_in(online, mock, "Mallory", typed="Ann").refusal() == said("join.unverified")


@pytest.mark.parametrize(
    ("status", "answer", "key"),
    [
        (204, b"", "join.unverified"),
        (403, b'{"error": "ForbiddenOperationException"}', "join.forbidden"),
        (429, b"", "join.busy"),
        (503, "<h1>Wartung für alle</h1>".encode(), "join.service_down"),
        (302, body(), "join.service_down"),
        (200, b"", "join.service_down"),
        (200, b"<html>", "join.service_down"),
        (200, b"\xff\xfe", "join.service_down"),
        (200, b"null", "join.service_down"),
        (200, body(id="nope"), "join.service_down"),
        (200, body(name="Ann\nforged"), "join.service_down"),
        (200, body(padding="x" * limits.ACCOUNT_BYTES), "join.service_down"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nobody_unverified_gets_in_and_each_is_told_why(online, mock, caplog, status, answer, key):
    mock.forced = status, answer
    assert log_in(online, mock).refusal() == said(key)
    assert online.door.calls == []
    (line,) = caplog.messages
    assert line.isprintable()


def test_an_answer_need_not_be_ascii(online, mock):
    mock.forced = 200, body(properties=[{"name": "note", "value": "día"}])
    assert log_in(online, mock).profile()[2] == [("note", "día", None)]


@pytest.mark.parametrize("served", ["good", "untrusted", "another host"])
def test_the_services_certificate_is_checked(rig, tmp_path, monkeypatch, served):
    tls = self_signed(tmp_path / "trusted.pem", "192.0.2.1" if served == "another host" else "127.0.0.1")
    if served == "untrusted":
        tls = self_signed(tmp_path / "other.pem", "127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with AccountMock(tls) as mock:
        rig.start(online_mode=True, session_server=mock.url)
        for name in "Ann", "Bo":
            if served == "good":
                assert log_in(rig, mock, name).profile()[1] == name
            else:
                assert log_in(rig, mock, name).refusal() == said("join.service_down")


def test_the_built_in_authorities_refuse_a_self_signed_service(rig, tmp_path, monkeypatch, caplog):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    with AccountMock(self_signed(tmp_path / "own.pem", "127.0.0.1")) as mock:
        rig.start(online_mode=True, session_server=mock.url)
        assert log_in(rig, mock).refusal() == said("join.service_down")
    assert "certificate verify failed" in caplog.text


def test_a_missing_file_of_authorities_is_named(online, mock, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    assert log_in(online, mock).refusal() == said("join.service_down")
    assert "gone.pem" in caplog.text


def test_a_slow_answer_is_waited_for(online, mock):
    mock.answering.clear()
    client = log_in(online, mock)
    online.until(lambda: mock.queries)
    online.pass_seconds(limits.ACCOUNT_SECONDS - 1)
    mock.answering.set()
    assert client.profile()[1] == "Ann"


def test_no_answer_is_given_up_on(online, mock, caplog):
    mock.answering.clear()
    client = log_in(online, mock)
    online.until(lambda: mock.queries)
    online.pass_seconds(limits.ACCOUNT_SECONDS)
    assert client.refusal() == said("join.service_down")
    assert "did not answer in 10 s" in caplog.text


def test_an_unreachable_service_is_named_in_the_log(rig, mock, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        rig.start(online_mode=True, session_server=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        client = log_in(rig, mock)
        # Once a thread has looked the address up, Twisted waits a moment before it gives up on it.
        rig.until(lambda: any(call.getTime() < 1 for call in rig.reactor.getDelayedCalls()))
        rig.pass_seconds(1)
        assert client.refusal() == said("join.service_down")
    assert "ConnectionRefused" in caplog.text


def test_an_answer_after_the_player_left_admits_nobody(online, mock, caplog):
    mock.answering.clear()
    online.door.refusal = online.door.calls.append
    client = log_in(online, mock)
    online.until(lambda: mock.queries)
    client.close()
    online.until(lambda: caplog.messages)
    online.settle()
    assert len(online.reactor.getDelayedCalls()) == 1  # the request's timeout went with it
    mock.answering.set()
    online.until(lambda: mock.answered)
    online.pass_seconds(limits.ACCOUNT_SECONDS)
    assert online.door.calls == []
    assert len(caplog.messages) == 1


def test_an_early_acknowledgement_does_not_skip_encryption(online):
    client = online.connect().start_login("Ann")
    client.read()
    client.send(b"\3")
    assert "cannot read" in client.refusal()


@pytest.mark.parametrize("early", [b"\1\3", b"\2\0"], ids=["acknowledgement", "part of one"])
def test_nothing_may_be_sent_during_the_check(online, mock, early):
    mock.answering.clear()
    client = log_in(online, mock)
    online.until(lambda: mock.queries)
    client.send_bytes(early)
    online.settle()
    mock.answering.set()
    assert "cannot read" in client.refusal()


def test_a_second_encryption_response_is_not_even_read(online, mock, caplog):
    mock.answering.clear()
    client = log_in(online, mock)
    online.until(lambda: mock.queries)
    client.send(b"\1\0\0")
    assert "cannot read" in client.refusal()
    assert "out of turn" in caplog.text


@pytest.mark.parametrize("wrong", [{"token": b"else"}, {"secret": b"short"}])
def test_a_wrong_encryption_response_is_not_checked_with_mojang(online, mock, wrong):
    client = online.connect().start_login("Ann").answer_encryption(**wrong)
    client.decrypt = bytes
    assert "cannot read" in client.refusal()
    assert mock.queries == []


def test_an_encryption_response_of_garbage_has_no_traceback(online):
    client = online.connect().start_login("Ann")
    client.read()
    client.send(b"\1\3abc\3def")
    assert "cannot read" in client.refusal()


def test_one_address_cannot_use_up_our_requests(online, mock, monkeypatch):
    monkeypatch.setattr(limits, "UNVERIFIED_PER_MINUTE", 2)
    for name in "ABC":
        log_in(online, mock, name).profile()
    reasons = [log_in(online, mock, "Mallory", typed="Ann").refusal() for _ in range(3)]
    assert reasons == [said("join.unverified"), said("join.unverified"), said("join.busy")]
    assert len(mock.queries) == 5
    online.pass_seconds(60)
    assert log_in(online, mock).profile()[1] == "Ann"


def test_a_class_of_thirty_is_verified_at_once(online, mock):
    mock.answering.clear()
    clients = [log_in(online, mock, f"Pupil{number}") for number in range(30)]
    online.until(lambda: len(mock.queries) == 30)
    mock.answering.set()
    assert [client.profile()[1] for client in clients] == [f"Pupil{number}" for number in range(30)]


def test_the_server_says_what_it_is(rig, mock):
    log_in(rig.start(online_mode=True, session_server=mock.url), mock).profile()
    assert mock.user_agent == f"cardroom/{VERSION}"
