"""What saved rows mean, read as plain JSON. It shares no code with the product."""

import json
import sqlite3
from base64 import b64decode
from collections import Counter
from contextlib import closing

from tests.safety.referee import Referee

MAT = "go_fish_mat"
NOBODY = ("the ground", "a table")
LIVE = ("matches", "paused")
CURSOR = 37

_OWNERS = {
    "items/inventory": lambda key: key,
    "items/parcel": lambda key: key[0],
    "items/offer": lambda key: key[1],
    "items/pot": lambda key: key[1],
    "items/ground": lambda key: NOBODY[0],
    "items/mat": lambda key: NOBODY[1],
}
# Wood is counted in sticks.
_WOOD = {
    "stick": 1, "_planks": 2, "bamboo_block": 4, "_log": 8, "_stem": 8,
    "crafting_table": 8, "_game_chair": 8, "_large_game_table": 14,
}  # fmt: skip
_FURNITURE = {"tables": "_large_game_table", "chairs": "_game_chair"}
_NOT_ITEMS = ("air", "_slab", "_stairs", "poppy", "dandelion", "cornflower")  # furniture has its own rows
_SOIL = range(61, 64)


def read(path):
    """A SQLite save's rows by (kind, key), and its ledger's totals."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as save:
        save.execute("BEGIN")
        rows = {
            (kind, key): data for kind, key, data in save.execute("SELECT kind, key, data FROM gofish_rows")
        }
        return rows, Counter(dict(save.execute("SELECT item, SUM(amount) FROM gofish_ledger GROUP BY item")))


def nonzero(counter):
    return {key: amount for key, amount in counter.items() if amount}


def totals(stacks):
    counted = Counter()
    for item, amount, _ in filter(None, stacks or ()):
        counted[item] += amount
    return counted


def owner(kind, key):
    return _OWNERS[kind](json.loads(key))


def materials(items):
    """What these are made of. No crafting, placing or breaking changes that."""
    raw = Counter()
    for item, amount in items.items():
        wood = next((sticks for ending, sticks in _WOOD.items() if item.endswith(ending)), 0)
        if item == MAT:
            raw.update(wood=14 * amount, cod=amount, cyan_wool=amount)
        elif wood:
            raw["wood"] += wood * amount
        else:
            raw["dirt" if item == "grass_block" else item] += amount
    return raw


def built_from(kind, key, value):
    """The items that stand in the world because of this row, or of its absence."""
    if kind in _FURNITURE and value:
        return {value[0] + _FURNITURE[kind]: 1}
    return {}


def block_at(key, edit, scenery):
    """Without its properties. `scenery` has the imported blocks, by position."""
    pos = tuple(json.loads(key))
    return (edit or scenery.get(pos) or ("dirt" if pos[1] in _SOIL else "air")).partition("[")[0]


def worth(key, edit, placed, scenery):
    """The items that the block in one place stands for. Scenery stands for none."""
    if placed:
        return totals([placed[1]])
    block = block_at(key, edit, scenery)
    return {} if tuple(json.loads(key)) in scenery or block.endswith(_NOT_ITEMS) else {block: 1}


def moves(match):
    return [tuple(move[:2]) for move in match["play"].get("moves", ())]


def resigned(match):
    return {seat for seat, one in enumerate(match["seats"]) if one.get("resigned")}


def stakes(match):
    return {one["id"]: totals(one["stake"]) for one in match["seats"] if one.get("stake")}


def deal(match):
    play = match["play"]
    return Referee(b64decode(play["deck"]), [one["name"] for one in match["seats"]], play["first"])


def replay(match):
    referee = deal(match)
    for move in moves(match):
        referee.ask(*move)
    return referee
