"""A terminal, pipe or disk that stalls or closes holds up neither the players nor a stop."""

import os
import re
import select
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from cardroom.console.spool import MOST_LINES
from tests.clients.server import PATIENCE
from tests.clients.strict import Client, wait_until
from tests.owner.support import GOFISH, linux_only

pytestmark = linux_only

CTRL_D, CTRL_Q, CTRL_S = b"\x04", b"\x11", b"\x13"
# The real command, but each console line also writes in every way that Python can, from two threads.
NOISY = """
import sys, threading, warnings
from gofish_plugin.cli import app
from cardroom.room import Room

def console(room, line, run=Room.console):
    print("a stray print", flush=True)
    print("a stray complaint", file=sys.stderr, flush=True)
    warnings.warn("a stray warning")
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
    run(room, line)

Room.console = console
app()
"""


class Console:
    """The owner's side of the server's input and output. Nothing is read unless a test asks."""

    def __init__(self, process, keys, screen):
        self.process, self.keys, self.screen = process, keys, screen
        self.shown = ""

    def type(self, keys):
        os.write(self.keys, keys)

    def read_until(self, pattern):
        while not (found := re.search(pattern, self.shown)):
            assert select.select([self.screen], [], [], PATIENCE)[0], self.shown[-2000:]
            data = os.read(self.screen, 1 << 20)
            assert data, self.shown[-2000:]
            self.shown += data.decode()
        return found

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0


@contextmanager
def serving(data, kind, command=GOFISH):
    if kind == "terminal":
        screen, output = os.openpty()
        keys, typed = os.dup(screen), os.dup(output)
    else:
        (screen, output), (typed, keys) = os.pipe(), os.pipe()
        os.set_blocking(output, kind != "non-blocking pipe")
    arguments = [*command, "serve", "--offline", "--port", "0", "--data", data]
    process = subprocess.Popen(arguments, stdin=typed, stdout=output, stderr=output)
    os.close(typed)
    os.close(output)
    console = Console(process, keys, screen)
    try:
        console.port = int(console.read_until(r"(?m)^Listening on 127\.0\.0\.1:(\d+)\r?\n")[1])
        yield console
    finally:
        process.kill()
        process.wait()
        for descriptor in (console.keys, console.screen):
            with suppress(TypeError):  # a test has closed it
                os.close(descriptor)


def logged(data):
    return (data / "logs/server.log").read_text("utf-8")


def give_a_diamond(console, player):
    console.type(f"give {player.name} diamond\n".encode())
    player.wait_until(lambda: player.items["diamond"])


def test_after_ctrl_s_nothing_that_is_written_holds_up_play_or_a_stop(tmp_path):
    with serving(tmp_path, "terminal", [sys.executable, "-c", NOISY]) as console:
        console.type(CTRL_S)
        with Client(console.port, "Ann") as ann:
            give_a_diamond(console, ann)
        console.stop()
    log = logged(tmp_path)
    for words in ("a stray print", "a stray complaint", "a stray warning", "ZeroDivisionError"):
        assert words in log
    assert log.endswith("Stopped. Everything is saved.\n")


@pytest.mark.parametrize("kind", ["terminal", "pipe", "non-blocking pipe"])
def test_lines_that_a_stalled_reader_misses_are_counted_and_are_in_the_log(tmp_path, kind):
    with serving(tmp_path, kind) as console, Client(console.port, "Ann") as ann:
        if kind == "terminal":
            console.type(CTRL_S)
        while (lines := logged(tmp_path).count("\n")) < 1.6 * MOST_LINES:
            console.type(b"help\n" * 40)
            wait_until(lambda: logged(tmp_path).count("\n") > lines + 1600, "the help")
        give_a_diamond(console, ann)
        if kind == "terminal":
            console.type(CTRL_Q)
        gap = console.read_until(r"WARNING (\d+) lines were not shown .* (\S+) has them\.")
        console.type(b"stop\n")
        console.read_until("Everything is saved")
        assert console.process.wait(PATIENCE) == 0
    assert gap[2] == str(tmp_path / "logs/server.log")
    assert console.shown.count("were not shown") == 1
    assert console.shown.count(" INFO ") + int(gap[1]) == logged(tmp_path).count(" INFO ")


def test_closed_pipes_do_no_harm_and_are_not_news(tmp_path):
    with serving(tmp_path, "pipe") as console, Client(console.port, "Ann") as ann:
        console.screen = os.close(console.screen)
        give_a_diamond(console, ann)
        tasks = Path(f"/proc/{console.process.pid}/task")
        threads = len([*tasks.iterdir()])
        console.keys = os.close(console.keys)
        wait_until(lambda: len([*tasks.iterdir()]) < threads, "the reader's end")
        assert ann.command("list") == ["There are 1 of a max of 100 players online: Ann"]
        console.stop()
    assert logged(tmp_path).endswith("Stopped. Everything is saved.\n")
    assert not re.search("WARNING|ERROR|still running", logged(tmp_path))


def test_a_log_file_that_stalls_holds_up_neither_play_nor_a_stop(tmp_path):
    (tmp_path / "logs").mkdir()
    os.mkfifo(tmp_path / "logs/server.log")
    never_read = os.open(tmp_path / "logs/server.log", os.O_RDONLY | os.O_NONBLOCK)
    with open(never_read), serving(tmp_path, "pipe") as console:  # noqa: PTH123
        console.type(b"help\n" * 60 + b"list\n")
        console.read_until("There are 0 of")
        assert len(console.shown) > 2 * 65536  # what a FIFO holds
        with Client(console.port, "Ann") as ann:
            give_a_diamond(console, ann)
        console.stop()
        console.read_until("Everything is saved")


def test_ctrl_d_says_how_to_stop_and_the_console_goes_on(tmp_path):
    with serving(tmp_path, "terminal") as console:
        console.type(CTRL_D)
        console.read_until("To stop it, type stop")
        console.type(b"stop\n")
        console.read_until("Everything is saved")
        assert console.process.wait(PATIENCE) == 0
    assert console.shown.count("To stop it") == 1
