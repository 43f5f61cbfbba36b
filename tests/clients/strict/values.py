"""What the client demands of a registry entry that comes with its value.

A shape is a dict of fields ("?" marks an optional one), a list of one shape, a set of words, a range, a
pattern, a type, or one of the classes below. The client ignores unknown fields, and so does this.
"""

import re
from typing import NamedTuple

from .errors import demand
from .text import text_of


class Named(NamedTuple):
    """An entry or "#tag" of a registry, which must have been sent."""

    registry: str
    always_tag: bool = False


class Typed(NamedTuple):
    """A compound whose `type` chooses its shape."""

    shapes: dict


class Keyed(NamedTuple):
    """A compound whose every key must be one of these."""

    shapes: dict


class Either(NamedTuple):
    compound: object
    other: object


TEXT, NUMBER, FLAG = "text", "number", range(2)
ID = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_./-]+")
_RGB = re.compile("#[0-9a-fA-F]{6}")
_ARGB = re.compile("#[0-9a-fA-F]{8}")  # or an int
_MUSIC = {"sound": ID, "min_delay": int, "max_delay": int}
_MOOD = {"sound": ID, "tick_delay": int, "block_search_extent": int, "offset": NUMBER}
_DECORATION = {"translation_key": str, "parameters": [{"sender", "target", "content"}]}
_BUTTONS = {"title": TEXT, "exit_action?": {"label": TEXT}}
_LIGHT = range(16)

_PREDICATE = Typed(
    {"matching_blocks": {"blocks": ID}, "matching_block_tag": {"tag": Named("block", always_tag=True)}}
)
_STATE = Either({"id": ID}, ID)
_PROVIDER = Typed(
    {
        "rule_based": {"rules": [{"if_true": _PREDICATE, "then": {"id": ID}}]},
        "weighted": {"entries": [{"weight": int, "data": _STATE}]},
    }
)


def _all(shape, pattern, words):
    return {pattern.format(word): shape for word in words.split()}


def _attributes(version):
    """Those that vanilla's dimensions, plains and timelines send. An unknown one fails the entry."""
    colours = "fog sky sky_light" + " ambient_light" * (version >= 775)
    phases = "full_moon waning_gibbous third_quarter waning_crescent new_moon waxing_crescent first_quarter"
    return {
        "audio/ambient_sounds": {"mood?": _MOOD},
        "audio/background_music": {"default?": _MUSIC, "creative?": _MUSIC},
        "audio/firefly_bush_sounds": FLAG,
        "gameplay/sky_light_level": NUMBER,
        "visual/default_dripstone_particle": {"type": ID},
        "visual/moon_phase": {*phases.split(), "waxing_gibbous"},
        **_all(FLAG, "gameplay/{}", "creaking_active fast_lava piglins_zombify water_evaporates"),
        **_all(_RGB, "visual/{}_color", colours),
        **_all(_ARGB, "visual/{}_color", "cloud sunrise_sunset"),
        **_all(NUMBER, "visual/{}_angle", "moon star sun"),
        **_all(NUMBER, "visual/{}", "cloud_height fog_end_distance fog_start_distance"),
        **_all(NUMBER, "visual/{}", "sky_light_factor star_brightness"),
    }


