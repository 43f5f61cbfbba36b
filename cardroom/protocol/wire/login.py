"""The handshake, status and login packets, and profiles from Mojang, Velocity and BungeeGuard.

Packets have quarry's names. What is built here is a body, without its id.
"""

import hmac
from base64 import b64encode
from collections.abc import Sequence
from struct import Struct as Layout
from typing import NamedTuple, TypeVar
from uuid import UUID, uuid5

from msgspec import DecodeError, Struct, json

from cardroom.api import Text
from cardroom.protocol.messages import Property
from cardroom.protocol.ports import Identity, is_name
from cardroom.protocol.wire.primitives import Malformed, Reader, sized, string, varint

# By phase, in the order of their ids.
FROM_CLIENT = {
    "handshake": ("handshake",),
    "status": ("status_request", "status_ping"),
    "login": ("login_start", "login_encryption_response", "login_plugin_response", "login_acknowledged"),
}
TO_CLIENT = {
    "status": ("status_response", "status_pong"),
    "login": (
        "login_disconnect",
        "login_encryption_request",
        "login_success",
        "login_set_compression",
        "login_plugin_request",
    ),
}

LONGEST_STRING = 32_767
LEGACY_PING = b"\xfe\x01\xfa"  # before 1.6, only the first byte or two
FLOODGATE = "^Floodgate^"  # starts an extra field of the handshake's host, encrypted under a key that we lack
_PHASE_BY_INTENT = {1: "status", 2: "login", 3: "login"}  # 3 is a transfer from another server
_FIRST_WITH_SESSION_ID = 776
_PORT = Layout(">H")
_RSA_BYTES = 256
_MAX_PROPERTIES = 16
_PROPERTY_NAME, _PROPERTY_SIGNATURE = 64, 1024
_VELOCITY_QUERY = 0
_VELOCITY_VERSION = 1  # later ones add only chat keys
_BUNGEEGUARD_TOKEN = "bungeeguard-token"
_T = TypeVar("_T")


class NotForwarded(Exception):
    """The connection did not come through a proxy in the expected mode."""


class WrongSecret(Exception):
    """A player was forwarded, but with a secret that is not ours."""


class Handshake(NamedTuple):
    protocol: int
    host: str
    phase: str


class Forwarded(NamedTuple):
    identity: Identity
    address: str


class _JsonProperty(Struct):
    name: str
    value: str
    signature: str | None = None


class _JsonProfile(Struct):
    id: UUID
    name: str
    properties: tuple[_JsonProperty, ...] = ()


def read_handshake(reader: Reader) -> Handshake:
    protocol, host = reader.varint(), reader.string(LONGEST_STRING)
    reader.unpack(_PORT)
    intent = reader.varint()
    reader.end()
    if intent not in _PHASE_BY_INTENT:
        raise Malformed(f"a handshake has the unknown intent {intent}")
    return Handshake(protocol, host, _PHASE_BY_INTENT[intent])


