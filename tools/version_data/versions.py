"""Where each version's facts come from."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from cardroom.protocol import catalogue
from tools.version_data import packets, registries, values
from tools.version_data.packages import MCDOC_26_1, MCDOC_26_2, MCDOC_26_3, Packages, Pin

ENTITIES = ("armor_stand", "glow_item_frame", "item", "player", "text_display")

# The other numbers that we use, by registry.
_NUMBERS = {
    "attribute": ("entity_interaction_range", "max_health"),
    "command_argument_type": ("string",),
    "data_component_type": ("item_model", "item_name", "lore", "map_id", "max_stack_size"),
    "slot_display": ("composite", "empty", "item", "item_stack"),
    "entity_data_serializer": ("humanoid_arm",),
}


@dataclass(frozen=True)
class Facts:
    pack: Pin  # the data pack that gives the tags
    packets: packets.Lists
    registries: dict[str, list[str]]
    values: values.Values
    numbers: dict[str, dict[str, int]]
    entities: dict[str, int]
    items: dict[str, int]
    block_ids: dict[str, int]
    blocks: dict[str, dict[str, Any]]
    state_count: int


def all_versions(packages: Packages) -> dict[int, Facts]:
    v774 = _published(packages, "1.21.11", registries.SINCE_1_21_11)
    v775 = _published(packages, "26.1", registries.SINCE_26_1)
    v776 = _26_2(packages, v775)
    return {774: v774, 775: v775, 776: v776, 777: _26_3(packages, v776)}


def _published(packages: Packages, release: str, synchronised: tuple[str, ...]) -> Facts:
    """A release that minecraft-data has. It has no tags, and the oldest pack that has them is 26.1's."""
    schema, login, attributes, *content = packages.minecraft_data(
        release, "protocol", "loginPacket", "attributes", "entities", "items", "blocks"
    )
    types, sent = schema["types"], login["dimensionCodec"]
    parser = types["command_node"][1][-1]["type"][1]["fields"]["2"][1][1]
    listed = {
        "attribute": dict(enumerate(attribute["resource"] for attribute in attributes)),
        "command_argument_type": parser["type"][1]["mappings"],
        "data_component_type": types["SlotComponentType"][1]["mappings"],
        "slot_display": schema["play"]["toClient"]["types"]["SlotDisplay"][1][0]["type"][1]["mappings"],
        "entity_data_serializer": types["entityMetadataEntry"][1][1]["type"][1]["mappings"],
    }
    numbers = {}
    for registry, wanted in _NUMBERS.items():
        ids = {_bare(name): int(number) for number, name in listed[registry].items()}
        numbers[registry] = {name: ids[name] for name in wanted}
    entries = {
        registry: [_bare(entry["key"]) for entry in sent[f"minecraft:{registry}"]["entries"]]
        for registry in synchronised
    }
    recorded = values.recorded(sent, synchronised)
    return Facts(MCDOC_26_1, packets.lists_of(schema), entries, recorded, numbers, **_content(*content))


def _26_2(packages: Packages, before: Facts) -> Facts:
    return replace(
        before,
        pack=MCDOC_26_2,
        registries=_entries(packages, MCDOC_26_2, registries.SINCE_26_1),
        values=values.for_26_2(before.values),
        numbers=_renumbered(before, "attribute", entity_interaction_range=13, max_health=23),
        **_content(*packages.amp("26.2", "entities", "items", "blocks")),
    )


def _26_3(packages: Packages, before: Facts) -> Facts:
    written = yaml.safe_load(Path(__file__).with_name("26.3.yml").read_bytes())
    entries = _entries(packages, MCDOC_26_3, registries.SINCE_26_3)
    return Facts(
        pack=MCDOC_26_3,
        packets=packets.edited(
            before.packets,
            added=[
                ("configuration", "clientbound", "post_effects", "add_resource_pack"),
                ("play", "clientbound", "add_transient_block", "explosion"),
                ("play", "clientbound", "post_effects", "add_resource_pack"),
                ("play", "clientbound", "swing_animation", "store_cookie"),
                ("play", "serverbound", "punch", "pong"),
            ],
            removed=[("play", "serverbound", "arm_animation")],
        ),
        registries=entries,
        values=values.for_26_3(before.values, entries["decorated_pot_pattern"]),
        numbers=_renumbered(before, "data_component_type", map_id=48),
        entities={name: written["entities"][name] for name in before.entities},
        items={name: written["items"][name] for name in before.items},
        block_ids={name: written["blocks"][name][0] for name in before.blocks},
        blocks={name: block | {"first": written["blocks"][name][1]} for name, block in before.blocks.items()},
        state_count=written["state_count"],
    )


def _bare(name: str) -> str:
    return name.rpartition(":")[2]


def _entries(packages: Packages, pack: Pin, synchronised: tuple[str, ...]) -> dict[str, list[str]]:
    return {registry: list(packages.data_pack(pack, registry)) for registry in synchronised}


def _renumbered(before: Facts, registry: str, **numbers: int) -> dict[str, dict[str, int]]:
    return before.numbers | {registry: before.numbers[registry] | numbers}


def _content(entities: list[Any], items: list[Any], blocks: list[Any]) -> dict[str, Any]:
    """The catalogue's part of three tables in minecraft-data's format."""
    ours = [block for block in blocks if block["name"] in catalogue.BLOCKS]
    shown = catalogue.ITEMS | catalogue.DISPLAY_ITEMS
    return {
        "entities": {entity["name"]: entity["id"] for entity in entities if entity["name"] in ENTITIES},
        "items": {item["name"]: item["id"] for item in items if item["name"] in shown},
        "block_ids": {block["name"]: block["id"] for block in ours},
        "blocks": {block["name"]: _states(block) for block in ours},
        "state_count": max(block["maxStateId"] for block in blocks) + 1,
    }


def _states(block: dict[str, Any]) -> dict[str, Any]:
    return {
        "first": block["minStateId"],
        "default": block["defaultState"] - block["minStateId"],
        "properties": {state["name"]: state.get("values", ["true", "false"]) for state in block["states"]},
    }
