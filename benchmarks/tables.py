"""Full tables in play: how long from a click to its redraw, with the commit in between."""

import math
import random
import re
import time
from contextlib import nullcontext

from benchmarks import saves
from benchmarks.driver import TICK, Bot, Loop
from benchmarks.machine import cpu_seconds, memory_mib, on_driver_core, our_server, percentile, rounded
from cardroom.api import Side
from gofish_plugin.board.drawing import layout
from gofish_plugin.board.panels import hand
from gofish_plugin.rules import Card, Rank, Suit
from gofish_plugin.state.furniture import chair_place
from tests.cardroom.net.account_mock import AccountMock
from tests.clients.strict.codec import Reader, pack, position, string, varint

_ASK_SECONDS = 3
_SWEEP_TICKS = 6  # to move the pointer to what it will click
_GLANCES_PER_SECOND = 0.2  # each player also looks about the board, out of turn
_EYE_ABOVE_BOARD = 1.84 + 1.02 - 1 - 1 / 128
_RANKS = {rank.symbol: rank for rank in Rank}
_HAND = re.compile(rb"Your hand: ([0-9AJQK ]+)")
_SEATS = re.compile(rb"t\d+s(\d) \(cards (\d+)")
_WAVE = 40


class Sitter(Bot):
    def __init__(self, loop, port, table, number, side, record, accounts):
        super().__init__(loop, port, f"t{number}s{side.value}", accounts=accounts)
        self.table, self.side, self.record = table, side, record
        self.random = random.Random(self.name)
        self.frame_id = self.clicked = self.cards = None
        self.acknowledged = self.seated = self.dealt = False
        self.look, self.sweep, self.still = (side.opposite.yaw, 48), [], None

    def sit(self):
        chair = chair_place(self.table, self.side)
        self.send(
            "use_block", b"\0" + position(*chair) + b"\1" + pack("fff??B", 0.5, 0.5, 0.5, False, False, 1)
        )

    def command(self, line):
        self.send("command", string(f"gofish {line}"))

    def tick(self):
        """A look and a tick end, as every rider sends."""
        self.record.ticks += 1
        if not self.sweep and self.random.random() < _GLANCES_PER_SECOND * TICK:
            self.point_at(self.random.uniform(0, 384), self.random.uniform(0, 330))
        click = b""
        if self.sweep or not self.still:
            self.look, clicking = self.sweep.pop(0) if self.sweep else (self.look, False)
            self.still = self.frame("look", pack("ffB", *self.look, 0)) + self.frame("tick")
            if clicking:
                click = self.frame("attack", varint(self.frame_id)) + self.frame("swing", b"\0")
                self.clicked, self.acknowledged = time.monotonic(), False
                self.record.clicks += 1
        self.write(click + self.still)

    def point_at(self, column, row, click=False):
        across, ahead = column / 128 - 1.5, 3.5 - row / 128
        yaw = self.side.opposite.yaw + math.degrees(math.atan2(across, ahead))
        pitch = math.degrees(math.atan2(_EYE_ABOVE_BOARD, math.hypot(across, ahead)))
        old_yaw, old_pitch = self.sweep[-1][0] if self.sweep else self.look
        shares = [step / _SWEEP_TICKS for step in range(1, _SWEEP_TICKS + 1)]
        looks = [
            (old_yaw + (yaw - old_yaw) * share, old_pitch + (pitch - old_pitch) * share) for share in shares
        ]
        self.sweep += [(look, False) for look in looks] + [((yaw, pitch), True)] * click

    def on_entity(self, body):
        reader = Reader(body)
        entity, _, _, place = reader.varint(), reader.take(16), reader.varint(), reader.unpack("ddd")
        if tuple(map(math.floor, place)) == self.table.offset(y=1):
            self.frame_id = entity

    def on_chat(self, body):
        if b"Your turn" in body:
            due = self.record.next_ask(self.table)
            self.loop.later(due - time.monotonic(), lambda: self.command("hand"))
        elif found := _HAND.search(body):
            self.cards, self.dealt = [_RANKS[symbol] for symbol in found[1].decode().split()], True
        elif b"At the table" in body:
            self._ask(
                [int(side) for side, cards in _SEATS.findall(body) if int(cards) and int(side) != self.side]
            )
        elif b"You have joined" in body:
            self.seated = True
        elif b"Game over" in body:
            self.command("rematch")
        elif b" asks " in body and self.side is Side.SOUTH:
            self.record.asks += 1

    def _ask(self, sides):
        ranks = sorted(set(self.cards))
        card = self.random.choice(
            hand.own(tuple(Card(rank, Suit.CLUBS) for rank in ranks), None, None).hotspots
        )
        self.sweep = []
        self.point_at(*layout.centre(card.box), click=True)
        self.point_at(*layout.centre(layout.PANELS[(self.random.choice(sides) - self.side) % 4]), click=True)

    def on_sound(self, body):
        self.acknowledged |= b"ui.button.click" in body

    def on_map(self, _):
        """The first patch after the click's own sound: earlier ones are hover or animation."""
        if self.clicked and self.acknowledged:
            self.record.latencies.append(time.monotonic() - self.clicked)
            self.clicked = None


