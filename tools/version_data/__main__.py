"""Run from the repository's root: python -m tools.version_data [--check] [--cache DIR]"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.version_data import packets, registries, values
from tools.version_data.packages import Packages
from tools.version_data.schemas import Schemas
from tools.version_data.versions import Facts, all_versions

OUTPUT = Path(__file__).parents[2] / "cardroom/protocol/wire/data"
_FIRST_WITH_SCHEMAS = 775
_FLUIDS = {"empty": 0, "flowing_water": 1, "water": 2, "flowing_lava": 3, "lava": 4}


def document(packages: Packages, facts: Facts) -> dict[str, Any]:
    """What cardroom.protocol.wire.version.Data reads."""
    entries = {name: registries.in_order(names) for name, names in sorted(facts.registries.items())}
    ids = {"block": facts.block_ids, "entity_type": facts.entities, "fluid": _FLUIDS, "item": facts.items}
    ids |= {registry: {name: at for at, name in enumerate(names)} for registry, names in entries.items()}
    tags = {registry: registries.tags(packages, facts.pack, registry, ids[registry]) for registry in ids}
    return {
        "configuration": packets.used(facts.packets, "configuration"),
        "play": packets.used(facts.packets, "play"),
        "ids": facts.numbers | {"entity_type": facts.entities, "item": facts.items},
        "state_count": facts.state_count,
        "blocks": facts.blocks,
        "registries": entries,
        "tags": {registry: named for registry, named in tags.items() if named},
    }


def render(value: Any, depth: int) -> str:
    """JSON with a line for each key down to `depth`, so that two versions compare well."""
    if not depth or not isinstance(value, dict) or "properties" in value:
        return json.dumps(value, separators=(",", ":"))
    lines = (f"{json.dumps(key)}:{render(inner, depth - 1)}" for key, inner in value.items())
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
    files = {}
    for protocol, facts in versions.items():
        made = files[f"{protocol}.json"] = document(packages, facts)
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
