"""Prometheus metrics, scraped from the real server."""

import re
import socket
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.clients.strict import Disconnected
from tests.clients.strict.routines import PUBLIC_TABLES, take_seat
from tests.network.errands import free_plot, furnish
from tests.network.rooms import Room, running

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="Listening sockets are read from /proc")
_LISTENING = "0A"


def scrape(port):
    """Each sample, by its name and any label's value."""
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/metrics")
    with connection.getresponse() as response:
        families = text_string_to_metric_families(response.read().decode())
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def listening(room):
    """The addresses that the room's own process listens on, as the kernel writes them."""
    process = Path(f"/proc/{room.process.pid}")
    sockets = {descriptor.resolve().name for descriptor in (process / "fd").iterdir()}  # one may be closing
    rows = [line.split() for table in process.glob("net/tcp*") for line in table.read_text().splitlines()[1:]]
    return {row[1] for row in rows if row[3] == _LISTENING and f"socket:[{row[9]}]" in sockets}


def loopback(*ports):
    return {f"0100007F:{port:04X}" for port in ports}


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    room = Room(tmp_path_factory.mktemp("room"), "main", "", metrics={"enabled": True, "port": 0})
    with running(room):
        yield room, int(room.wait_for_output(re.compile(r"Metrics are at http://127.0.0.1:(\d+)/metrics"))[1])


@needs_proc
def test_metrics_are_off_by_default(tmp_path):
    with Room(tmp_path, "main", "") as room:
        assert listening(room) == loopback(room.port)


@needs_proc
def test_metrics_are_on_loopback(watched):
    room, port = watched
    assert listening(room) == loopback(room.port, port)


def test_every_metric_moves(watched):
    room, port = watched
    start = scrape(port)
    assert (start["gofish_players"], start["gofish_tables"], start["gofish_matches"]) == (0, 2, 0)
    assert start["gofish_click_seconds_count"] == 0

    ann, bo = room.join("Ann"), room.join("Bo")
    furnish(ann, free_plot())
    take_seat(room, bo, PUBLIC_TABLES[0], 0)
    bo.command("gofish alone")
    busy = scrape(port)
    assert (busy["gofish_players"], busy["gofish_tables"], busy["gofish_matches"]) == (2, 3, 1)
    for metric in "click_seconds_count", "click_seconds_sum", "commit_seconds_count", "commit_seconds_sum":
        assert busy[f"gofish_{metric}"] > start[f"gofish_{metric}"]

    ann.command("gofish ready")
    ann.command("gofish ready")
    room.say("ban Bo", "Bo left")
    with pytest.raises(Disconnected):
        room.join("Bo")
    end = scrape(port)
    assert end["gofish_players"] == 1
    assert end["gofish_click_seconds_count"] == busy["gofish_click_seconds_count"] + 2
    assert end["gofish_refusals_total seat.sit_first"] == 2
    assert end["gofish_refusals_total kick.banned"] == 1


def test_a_busy_metrics_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Room(tmp_path, "main", "", metrics={"enabled": True, "port": port}).gofish("serve --port 0")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot serve metrics on 127.0.0.1:{port}: ")