class Record:
    def __init__(self):
        self._due = {}
        self.reset()

    def reset(self):
        self.latencies = []
        self.ticks = self.asks = self.clicks = 0

    def next_ask(self, table):
        now = time.monotonic()
        last = self._due.get(table, now - random.Random(str(table)).uniform(0, _ASK_SECONDS))
        self._due[table] = max(now, last + _ASK_SECONDS)
        return self._due[table]


def _seat_everyone(loop, server, tables, record, accounts):
    wanted = [
        (table, number, side) for number, table in enumerate(saves.table_places(tables)) for side in Side
    ]
    bots = []
    for start in range(0, len(wanted), _WAVE):
        wave = [Sitter(loop, server.port, *seat, record, accounts) for seat in wanted[start : start + _WAVE]]
        loop.run(60, until=lambda wave=wave: all(bot.joined for bot in wave))
        for bot in wave:
            bot.position = None
            server.console(f"tp {bot.name} {bot.table.towards(bot.side, 3)}")
        loop.run(60, until=lambda wave=wave: all(bot.position and bot.frame_id for bot in wave))
        bots += wave
    return bots


def measure(tables, encrypted, seconds=20, while_measuring=lambda pid: nullcontext()):
    with AccountMock() as mock:
        settings = {"max_players": 4 * tables, "session_server": mock.url}
        with our_server(saves.with_tables(tables), offline=not encrypted, **settings) as server:
            pid, record = server.start().process.pid, Record()
            with on_driver_core(), Loop() as loop:
                bots = _seat_everyone(loop, server, tables, record, mock)
                for bot in bots:
                    bot.sit()
                loop.run(60, until=lambda: all(bot.seated for bot in bots))
                for bot in bots:
                    bot.command("ready")
                loop.run(60, until=lambda: all(bot.dealt for bot in bots))
                loop.every_tick(bots)
                loop.run(2 * _ASK_SECONDS)
                record.reset()
                cpu, own_cpu, sent = cpu_seconds(pid), time.process_time(), sum(bot.bytes for bot in bots)
                with while_measuring(pid):
                    loop.run(seconds)
                return rounded(
                    median_ms=1000 * percentile(record.latencies, 50),
                    p99_ms=1000 * percentile(record.latencies, 99),
                    clicks=record.clicks,
                    redraws=len(record.latencies),
                    seconds_between_asks=tables * seconds / record.asks,
                    client_ticks_hz=record.ticks / seconds / len(bots),
                    server_cpu_percent=100 * (cpu_seconds(pid) - cpu) / seconds,
                    driver_cpu_percent=100 * (time.process_time() - own_cpu) / seconds,
                    sent_mb_per_s=(sum(bot.bytes for bot in bots) - sent) / seconds / 1e6,
                    memory_mib=memory_mib(pid),
                )


def run():
    return {
        name: {tables: measure(tables, encrypted) for tables in (25, 100, 175, 250, 300)}
        for name, encrypted in (("plain", False), ("encrypted", True))
    }
