"""What differs between versions: one generated data file each, and a few layout switches."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from cardroom.protocol.wire.primitives import varint

RELEASES: Mapping[int, tuple[str, ...]] = {
    774: ("1.21.11",),
    775: ("26.1", "26.1.1", "26.1.2"),
    776: ("26.2",),
    777: ("26.3",),
}


class Packets(msgspec.Struct):
    """The ids of the packets that we use in one phase."""

    clientbound: dict[str, int]
    serverbound: dict[str, int]
    serverbound_count: int

    def prefixes(self) -> dict[str, bytes]:
        return {name: varint(number) for name, number in self.clientbound.items()}


class BlockStates(msgspec.Struct):
    """States count up from `first` through the values, and the last property changes fastest."""

    first: int
    default: int  # counted from `first`
    properties: dict[str, list[str]]


class Data(msgspec.Struct):
    """A file made by tools/version_data. No name in it has a namespace."""

    configuration: Packets
    play: Packets
    ids: dict[str, dict[str, int]]  # by built-in registry
    state_count: int
    blocks: dict[str, BlockStates]
    registries: dict[str, list[str]]  # the synchronised ones; an entry's place is its id
    tags: dict[str, dict[str, list[int]]]


class Version:
    def __init__(self, protocol: int) -> None:
        self.protocol = protocol
        self.releases = RELEASES[protocol]
        source = files("cardroom.protocol.wire") / "data" / f"{protocol}.json"
        self.data = msgspec.json.decode(source.read_bytes(), type=Data)
        self.packet = self.data.play.prefixes()
        self._states: dict[str, int] = {}

        self.world_clocks = protocol >= 775
        self.counts_fluids = protocol >= 775
        self.packed_interact = protocol >= 775
        self.item_templates = protocol >= 775
        self.login_has_online_mode = protocol >= 776
        self.varint_game_modes = protocol >= 777
        self.byte_masks = protocol >= 777
        self.stepped_moves = protocol >= 777
        self.teleport_echo = protocol >= 777
        self.dig_changes_face = protocol >= 777

    def id(self, registry: str, name: str) -> bytes:
        return varint(self.data.ids[registry][name])

    def state(self, block: str) -> int:
        """The id of a block such as `oak_slab[type=top]`."""
        if block not in self._states:
            self._states[block] = self._find_state(block)
        return self._states[block]

    def _find_state(self, block: str) -> int:
        name, _, listed = block.removesuffix("]").partition("[")
        wanted = dict(pair.split("=") for pair in listed.split(",") if pair)
        states = self.data.blocks[name]
        state, stride = states.first, 1
        for key, values in reversed(states.properties.items()):
            default = states.default // stride % len(values)
            state += stride * (values.index(wanted.pop(key)) if key in wanted else default)
            stride *= len(values)
        if wanted:
            raise ValueError(f"{name} has no property {', '.join(wanted)}")
        return state


@cache
def check_block(block: str) -> None:
    """Raises ValueError for a block that could not be sent. Every version has the same ones."""
    try:
        version_of(max(RELEASES)).state(block)
    except (KeyError, ValueError):
        raise ValueError(f"{block} is not a block that this server can show") from None


version_of = cache(Version)
