"""The strict client's checks bite: each test spoils one thing on its way from the real server."""

from itertools import count

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import VERSIONS, Client, Rejected
from tests.clients.strict.codec import Reader, listed, pack, sized, string, varint

_numbers = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("room"), settings={"world": {"view_distance": 2}}) as server:
        yield server


def join(server, version, tamper=None):
    """Returns the packets that the server sent."""
    with Client(server.port, f"Guest{next(_numbers)}", version, tamper=tamper, record=True) as client:
        client.wait_until(lambda: client.entities.maps and client.screens.recipes)
        return [packet for packet in client.recording if packet.to_client]


@pytest.fixture(scope="module")
def clean(server):
    return {version: join(server, version) for version in VERSIONS}


def editing(name, edit):
    """`edit` maps the body of every packet of that name to another, or to None to lose it."""

    def tamper(packet):
        body = edit(packet.body) if packet.name == name else packet.body
        return None if body is None else packet._replace(body=body)

    return tamper


def replacing(name, old, new):
    return editing(name, lambda body: body.replace(old, new))


def without_entry(registry, entry):
    def edit(body):
        reader = Reader(body)
        if reader.identifier() != registry:
            return body
        names = reader.list(lambda: (reader.identifier(), reader.bool())[0])
        kept = [string(name) + b"\0" for name in names if entry not in (name, "*")]
        return string(registry) + listed(kept)

    return editing("registry_data", edit)


def without_tag(registry, tag):
    def edit(body):
        reader = Reader(body)

        def read_tag():
            return reader.identifier(), listed(reader.list(lambda: varint(reader.varint())))

        tags = dict(reader.list(lambda: (reader.identifier(), dict(reader.list(read_tag)))))
        del tags[registry][tag]
        return listed(
            [string(key) + listed([string(n) + ids for n, ids in own.items()]) for key, own in tags.items()]
        )

    return editing("update_tags", edit)


@pytest.mark.parametrize("release", ["1.21.11", "26.1", "26.1.1", "26.1.2", "26.2", "26.3"])
def test_every_release_joins_by_its_known_pack(server, release):
    with Client(server.port, f"Guest{next(_numbers)}", release) as client:
        assert client.registries.pack_claimed
        assert client.block(0, 63, 0) not in (None, "air")


@pytest.mark.parametrize(
    ("version", "registry", "entry"),
    [
        (774, "damage_type", "cactus"),
        (774, "dimension_type", "overworld"),
        (774, "timeline", "moon"),
        (774, "worldgen/biome", "plains"),
        (775, "chicken_variant", "cold"),
        (775, "instrument", "ponder_goat_horn"),
        (775, "trim_material", "resin"),
        (775, "world_clock", "the_end"),
        (776, "jukebox_song", "bounce"),
        (777, "block_transformer", "hoe"),
        (777, "decorated_pot_pattern", "snort"),
        (777, "worldgen/block_state_provider", "flower_plain"),
    ],
)
def test_a_missing_entry(server, version, registry, entry):
    with pytest.raises(Rejected, match=f"entry {registry} {entry} is missing"):
        join(server, version, without_entry(registry, entry))


@pytest.mark.parametrize(
    ("version", "registry"), [(774, "zombie_nautilus_variant"), (775, "pig_sound_variant")]
)
def test_an_empty_registry_of_variants(server, version, registry):
    with pytest.raises(Rejected, match=f"{registry} is empty"):
        join(server, version, without_entry(registry, "*"))


@pytest.mark.parametrize(
    ("version", "registry", "tag"),
    [
        (774, "dialog", "quick_actions"),
        (774, "timeline", "in_nether"),
        (775, "banner_pattern", "pattern_item/globe"),
        (775, "damage_type", "is_fire"),
        (776, "block", "infiniburn_overworld"),
        (777, "block", "turns_into_farmland"),
    ],
)
def test_a_missing_tag(server, version, registry, tag):
    with pytest.raises(Rejected, match=f"tag {registry} #{tag} is missing"):
        join(server, version, without_tag(registry, tag))


@pytest.mark.parametrize(
    ("name", "written_for", "read_by"),
    [
        ("registry_data", 776, 775),
        ("login_finished", 775, 776),
        ("login_finished", 776, 775),
        ("login", 775, 776),
        ("login", 776, 777),
        ("level_chunk_with_light", 774, 775),
        ("level_chunk_with_light", 775, 774),
        ("level_chunk_with_light", 776, 777),
        ("level_chunk_with_light", 777, 776),
        ("recipe_book_add", 774, 775),
        ("set_time", 774, 775),
    ],
)
def test_another_versions_layout(server, clean, name, written_for, read_by):
    bodies = (packet.body for packet in clean[written_for] if packet.name == name)
    with pytest.raises(Rejected, match=f" {name}: "):
        join(server, read_by, editing(name, lambda body: next(bodies, body)))


