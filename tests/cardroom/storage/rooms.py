"""A journal with a stand-in for the world and for the main thread's loop."""

import json
import time
from queue import Empty, SimpleQueue

from cardroom.api import Settings
from cardroom.core.rows import SHARED, Entry, Row
from cardroom.storage.journal import ThreadedJournal
from cardroom.storage.timing import Timing

QUICK = Timing(retry=0.01, disk_patience=0.1, readers=0.1, poll=0.02, stall=0.2)
GIVE_UP_SECONDS = 20


def row(holder, key, value, kind="thing"):
    return Row(holder, kind, json.dumps(key), None if value is None else json.dumps(value))


def grant(amount, item="cod"):
    return Entry(1_800_000_000.123456, "ann", "grant", item, amount)


def eventually(condition):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Room:
    def __init__(self, data_dir, database="", name="main", timing=QUICK, start=True, collections=()):
        self.data_dir = data_dir
        self.settings = Settings(room=name, database=database)
        self.holder = f"room:{name}"
        self.calls = SimpleQueue()
        self.failures, self.durations, self.heard = [], [], []
        self.shared = {}
        self.journal = ThreadedJournal(
            self.settings,
            data_dir,
            collections,
            call_soon=self.calls.put,
            fatal=self.failures.append,
            observe_commit=self.durations.append,
            timing=timing,
        )
        if start:
            self.start()

    def start(self):
        self.loaded = self.journal.start(self._changed)
        self._mirror(self.loaded)

    def close(self):
        self.journal.close()

    def run_until(self, condition):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"it never happened; failures: {self.failures}"
            self.run_once(0.01)

    def run_once(self, timeout=0):
        try:
            call = self.calls.get(timeout=timeout)
        except Empty:
            return
        call()

    def queue(self, *rows, entries=()):
        """Returns a list that is filled when the commit is durable."""
        acknowledged = []
        self._mirror(rows)
        self.journal.commit(rows, entries, lambda: acknowledged.append(True))
        return acknowledged

    def commit(self, *rows, entries=()):
        self._wait(self.queue(*rows, entries=entries))

    def claim(self, lease):
        answers = []
        self.journal.claim(lease, answers.append)
        return self._wait(answers)

    def release(self, lease):
        self.journal.release(lease)
        self.commit()

    def recall(self, key, kind="thing"):
        answers = []
        self.journal.recall(kind, json.dumps(key), answers.append)
        return self._wait(answers)

    def failure(self):
        self.run_until(lambda: self.failures)
        return self.failures[0]

    def _wait(self, answers):
        self.run_until(lambda: answers or self.failures)
        assert answers, self.failures
        return answers[0]

    def _changed(self, rows):
        self.heard += rows
        self._mirror(rows)

    def _mirror(self, rows):
        for holder, _, key, data in rows:
            if holder == SHARED and data is None:
                self.shared.pop(json.loads(key), None)
            elif holder == SHARED:
                self.shared[json.loads(key)] = json.loads(data)
