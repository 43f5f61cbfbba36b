"""Whatever an operator in a staked match types or sends, no action fails and the audit passes."""

from contextlib import suppress
from copy import deepcopy

from cardroom.protocol import intents
from cardroom.protocol.wire.codec import KeepAlive
from cardroom.protocol.wire.framing import Splitter
from cardroom.protocol.wire.primitives import Malformed
from tests.cardroom.protocol.test_decode import examples, packet
from tests.fuzz.network import CODECS, frames, pick
from tests.room.harness import Room

TYPED = [
    "gofish ask Bo 10\ngofish hand\ngf stats Bo\ngofish top\ngofish rules\nhelp\ngofish help",
    "gofish pause\ngofish pause confirm\ngofish resume\ngofish abandon 1",
    "gofish resign confirm\ngofish rematch\ngofish stakes\ngofish ready\ngofish unready",
    "kick Bo why\ngofish admin refund 1\ngofish alone 2 hard\ngofish bot add easy\ngofish bot remove",
    "gofish admin tables 1\ngofish admin matches 2\ngofish admin pots\ngofish admin record 1",
    "gofish admin goto 3\ngofish admin remove 3",
    "give @a minecraft:cod 64\ntp ~1 64.5 -3\ntp Bo @s\nspawn\nhub\nlist\nsay hello",
    "op Bo\ndeop Bo\nban Cy why\nbanlist\npardon Cy\nwhitelist on\nwhitelist add Cy\nwhitelist list",
    "permission deny * gofish.play\npermission grant Bo server.tp\npermission reset Bo server.tp",
]


class InMatch:
    """Setting up takes far longer than an input, so one room serves many."""

    INPUTS_PER_ROOM = 25

    def __init__(self):
        self._inputs = 0
        self.room = Room()
        self.room.console("op Ann")
        ann, bo = self.room.join("Ann", "Bo")
        self._table = self.room.build_table(ann)
        self.room.seat(self._table, ann, bo)
        ann.command("gofish stakes")
        ann.click(intents.QuickMove(ann.slot_of("emerald")))
        self.room.all_ready(ann, bo)
        self._saved = deepcopy(self.room.disk)

    def run(self, data):
        room = self.room
        if self._inputs % self.INPUTS_PER_ROOM == 0 or room.guests["Ann"].kicked:
            assert room.problems() == []
            room.disk = deepcopy(self._saved)
            room.restart()
            room.seat(self._table, *room.join("Ann", "Bo"))
        self._inputs += 1
        ann = room.guests["Ann"]
        ann.received.clear()
        self.act(ann, data)
        room.wait(0.05)
        for message in ann.received:
            pick(CODECS, data).encode(message)


class Commands(InMatch):
    def seeds(self):
        return [lines.encode() for lines in TYPED] + [line.encode() for line in "\n".join(TYPED).splitlines()]

    def act(self, ann, data):
        for line in data.decode(errors="replace").split("\n")[:10]:
            ann.do(intents.Complete(1, f"/{line}"))
            ann.command(line)
            if len(data) % 4 == 0:
                self.room.console(line)


class Play(InMatch):
    def seeds(self):
        for number, codec in enumerate(CODECS):
            packets = [packet(codec, name, body) for name, body, _ in examples(codec.protocol)]
            yield from (bytes([number]) + frames(*packets[at : at + 3]) for at in range(0, len(packets), 3))

    def act(self, ann, data):
        decoded = []
        with suppress(Malformed):
            decoded += map(pick(CODECS, data).decode, Splitter(4096).feed(data[1:]))
        ann.do(*(intent for intent in decoded if intent and not isinstance(intent, KeepAlive)))
