"""One readable log, on the terminal and in rotated files."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from twisted.logger import STDLibLogObserver, globalLogBeginner

from gofish_plugin.api.errors import OwnerError

_FILE_BYTES = 10_000_000
_OLD_FILES = 20


def start_logging(data_dir: Path) -> None:
    path = data_dir / "logs" / "server.log"
    try:
        path.parent.mkdir(exist_ok=True)
        file = RotatingFileHandler(path, maxBytes=_FILE_BYTES, backupCount=_OLD_FILES, encoding="utf-8")
    except OSError as error:
        raise OwnerError(f"Cannot write the log {path}: {error.strerror}.") from None
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    logging.raiseExceptions = False  # a full disk is reported by the store, once
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=[logging.StreamHandler(sys.stdout), file],
    )
    logging.getLogger("gofish_plugin").setLevel(logging.INFO)
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)  # type: ignore[list-item]
