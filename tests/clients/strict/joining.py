"""Login and configuration."""

import hashlib
import json
import os
from uuid import UUID

from .codec import Reader, listed, pack, sized, string, varint
from .errors import Rejected, demand
from .text import text_of


def offline_uuid(name):
    return UUID(bytes=hashlib.md5(f"OfflinePlayer:{name}".encode()).digest(), version=3)


def client_information(locale, *, skin_parts=0x7F, left_handed=False):
    view_distance, full_chat, colours, filtering, in_listings, all_particles = 12, 0, 1, 0, 1, 0
    return string(locale) + bytes(
        [
            view_distance,
            full_chat,
            colours,
            skin_parts,
            not left_handed,
            filtering,
            in_listings,
            all_particles,
        ]
    )


class Login:
    def __init__(self, session, locale, on_login_query, on_authenticate):
        self._session = session
        self._connection = session.connection
        self._locale = locale
        self._on_login_query = on_login_query
        self._on_authenticate = on_authenticate

    def begin(self, protocol, host, port):
        self._connection.send("intention", varint(protocol), string(host), pack("H", port), varint(2))
        self._connection.phase = "login"
        self._connection.send("hello", string(self._session.name), self._session.uuid.bytes)

    def on_login_disconnect(self, reader):
        try:
            reason = json.loads(reader.string(262_144))
        except ValueError as error:
            raise Rejected(f"the reason is not JSON: {error}") from None
        self._session.end(text_of(reason))

    def on_hello(self, reader):
        from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
        from cryptography.hazmat.primitives.serialization import load_der_public_key

        server_id, key, challenge = reader.string(20), reader.bytes(), reader.bytes()
        secret = os.urandom(16)
        if reader.bool() and self._on_authenticate:
            digest = hashlib.sha1(server_id.encode("latin-1") + secret + key).digest()
            self._on_authenticate(format(int.from_bytes(digest, signed=True), "x"))
        public = load_der_public_key(key)
        self._connection.send(
            "key", *(sized(public.encrypt(part, PKCS1v15())) for part in (secret, challenge))
        )
        self._connection.encrypt(secret)

    def on_login_compression(self, reader):
        self._connection.threshold = reader.varint()

    def on_custom_query(self, reader):
        request, channel, data = reader.varint(), reader.identifier(), reader.rest()
        answer = self._on_login_query(channel, data) if self._on_login_query else None
        self._connection.send(
            "custom_query_answer", varint(request), b"\0" if answer is None else b"\1" + answer
        )

    def on_login_finished(self, reader):
        session = self._session
        session.uuid, session.name, session.properties = reader.uuid(), reader.string(16), reader.properties()
        if session.version >= 776:
            reader.uuid()
        self._connection.send("login_acknowledged")
        self._connection.phase = "configuration"
        self._connection.send("custom_payload", string("minecraft:brand"), string("vanilla"))
        self._connection.send("client_information", client_information(self._locale))


class Configuration:
    def __init__(self, session, claim_pack):
        self._session = session
        self._claim_pack = claim_pack
        self._connection = session.connection

    def on_update_enabled_features(self, reader):
        features = reader.list(reader.identifier)
        demand(features == ["vanilla"], f"the features are {features}, not vanilla alone")

    def on_select_known_packs(self, reader):
        offered = reader.list(lambda: (reader.string(), reader.string(), reader.string()))
        own = ("minecraft", "core", self._session.release) if self._claim_pack else None
        self._session.registries.pack_claimed = own in offered
        claimed = [b"".join(map(string, known)) for known in offered if known == own]
        self._connection.send("select_known_packs", listed(claimed))

    def on_finish_configuration(self, reader):
        self._session.registries.check()
        self._connection.send("finish_configuration")
        self._connection.phase = "play"


def read_brand(data):
    reader = Reader(data)
    brand = reader.string()
    reader.finish()
    return brand
