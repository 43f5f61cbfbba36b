"""The value of each registry entry, for clients that claim no pack.

Values are plain JSON. A bool is sent as an NBT byte, an int as an int, a float as a float, and
`{"double": 1.0}` as a double.
"""

from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy
import yaml

Values = dict[str, dict[str, Any]]  # by registry, then by entry

_BIOMES = ("plains",)  # the only one in our world


def recorded(sent: dict[str, Any], synchronised: tuple[str, ...]) -> Values:
    """What a vanilla server sent, from minecraft-data's `dimensionCodec`."""
    values = {
        registry: {
            entry["key"].removeprefix("minecraft:"): _plain(**entry["value"])
            for entry in sent[f"minecraft:{registry}"]["entries"]
        }
        for registry in synchronised
    }
    return values | {"worldgen/biome": {name: values["worldgen/biome"][name] for name in _BIOMES}}


def for_26_2(before: Values) -> Values:
    values = _with_written(before, "26.2")
    dusk, dawn = _keyframes(values, "fog_color")[2:]
    dusk["value"], dawn["value"] = "#0c0c16", "#161616"
    return values


def for_26_3(before: Values, pot_patterns: list[str]) -> Values:
    values = _with_written(before, "26.3")
    values["decorated_pot_pattern"] = {
        name: {"asset_id": f"minecraft:{name}_pottery_pattern"} for name in pot_patterns
    }
    values["trim_material"] = {
        name: {"palette_id": f"minecraft:trim/{name}", "description": material["description"]}
        for name, material in values["trim_material"].items()
    }
    for keyframe in _keyframes(values, "fog_color")[2:]:
        keyframe["value"] = "#0f0f16"  # as it was before 26.2
    for keyframe in _keyframes(values, "cloud_color"):
        keyframe["value"] = f"#{keyframe['value'] & 0xFFFFFFFF:08x}"
    return values


def shared(by_protocol: dict[int, Values]) -> dict[str, dict[str, dict[int, Any]]]:
    """Each entry's values under the protocols in which they change."""
    changes: dict[str, dict[str, dict[int, Any]]] = {}
    for protocol, values in sorted(by_protocol.items()):
        for registry, entries in values.items():
            for name, value in entries.items():
                history = changes.setdefault(registry, {}).setdefault(name, {})
                if not history or history[max(history)] != value:
                    history[protocol] = value
    return {registry: dict(sorted(entries.items())) for registry, entries in sorted(changes.items())}


def _with_written(before: Values, release: str) -> Values:
    values = deepcopy(before)
    written = yaml.safe_load(Path(__file__).with_name("values.yml").read_bytes())
    for registry, entries in written[release].items():
        values.setdefault(registry, {}).update(entries)
    return values


def _keyframes(values: Values, track: str) -> Any:
    return values["timeline"]["day"]["tracks"][f"minecraft:visual/{track}"]["keyframes"]


def _plain(type: str, value: Any) -> Any:
    match type:
        case "compound":
            return {key: _plain(**tag) for key, tag in sorted(value.items())}
        case "list":
            return [_plain(value["type"], item) for item in value["value"]]
        case "byte" if value in (0, 1):
            return bool(value)
        case "float":
            return float(str(numpy.float32(value)))  # 0.8, not 0.800000011920929
        case "double":
            return {"double": float(value)}
        case "int" | "string":
            return value
    raise ValueError(f"the NBT {type} {value} has no plain form")
