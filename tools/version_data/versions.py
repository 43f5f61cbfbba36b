"""Where each version's facts come from."""

from dataclasses import dataclass, replace

from tools.version_data import content, packets, registries, values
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
    content: content.Content


def all_versions(packages: Packages) -> dict[int, Facts]:
    v774 = _published(packages, "1.21.11", registries.SINCE_1_21_11)
    v775 = _published(packages, "26.1", registries.SINCE_26_1)
    v776 = _26_2(packages, v775)
    return {774: v774, 775: v775, 776: v776, 777: _26_3(packages, v776)}


def _published(packages: Packages, release: str, synchronised: tuple[str, ...]) -> Facts:
    """A release that minecraft-data has. It has no tags, and the oldest pack that has them is 26.1's."""
    schema, login, attributes = packages.minecraft_data(release, "protocol", "loginPacket", "attributes")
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
    return Facts(
        MCDOC_26_1, packets.lists_of(schema), entries, recorded, numbers, content.published(packages, release)
    )


def _26_2(packages: Packages, before: Facts) -> Facts:
    return replace(
        before,
        pack=MCDOC_26_2,
        registries=_entries(packages, MCDOC_26_2, registries.SINCE_26_1),
        values=values.for_26_2(before.values),
        numbers=_renumbered(before, "attribute", entity_interaction_range=13, max_health=23),
        content=content.of_26_2(packages),
    )


def _26_3(packages: Packages, before: Facts) -> Facts:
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
        content=content.of_26_3(before.content),
    )


def _bare(name: str) -> str:
    return name.rpartition(":")[2]


def _entries(packages: Packages, pack: Pin, synchronised: tuple[str, ...]) -> dict[str, list[str]]:
    return {registry: list(packages.data_pack(pack, registry)) for registry in synchronised}


def _renumbered(before: Facts, registry: str, **numbers: int) -> dict[str, dict[str, int]]:
    return before.numbers | {registry: before.numbers[registry] | numbers}
