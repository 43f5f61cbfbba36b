"""The values of registry entries, for clients that have no copy of their own."""

from importlib.resources import files
from typing import Any

import msgspec

# By registry, entry, and the protocol from which the value holds. tools/version_data makes the file.
_File = dict[str, dict[str, dict[int, Any]]]


def values_of(protocol: int, registries: dict[str, list[str]]) -> dict[str, dict[str, Any]]:
    """Keeps the order of `registries`. Unused biomes have no value; they come last, so no id moves."""
    source = files("cardroom.protocol.wire") / "data" / "values.json"
    known = msgspec.json.decode(source.read_bytes(), type=_File)
    return {
        registry: {name: _at(protocol, known[registry][name]) for name in names if name in known[registry]}
        for registry, names in registries.items()
    }


def _at(protocol: int, history: dict[int, Any]) -> Any:
    return history[max(since for since in history if since <= protocol)]
