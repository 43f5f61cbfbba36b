"""Each version's blocks, items and entity types in order of id, and stand-ins for those that it lacks."""

import re
from collections.abc import Container, Iterable
from functools import cache
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from cardroom.protocol.catalogue import COLOURS
from tools.version_data.packages import Packages

Options = dict[str, list[str]]  # a block's properties with their values, in the order that numbers its states


class Content(NamedTuple):
    blocks: dict[str, Options]
    items: list[str]
    entities: list[str]
    block_entities: list[str]

    def first_states(self) -> tuple[dict[str, int], int]:
        """Each block's first state, and how many states there are."""
        firsts, count = {}, 0
        for name, options in self.blocks.items():
            firsts[name] = count
            count += prod(map(len, options.values()))
        return firsts, count


@cache
def written(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(name).read_bytes())


def published(packages: Packages, release: str) -> Content:
    """A release before 26.2, from minecraft-data, which has no block entity types."""
    blocks, items, entities = (
        {entry["name"]: entry for entry in sorted(table, key=lambda entry: entry["id"])}
        for table in packages.minecraft_data(release, "blocks", "items", "entities")
    )
    block_entities = list(packages.minestom("block_entity_type"))
    block_entities.remove("potent_sulfur")
    block_entities.insert(block_entities.index("shulker_box") + 1, "bed")
    options = {
        name: {state["name"]: state.get("values", ["true", "false"]) for state in block["states"]}
        for name, block in blocks.items()
    }
    return Content(options, list(items), list(entities), block_entities)


def of_26_2(packages: Packages) -> Content:
    blocks = {name: block.get("properties", {}) for name, block in packages.minestom("block").items()}
    lists = (list(packages.minestom(table)) for table in ("item", "entity_type", "block_entity_type"))
    return Content(blocks, *lists)


def of_26_3(before: Content) -> Content:
    changes = written("26.3.yml")
    blocks = {
        name: changes["properties"].get(name) or before.blocks[stand_in(name, before.blocks)]
        for name in _placed(before.blocks, changes["blocks"])
    }
    items, entities = _placed(before.items, changes["items"]), _placed(before.entities, changes["entities"])
    return Content(blocks, items, entities, before.block_entities)


def in_all_colours(name: str) -> list[str]:
    return [name.format(colour=colour) for colour in COLOURS] if "{" in name else [name]


def _placed(before: Iterable[str], runs: dict[str, str]) -> list[str]:
    following = {
        name: [each for word in run.split() for each in in_all_colours(word)] for name, run in runs.items()
    }
    moved = {name for run in following.values() for name in run}
    return [each for name in before if name not in moved for each in (name, *following.get(name, ()))]


def stand_in(name: str, known: Container[str]) -> str:
    """The name itself, if it is known."""
    if name in known:
        return name
    for pattern, replacement in written("stand_ins.yml")["patterns"].items():
        if match := re.fullmatch(pattern, name):
            return stand_in(match.expand(replacement), known)
    raise SystemExit(f"{name} needs a stand-in in stand_ins.yml")


def stand_ins(wanted: Iterable[str], known: Container[str]) -> dict[str, str]:
    return {name: stand_in(name, known) for name in wanted if name not in known}
