"""The configuration phase: packs, registries and tags."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from cardroom.api import Text
from cardroom.protocol.intents import Preferences
from cardroom.protocol.wire.inbound.common import (
    Decoder,
    KeepAlive,
    keep_alive,
    naming_packet,
    preferences,
    table,
    whole,
)
from cardroom.protocol.wire.nbt import component, from_json
from cardroom.protocol.wire.primitives import (
    FALSE,
    LONG,
    TRUE,
    Malformed,
    Reader,
    array,
    identifier,
    string,
    varint,
)
from cardroom.protocol.wire.values import values_of
from cardroom.protocol.wire.version import Version

_BRAND = "gofish"
_MOST_PACKS = 64
_HOTFIXES = 4


class KnownPacks(Struct, frozen=True):
    core: bool


class FinishConfiguration(Struct, frozen=True):
    pass


Reply = Preferences | KnownPacks | FinishConfiguration | KeepAlive


class Configuration:
    def __init__(self, version: Version) -> None:
        self._protocol = version.protocol
        self._data = version.data
        self._packet = version.data.configuration.prefixes()
        self._packs = [("minecraft", "core", name) for name in _pack_versions(version.releases)]
        decoders: dict[str, Decoder[Reply]] = {
            "client_information": whole(preferences),
            "finish_configuration": whole(lambda reader: FinishConfiguration()),
            "keep_alive": whole(keep_alive),
            "select_known_packs": whole(self._known_packs),
        }
        self._decoders = table(version.data.configuration, decoders)

    def greeting(self) -> list[bytes]:
        return [
            self._packet["custom_payload"] + identifier("brand") + string(_BRAND),
            self._packet["update_enabled_features"] + array([identifier("vanilla")]),
            self._packet["select_known_packs"] + array(b"".join(map(string, pack)) for pack in self._packs),
        ]

    def registries(self, core_known: bool) -> list[bytes]:
        return [*(self._by_name if core_known else self._by_value), self._packet["finish_configuration"]]

    def keep_alive(self, number: int) -> bytes:
        return self._packet["keep_alive"] + LONG.pack(number)

    def kick(self, text: Text) -> bytes:
        return self._packet["disconnect"] + component(text)

    def decode(self, packet: bytes) -> Reply | None:
        if not packet:
            raise Malformed("the packet is empty")
        try:
            return self._decoders[packet[0]](packet)
        except Malformed as error:
            raise naming_packet(error, self._data.configuration, packet) from None

    def _known_packs(self, reader: Reader) -> KnownPacks:
        count = reader.length(_MOST_PACKS)
        claimed = [tuple(reader.string(32767) for _ in range(3)) for _ in range(count)]
        return KnownPacks(core=any(pack in self._packs for pack in claimed))

    @cached_property
    def _by_name(self) -> list[bytes]:
        """Registries with names only, for Mojang's client, which has the values in its own pack."""
        registries = [
            self._registry(registry, (identifier(name) + FALSE for name in names))
            for registry, names in self._data.registries.items()
        ]
        return [*registries, self._tags(self._data.tags)]

    @cached_property
    def _by_value(self) -> list[bytes]:
        """Registries with values, for a client without the pack: a bot, or one behind a translator."""
        values = values_of(self._protocol, self._data.registries)
        registries = [
            self._registry(
                registry, (identifier(name) + TRUE + from_json(value) for name, value in entries.items())
            )
            for registry, entries in values.items()
        ]
        tags = dict(self._data.tags)
        for registry in tags.keys() & values.keys():
            count = len(values[registry])
            tags[registry] = {tag: [n for n in ids if n < count] for tag, ids in tags[registry].items()}
        return [*registries, self._tags(tags)]

    def _registry(self, name: str, entries: Iterable[bytes]) -> bytes:
        return self._packet["registry_data"] + identifier(name) + array(entries)

    def _tags(self, by_registry: Mapping[str, Mapping[str, list[int]]]) -> bytes:
        return self._packet["update_tags"] + array(
            identifier(registry)
            + array(identifier(tag) + array(map(varint, ids)) for tag, ids in tags.items())
            for registry, tags in by_registry.items()
        )


def _pack_versions(releases: tuple[str, ...]) -> list[str]:
    """The pack versions to offer. A hotfix renames its pack, and gets names alone if that is offered."""
    drop = releases[0]
    hotfixes = [f"{drop}.{number}" for number in range(1, _HOTFIXES + 1)] if drop.count(".") == 1 else []
    return list(dict.fromkeys([*releases, *hotfixes]))
