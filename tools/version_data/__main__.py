"""Run from the repository's root: python -m tools.version_data [--check] [--cache DIR]"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.version_data import packets, registries, tables, values
from tools.version_data.content import Content, stand_ins
from tools.version_data.packages import Packages
from tools.version_data.schemas import Schemas
from tools.version_data.versions import ENTITIES, Facts, all_versions

OUTPUT = Path(__file__).parents[2] / "cardroom/protocol/wire/data"
_FIRST_WITH_SCHEMAS = 775
_FLUIDS = ["empty", "flowing_water", "water", "flowing_lava", "lava"]


def _places(names: list[str]) -> dict[str, int]:
    return {name: at for at, name in enumerate(names)}


def document(packages: Packages, facts: Facts, newest: Content) -> dict[str, Any]:
    """What cardroom.protocol.wire.version.Data reads."""
    entries = {name: registries.in_order(names) for name, names in sorted(facts.registries.items())}
    content = facts.content
    listed = {"block": list(content.blocks), "entity_type": content.entities, "item": content.items}
    ids = {registry: _places(names) for registry, names in (listed | {"fluid": _FLUIDS} | entries).items()}
    first_states, state_count = content.first_states()
    tags = {registry: registries.tags(packages, facts.pack, registry, ids[registry]) for registry in ids}
    return {
        "configuration": packets.used(facts.packets, "configuration"),
        "play": packets.used(facts.packets, "play"),
        "ids": facts.numbers
        | {
            "entity_type": {name: ids["entity_type"][name] for name in ENTITIES},
            "item": ids["item"],
            "block_entity_type": _places(content.block_entities),
            "first_state": first_states,
        },
        "state_count": state_count,
        "older_options": {
            name: options for name, options in content.blocks.items() if options != newest.blocks[name]
        },
        "stand_ins": {
            "block": stand_ins(newest.blocks, content.blocks),
            "item": stand_ins(newest.items, content.items),
        },
        "registries": entries,
        "tags": {registry: named for registry, named in tags.items() if named},
    }


def render(value: Any, depth: int) -> str:
    """JSON with a line for each key down to `depth`, so that two versions compare well."""
    if not depth or not isinstance(value, dict):
        return json.dumps(value, separators=(",", ":"))
    lines = (f"{json.dumps(str(key))}:{render(inner, depth - 1)}" for key, inner in value.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def value_faults(packages: Packages, protocol: int, facts: Facts, made: dict[str, Any]) -> Iterator[str]:
    for registry, names in made["registries"].items():
        valued = facts.values[registry].keys()
        needed = names[: len(valued)] if registry == "worldgen/biome" else names
        for name in sorted(valued ^ set(needed)):
            yield f"{registry} {name} has no value, or a value but no place"
    if protocol >= _FIRST_WITH_SCHEMAS:
        schemas = Schemas(packages.schemas(facts.pack), facts.values, made["tags"])
        for registry, entries in facts.values.items():
            for name, value in entries.items():
                yield from (f"{registry} {name}: {fault}" for fault in schemas.faults(registry, value))


def all_files(packages: Packages) -> dict[str, Any]:
    versions = all_versions(packages)
    newest = versions[max(versions)]
    files: dict[str, Any] = {
        "blocks.json": tables.blocks(packages, newest.content, newest.pack),
        "items.json": tables.items(packages, newest.content),
    }
    for protocol, facts in versions.items():
        made = files[f"{protocol}.json"] = document(packages, facts, newest.content)
        if faults := list(value_faults(packages, protocol, facts, made)):
            raise SystemExit("\n".join(f"Protocol {protocol}: {fault}" for fault in faults))
    by_protocol = {protocol: facts.values for protocol, facts in versions.items()}
    return files | {"values.json": values.shared(by_protocol)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Make each version's data file from the pinned packages.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file differs")
    parser.add_argument("--cache", type=Path, help="keep the downloaded packages here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        packages = Packages(arguments.cache or Path(scratch))
        for name, content in all_files(packages).items():
            path = OUTPUT / name
            made = f"{render(content, 2)}\n".encode()
            if not arguments.check:
                path.write_bytes(made)
            elif path.read_bytes() != made:
                raise SystemExit(f"{path} is not what the pinned packages give")


if __name__ == "__main__":
    main()
