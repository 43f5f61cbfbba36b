"""The real server, with a wall clock that is set while people play."""

import sys

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import Client

SETTABLE_CLOCK = """
import os, runpy, time
real, ahead = time.time, os.environ["CLOCK_AHEAD"]
time.time = lambda: real() + int(os.listdir(ahead)[0])
runpy.run_module("gofish_plugin", run_name="__main__")
"""


@pytest.mark.parametrize("step", [-3600, 3600])
def test_moves_are_still_relayed_and_the_server_still_stops(tmp_path, step):
    ahead = tmp_path / "ahead"
    (ahead / "0").mkdir(parents=True)
    options = {"command": [sys.executable, "-c", SETTABLE_CLOCK], "env": {"CLOCK_AHEAD": str(ahead)}}
    with (
        ServerProcess(tmp_path / "data", **options) as server,
        Client(server.port, "Ann") as ann,
        Client(server.port, "Bo") as bo,
    ):
        (ahead / "0").rename(ahead / str(step))
        for z in 1.5, 2.5, 3.5:
            bo.walk_to(0.5, z)
            ann.wait_until(lambda z=z: abs(ann.player("Bo").position[2] - z) < 0.01, "Bo's move")
