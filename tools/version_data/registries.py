"""The registries and tags that a client must be sent before it will play."""

import ast
from collections.abc import Iterator, Mapping

from tools.version_data.packages import Packages, Pin

# Every synchronised registry except those that may stay empty: enchantments, sulfur cubes and the tests'.
SINCE_1_21_11 = (
    "banner_pattern", "cat_variant", "chat_type", "chicken_variant", "cow_variant", "damage_type", "dialog",
    "dimension_type", "frog_variant", "instrument", "jukebox_song", "painting_variant", "pig_variant",
    "timeline", "trim_material", "trim_pattern", "wolf_sound_variant", "wolf_variant", "worldgen/biome",
    "zombie_nautilus_variant",
)  # fmt: skip
SINCE_26_1 = (
    *SINCE_1_21_11,
    "cat_sound_variant", "chicken_sound_variant", "cow_sound_variant", "pig_sound_variant", "world_clock",
)  # fmt: skip
SINCE_26_3 = (*SINCE_26_1, "block_transformer", "decorated_pot_pattern", "worldgen/block_state_provider")

# The encoders write 0 for the dimension type, the world clock and the biome.
_FIRST = ("overworld", "plains")


def in_order(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: (name not in _FIRST, name))


def tags(packages: Packages, pack: Pin, registry: str, ids: Mapping[str, int]) -> dict[str, list[int]]:
    """Every tag of a registry, with those of its members that are in `ids`."""
    listed = {}
    for name, call in packages.data_pack(pack, f"tags/{registry}").items():
        assert isinstance(call, ast.Call)
        listed[name] = next(ast.literal_eval(word.value) for word in call.keywords if word.arg == "values")

    def members(tag: str) -> Iterator[str]:
        for value in listed[tag]:
            name = value.rpartition(":")[2]
            yield from members(name) if value.startswith("#") else [name]

    return {tag: sorted({ids[name] for name in members(tag) if name in ids}) for tag in listed}
