"""Random play against the real handlers, in many short-lived worlds."""

import argparse
import gc
import json
import sys
import time
import traceback
from collections import Counter
from itertools import count
from random import Random
from unittest.mock import patch

from cardroom.api import Pos
from gofish_plugin.board import viewing
from tests.safety import saves
from tests.safety.errands import CLOCK_ERROR, NAMES, Errands
from tests.safety.referee import require
from tests.safety.shaky_room import OPERATOR, Crash, Painted, ShakyRoom

WORLD_ACTIONS = 5_000
_PIXELS_EVERY = 10  # worlds; turning pictures into pixels is slow, and the checker does not read them
_WEEK = 7 * 86_400


def run_world(seed, actions=WORLD_ACTIONS):
    """Raises at the first fault. Returns how often each thing happened."""
    room = ShakyRoom(seed, pixels=seed % _PIXELS_EVERY == 0, world={"view_distance": 2})
    errands = Errands(room, Random(f"errands {seed}"))
    draw = viewing.draw

    def draw_and_report(view, *rest):
        if view.game and view.game.hand:
            hand = tuple(4 * (card.rank - 1) + card.suit for card in view.game.hand)
            room.book.painting_for.send(Painted(hand))
        return draw(view, *rest)

    with patch.object(viewing, "draw", draw_and_report):
        try:
            _play(room, errands, actions)
            _wind_up(room, errands)
        except Exception as error:
            error.add_note(
                "The last actions:\n" + "\n".join(f"  {n} {who}: {what}" for n, who, what in room.trail)
            )
            error.add_note(
                f"Seed {seed}. Replay it: python -m tests.safety.simulate --seed {seed} --actions 1"
            )
            raise
    return room.tally + room.checker.seen + Counter(world=1, action=room.actions)


def _play(room, errands, actions):
    room.console(f"op {OPERATOR}")
    room.shaky = True
    while room.actions < actions:
        try:
            errands.run_one()
        except Crash:
            room.checker.gifts.clear()
            room.restart()


def _wind_up(room, errands):
    """Whatever state the world is in, every pot must settle by itself, and every match be able to end."""
    room.shaky, room.clock_error = False, CLOCK_ERROR
    rows = room.checker.rows
    for name in list(room.guests):
        room.quit(name)
    for seconds in _WEEK, 1, 1:
        room.tick(seconds)
    for kind in "items/pot", "items/offer", "items/ground":
        require(not rows[kind], f"after a week with nobody here, these never end or go back: {rows[kind]}")
    guests = {name: room.join(name) for name in NAMES}
    for key, match in list(rows["matches"].items()):
        if not match.get("gathering"):
            _play_to_the_end(room, errands, Pos(*json.loads(key)), match)
    for match in room.checker.unfinished:
        for one in match["seats"]:
            if "id" in one:
                errands.type(guests[one["name"]], f"gofish abandon {match['id']}")
    require(not room.checker.unfinished, f"these can never end: {room.checker.unfinished}")
    for key in rows["items/parcel"]:
        pockets = rows["items/inventory"][f'"{saves.owner("items/parcel", key)}"'][:36]
        require(len(pockets) == 36 and all(pockets), f"the parcel {key} waits although there is room")
    require(not (problems := room.problems()), f"the audit failed: {problems}")


def _play_to_the_end(room, errands, table, match):
    gone = saves.resigned(match)
    for seat, one in enumerate(match["seats"]):
        if "id" in one and seat not in gone:
            errands.sit(room.guests[one["name"]], table)
    for _ in range(2_000):
        if not (before := room.match(table)):
            return
        errands.take_turn(table)
        if room.match(table) == before:
            room.tick(1)  # the rate limit may be holding the ask
    require(False, f"the match at {table} can never end")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=100_000, help="at least this many; a world runs whole")
    parser.add_argument("--seed", type=int, default=0, help="the first world's; the next has the next number")
    options = parser.parse_args()
    gc.set_threshold(20_000, 20, 100)  # as the server does
    happened, failed = Counter(), []
    for seed in count(options.seed):
        try:
            happened += run_world(seed)
        except Exception:
            traceback.print_exc()
            failed.append(seed)
        if happened["action"] + WORLD_ACTIONS * len(failed) >= options.actions:
            break
        if seed % 10 == 9:
            print(f"{happened['action']} actions", flush=True)
    for what, times in sorted(happened.items()):
        print(f"{times:9} {what}")
    if failed:
        sys.exit(f"These seeds failed: {failed}")
    print(f"No fault found, in {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
