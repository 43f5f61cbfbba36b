"""One readable log, on the terminal and in private, rotated files. Writing to it never blocks."""

import atexit
import io
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from twisted.logger import Logger, LoggingFile, LogLevel, STDLibLogObserver, globalLogBeginner

from cardroom.api import OwnerError
from cardroom.console import terminal
from cardroom.console.spool import Spool

log = logging.getLogger(__name__)

_FILE_BYTES = 10_000_000
_OLD_FILES = 20
# How long a stop waits for the last lines to be written.
_FILE_SECONDS = 5
_TERMINAL_SECONDS = 2


class _PrivateFiles(RotatingFileHandler):
    def _open(self) -> io.TextIOWrapper:
        private = partial(os.open, mode=0o600)
        return open(self.baseFilename, "a", encoding="utf-8", errors="backslashreplace", opener=private)

    def write(self, lines: str) -> None:
        self.emit(logging.makeLogRecord({"msg": lines}))


@contextmanager
def logging_to(data_dir: Path) -> Iterator[Callable[[str], None]]:
    """Send the log, warnings and prints to the folder and the terminal. Yields a plain printer."""
    path = data_dir / "logs" / "server.log"
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        files = _PrivateFiles(path, maxBytes=_FILE_BYTES, backupCount=_OLD_FILES)
    except OSError as error:
        raise OwnerError(f"Cannot write the log {path}: {error.strerror}.") from None
    to_file = Spool(files.write, "%d lines are missing here, because the disk was too slow.")
    place = str(path).replace("%", "%%")
    to_terminal = Spool(
        terminal.write, f"%d lines were not shown while output was held up. {place} has them."
    )
    logging.raiseExceptions = False  # a full disk is reported by the store, once
    logging.basicConfig(handlers=[to_terminal, to_file])
    atexit.unregister(logging.shutdown)  # it would wait for a stalled disk for ever
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)  # type: ignore[list-item]
    _make_private(path)
    printed: Any = LoggingFile(Logger(), LogLevel.warn)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield to_terminal.put
    finally:
        to_file.drain(_FILE_SECONDS)
        to_terminal.drain(_TERMINAL_SECONDS)


def _make_private(path: Path) -> None:
    """Make older log files private. The folder may be shared, so its own mode stays."""
    for file in path.parent.glob(f"{path.name}*"):
        try:
            if file.is_file():  # not a link to a device
                file.chmod(file.stat().st_mode & 0o700)
        except OSError as error:
            log.warning("Cannot make the log %s private: %s.", file, error.strerror)
