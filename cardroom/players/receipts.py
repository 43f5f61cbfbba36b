"""Learns, by pings, what a client has really received. A stalled link can leave it seconds behind."""

import math
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.protocol import intents, messages


class Wait(NamedTuple):
    ping: float  # the one whose answer ends it; infinite while a timer runs
    seconds: float  # for which the client must then have had it


class Receipts:
    def __init__(self, engine: Engine) -> None:
        """It must be made after the windows and screens, so that a ping follows what they send."""
        self._engine = engine
        self._waits: dict[Player, dict[Hashable, Wait]] = {}
        self._pings_sent: dict[Player, int] = {}
        self._to_ping: dict[Player, None] = {}
        engine.hooks.intent(intents.Pong, self.on_pong)
        engine.hooks.joined.append(self.add)
        engine.hooks.left.append(self.remove)
        engine.hooks.before_flush.append(self._send_pings)

    def add(self, player: Player) -> None:
        self._waits[player], self._pings_sent[player] = {}, 0

    def remove(self, player: Player) -> None:
        del self._waits[player], self._pings_sent[player]
        self._to_ping.pop(player, None)

    def has_seen(self, player: Player, topic: Hashable) -> bool:
        return topic not in self._waits[player]

    def await_sight(self, player: Player, topic: Hashable, seconds: float) -> None:
        if player in self._waits:
            self._engine.timers.cancel((player, topic))
            self._waits[player][topic] = Wait(self._pings_sent[player] + 1, seconds)
            self._to_ping[player] = None

    def on_pong(self, player: Player, pong: intents.Pong) -> None:
        waits = self._waits[player]
        for topic, wait in list(waits.items()):
            if not wait.ping <= pong.number <= self._pings_sent[player]:
                continue
            if wait.seconds:
                # A second ping ends the wait. A click made sooner comes before its answer, however late.
                waits[topic] = Wait(math.inf, 0)
                ping_again = partial(self.await_sight, player, topic, 0)
                self._engine.timers.set((player, topic), self._engine.clock() + wait.seconds, ping_again)
            else:
                del waits[topic]

    def _send_pings(self) -> None:
        while self._to_ping:
            player = self._to_ping.popitem()[0]
            self._pings_sent[player] += 1
            player.send(messages.Ping(self._pings_sent[player]))
