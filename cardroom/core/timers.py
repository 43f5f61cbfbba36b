import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import count

Action = Callable[[], object]


class Timers:
    """One timer for each key, on one heap, so that waiting costs nothing."""

    def __init__(self) -> None:
        self._live: dict[Hashable, tuple[float, int, Action]] = {}
        self._heap: list[tuple[float, int, Hashable]] = []
        self._serials = count()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._live

    def set(self, key: Hashable, when: float | None, action: Action) -> None:
        if when is None:
            self.cancel(key)
            return
        serial = next(self._serials)
        self._live[key] = (when, serial, action)
        heapq.heappush(self._heap, (when, serial, key))
        if len(self._heap) > 4 * len(self._live) + 64:  # mostly replaced timers
            self._heap = sorted((when, serial, key) for key, (when, serial, _) in self._live.items())

    def cancel(self, key: Hashable) -> None:
        self._live.pop(key, None)

    def due(self, now: float) -> Iterator[Action]:
        """Remove and yield the actions that are due. A timer set meanwhile waits for the next call."""
        ripe = []
        while self._heap and self._heap[0][0] <= now:
            ripe.append(heapq.heappop(self._heap))
        for _, serial, key in ripe:
            if key in self._live and self._live[key][1] == serial:
                yield self._live.pop(key)[2]
