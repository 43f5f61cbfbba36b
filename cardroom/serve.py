"""Runs a room on Twisted's reactor, from the first connection to a clean stop."""

import logging
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from cardroom import VERSION
from cardroom.api import Settings
from cardroom.assembly import assemble
from cardroom.config.load import Config
from cardroom.config.settings import is_loopback
from cardroom.console import terminal
from cardroom.console.logs import logging_to
from cardroom.core.garbage import Sweeper
from cardroom.core.hooks import TICK_SECONDS
from cardroom.net.listener import Listener, listen
from cardroom.protocol.wire.codec import RELEASES
from cardroom.storage.folder import SAVE
from cardroom.storage.journal import ThreadedJournal

log = logging.getLogger(__name__)
reactor: Any = _reactor  # the module is replaced by the reactor object when it is imported

_OBSERVER_SECONDS = 2  # how long a stop waits for each plugin's observers


class Service:
    def __init__(self, config: Config, data_dir: Path) -> None:
        self._config = config
        self._data_dir = data_dir
        self._room = assemble(config, data_dir, write=lambda line: log.info("%s", line), stop=self._stop)
        self._room.engine.after_reading = partial(reactor.callLater, 0)
        self._failure = ""
        self._stopping = False
        self._saved: Deferred[None] = Deferred()
        self._ticker = LoopingCall(self._tick)

    def run(self) -> bool:
        """Whether it stopped cleanly; the log says why not. Raises OwnerError if it could not start."""
        with logging_to(self._data_dir) as show:
            for package in "cardroom", *(plugin.package.name for plugin, _ in self._config.plugins):
                logging.getLogger(package).setLevel(logging.INFO)
            return self._serve(show)

    def _serve(self, show: Callable[[str], None]) -> bool:
        config, room, settings = self._config, self._room, self._config.settings
        listener = listen(
            reactor, settings, room, config.languages, icon=config.icon, proxy_secret=config.proxy_secret
        )
        advice = _advice(config, self._data_dir)
        observers: dict[str, Any] = {}
        if settings.metrics.enabled:
            from cardroom.metrics import serve_metrics

            port, observers["observe_commit"] = serve_metrics(settings.metrics, room)
            advice.append(f"Metrics are at http://{settings.metrics.host}:{port}/metrics")
        journal = ThreadedJournal(
            settings,
            self._data_dir,
            room.engine.state.kinds,
            call_soon=reactor.callFromThread,
            fatal=self._fail,
            **observers,
        )
        with closing(journal):
            self._take_signals(lambda *_: reactor.callFromThread(self._stop))
            room.start(journal)
            reactor.addSystemEventTrigger(
                "before", "shutdown", lambda: Deferred.fromCoroutine(self._close(listener))
            )
            reactor.callWhenRunning(self._begin, advice, listener.port, show)
            reactor.run(installSignalHandlers=False)
        for plugin in room.plugins:
            if not plugin.observers.drain(_OBSERVER_SECONDS):
                log.warning("The plugin %s is still busy, and misses its last events.", plugin.manifest.name)
        if self._failure:
            log.error("%s", self._failure)
        else:
            log.info("Stopped. Everything is saved.")
        return not self._failure

    def _take_signals(self, handler: Callable[..., None] | signal.Handlers) -> None:
        """Twisted's own handlers answer a second Ctrl-C with a traceback."""
        endings = [signal.SIGINT, signal.SIGTERM]
        if sys.platform == "win32":
            endings.append(signal.SIGBREAK)
        else:
            # In the background of a shell, using the terminal would suspend us.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
                endings.append(signal.SIGHUP)
        for ending in endings:
            signal.signal(ending, handler)

    def _begin(self, advice: list[str], port: int, show: Callable[[str], None]) -> None:
        self._ticker.start(TICK_SECONDS)
        threading.Thread(target=self._read_console, daemon=True).start()
        LoopingCall(Sweeper().sweep).start(0.25)
        for line in advice:
            log.info("%s", line)
        for line in self._config.warnings(self._data_dir):
            log.warning("%s", line)
        show(f"Listening on {self._config.settings.host}:{port}")

    def _read_console(self) -> None:
        for line in terminal.typed_lines():
            reactor.callFromThread(self._room.console, line)

    def _tick(self) -> None:
        try:
            self._room.tick()
        except Exception:  # an error would end the loop, and with it every timer
            log.exception("Internal error in a tick")

    def _stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            self._take_signals(signal.SIG_IGN)  # Python drops a handler as it exits, but not this
            reactor.stop()

    def _fail(self, message: str) -> None:
        self._failure = message
        self._room.abort()
        self._saved.cancel()
        self._stop()

    async def _close(self, listener: Listener) -> None:
        self._ticker.stop()
        if not self._failure:
            self._room.close(lambda: self._saved.callback(None))
        await self._saved.addErrback(lambda _: None)
        await listener.close()


def _advice(config: Config, data_dir: Path) -> list[str]:
    settings = config.settings
    plugins = ", ".join(f"{plugin.name} {plugin.manifest.version}" for plugin, _ in config.plugins)
    releases = f"{RELEASES[min(RELEASES)][0]} to {RELEASES[max(RELEASES)][-1]}"
    lines = [
        f"Card room {VERSION} for Minecraft Java {releases}. Type help for its commands.",
        f"Plugins: {plugins or 'none'}.",
        f"Settings are in {data_dir / 'server.yml'}.",
        f"The room is {settings.room}, and its save is {_save_place(settings, data_dir)}.",
        f"Login mode: {_login_mode(settings)}",
    ]
    if settings.proxy.mode == "none" and not settings.proxy.protocol and is_loopback(settings.host):
        lines.append(
            "Only this computer can join. To let friends in, start with --host 0.0.0.0 and open the port."
        )
    return lines


def _save_place(settings: Settings, data_dir: Path) -> str:
    if not settings.database:
        return str(data_dir.absolute() / SAVE)
    from cardroom.storage.postgres.server import Server

    return Server(settings.database, settings.room).place


def _login_mode(settings: Settings) -> str:
    if settings.proxy.mode != "none":
        return f"proxy. Players come through the proxy ({settings.proxy.mode}) only."
    if settings.online_mode:
        return "online. Every player's account is checked."
    return "offline. Accounts are not checked: anyone who can connect can use any name, an operator's too."
