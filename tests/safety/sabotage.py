"""Deliberate faults, to show that the checks can fail. Each is a patch, for a `with` block.

`python -m tests.safety.sabotage FAULT serve ...` runs the real server with one.
"""

import math
import sys
import time
from unittest.mock import patch

from cardroom import cli
from cardroom.api import Stack
from cardroom.blocks.building import Builder
from cardroom.blocks.terrain import Terrain
from cardroom.core.outbox import Outbox
from cardroom.players.receipts import Receipts, Wait
from cardroom.plugins.handle import Handle
from cardroom.storage.requests import Commit
from cardroom.storage.sqlite.database import SqliteDatabase
from cardroom.testing.memory import MemoryJournal
from gofish_plugin.board.viewing import BoardPainter
from gofish_plugin.matches import pausing
from gofish_plugin.rules import Game
from gofish_plugin.stakes.escrow import POTS
from gofish_plugin.state.furniture import table_under
from gofish_plugin.state.records import MATCHES
from gofish_plugin.tables import mats
from tests.clients.server import PATIENCE

_SHOWING_HANDS = ("gofish_plugin.board", "gofish_plugin.matches")


def _halves(rows):
    """Players in one save and tables in another, as in plugins that duplicate items."""
    players = [row for row in rows if row.holder.startswith("player:")]
    return players, [row for row in rows if row not in players]


def split_commit():
    commit = MemoryJournal.commit

    def in_two(journal, rows, entries, durable, bulk=()):
        players, rest = _halves(rows)
        if players and rest:
            commit(journal, players, entries, lambda: None)
            rows, entries = rest, ()
        commit(journal, rows, entries, durable, bulk)

    return patch.object(MemoryJournal, "commit", in_two)


def split_sql_commit():
    run = SqliteDatabase.run

    def in_two(database, group):
        answers = []
        for request in group:
            players, rest = _halves(request.rows if isinstance(request, Commit) else ())
            if players and rest:
                run(database, [Commit(players, request.entries, None)])
                if any(row.kind == "items/offer" for row in rest):
                    time.sleep(PATIENCE)  # until the kill that is aimed between the two
                request = Commit(rest, (), request.durable)
            outcome = run(database, [request])
            answers += outcome.answers
        return outcome._replace(answers=answers) if group else run(database, group)

    return patch.object(SqliteDatabase, "run", in_two)


def _paying(pay):
    hand_over = Handle.hand_over

    def instead(tx, source, player_id):
        hand_over(tx, source, pay(tx, source, player_id) if source.stock is POTS else player_id)

    return patch.object(Handle, "hand_over", instead)


def pay_twice():
    """The second payment goes into the ledger, so neither the transaction nor `gofish audit` objects."""

    def pay(tx, pot, player_id):
        for stack in tx.stacks(pot):
            tx.grant(player_id, stack, "payout")
        return player_id

    return _paying(pay)


def pay_the_loser():
    return _paying(lambda tx, pot, player_id: pot.key[1])


def show_before_saving():
    return patch.multiple(Outbox, begin_commit=lambda outbox: None, end_commit=lambda outbox: None)


def trust_the_servers_clock():
    """Ready counts two seconds after the pot was sent, whether or not it has arrived."""

    def await_sight(receipts, player, topic, seconds):
        waits, engine = receipts._waits[player], receipts._engine
        waits[topic] = Wait(math.inf, 0)
        engine.timers.set((player, topic), engine.clock() + seconds, lambda: waits.pop(topic))

    return patch.object(Receipts, "await_sight", await_sight)


def scenery_is_lawn():
    """So it can be dug for an item, which goes into the ledger."""
    return patch.object(Terrain, "is_scenery", lambda terrain, pos: False)


def scenery_pays_operators():
    """Nobody breaks what they may not, but the scenery becomes an item."""
    dig = Builder._break

    def paid(builder, player, pos):
        was_scenery = builder._terrain.is_scenery(pos) and builder._terrain.block(pos) == "stone"
        dig(builder, player, pos)
        if was_scenery and builder._terrain.block(pos) == "air":
            builder._inventory.grant(player.id, [Stack("stone")], "break")

    return patch.object(Builder, "_break", paid)


def never_settle():
    return patch.object(pausing, "finish", lambda *arguments: None)


def show_next_hand():
    """Everyone who has a hand is shown their neighbour's."""
    view = Game.view

    def leaky(game, seat):
        for_a_player = sys._getframe(1).f_globals["__name__"].startswith(_SHOWING_HANDS)
        return view(game, (seat + 1) % len(game.hands) if for_a_player and seat is not None else seat)

    return patch.object(Game, "view", leaky)


def hint_in_a_sound():
    """Its pitch follows the pond's top card."""
    sound = Handle.sound

    def leaky(tx, players, name, pos, pitch=1):
        sound(tx, players, name, pos, pitch + _next_rank(tx.get(MATCHES, pos)) / 1000)

    return patch.object(Handle, "sound", leaky)


def hint_in_a_picture():
    """So does the place of one sprite."""
    paint = BoardPainter.paint

    def leaky(painter, world, screen, *viewer):
        scene = paint(painter, world, screen, *viewer)
        hint = scene.picture[-1]._replace(x=_next_rank(world.get(MATCHES, table_under(screen))), y=0)
        return scene._replace(picture=(*scene.picture, hint))

    return patch.object(BoardPainter, "paint", leaky)


def hint_in_a_mat():
    scores = mats.scores
    return patch.object(mats, "scores", lambda match: [*scores(match), str(_next_rank(match))])


def _next_rank(match):
    return match.game.pond[0].rank if match and match.game.pond else 0


if __name__ == "__main__":
    with globals()[sys.argv.pop(1)]():
        cli.app(prog_name="gofish")
