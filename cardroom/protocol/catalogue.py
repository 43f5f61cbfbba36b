"""The closed list of vanilla items and blocks. Every supported version has all of them.

A block is written as in commands, without a namespace: `oak_slab[type=top]`. Properties that are left
out have their default values.
"""

from cardroom.api import WOODS

COLOURS = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip
_ODD_LOGS = {"bamboo": "bamboo_block", "crimson": "crimson_stem", "warped": "warped_stem"}

PLANKS = tuple(f"{wood}_planks" for wood in WOODS)
WOOLS = tuple(f"{colour}_wool" for colour in COLOURS)
LOG_OF = {wood: _ODD_LOGS.get(wood, f"{wood}_log") for wood in WOODS}
GROUPS = {"planks": PLANKS, "wool": WOOLS, "logs": tuple(LOG_OF.values())}

# Whole cubes that a player can hold, place and break.
BUILDING_BLOCKS = frozenset({
    *PLANKS, *WOOLS, *LOG_OF.values(),
    "crafting_table", "dirt", "grass_block", "stone", "cobblestone", "stone_bricks", "bricks", "glass",
})  # fmt: skip
ITEMS = BUILDING_BLOCKS | {
    "stick", "cod", "salmon", "paper", "diamond", "emerald", "gold_ingot", "iron_ingot",
}  # fmt: skip

# Shown in windows and frames, never owned.
DISPLAY_ITEMS = frozenset({
    "filled_map", "lime_stained_glass_pane", "red_stained_glass_pane", "gray_stained_glass_pane",
})  # fmt: skip

PASSABLE_BLOCKS = frozenset({"air", "water", "poppy", "dandelion", "cornflower"})
BLOCKS = BUILDING_BLOCKS | PASSABLE_BLOCKS | {
    *(f"{wood}_{shape}" for wood in WOODS for shape in ("slab", "stairs")),
    "bedrock", "sand", "barrel", "lantern", "oak_fence", "oak_leaves", "cherry_leaves", "lily_pad",
}  # fmt: skip


def block_name(block: str) -> str:
    return block.partition("[")[0]
