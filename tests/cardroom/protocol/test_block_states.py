"""The tables of blocks and items, and what each version makes of them."""

from math import prod

import pytest

from cardroom.protocol import block_states
from cardroom.protocol.block_states import DOWN, NORTH, UP, canonical, facts, options, with_properties
from cardroom.protocol.catalogue import vanilla_items
from cardroom.protocol.wire.version import RELEASES, version_of
from tests.clients.strict.ids import ids_of


def test_a_state_has_one_spelling():
    assert canonical("stone") == "stone"
    assert canonical("oak_slab[waterlogged=true,type=top]") == "oak_slab[type=top,waterlogged=true]"
    assert with_properties("oak_slab", type="top") == "oak_slab[type=top,waterlogged=false]"


@pytest.mark.parametrize("block", ["", "stoen", "stone[lit=true]", "oak_slab[type=middle]", "oak_slab[type]"])
def test_an_unknown_block_is_refused(block):
    with pytest.raises(ValueError, match=r"not a block|cannot have"):
        canonical(block)


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("stone", {"opacity": 15, "is_cube": True, "light_faces": 0, "instant": False}),
        ("glass", {"opacity": 0, "is_cube": True}),
        ("redstone_lamp", {"emission": 0}),
        ("redstone_lamp[lit=true]", {"emission": 15}),
        ("campfire", {"emission": 15}),
        ("campfire[lit=false]", {"emission": 0}),
        ("sea_pickle[pickles=2]", {"emission": 9, "is_wet": True}),
        ("sea_pickle[waterlogged=false]", {"emission": 0, "is_wet": False}),
        ("kelp", {"is_wet": True, "opacity": 1, "instant": True}),
        ("lava", {"is_wet": False}),
        ("oak_stairs", {"light_faces": DOWN | NORTH}),
        ("red_wool_slab[type=top]", {"light_faces": UP, "colour": 0x993333}),
        ("white_carpet", {"light_faces": 0, "boxes": ((0, 0, 0, 1, 1 / 16, 1),)}),
        ("vine", {"climbable": True, "boxes": ()}),
        ("cave_air", {"is_air": True}),
        ("poplar_wall_sign", {"block_entity": "sign"}),
    ],
)
def test_facts(block, expected):
    assert {key: getattr(facts(block), key) for key in expected} == expected


@pytest.mark.parametrize("protocol", RELEASES)
def test_a_version_has_as_many_states_and_items_as_its_client(protocol):
    data, sizes = version_of(protocol).data, ids_of(protocol).sizes
    count = 0
    for name, first in data.ids["first_state"].items():
        assert first == count
        count += prod(map(len, data.older_options.get(name, options(name)).values()))
    assert (count, len(data.ids["item"])) == (sizes["block_state"], sizes["item"])


@pytest.mark.parametrize("protocol", RELEASES)
def test_every_block_can_be_sent_and_its_stand_in_has_its_shape(protocol):
    version = version_of(protocol)
    assert all(version.state(name) < version.data.state_count for name in block_states.names())
    for name, stand_in in version.data.stand_ins["block"].items():
        assert len(facts(name).boxes) == len(facts(stand_in).boxes), name
        assert facts(name).is_cube == facts(stand_in).is_cube, name


def test_a_stand_in_keeps_the_properties_that_it_can():
    old, new = version_of(774), version_of(777)
    assert old.state("poplar_stairs[half=top]") == old.state("birch_stairs[half=top]")
    assert new.state("poplar_stairs[half=top]") != new.state("birch_stairs[half=top]")
    assert old.state("note_block[instrument=trumpet,note=3]") == old.state("note_block[note=3]")


def test_block_entities_are_those_of_the_version():
    blocks = "red_bed", "straw_bed", "barrel", "potent_sulfur", "stone"
    assert [version_of(775).block_entity(block) for block in blocks] == [25, 25, 27, None, None]
    assert [version_of(776).block_entity(block) for block in blocks] == [None, None, 26, 48, None]


@pytest.mark.parametrize(
    ("name", "size", "kind"),
    [
        ("wheat", 64, "item"),
        ("oak_sign", 16, "block"),
        ("poplar_boat", 1, "item"),
        ("red_cushion", 16, "item"),
    ],
)
def test_an_item_has_its_own_stack_size_and_translation_key(name, size, kind):
    item = vanilla_items()[name]
    assert (item.stack_size, item.title.text) == (size, f"{kind}.minecraft.{name}")
