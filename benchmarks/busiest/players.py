"""The two clients that note what they are sent: the busy player and his table-mate."""

import math
import random
import re
from collections import Counter
from functools import partial

from benchmarks.busiest import packets
from benchmarks.driver import Bot
from cardroom.api import Pos
from tests.clients.strict.codec import Reader

PATIENCE = 30
_HAND = re.compile(rb"Your hand: ([0-9AJQK ]+)")


class Player(Bot):
    def __init__(self, loop, port, name):
        self.sent = 0  # packets
        self.received = Counter()  # by their names in the dialect
        self.lines = []
        self.entities = {}  # where each appeared
        self.probes = self.acknowledged = self.window = 0
        self.suggestions = None
        self.ranks = []
        self.has_turn = self.has_result = False
        self.keep_alive_delay = 0
        self.gone = ""  # why
        super().__init__(loop, port, name, packets.DIALECT)

    def frame(self, packet, body=b""):
        self.sent += 1
        return super().frame(packet, body)

    def read(self):
        try:
            super().read()
        except ConnectionError as error:
            self.quit(str(error))

    def quit(self, why="quit"):
        if not self.gone:
            self.gone = why
            self.loop.remove(self)

    def wait(self, condition):
        self.loop.run(PATIENCE, until=lambda: self.gone or condition())
        if self.gone:
            raise ConnectionError(self.gone)

    def probe(self):
        self.probes += 1
        self.send(*packets.use_item(self.probes, hand=1))  # the empty one, so that only an ack comes back

    def do(self, *steps):
        """Returns once the server has answered them all."""
        for step in steps:
            self.send(*step)
        self.probe()
        self.wait(lambda: self.acknowledged == self.probes)

    def complete(self, line):
        self.suggestions = []
        self.do(packets.complete(line))
        return self.suggestions

    def forget(self):
        self.received.clear()
        self.lines.clear()

    def count(self, sign):
        """How many packets of this name have come, or chat lines with these bytes in them."""
        return self.received[sign] if isinstance(sign, str) else sum(sign in line for line in self.lines)

    def entity_at(self, pos):
        return next(entity for entity, place in self.entities.items() if place == pos)

    def next_play(self, opponent):
        """None while the opponent has the turn, so that no budget is wasted."""
        if self.has_result:
            return packets.command("gofish rematch")
        if not self.has_turn:
            return None
        if self.ranks:
            return packets.command(f"gofish ask {opponent.name} {random.choice(self.ranks)}")
        return packets.command("gofish hand")

    def _on_configured(self, body):
        super()._on_configured(body)
        self._handlers = {
            number: partial(self._note, self.dialect.incoming[number], handler)
            for number, handler in self._handlers.items()
        }

    def _note(self, name, handler, body):
        self.received[name] += 1
        if handler:
            handler(body)

    def on_keep_alive(self, body):
        self.loop.later(self.keep_alive_delay, lambda: self.gone or self.send("keep_alive", body))

    def on_ack(self, body):
        self.acknowledged = max(self.acknowledged, Reader(body).varint())

    def on_open(self, body):
        self.window = Reader(body).varint()

    def on_suggestions(self, body):
        reader = Reader(body)
        *_, count = (reader.varint() for _ in range(4))
        self.suggestions = [reader.take(reader.varint() + 1)[:-1].decode() for _ in range(count)]

    def on_entity(self, body):
        reader = Reader(body)
        entity, _, _, place = reader.varint(), reader.take(16), reader.varint(), reader.unpack("ddd")
        self.entities[entity] = Pos(*map(math.floor, place))

    def on_remove(self, body):
        reader = Reader(body)
        for _ in range(reader.varint()):
            self.entities.pop(reader.varint(), None)

    def on_chat(self, body):
        self.lines.append(body)
        if found := _HAND.search(body):
            self.ranks, self.has_result = found[1].decode().split(), False
        elif b"a rank that you hold" in body:
            self.ranks = []
        elif b"Game over" in body:
            self.has_result = True
        elif b"Your turn" in body:
            self.has_turn = True
        elif b"Wait for yours" in body:
            self.has_turn = False
