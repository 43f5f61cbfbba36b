import subprocess
import sys
from pathlib import Path

import pytest

from tests import plugins
from tests.clients.server import PATIENCE
from tests.clients.strict import Mode
from tests.clients.strict.routines import PUBLIC_TABLES, take_seat

ROOT = Path(__file__).parents[2]
GOFISH = sys.executable, "-m", "gofish_plugin"
ENGLISH = plugins.languages().default

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="limits a running process, as only Linux can")


def gofish(*arguments, command=GOFISH, **options):
    return subprocess.run(
        [*command, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        **options,
    )


def success(*arguments, **options):
    done = gofish(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def refusal(*arguments, **options):
    """The one line that the command must fail with."""
    done = gofish(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line


def refusal_to_serve(data, *arguments, port=0):
    return refusal("serve", "--offline", "--data", data, "--port", port, *arguments)


def deal(server, clients, stake=None):
    """Starts a match at the first public table, each staking their first stack of `stake`."""
    for side, client in enumerate(clients):
        take_seat(server, client, PUBLIC_TABLES[0], side)
    if stake:
        for client in clients:
            client.command("gofish stakes")
            client.click(client.window.find(stake), mode=Mode.QUICK_MOVE)
            client.close_window()
        clients[0].idle(2.1)  # a changed offer blocks Ready
    for client in clients:
        client.command("gofish ready")