class Status(NamedTuple):
    """What the server list shows."""

    protocol: int
    versions: str
    motd: str
    online: int
    names: Sequence[str]  # of the players who allow server listings
    max_players: int
    icon: bytes | None

    def response(self) -> bytes:
        sample = [{"name": name, "id": UUID(int=0)} for name in self.names[:12]]
        status: dict[str, object] = {
            "version": {"name": self.versions, "protocol": self.protocol},
            "players": {"max": self.max_players, "online": self.online, "sample": sample},
            "description": {"text": self.motd},
        }
        if self.icon:
            status["favicon"] = f"data:image/png;base64,{b64encode(self.icon).decode()}"
        return sized(json.encode(status))

    def legacy_response(self) -> bytes:
        """The whole answer to `LEGACY_PING`, which has no frame. No old client has protocol 127."""
        fields = "§1", 127, self.versions, self.motd[:128], self.online, self.max_players
        text = "\0".join(map(str, fields)).encode("utf-16-be")
        return b"\xff" + (len(text) // 2).to_bytes(2) + text


def read_login_start(reader: Reader) -> str:
    """The name that the client claims. The UUID that it claims is ignored."""
    name = reader.string(16)
    reader.take(16)
    reader.end()
    return name


def encryption_request(public_key: bytes, token: bytes) -> bytes:
    server_id, authenticate = string(""), b"\1"
    return server_id + sized(public_key) + sized(token) + authenticate


def read_encryption_response(reader: Reader) -> tuple[bytes, bytes]:
    """The shared secret and the token, both under our public key."""
    secret, token = reader.sized(_RSA_BYTES), reader.sized(_RSA_BYTES)
    reader.end()
    return secret, token


def success(identity: Identity, protocol: int) -> bytes:
    uuid = UUID(identity.uuid)
    parts = [uuid.bytes, string(identity.name), varint(len(identity.properties))]
    for name, value, signature in identity.properties:
        parts += string(name), string(value), b"\0" if signature is None else b"\1" + string(signature)
    if protocol >= _FIRST_WITH_SESSION_ID:
        parts.append(uuid5(uuid, "session").bytes)
    return b"".join(parts)


def disconnect(reason: Text) -> bytes:
    """Unlike later phases, login takes JSON, which clients of every version can read."""
    spans = [
        {"translate" if span.translate else "text": span.text}
        | ({"color": span.colour} if span.colour else {})
        for span in reason
    ]
    return sized(json.encode({"text": "", "extra": spans} if spans else {"text": ""}))


def read_profile(body: bytes) -> Identity:
    """The account service's answer for a player who has joined."""
    profile = _read_json(body, _JsonProfile)
    return _identity(profile.id, profile.name, profile.properties)


def velocity_request() -> bytes:
    return varint(_VELOCITY_QUERY) + string("velocity:player_info") + bytes([_VELOCITY_VERSION])


def read_velocity_response(reader: Reader, secret: bytes) -> Forwarded:
    if reader.varint() != _VELOCITY_QUERY:
        raise Malformed("a plugin response answers no request")
    if not reader.flag():
        raise NotForwarded
    signature, signed = reader.take(32), reader.rest()
    if not hmac.compare_digest(signature, hmac.digest(secret, signed, "sha256")):
        raise WrongSecret
    reader = Reader(signed)
    if (version := reader.varint()) != _VELOCITY_VERSION:
        raise Malformed(f"forwarding version {version} was not asked for")
    address, uuid, name = reader.string(255), UUID(bytes=reader.take(16)), reader.string(16)
    properties = [_read_property(reader) for _ in range(reader.length(_MAX_PROPERTIES))]
    reader.end()
    return Forwarded(_identity(uuid, name, properties), address)


def read_bungeeguard_host(host: str, name: str, secret: bytes) -> Forwarded:
    """Read the address and profile that BungeeCord packs into the handshake's host field."""
    fields = [field for field in host.split("\0") if not field.startswith(FLOODGATE)]
    if len(fields) != 4:
        raise NotForwarded
    _, address, uuid, listed = fields
    properties = _read_json(listed.encode(), tuple[_JsonProperty, ...])
    tokens = [each.value for each in properties if each.name == _BUNGEEGUARD_TOKEN]
    if not tokens:
        raise NotForwarded
    if len(tokens) > 1 or not hmac.compare_digest(tokens[0].encode(), secret):
        raise WrongSecret
    # Properties are shown to every other player, so the token must not stay among them.
    public = [each for each in properties if each.name != _BUNGEEGUARD_TOKEN]
    return Forwarded(_identity(_read_json(json.encode(uuid), UUID), name, public), address)


def _read_property(reader: Reader) -> Property:
    name, value = reader.string(_PROPERTY_NAME), reader.string(LONGEST_STRING)
    return Property(name, value, reader.string(_PROPERTY_SIGNATURE) if reader.flag() else None)


def _read_json(data: bytes, shape: type[_T]) -> _T:
    try:
        return json.decode(data, type=shape)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"a profile cannot be read: {error}") from None


def _identity(uuid: UUID, name: str, properties: Sequence[Property | _JsonProperty]) -> Identity:
    """Check a profile's size. Every client gets it, so one that is too large would disconnect them all."""
    if not is_name(name):
        raise Malformed(f"a profile has the invalid name {name[:32]!r}")
    kept = tuple(Property(each.name, each.value, each.signature or None) for each in properties)
    if len(kept) > _MAX_PROPERTIES or not all(map(_fits_a_client, kept)):
        raise Malformed("a profile's properties are larger than a client accepts")
    return Identity(str(uuid), name, kept)


def _fits_a_client(part: Property) -> bool:
    limits = _PROPERTY_NAME, LONGEST_STRING, _PROPERTY_SIGNATURE
    return all(len((text or "").encode()) <= limit for text, limit in zip(part, limits, strict=True))
