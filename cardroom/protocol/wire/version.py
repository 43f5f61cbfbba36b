"""What differs between versions: one generated data file each, and a few layout switches."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from cardroom.protocol import block_states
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


class Data(msgspec.Struct):
    """A file made by tools/version_data. No name in it has a namespace."""

    configuration: Packets
    play: Packets
    ids: dict[str, dict[str, int]]  # by built-in registry; "first_state" has the blocks
    state_count: int
    older_options: dict[str, dict[str, list[str]]]  # of the blocks whose properties have since grown
    stand_ins: dict[str, dict[str, str]]  # for each block and item that this version lacks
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

    def shown_item(self, item: str) -> str:
        """The item, or its stand-in if it is too new."""
        return self.data.stand_ins["item"].get(item, item)

    def item(self, item: str) -> bytes:
        return self.id("item", self.shown_item(item))

    def state(self, block: str) -> int:
        """The id of a block such as `oak_slab[type=top]`, or of its stand-in if it is too new."""
        if block not in self._states:
            self._states[block] = self._find_state(block)
        return self._states[block]

    def block_entity(self, block: str) -> int | None:
        """The id of the block entity type that this version's client needs for the block, if any."""
        return self.data.ids["block_entity_type"].get(
            block_states.facts(self._shown_block(block)).block_entity
        )

    def _shown_block(self, block: str) -> str:
        name = block.partition("[")[0]
        return self.data.stand_ins["block"].get(name, name)

    def _find_state(self, block: str) -> int:
        wanted, name = block_states.properties(block), self._shown_block(block)
        options = self.data.older_options.get(name) or block_states.options(name)
        kept = {key: value for key, value in wanted.items() if value in options.get(key, ())}
        number = block_states.state_number(options, block_states.properties(name) | kept)
        return self.data.ids["first_state"][name] + number


version_of = cache(Version)
