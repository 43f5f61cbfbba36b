"""Commit latency and throughput: one room on SQLite, and one, two and four rooms on PostgreSQL.

Run from the repository's root: python -m benchmarks.commits
"""

import json
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from cardroom.core.rows import SHARED
from cardroom.storage.timing import Timing
from tests.cardroom.storage.postgres import Cluster, binaries
from tests.cardroom.storage.rooms import Room, grant, row

SECONDS = 1.5  # for each load
PACE = 100  # commits a second from each room under the steady loads
IN_FLIGHT = 500  # unanswered commits from each room under the flood
MATCH = "x" * 1500
INVENTORY = "x" * 600


class Load:
    """Every commit rewrites one of 200 matches and an inventory. One in 20 adds a shared row and an entry."""

    def __init__(self, room):
        self.room = room
        self.sent = 0
        self.latencies = []

    def commit(self):
        self.sent += 1
        holder, key = self.room.holder, self.sent % 200
        rows = [row(holder, key, f"{self.sent}{MATCH}"), row(holder, key, f"{self.sent}{INVENTORY}", "items")]
        entries = []
        if self.sent % 20 == 0:
            rows.append(row(SHARED, f"{holder}/{key}", self.sent))
            entries.append(grant(1))
        began = time.perf_counter()
        self.room.journal.commit(rows, entries, lambda: self.latencies.append(time.perf_counter() - began))

    def finish(self):
        self.room.run_until(lambda: len(self.latencies) == self.sent)
        return self.latencies


def steady(room, *, busy=False):
    """With `busy`, the main thread never lets go of the GIL by itself."""
    load, began = Load(room), time.perf_counter()
    for number in range(1, int(SECONDS * PACE) + 1):
        load.commit()
        while (left := began + number / PACE - time.perf_counter()) > 0:
            if not busy or not room.calls.empty():
                room.run_once(left)
    return load.finish()


def flood(room):
    load, began = Load(room), time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        while load.sent - len(load.latencies) < IN_FLIGHT:
            load.commit()
        room.run_once(0.01)
    return len(load.finish()) / (time.perf_counter() - began)


def measure_room(database, name, together):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Room(Path(folder), database, name, Timing())) as room,
    ):
        together.wait(60)
        cpu = time.process_time()
        calm = steady(room)
        cpu = (time.process_time() - cpu) / len(calm)
        together.wait(60)
        rate = flood(room)
        together.wait(60)
        # More spinning rooms than one would measure the machine's cores, not the GIL.
        return calm, cpu, rate, steady(room, busy=True) if together.parties == 1 else []


def measure(database, rooms):
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(rooms, context) as pool:
        together = manager.Barrier(rooms)
        jobs = [pool.submit(measure_room, database, f"room{number}", together) for number in range(rooms)]
        calm, cpu, rates, busy = zip(*(job.result() for job in jobs), strict=True)
    latencies = [seconds for room in calm for seconds in room]
    figures = {
        "median_ms": statistics.median(latencies) * 1000,
        "p99_ms": statistics.quantiles(latencies, n=100)[98] * 1000,
        "room_cpu_ms_per_commit": statistics.mean(cpu) * 1000,
        "commits_per_second": sum(rates),
    }
    if rooms == 1:
        figures["busy_median_ms"] = statistics.median(busy[0]) * 1000
    return {name: round(value, 2) for name, value in figures.items()}


def run() -> dict:
    results = {"sqlite": measure("", 1)}
    if binaries() is None:
        return results | {"postgres": "skipped: PostgreSQL is not installed"}
    with Cluster() as cluster:
        for rooms in 1, 2, 4:
            results[f"postgres_{rooms}"] = measure(cluster.fresh_database(), rooms)
    return results


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
