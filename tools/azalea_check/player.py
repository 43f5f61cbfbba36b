"""Builds the Rust program in `rust/`, and drives it."""

import json
import math
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self, TypeVar

from tests.clients.server import PATIENCE
from tests.clients.strict.board import Board
from tests.clients.strict.entities import Entity

T = TypeVar("T")
Point = tuple[float, float, float]
_SEATED_EYE = 1.62 - 0.6  # above a seat that has no height


class Finding(Exception):
    """Something that azalea and the server disagree on."""


def build(cache: Path) -> Path:
    """Works on a copy, so that Cargo's lock file and output stay out of the repository."""
    shutil.copytree(Path(__file__).parent / "rust", cache, dirs_exist_ok=True)
    subprocess.run(["cargo", "+nightly", "build", "--target-dir", "target"], cwd=cache, check=True)
    return cache / "target" / "debug" / "azalea-player"


class Player:
    """In the world for the length of a `with` block. Whatever azalea logs meanwhile is a `Finding`."""

    def __init__(self, program: Path, port: int, name: str) -> None:
        self.name = name
        self.port = port
        self.lines: list[str] = []
        self.state: dict[str, Any] = {}
        self._command = [str(program), str(port), name]
        self._log: list[str] = []

    def __enter__(self) -> Self:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", bufsize=1
        )
        self._reader = threading.Thread(target=self._log.extend, args=[self._process.stderr])
        self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()
            self._reader.join()
        if self._log:
            raise Finding("azalea logged:\n" + "".join(line[:400].rstrip() + "\n" for line in self._log[:20]))

    def do(self, *action: object) -> Any:
        """One of the actions in `main.rs`. Returns its result, and brings `state` and `lines` up to date."""
        watchdog = threading.Timer(PATIENCE, self._process.kill)
        watchdog.start()
        print(json.dumps(action), file=self._process.stdin)
        answer = self._process.stdout.readline()
        watchdog.cancel()
        if not answer:
            raise Finding(f"azalea did not finish {action}")
        result, self.state = json.loads(answer)
        self.lines += self.state["lines"]
        return result

    def wait_until(self, condition: Callable[[], T], what: str) -> T:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise Finding(f"azalea never saw {what}. Its last chat: {self.lines[-3:]}")
            self.do("wait")
        return value

    def hear(self, start: str | tuple[str, ...], since: int) -> str:
        """The first line of chat from `lines[since]` on that starts so."""
        return self.wait_until(
            lambda: next((line for line in self.lines[since:] if line.startswith(start)), ""), repr(start)
        )

    def use_block(self, x: int, y: int, z: int) -> None:
        """A right click where azalea's own crosshair meets the block."""
        self.do("look_at", x + 0.5, y + 0.4, z + 0.5)
        self.wait_until(lambda: self.state["aimed_at"] == [x, y, z], f"a block at {x} {y} {z}")
        self.do("use")

    def click_board(self, column: int, row: int, *, left: bool) -> None:
        """azalea neither rides nor aims at frames, so the strict client's geometry does both."""
        x, y, z = self.state["seat"]
        eye = x, y + _SEATED_EYE, z
        frames = [
            Entity(number, None, "glow_item_frame", _box_centre(position), data={"item": True})
            for number, position in self.state["frames"]
        ]
        board = Board(SimpleNamespace(of_kind=lambda _: frames, maps={}), eye)
        frame, hit = board.hit(column, row)
        dx, dy, dz = (to - at for to, at in zip(hit, eye, strict=True))
        self.do("turn", math.degrees(math.atan2(-dx, dz)), math.degrees(math.atan2(-dy, math.hypot(dx, dz))))
        if left:
            self.do("attack", frame.id)
        else:
            self.do("interact", frame.id, *(a - b for a, b in zip(hit, frame.position, strict=True)))


def _box_centre(position: Point) -> Point:
    x, y, z = map(math.floor, position)
    return x + 0.5, y + 1 / 32, z + 0.5