@pytest.mark.parametrize(
    ("edit", "fault"), [(lambda body: body + b"\0", "1 trailing"), (lambda body: body[:-1], "missing bytes")]
)
def test_a_byte_too_many_or_too_few_in_any_packet_of_a_join(server, clean, edit, fault):
    names = {packet.name for packet in clean[777] if edit(packet.body) != packet.body}
    assert len(names) > 20
    for name in sorted(names):
        with pytest.raises(Rejected, match=f"{name}.*{fault}"):
            join(server, 777, editing(name, edit))


def test_an_unknown_packet_id(server):
    with pytest.raises(Rejected, match="unknown packet id 0x90"):
        join(server, 777, lambda packet: packet._replace(id=0x90) if packet.name == "set_health" else packet)


def with_sections(edit):
    def edit_chunk(body):
        reader = Reader(body)
        reader.take(8)
        reader.list(lambda: (reader.varint(), reader.take(8 * reader.varint())))
        return body[: reader.at] + sized(edit(reader.bytes())) + reader.rest()

    return editing("level_chunk_with_light", edit_chunk)


def with_metadata(fields):
    return editing("set_entity_data", lambda body: varint(Reader(body).varint()) + fields + b"\xff")


def with_patch(width, height, x, y, pixels):
    patch = bytes([0, 0, 0, width, height, x, y]) + sized(pixels)
    return editing("map_item_data", lambda body: varint(Reader(body).varint()) + patch)


def with_commands(*nodes):
    return editing("commands", lambda _: listed(nodes) + varint(0))


def with_chat(nbt):
    return editing("system_chat", lambda _: nbt + b"\0")


def nbt_string(text):
    return pack("H", len(text.encode())) + text.encode()


def nbt_compound(**strings):
    return b"\x0a" + b"".join(b"\x08" + nbt_string(k) + nbt_string(v) for k, v in strings.items()) + b"\0"


AIR_SECTION = bytes(8)
NONSENSE = {
    "in no known pack": replacing("registry_data", b"minecraft:cactus", b"minecraft:kaktus"),
    "before play's login": editing("login", lambda _: None),
    "entity id 0 cannot": editing("login", lambda body: bytes(4) + body[4:]),
    "8 trailing bytes": with_sections(lambda sections: sections + AIR_SECTION),
    "missing bytes": with_sections(lambda sections: sections[: -len(AIR_SECTION)]),
    "blocks claims 4097": with_sections(lambda sections: pack("h", 4097) + sections[2:]),
    "fluids claims 7": with_sections(lambda sections: sections[:2] + pack("h", 7) + sections[4:]),
    "a batch of": editing("chunk_batch_finished", lambda _: varint(999)),
    "out of range": editing("set_chunk_cache_center", lambda _: varint(40) + varint(0)),
    "is a byte, not a varint": with_metadata(bytes([0, 1, 32])),
    "has no metadata 40": with_metadata(bytes([40, 0, 0])),
    "unknown entity id": editing("add_entity", lambda _: None),
    "which has no pixels": editing("map_item_data", lambda _: None),
    "runs over the edge": with_patch(2, 1, 127, 0, bytes(2)),
    "2x2 map patch has 3 pixels": with_patch(2, 2, 0, 0, bytes(3)),
    "unknown map colour 248": with_patch(1, 1, 0, 0, bytes([248])),
    "unknown window id 9": editing("container_set_content", lambda body: varint(9) + body[1:]),
    "1 stacks for a window of 46": editing("container_set_content", lambda _: bytes([0, 1, 1, 0, 0])),
    "node 5 does not exist": with_commands(bytes([0, 1, 5])),
    "has a loop": with_commands(bytes([0, 1, 1]), bytes([1, 1, 1]) + string("again")),
    "unknown parser id 99": with_commands(bytes([0, 1, 1]), bytes([6, 0]) + string("name") + bytes([99])),
    "not Java's modified UTF-8": with_chat(b"\x08" + nbt_string("\N{FISH}")),
    "has no content": with_chat(nbt_compound(color="red")),
    "unknown text colour": with_chat(nbt_compound(text="Hello", color="grey")),
    "unknown keys": with_chat(nbt_compound(text="Hello", clickEvent="/gofish")),
    "no translation": with_chat(nbt_compound(translate="item.minecraft.oak_planks")),
}


@pytest.mark.parametrize("fault", NONSENSE)
def test_nonsense(server, fault):
    with pytest.raises(Rejected, match=fault):
        join(server, 777, NONSENSE[fault])
