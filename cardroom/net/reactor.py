"""Twisted's Linux reactor, with a short cut for the commonest event. Install it before quarry is imported.

A seated client sends a few bytes twenty times a second. The stock reactor takes five more calls to reach
each read, to set up a logging context that we do not use: a tenth of a core for a thousand players.
The short cut uses private members of Twisted, so pyproject.toml caps its version.
"""

import select
import sys
import time
from typing import Any

from twisted.internet.main import installReactor
from twisted.python import log as _log

log: Any = _log  # it has no annotations

if sys.platform == "linux":
    from twisted.internet.epollreactor import EPollReactor

    class _Reactor(EPollReactor):
        def doIteration(self: Any, timeout: float | None) -> None:
            selectables = self._selectables
            for number, event in self._poller.poll(timeout, len(selectables)):
                selectable = selectables.get(number)
                if selectable is None:
                    continue
                if event != select.EPOLLIN:
                    log.callWithLogger(selectable, self._doReadOrWrite, selectable, number, event)
                elif why := _read(selectable):
                    log.callWithLogger(selectable, self._disconnectSelectable, selectable, why, True)


def _read(selectable: Any) -> object:
    """Read from one socket. Returns why its connection has ended, or None."""
    try:
        return selectable.doRead()
    except Exception as error:
        log.err()
        return error


def install() -> None:
    if sys.platform == "linux" and "twisted.internet.reactor" not in sys.modules:
        installReactor(_Reactor())  # type: ignore[no-untyped-call]
    from twisted.internet import reactor

    # Twisted's timers follow the wall clock, so setting that back would stop every one of them.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
