"""Keeps from the room what a seated client says twenty times a second: the same look, and a tick end."""

from cardroom.protocol.intents import Aim, Attack, Intent, TickEnd

_READS = 8
_READ_BYTES = 64


class RepeatFilter:
    __slots__ = ("_attacking", "_look", "reads")

    def __init__(self) -> None:
        # Whole reads that held no news, with their cost in packets. The same bytes again need no parsing.
        self.reads: dict[bytes, int] = {}
        self._look: Aim | None = None
        self._attacking = False

    def is_news(self, intent: Intent) -> bool:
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
        """The server has turned the player, so the look from before is news again."""
        self._look = None
        self.reads.clear()
