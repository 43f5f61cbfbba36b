"""A plugin with one of everything. Tests install edited copies of it, with PACKAGE filled in."""

from dataclasses import dataclass

import numpy as np

from cardroom import api
from cardroom.api import Phrase, Scope

SCREEN = api.Pos(30, api.GROUND, 30)
FACE = (api.Sprite(api.Image(np.full((api.SIZE, api.SIZE), 18, np.uint8)), 0, 0),)

# Go Fish has records called `tables` too.
TOTAL = api.Collection("tables", Scope.ROOM, str, int)
RINGS = api.Collection("rings", Scope.PLAYER, str, int)
VAULT = api.Stock("vault", Scope.ROOM, str)

observers = []  # a test's own


class BellSettings(api.Section, frozen=True):
    step: int = 1


@dataclass(frozen=True)
class Rung:
    name: str


class Face(api.Painter):
    def paint(self, world, screen, player, side, hovered):
        return api.Scene(FACE, (api.Hotspot(api.Box(128, 128, 128, 128), "rope"),))

    def from_afar(self, language):
        return FACE

    def click(self, tx, event):
        if event.target == "rope":
            ring(tx)


def ring(tx, how=""):
    step = tx.plugin_settings(BellSettings).step
    tx.put(TOTAL, "all", (tx.get(TOTAL, "all") or 0) + step)
    tx.put(RINGS, tx.player.id, (tx.get(RINGS, tx.player.id) or 0) + step)
    tx.emit(Rung(how or tx.player.name))
    count(tx)


def on_rung(tx, event):
    if event.name == "hard":
        raise api.Refusal("bells.cracked")


def count(tx):
    tx.reply(Phrase("bells.count", own=tx.get(RINGS, tx.player.id) or 0, total=tx.get(TOTAL, "all") or 0))


def observe(event):
    for observer in observers:
        observer(event)


def on_started(tx, event):
    tx.show("face", api.Screen(SCREEN, Face()))


class Bells:
    def __init__(self, server):
        server.keep(TOTAL, RINGS, VAULT)
        server.add_item(
            "hand_bell", api.CustomItem(Phrase("bells.item"), "bell"), lambda *_: [Phrase("bells.lore")]
        )
        server.command("bell ring", ring)
        server.command("bell count", count)
        server.command("bell store", lambda tx: tx.stow_held(VAULT.box(tx.player.id)))
        server.command("bell fetch", lambda tx: tx.hand_over(VAULT.box(tx.player.id), tx.player.id))
        server.command("bell set", lambda tx, block: tx.set_block(SCREEN.offset(y=-1), block))
        server.on(api.Started, on_started)
        server.on(Rung, on_rung)
        server.observe(Rung, observe)
        # MORE
