"""Drops the unchanged looks and the tick ends that a seated client sends twenty times a second."""

from cardroom.protocol.intents import Aim, Attack, Intent, TickEnd

_READS = 8
_READ_BYTES = 64
_ATTACK_TICKS = 2  # an attack waits for its look until the second tick end at most


class RepeatFilter:
    __slots__ = ("_attack_ticks", "_look", "reads")

    def __init__(self) -> None:
        # Reads that held only repeats, with their cost in packets. The same bytes again need no parsing.
        self.reads: dict[bytes, int] = {}
        self._look: Aim | None = None
        self._attack_ticks = 0

    def is_new(self, intent: Intent) -> bool:
        if type(intent) is TickEnd:
            if not self._attack_ticks:
                return False
            self._attack_ticks -= 1
        elif type(intent) is Aim:
            if intent == self._look and not self._attack_ticks:
                return False
            self._look, self._attack_ticks = intent, 0
        else:
            self._look = None  # a move or a teleport may have turned the player
            if type(intent) is Attack:
                self._attack_ticks = _ATTACK_TICKS
        self.reads.clear()
        return True

    def note_read(self, data: bytes, cost: int) -> None:
        if len(data) <= _READ_BYTES:
            if len(self.reads) >= _READS:
                self.reads.clear()
            self.reads[data] = cost

    def forget(self) -> None:
        """Call when the server turns the player: their previous look is then no longer a repeat."""
        self._look = None
        self.reads.clear()
