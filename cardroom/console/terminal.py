"""Reads and writes the terminal. Both can block, so each is called on a thread of its own.

They are unbuffered, because a blocked thread would hold a buffer's lock, and Python could not exit.
"""

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

log = logging.getLogger(__name__)

_ENCODING = sys.stdout.encoding
_RETRY_SECONDS = 0.2


def write(lines: str) -> None:
    data = f"{lines}\n".replace("\n", os.linesep).encode(_ENCODING, "backslashreplace")
    with open(1, "wb", buffering=0, closefd=False) as output:
        while data:
            if written := output.write(data):
                data = data[written:]
            else:  # it is full, and another program has made it non-blocking
                time.sleep(_RETRY_SECONDS)


def typed_lines() -> Iterator[str]:
    """Yield each line of input. A pipe or a file ends it, but Ctrl-D in a terminal does not."""
    while True:
        # Reading fails while the server is in the background of a shell.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as console:
            for line in console:
                yield line.decode(_ENCODING, "replace")
            if console.isatty():
                log.info("The server is still running. To stop it, type stop or press Ctrl-C.")
        if not os.isatty(0):
            return
        time.sleep(_RETRY_SECONDS)