def shapes_of(version):
    def since(first, fields):
        return fields if version >= first else {}

    def sounds(words):
        return _all(ID, "{}_sound", f"ambient death hurt {words}")

    def by_age(shape):
        return {"adult_sounds": shape, "baby_sounds": shape}

    attributes = _attributes(version)
    tracks = {name: {"keyframes": [{"ticks": int, "value": shape}]} for name, shape in attributes.items()}
    animal = {"asset_id": ID} | since(775, {"baby_asset_id": ID})
    coats = _all(ID, "{}", "angry tame wild")
    barks = "growl pant whine"
    return {
        "banner_pattern": {"asset_id": ID, "translation_key": str},
        "block_transformer": [{"block_state_provider": _PROVIDER}],
        "cat_sound_variant": by_age(sounds("beg_for_food eat hiss purr purreow stray_ambient")),
        "cat_variant": animal,
        "chat_type": {"chat": _DECORATION, "narration": _DECORATION},
        "chicken_sound_variant": by_age(sounds("step")),
        "chicken_variant": animal | {"model?": {"normal", "cold"}},
        "cow_sound_variant": sounds("step"),
        "cow_variant": animal | {"model?": {"normal", "cold", "warm"}},
        "damage_type": {
            "message_id": str,
            "exhaustion": NUMBER,
            "scaling": {"never", "always", "when_caused_by_living_non_player"},
            "effects?": {"hurt", "thorns", "drowning", "burning", "poking", "freezing"},
        },
        "decorated_pot_pattern": {"asset_id": ID},
        "dialog": Typed({"dialog_list": _BUTTONS | {"dialogs": Named("dialog")}, "server_links": _BUTTONS}),
        "dimension_type": {
            **_all(FLAG, "has_{}", "ceiling skylight"),
            **_all(NUMBER, "{}", "ambient_light coordinate_scale"),
            **since(775, {"has_ender_dragon_fight": FLAG, "default_clock?": Named("world_clock")}),
            "attributes?": Keyed(attributes),
            "height": range(16, 4065, 16),
            "infiniburn": Named("block"),
            "logical_height": range(4065),
            "min_y": range(-2032, 2032, 16),
            "monster_spawn_block_light_limit": _LIGHT,
            "monster_spawn_light_level": Either(
                Typed({"uniform": _all(_LIGHT, "{}_inclusive", "min max")}), _LIGHT
            ),
            "timelines?": Named("timeline"),
        },
        "frog_variant": {"asset_id": ID},
        "instrument": {"sound_event": ID, "use_duration": NUMBER, "range": NUMBER, "description": TEXT},
        "jukebox_song": {
            "sound_event": ID,
            "description": TEXT,
            "length_in_seconds": NUMBER,
            "comparator_output": range(16),
        },
        "painting_variant": {"asset_id": ID, "width": range(1, 17), "height": range(1, 17), "title?": TEXT},
        "pig_sound_variant": by_age(sounds("eat step")),
        "pig_variant": animal | {"model?": {"normal", "cold"}},
        "timeline": {"tracks?": Keyed(tracks)} | since(775, {"clock": Named("world_clock")}),
        "trim_material": {"description": TEXT, "palette_id" if version >= 777 else "asset_name": ID},
        "trim_pattern": {"asset_id": ID, "description": TEXT},
        "wolf_sound_variant": by_age(sounds(f"{barks} step")) if version >= 775 else sounds(barks),
        "wolf_variant": {"assets": coats} | since(775, {"baby_assets": coats}),
        "world_clock": {},
        "worldgen/biome": {
            "attributes?": Keyed(attributes),
            "downfall": NUMBER,
            "effects": {"water_color": _RGB},
            "has_precipitation": FLAG,
            "temperature": NUMBER,
        },
        "worldgen/block_state_provider": _PROVIDER,
        "zombie_nautilus_variant": {"asset_id": ID, "model?": {"normal", "warm"}},
    }


def check(value, shape, where):
    """Yields a (registry, name) for each entry or "#tag" that the value names."""

    def expect(fits):
        demand(fits, f"{where} cannot be {value!r}")

    match shape:
        case Named(registry, always_tag):
            expect(isinstance(value, str))
            yield registry, "#" * always_tag + value.replace("minecraft:", "")
        case Either(compound, other):
            yield from check(value, compound if isinstance(value, dict) else other, where)
        case Typed(shapes):
            yield from check(value, {"type": {f"minecraft:{name}" for name in shapes}}, where)
            yield from check(value, shapes[value["type"].removeprefix("minecraft:")], where)
        case Keyed(shapes):
            expect(isinstance(value, dict))
            for key, inner in value.items():
                name = key.removeprefix("minecraft:")
                demand(name in shapes, f"{where} has the unknown key {key}")
                yield from check(inner, shapes[name], f"{where} {name}")
        case dict():
            expect(isinstance(value, dict))
            for field, inner in shape.items():
                name = field.removesuffix("?")
                demand(name in value or name != field, f"{where} has no {name}")
                if name in value:
                    yield from check(value[name], inner, f"{where} {name}")
        case list([inner]):
            expect(isinstance(value, list) and value)
            for item in value:
                yield from check(item, inner, where)
        case set() | range():
            expect(isinstance(value, str | int) and value in shape)
        case re.Pattern():
            expect(
                shape.fullmatch(value) if isinstance(value, str) else shape is _ARGB and type(value) is int
            )
        case "number":
            expect(isinstance(value, int | float))
        case "text":
            text_of(value)
        case _:
            expect(isinstance(value, shape))
