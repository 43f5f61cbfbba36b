"""Drops the unchanged looks and the tick ends that a seated client sends twenty times a second."""

from cardroom.protocol.intents import Aim, Attack, Intent, TickEnd

_READS = 8
_READ_BYTES = 64


class RepeatFilter:
    __slots__ = ("_attacking", "_look", "reads")

    def __init__(self) -> None:
        # Reads that held only repeats, with their cost in packets. The same bytes again need no parsing.
        self.reads: dict[bytes, int] = {}
        self._look: Aim | None = None
        self._attacking = False

    def is_new(self, intent: Intent) -> bool:
        if type(intent) is TickEnd:
            if not self._attacking:
                return False
            self._attacking = False
        elif type(intent) is Aim:
            if intent == self._look and not self._attacking:
                return False
            self._look = intent
        else:
            self._look = None  # a move or a teleport may have turned the player
            self._attacking |= type(intent) is Attack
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
