"""Memory over an hour of matches and rejoins, on a clock that is run fast."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

from benchmarks import saves
from benchmarks.machine import memory_mib
from cardroom.core.rows import ARCHIVE
from tests.room.harness import Room

_TABLES = 25
_ASK_SECONDS = 3
_MINUTES = 60


def _soak():
    room, places = Room(), saves.table_places(_TABLES)
    saves.furnish(room, places)
    readings, matches = [], 0
    for step in range(_MINUTES * 60 // _ASK_SECONDS):
        for number, table in enumerate(places):
            if room.match(table):
                room.move(table)
                room.now -= 0.05  # a command takes the harness that long
                continue
            names, now = [f"t{number}s{seat}" for seat in range(4)], room.now
            for name in filter(room.guests.__contains__, names):
                room.guests[name].quit()
            room.deal(table, *room.join(*names))
            room.now, matches = now, matches + 1
        room.wait(_ASK_SECONDS)
        # What the clients were sent, and what is on disk, are not the server's memory.
        room.printed.clear()
        for guest in room.guests.values():
            guest.received.clear()
            guest.chat.clear()
        room.disk.data = {key: data for key, data in room.disk.data.items() if key[0] != ARCHIVE}
        if (step + 1) * _ASK_SECONDS % 600 == 0:
            readings.append(round(memory_mib(os.getpid()), 1))
    return {"matches": matches, "rejoins": 4 * matches, "memory_mib_every_10_minutes": readings}


def run():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_soak).result()
