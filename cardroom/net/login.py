"""The handshake, status and login phases. Each step accepts only the packet that is due."""

import logging
import re
from collections.abc import Callable
from hmac import compare_digest

from quarry.net import crypto
from quarry.types.uuid import UUID
from twisted.internet.defer import Deferred

from cardroom.api import Phrase, Text
from cardroom.net.base_connection import VERSIONS
from cardroom.net.factory import Factory
from cardroom.net.limits import Refused
from cardroom.net.relayed import Relayed
from cardroom.protocol.ports import Identity, is_name
from cardroom.protocol.wire import framing, login
from cardroom.protocol.wire.codec import RELEASES
from cardroom.protocol.wire.primitives import Malformed, Reader, sized, varint

_OFFLINE_NAME = re.compile(
    r"[A-Za-z0-9_]{1,16}|\.[A-Za-z0-9_]{1,15}"
)  # Floodgate marks Bedrock names with a dot
_AES_KEY_BYTES = 16
# Advice for the log, by proxy mode. A proxy forwards nothing by default, so its logins look direct.
_PROXY_NEEDS = {
    "velocity": 'Velocity needs player-info-forwarding-mode = "modern"',
    "bungeeguard": "BungeeCord needs ip_forward: true and the BungeeGuard plugin",
}


class Login(Relayed):
    identity: Identity

    def __init__(self, factory: Factory, address: str) -> None:
        super().__init__(factory, address)
        self._due: tuple[str, ...] = ("handshake",)
        self._account_check: Deferred[None] | None = None

    def receive_login(self, packet: bytes) -> None:
        reader = Reader(packet)
        name = self.get_packet_name(reader.varint())
        if name not in self._due:
            raise Malformed(f"{name} is out of turn")
        self._due = ()
        self.dispatch((name,), reader)

    def get_packet_name(self, ident: int) -> str:
        names = login.FROM_CLIENT[self.protocol_mode]
        if not 0 <= ident < len(names):
            raise Malformed(f"there is no packet {ident:#x}")
        return names[ident]

    def send_packet(self, name: str, *data: bytes) -> None:
        packet = varint(login.TO_CLIENT[self.protocol_mode].index(name)) + b"".join(data)
        if self.history:
            self.history.note([name])
        self.write(framing.compressed_frame(packet) if self.splitter.compressed else sized(packet))

    def send_kick(self, reason: Text) -> None:
        if self.protocol_mode == "login":
            self.send_packet("login_disconnect", login.disconnect(reason))

    def player_left(self) -> None:
        if self._account_check:
            self._account_check.cancel()

    def check_time(self) -> None:
        self.answer_legacy_ping(waited=True)
        super().check_time()

    def answer_legacy_ping(self, waited: bool = False) -> None:
        """Answer an old client's ping. Its short forms could start a frame, so those wait a second."""
        start = bytes(self.splitter.pending[: len(login.LEGACY_PING)])
        matches = start == login.LEGACY_PING or (waited and start and login.LEGACY_PING.startswith(start))
        if matches and self.protocol_mode == "handshake":
            self.write(self.factory.status(self.protocol_version).legacy_response())
            self.close()

    def packet_handshake(self, reader: Reader) -> None:
        self.protocol_version, self.connect_host, phase = login.read_handshake(reader)
        self.switch_protocol_mode(phase)
        if phase == "status":
            self._due = ("status_request", "status_ping")
        elif self.protocol_version in RELEASES:
            self._due = ("login_start",)
        else:
            phrase = Phrase("join.version", versions=VERSIONS)
            if self.protocol_version > max(RELEASES):
                phrase = Phrase("join.too_new", version=RELEASES[max(RELEASES)][-1], versions=VERSIONS)
            raise Refused(phrase, f"only {VERSIONS} work", logging.INFO)

    def packet_status_request(self, reader: Reader) -> None:
        reader.end()
        self._due = ("status_ping",)
        self.send_packet("status_response", self.factory.status(self.protocol_version).response())

    def packet_status_ping(self, reader: Reader) -> None:
        payload = reader.take(8)
        reader.end()
        self.send_packet("status_pong", payload)
        self.close()

    def packet_login_start(self, reader: Reader) -> None:
        name = login.read_login_start(reader)
        settings = self.factory.settings
        offline = settings.proxy.mode == "none" and not settings.online_mode
        if not (_OFFLINE_NAME.fullmatch(name) if offline else is_name(name)):
            raise Refused(Phrase("join.bad_name"), f"the name '{name}' is invalid", logging.INFO)
        self.display_name = name
        if offline:
            self.auth_ok(Identity(str(UUID.from_offline_player(name)), name))
        elif settings.proxy.mode == "bungeeguard":
            self._trust_proxy(lambda secret: login.read_bungeeguard_host(self.connect_host, name, secret))
        elif settings.proxy.mode == "velocity":
            self._due = ("login_plugin_response",)
            self.send_packet("login_plugin_request", login.velocity_request())
        elif login.FLOODGATE in self.connect_host:
            cause = "only a proxy can check Floodgate's logins. Put it on one, and set proxy.mode"
            raise Refused(Phrase("join.use_proxy"), cause)
        else:
            self._due = ("login_encryption_response",)
            self.verify_token = crypto.make_verify_token()
            request = login.encryption_request(self.factory.public_key, self.verify_token)
            self.send_packet("login_encryption_request", request)

    def packet_login_plugin_response(self, reader: Reader) -> None:
        self._trust_proxy(lambda secret: login.read_velocity_response(reader, secret))

    def _trust_proxy(self, read: Callable[[bytes], login.Forwarded]) -> None:
        try:
            identity, self.address = read(self.factory.proxy_secret)
        except login.NotForwarded:
            mode = self.factory.settings.proxy.mode
            cause = f"it did not come through a proxy with {mode} forwarding ({_PROXY_NEEDS[mode]})"
            raise Refused(Phrase("join.use_proxy"), cause) from None
        except login.WrongSecret:
            cause = "its secret is not the one in proxy.secret_file"
            raise Refused(Phrase("join.wrong_secret"), cause) from None
        self.auth_ok(identity)

    def packet_login_encryption_response(self, reader: Reader) -> None:
        secret, token = map(self._decrypt, login.read_encryption_response(reader))
        if not compare_digest(token, self.verify_token) or len(secret) != _AES_KEY_BYTES:
            raise Malformed("the encryption response does not answer our request")
        self.cipher.enable(secret)
        digest = crypto.make_digest(secret, self.factory.public_key)
        self._account_check = Deferred.fromCoroutine(self._check_account(digest))

    def _decrypt(self, data: bytes) -> bytes:
        try:
            return bytes(crypto.decrypt_secret(self.factory.keypair, data))
        except ValueError:
            return b""  # bad padding must look like any other wrong answer

    async def _check_account(self, digest: str) -> None:
        try:
            identity = await self.factory.accounts.verify(self.display_name, digest, self.source)
            if self.splitter.pending:
                raise Malformed("bytes were sent before the account was verified")
            if not self.closed:
                self.auth_ok(identity)
        except Exception as error:
            if not self.closed:
                self.fail(error)

    def auth_ok(self, identity: Identity) -> None:
        self.identity = identity
        self.display_name = identity.name
        if refusal := self.factory.door.refusal(identity):
            raise Refused(refusal, self.language().plain(refusal.key, **refusal.arguments), logging.INFO)
        self.send_packet("login_set_compression", varint(framing.THRESHOLD))
        self.splitter.compressed = True
        self.send_packet("login_success", login.success(identity, self.protocol_version))
        self._due = ("login_acknowledged",)
