"""A client that claims no pack, as one behind a translating proxy does, is sent all that it needs."""

from itertools import count

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import VERSIONS, Client, Rejected
from tests.clients.strict.codec import Reader, listed, pack, string
from tests.clients.strict.routines import PUBLIC_TABLES, QUICK, play_match, take_seat
from tests.clients.strict.text import read_nbt

_numbers = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("room"), settings=QUICK) as server:
        yield server


def guest(server, version, tamper=None):
    return Client(server.port, f"Guest{next(_numbers)}", version, claim_pack=False, tamper=tamper)


def rejects(server, version, tamper, fault):
    with pytest.raises(Rejected, match=fault), guest(server, version, tamper):
        pass


def editing(registry, edit):
    """`edit` maps the registry's {name: encoded value} to another."""

    def tamper(packet):
        reader = Reader(packet.body)
        if packet.name != "registry_data" or reader.identifier() != registry:
            return packet

        def encoded():
            start = reader.at
            reader.optional(lambda: read_nbt(reader))
            return packet.body[start : reader.at]

        entries = edit(dict(reader.list(lambda: (reader.identifier(), encoded()))))
        return packet._replace(body=string(registry) + listed([string(n) + v for n, v in entries.items()]))

    return tamper


def replacing(registry, old, new):
    return editing(registry, lambda entries: {name: tag.replace(old, new) for name, tag in entries.items()})


def nbt_string(text):
    return pack("H", len(text)) + text.encode()


def test_one_player_on_each_version_finishes_a_match(server):
    players = [guest(server, version) for version in VERSIONS]
    with players[0], players[1], players[2], players[3]:
        for side, player in enumerate(players):
            assert not player.registries.pack_claimed
            take_seat(server, player, PUBLIC_TABLES[0], side)
        for player in players:
            player.command("gofish ready")
        result = play_match(players)
        assert result.startswith("Game over")
        for player in players:
            player.wait_until(lambda player=player: result in player.lines)


@pytest.mark.parametrize(
    ("version", "registry"),
    [(774, "wolf_variant"), (775, "world_clock"), (776, "damage_type"), (777, "block_transformer")],
)
def test_a_missing_registry(server, version, registry):
    def tamper(packet):
        lost = packet.name == "registry_data" and Reader(packet.body).identifier() == registry
        return None if lost else packet

    rejects(server, version, tamper, f"registry {registry} is empty|entry {registry} .* is missing")


@pytest.mark.parametrize(
    ("version", "registry", "entry"),
    [
        (774, "worldgen/biome", "plains"),
        (775, "world_clock", "the_end"),
        (776, "damage_type", "sulfur_cube_hot"),
        (777, "decorated_pot_pattern", "snort"),
    ],
)
def test_a_missing_entry(server, version, registry, entry):
    tamper = editing(registry, lambda entries: {name: tag for name, tag in entries.items() if name != entry})
    rejects(server, version, tamper, f"entry {registry} {entry} is missing")


def test_a_missing_value(server):
    tamper = editing("chat_type", lambda entries: entries | {"chat": b"\0"})
    rejects(server, 777, tamper, "chat_type chat has no value")


@pytest.mark.parametrize(
    ("version", "registry", "field"),
    [
        (774, "dimension_type", "logical_height"),
        (774, "worldgen/biome", "water_color"),
        (775, "dimension_type", "has_ender_dragon_fight"),
        (775, "wolf_sound_variant", "step_sound"),
        (776, "timeline", "clock"),
        (776, "trim_material", "asset_name"),
        (777, "trim_material", "palette_id"),
        (777, "block_transformer", "if_true"),
    ],
)
def test_a_missing_field(server, version, registry, field):
    tamper = replacing(registry, nbt_string(field), nbt_string("renamed"))
    rejects(server, version, tamper, f"{registry} .* has no {field}")


@pytest.mark.parametrize(
    ("registry", "old", "new", "fault"),
    [
        ("dimension_type", "#minecraft:in_end", "#minecraft:in_sky", "tag timeline #in_sky is missing"),
        ("timeline", "minecraft:overworld", "minecraft:moon", "entry world_clock moon is missing"),
        ("worldgen/biome", "#78a7ff", "blue", "sky_color cannot be 'blue'"),
        ("worldgen/biome", "minecraft:visual/sky_color", "minecraft:sky", "unknown key minecraft:sky"),
    ],
)
def test_a_wrong_value(server, registry, old, new, fault):
    rejects(server, 777, replacing(registry, nbt_string(old), nbt_string(new)), fault)
