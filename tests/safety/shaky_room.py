"""A room whose saves lag and which may crash after any action, with the checker watching."""

from collections import Counter, deque
from random import Random
from typing import NamedTuple

from cardroom.api import GROUND, Pos
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.testing.client import name_of, plain
from cardroom.testing.guest import account_of
from cardroom.testing.memory import Disk
from tests.room.harness import Guest, Room
from tests.room.scenery import door, filled, import_blocks
from tests.safety.checker import Checker, first_names
from tests.safety.onlooker import Onlooker
from tests.safety.pointing import Sketchbook
from tests.safety.saves import CURSOR

RANKS_REQUEST = 7  # marks a request for the ranks that may be asked for
_STORAGE = (*range(9, 36), *range(9))  # the save's numbers for a window's last 36 slots
_CRASH_CHANCE = {"any time": 1 / 1500, "items move": 1 / 150, "pot moves": 1 / 8}

OPERATOR = "Flo"
RUIN = Pos(-40, GROUND, 30)
SCENERY = {
    **filled("oak_planks", RUIN, RUIN.offset(x=3)),
    **filled("stone", RUIN.offset(z=1), RUIN.offset(3, 0, 1)),
    **filled("short_grass", RUIN.offset(z=2), RUIN.offset(3, 0, 2)),
    RUIN.offset(y=1): "oak_slab",
    **door(RUIN.offset(z=3)),
    **door(RUIN.offset(2, 0, 3)),
}


class Crash(Exception):
    pass


class Painted(NamedTuple):
    """Travels to a guest along with a picture, and says which cards are face up in it."""

    hand: tuple


class Acted(NamedTuple):
    """Travels back to a guest ahead of the answer to an intent, with the pot that they could then see."""

    pot: object


def _keyed(rows):
    return {(row.kind, row.key): row.data for row in rows}


class CheckedDisk(Disk):
    checker = None

    def write(self, rows, entries):
        super().write(rows, entries)
        if self.checker:
            ledger = Counter()
            for entry in entries:
                ledger[entry.item] += entry.amount
            self.checker.saved(_keyed(rows), ledger)


class Witness(Guest):
    """Reports all that it is sent. It predicts nothing, so its window is only ever the server's word.

    All is checked as it leaves the server. On a stalled link, it has yet to read chat or answer pings.
    """

    def __init__(self, room, name):
        self.person = first_names(name)
        super().__init__(room, name, account=account_of(self.person))
        self.stalled_until = 0
        self._on_the_way = []  # chat lines
        self._onlooker = Onlooker()
        self._acted = self._agreed = None
        self._told = len(room.checker.news)
        self._reported = None

    def deliver(self, outgoing):
        checker = self.room.checker
        super().deliver(outgoing)
        for message in self.received:
            if isinstance(message, Acted):
                self._acted = message.pot
            elif isinstance(message, m.ChatLine):
                self._follow_consent(plain(message.text))
            elif isinstance(message, Painted):
                checker.check_hand(self.person, message.hand, "hand on a board")
            elif isinstance(message, m.Suggestions) and message.request == RANKS_REQUEST and message.matches:
                checker.check_hand(self.person, frozenset(message.matches), "hand suggested")
        checker.check_chat(self.person, self.chat, self._told)
        if self.slots and self is self.room.guests.get(self.person):
            self._report_inventory()
        self._told = len(checker.news)
        self.received.clear()
        self.chat.clear()

    def _follow_consent(self, line):
        self._on_the_way.append(line)
        if line == f"{self.name} is Ready.":
            self._agreed = self._acted
        elif line.startswith("The pot is locked"):
            self.room.checker.check_consent(self.person, self._agreed)

    def answer_pings(self):
        if self.room.now >= self.stalled_until:
            while self._on_the_way:
                self._onlooker.read(self._on_the_way.pop(0), self.room.now)
            super().answer_pings()

    def _report_inventory(self):
        checker, uuid = self.room.checker, self.identity.uuid
        looks = [*(self.slots[slot] for slot in self.storage()), self.cursor]
        pair = looks, checker.rows["items/inventory"].get(f'"{uuid}"')
        if pair != self._reported and not self.kicked:
            self._reported = pair
            shown = (look and (name_of(look), look.amount) for look in looks)
            checker.check_inventory(self.name, uuid, dict(zip((*_STORAGE, CURSOR), shown, strict=True)))

    def do(self, *actions):
        for intent in actions:
            self.room.note(self.name, intent)
            if isinstance(intent, intents.Dig) and self.person == OPERATOR:
                self.room.checker.dug_by_operator.add(intent.pos)
            self.room.door.engine.outbox.letters[self].append(Acted(self._onlooker.agreed(self.room.now)))
            super().do(intent)

    def click(self, *clicks):
        for click in clicks:
            self.do(intents.WindowClick(self.window, self.state, click, (), intents.UNKNOWN))


class ShakyRoom(Room):
    """An action is an intent, a console line, a tick, a join, a quit or a restart."""

    def __init__(self, seed, pixels, **settings):
        self._pixels = pixels
        self.luck = Random(f"luck {seed}")
        self.actions = 0
        self.trail = deque(maxlen=25)
        self.tally = Counter()
        self.shaky = False
        self.renamed = {}  # the name under which each person next joins
        self._risk = "any time"
        super().__init__(seed, CheckedDisk(), **settings)
        import_blocks(self, SCENERY)
        world = self.config.settings.world
        rows = _keyed(self.disk.rows())
        self.checker = self.disk.checker = Checker(rows, world.starter_kit, world.ration, SCENERY)

    def note(self, who, what):
        self.actions += 1
        self.trail.append((self.actions, who, what))

    def restart(self):
        self.note("server", "starts")
        super().restart()
        self.book = Sketchbook(self.door, self._pixels)
        commit = self.journal.commit

        def commit_at_risk(rows, entries, durable, bulk=()):
            kinds = {row.kind for row in rows if row.kind.startswith("items/")}
            self._risk = "pot moves" if "items/pot" in kinds else "items move" if kinds else self._risk
            commit(rows, entries, durable, bulk)

        self.journal.commit = commit_at_risk

    def settle(self):
        self.door.flush()
        risk, self._risk = self._risk, "any time"
        queue = self.journal.queue
        if self.shaky and self.luck.random() < _CRASH_CHANCE[risk]:
            self.journal.work(self.luck.randint(0, len(queue)))
            self.tally.update({"crash": 1, "crash that loses a save": bool(queue), f"crash: {risk}": 1})
            raise Crash
        self.journal.work(self.luck.choice((0, 0, 0, 1, 2)) if self.shaky and not self.eager else None)
        self.tally["action with saves waiting"] += bool(queue)
        self.answer_pings()

    def join(self, name):
        """They may be here already, on another connection."""
        self.note(name, "joins")
        guest = self.guests[name] = Witness(self, self.renamed.get(name, name))
        self.door.prepare(guest, lambda: self.door.enter(guest))
        self.settle()
        return guest

    def quit(self, name):
        self.note(name, "quits")
        self.guests.pop(name).quit()

    def console(self, line):
        self.note("console", line)
        self.printed.clear()
        return super().console(line)

    def tick(self, seconds):
        self.note("clock", seconds)
        self.now += seconds
        self.door.tick()
        self.settle()
