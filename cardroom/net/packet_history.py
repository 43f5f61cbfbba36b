"""The last packets sent to a joining client, so that one log line can explain a failed join."""

from collections import deque
from collections.abc import Iterable
from itertools import chain, groupby

_WRITES = 32
_NAMES = 30


class PacketHistory:
    def __init__(self) -> None:
        self._writes: deque[Iterable[str]] = deque(maxlen=_WRITES)

    def note(self, names: Iterable[str]) -> None:
        """Add one write. A lazy iterable costs nothing unless the join fails."""
        self._writes.append(names)

    def summary(self) -> str:
        """Such as "login, level_chunk_with_light x81, set_health". Call it once: it uses up the iterables."""
        runs = [(name, len(list(run))) for name, run in groupby(chain.from_iterable(self._writes))]
        names = (name if count == 1 else f"{name} x{count}" for name, count in runs[-_NAMES:])
        return ", ".join(names) or "nothing"
