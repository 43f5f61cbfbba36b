"""What Velocity and BungeeGuard send to a backend, written from their source.

Velocity: `PlayerDataForwarding` and `backend.LoginSessionHandler`. BungeeGuard: `BungeeCordHandshake`.
"""

import hashlib
import hmac
import json
from uuid import UUID

from tests.cardroom.net.raw_client import PLUGIN_REQUEST, sized, take_sized, take_varint, varint

ADDRESS = "192.0.2.7"  # only ever text in a packet


def velocity_payload(secret, uuid, name, properties=(), address=ADDRESS, version=1):
    """`properties` are (name, value, signature or None)."""
    signed = varint(version) + sized(address) + UUID(uuid).bytes + sized(name) + varint(len(properties))
    for key, value, signature in properties:
        signed += sized(key) + sized(value) + (b"\1" + sized(signature) if signature else b"\0")
    return hmac.new(secret, signed, hashlib.sha256).digest() + signed


def velocity_answer(request, secret, uuid, name, properties=(), address=ADDRESS):
    """The packet that answers a plugin request's body. Without a secret, a game's own "not understood"."""
    query, rest = take_varint(request)
    channel, (wanted,) = take_sized(rest)
    assert channel == b"velocity:player_info"
    if secret is None:
        return b"\2" + varint(query) + b"\0"
    payload = velocity_payload(secret, uuid, name, properties, address, version=4 if wanted >= 4 else 1)
    return b"\2" + varint(query) + b"\1" + payload


def through_velocity(client, secret, uuid, name, properties=(), address=ADDRESS):
    """Take a `RawClient` up to the point where it is let in or refused."""
    request = client.start_login(name).expect(PLUGIN_REQUEST)
    client.send(velocity_answer(request, secret, uuid, name, properties, address))
    return client


def bungeeguard_host(tokens, uuid, properties=(), address=ADDRESS):
    """The handshake's host. A proxy adds exactly one token."""
    listed = [{"name": key, "value": value, "signature": signed or ""} for key, value, signed in properties]
    listed += [{"name": "bungeeguard-token", "value": token.decode(), "signature": ""} for token in tokens]
    return "\0".join(["play.example", address, UUID(uuid).hex, json.dumps(listed)])


def through_bungeeguard(client, secret, uuid, name, properties=(), address=ADDRESS):
    return client.start_login(name, host=bungeeguard_host([secret], uuid, properties, address))
