"""A database in memory whose answers wait until a test lets them through."""

from collections import Counter, deque

from gofish_plugin.host.ports import ARCHIVE, SHARED, Row


class Disk:
    """What outlasts a crash."""

    def __init__(self):
        self.data = {}
        self.ledger = Counter()

    def rows(self, *holders):
        return [
            Row(*key, data)
            for key, data in self.data.items()
            if (key[0] in holders if holders else key[0] != ARCHIVE)
        ]

    def write(self, rows, entries):
        for row in rows:
            if row.data is None:
                self.data.pop(row[:3], None)
            else:
                self.data[row[:3]] = row.data
        for entry in entries:
            self.ledger[entry.item] += entry.amount


class MemoryJournal:
    def __init__(self, disk, room="main"):
        self.disk = disk
        self.room = room
        self.queue = deque()

    def work(self, most=None):
        """Carry out the oldest requests; all of them unless told otherwise."""
        done = 0
        while self.queue and done != most:
            self.queue.popleft()()
            done += 1

    def start(self, changed):
        return self.disk.rows(f"room:{self.room}", SHARED)

    def commit(self, rows, entries, durable):
        self.queue.append(lambda: (self.disk.write(rows, entries), durable()))

    def claim(self, lease, answer):
        self.queue.append(lambda: answer(self.disk.rows(lease)))

    def release(self, lease):
        pass

    def recall(self, kind, key, answer):
        self.queue.append(lambda: answer(self.disk.data.get((ARCHIVE, kind, key))))
