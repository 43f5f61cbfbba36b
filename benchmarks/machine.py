"""Servers on one core, the driver on another, and what a process has used. Linux only."""

import gc
import os
import platform
import statistics
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.clients.server import ServerProcess

_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, DRIVER_CORE = _CORES[0], _CORES[-1]
ON_SERVER_CORE = ["taskset", "-c", str(SERVER_CORE)]


@contextmanager
def on_driver_core():
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {DRIVER_CORE})
    gc.disable()  # the driver's own pauses would count as the server's
    try:
        yield
    finally:
        gc.enable()
        os.sched_setaffinity(0, before)


@contextmanager
def our_server(fill=None, *, offline=True, **settings):
    """Not yet started. `fill` writes a save into its folder."""
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".scratch-", dir=Path(__file__).parent) as folder:
        command = [*ON_SERVER_CORE, sys.executable, "-m", "gofish_plugin"]
        server = ServerProcess(folder, settings=settings, offline=offline, command=command)
        if fill:
            fill(Path(folder))
        try:
            yield server
        finally:
            server.stop()
        if "Traceback" in server.output:
            raise RuntimeError(server.output[server.output.index("Traceback") :][:3000])


def cpu_seconds(pid):
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def memory_mib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def rounded(**figures):
    return {name: round(value, 2) for name, value in figures.items()}


def hardware():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine()
    )
    return f"{model}, {os.cpu_count()} cores, Python {platform.python_version()}"
