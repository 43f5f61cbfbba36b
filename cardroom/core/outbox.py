"""Holds back whatever was said after a commit began, until that commit is on disk."""

from collections import defaultdict, deque
from collections.abc import Callable

from cardroom.protocol.messages import Outgoing
from cardroom.protocol.ports import Client

Letters = defaultdict[Client, list[Outgoing]]


class Outbox:
    def __init__(self, attempt: Callable[..., None]) -> None:
        self._attempt = attempt
        self.letters: Letters = defaultdict(list)
        self._calls: list[Callable[[], object]] = []
        self._held: deque[tuple[int, Letters, list[Callable[[], object]]]] = deque()
        self._begun = 0
        self._durable = 0

    def call(self, action: Callable[[], object]) -> None:
        """Call this once all is saved. The console and the log use it, as they show things too."""
        self._calls.append(action)

    def begin_commit(self) -> None:
        self._begun += 1

    def end_commit(self) -> None:
        self._durable += 1
        self._release()

    def flush(self) -> None:
        if self.letters or self._calls:
            self._held.append((self._begun, self.letters, self._calls))
            self.letters, self._calls = defaultdict(list), []
            self._release()

    def _release(self) -> None:
        while self._held and self._held[0][0] <= self._durable:
            _, letters, calls = self._held.popleft()
            for client, messages in letters.items():
                self._attempt(client.deliver, messages)
            for action in calls:
                self._attempt(action)
