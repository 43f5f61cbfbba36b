from unittest.mock import Mock

import pytest

from cardroom.api import Span
from cardroom.protocol.intents import Preferences
from cardroom.protocol.wire import configuration
from cardroom.protocol.wire.codec import RELEASES, FinishConfiguration, KeepAlive, KnownPacks, codec_for
from cardroom.protocol.wire.nbt import from_json
from cardroom.protocol.wire.primitives import Malformed
from cardroom.protocol.wire.version import Version
from tests.clients.strict.codec import Reader, listed, string
from tests.clients.strict.text import read_nbt, read_text


def known_packs(*packs):
    return b"\7" + listed([b"".join(map(string, pack)) for pack in packs])


def offered(codec):
    reader = Reader(codec.configuration.greeting()[-1][1:])
    return reader.list(lambda: (reader.string(), reader.string(), reader.string()))


def registries(codec, core_known):
    def entries(reader):
        return dict(reader.list(lambda: (reader.identifier(), reader.optional(lambda: read_nbt(reader)))))

    readers = (Reader(packet[1:]) for packet in codec.configuration.registries(core_known)[:-2])
    return {reader.identifier(): entries(reader) for reader in readers}


def tags(codec, core_known):
    reader = Reader(codec.configuration.registries(core_known)[-2][1:])

    def named(read):
        return dict(reader.list(lambda: (reader.identifier(), read())))

    return named(lambda: named(lambda: reader.list(reader.varint)))


def test_each_release_is_offered_its_pack(codec):
    for release in RELEASES[codec.protocol]:
        pack = ("minecraft", "core", release)
        assert pack in offered(codec)
        assert codec.configuration.decode(known_packs(("mod", "x", "1"), pack)) == KnownPacks(core=True)


def test_a_later_hotfix_is_offered_its_pack():
    assert ("minecraft", "core", "26.3.1") in offered(codec_for(777))


def test_another_pack_is_not_the_core(codec):
    for reply in (known_packs(), known_packs(("minecraft", "core", "1.20.5"))):
        assert codec.configuration.decode(reply) == KnownPacks(core=False)


def test_replies(codec):
    decode = codec.configuration.decode
    assert decode(b"\0" + string("fr_fr") + bytes([8, 1, 1, 3, 1, 1, 0, 0])) == Preferences(
        "fr_fr", 3, False, 8, "commands", False
    )
    assert decode(b"\2" + string("minecraft:brand") + string("vanilla")) is None
    assert decode(b"\3") == FinishConfiguration()
    assert decode(codec.configuration.keep_alive(-9)) == KeepAlive(-9)
    for bad in (b"", b"\3\0", b"\x0a", known_packs(*[("a", "b", "c")] * 65)):
        with pytest.raises(Malformed):
            decode(bad)


def test_a_kick_is_text(codec):
    packet = codec.configuration.kick((Span("Full"), Span("!", "red")))
    assert (packet[0], read_text(Reader(packet[1:]))) == (2, "Full!")


def test_a_known_pack_gets_names_alone(codec):
    sent = registries(codec, core_known=True)
    assert len(sent) == {774: 20, 775: 25, 776: 25, 777: 28}[codec.protocol]
    assert {value for entries in sent.values() for value in entries.values()} == {None}
    assert {"5", "11", "13"} < set(sent["jukebox_song"])


def test_no_pack_gets_the_same_entries_with_values_but_one_biome(codec):
    sent, named = registries(codec, core_known=False), registries(codec, core_known=True)
    expected = {registry: list(entries) for registry, entries in named.items()}
    assert {registry: list(entries) for registry, entries in sent.items()} == expected | {
        "worldgen/biome": ["plains"]
    }
    assert all(value is not None for entries in sent.values() for value in entries.values())
    assert sent["dimension_type"]["overworld"].items() >= {"min_y": -64, "height": 384}.items()


def test_tags_have_the_same_members_on_both_paths(codec):
    sent, named = tags(codec, core_known=False), tags(codec, core_known=True)
    biomes = {tag: [n for n in ids if n == 0] for tag, ids in named["worldgen/biome"].items()}
    assert sent == named | {"worldgen/biome": biomes}
    assert (biomes["is_overworld"], biomes["is_nether"]) == ([0], [])


def test_values_are_read_only_when_first_needed(monkeypatch):
    read = Mock(wraps=configuration.values_of)
    monkeypatch.setattr(configuration, "values_of", read)
    phase = configuration.Configuration(Version(777))
    phase.registries(core_known=True)
    assert read.call_count == 0
    assert phase.registries(core_known=False) == phase.registries(core_known=False)
    assert read.call_count == 1


@pytest.mark.parametrize(
    ("value", "encoded"),
    [
        (True, "01 01"),
        (1, "03 00000001"),
        (1.0, "05 3f800000"),
        ({"double": 1.0}, "06 3ff0000000000000"),
        ({}, "0a 00"),
        ([{"a": "b"}], "09 0a 00000001 08 0001 61 0001 62 00"),
    ],
)
def test_the_nbt_type_of_a_value(value, encoded):
    assert from_json(value) == bytes.fromhex(encoded)


@pytest.mark.parametrize("core_known", [True, False])
def test_the_entries_that_play_packets_call_zero(codec, core_known):
    first = {registry: next(iter(entries)) for registry, entries in registries(codec, core_known).items()}
    assert (first["dimension_type"], first["worldgen/biome"]) == ("overworld", "plains")
    assert first.get("world_clock", "overworld") == "overworld"


@pytest.mark.parametrize("protocol", RELEASES)
def test_the_tags_that_movement_and_digging_read_have_members(protocol):
    tags = Version(protocol).data.tags
    stone, dirt, water = 1, 9, 2
    assert stone in tags["block"]["mineable/pickaxe"]
    assert dirt in tags["block"]["mineable/shovel"]
    assert water in tags["fluid"]["water"]
    assert protocol < 777 or stone in tags["block"]["blocks_motion"]  # only through a tag within the tag


@pytest.mark.parametrize("block", ["oak_slab[kind=top]", "oak_slab[type=middle]"])
def test_a_mistyped_block_is_our_error(block):
    with pytest.raises(ValueError, match=r"kind|middle"):
        Version(777).state(block)
