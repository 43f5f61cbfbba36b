"""Each feature through the protocol and the command line, on a usual save and one ten times as large."""

import random
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle

from benchmarks import saves
from benchmarks.driver import Bot, Loop
from benchmarks.machine import cpu_seconds, memory_mib, on_driver_core, our_server, rounded
from gofish_plugin.board.drawing import layout
from gofish_plugin.board.panels.lessons import lesson
from gofish_plugin.bots import LEVELS, choose
from gofish_plugin.controls import Lesson, Show
from gofish_plugin.rules import Game, full_deck
from tests import plugins
from tests.clients.strict import Client
from tests.clients.strict.window import Mode

SIZES = {"usual": 50, "tenfold": 500}  # tables, each with four players on record
_REPEATS = 20


class Stopwatch:
    def __init__(self, pid):
        self.pid = pid
        self.results = {}

    def time(self, name, action, repeats=_REPEATS):
        """Server CPU for one action, and the client's wait. The first, which loads what is lazy, is free."""
        action()
        cpu, waits = cpu_seconds(self.pid), []
        for _ in range(repeats):
            began = time.perf_counter()
            action()
            waits.append(time.perf_counter() - began)
        cpu = (cpu_seconds(self.pid) - cpu) / repeats
        self.results[name] = rounded(server_cpu_ms=1000 * cpu, wait_ms=1000 * statistics.median(waits))

    def load(self, name, wait, seconds=4):
        cpu = cpu_seconds(self.pid)
        wait(seconds)
        self.results[name] = rounded(server_cpu_percent=100 * (cpu_seconds(self.pid) - cpu) / seconds)


def _protocol(server, bystanders):
    watch = Stopwatch(server.process.pid)
    watch.load("idle", time.sleep)
    with ExitStack() as stack:
        ann, bo = (stack.enter_context(Client(server.port, name)) for name in ("Ann", "Bo"))
        for line in ("op Ann", "give Ann oak_planks 640", "tp Ann -3 64 6", "tp Bo -7 64 5"):
            server.console(line)
        bo.wait_until(lambda: bo.position[2] > 5)
        ann.use_block(-2, 64, 7)
        watch.time("craft_from_book", lambda: (ann.fill_recipe("stick"), ann.take_result()))
        ann.close_window()
        for command in ("stats P3_0", "top", "admin tables", "admin pots", "admin record P3_1"):
            watch.time(command, partial(ann.command, f"gofish {command}"))
        watch.time("tab_completion", lambda: ann.suggest("/gofish admin goto 2"))
        ann.sit(-5, 64, 8)
        bo.sit(-7, 64, 6)
        ann.command("gofish stakes")
        offer, take_back = ann.window.find("emerald"), 1
        watch.time("stakes_click", lambda: ann.click(take_back if ann.window[1] else offer, 0, Mode.SWAP))
        ann.click(take_back, mode=Mode.QUICK_MOVE)
        ann.close_window()
        bo.stand()
        ann.left_click(192, 130)
        ann.left_click(*layout.centre(layout.TRAY[0]))
        ann.idle(0.2)
        watch.time("lesson_page", _page_turner(ann))
        ann.stand()
        ann.sit(-5, 64, 8)
        ann.command("gofish alone 3 hard")
        rows = cycle(layout.TRAY[:2])
        watch.load("hovering_with_bots", lambda seconds: _hover(ann, rows, seconds))
        watch.time(
            "bot_match_played_out",
            lambda: [ann.command(f"gofish {c}") for c in ("resign confirm", "rematch")],
            5,
        )
        ann.command("gofish resign confirm")
        _watched_match(server, watch, ann, bystanders)
    return watch.results


def _page_turner(client):
    english, pages = plugins.languages().default, cycle([(0, 1), (1, 2), (2, 1), (1, 0)])

    def turn():
        here, there = next(pages)
        spot = next(
            spot for spot in lesson(here, None, english).hotspots if spot.target == Show(Lesson(there))
        )
        client.left_click(*layout.centre(spot.box))

    return turn


def _hover(client, boxes, seconds):
    for _ in range(seconds * 10):
        client.hover(*layout.centre(next(boxes)))
        client.idle(0.1)


def _watched_match(server, watch, player, bystanders):
    """One move a second or so, with its animation, before a crowd on every side."""
    with Loop() as loop:
        crowd = [Bot(loop, server.port, f"watcher{number}") for number in range(bystanders)]
        for bot, place in zip(crowd, cycle(["-7 64 4", "-7 64 12", "-11 64 8", "-3 64 9"]), strict=False):
            loop.run(30, until=lambda bot=bot: bot.joined)
            server.console(f"tp {bot.name} {place}")
        player.command("gofish alone 3 easy")

        def play(seconds):
            for _ in range(seconds):
                for name in player.suggest("/gofish ask ")[:1]:
                    for rank in player.suggest(f"/gofish ask {name} ")[:1]:
                        player.command(f"gofish ask {name} {rank}")
                loop.run(1)

        play(2)
        watch.load("match_before_bystanders", play, 8)


def _command_line(server, *arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "gofish_plugin", *arguments, "--data", server.data_dir]
    subprocess.run(command, check=True, capture_output=True)
    return round(time.perf_counter() - began, 2)


def _measure(tables):
    room = saves.lived_in(tables)
    with our_server(lambda folder: saves.write(room, folder), max_players=200) as server, on_driver_core():
        began = time.perf_counter()
        server.start()
        results = rounded(start_s=time.perf_counter() - began, memory_mib=memory_mib(server.process.pid))
        results["check_s"] = _command_line(server, "check")
        results["audit_s"] = _command_line(server, "audit")
        results["backup_s"] = _command_line(server, "backup", server.data_dir / "copy.db")
        results["preview_s"] = _command_line(
            server, "preview", server.data_dir / "match.gif", "--seed", str(tables)
        )
        return results | _protocol(server, bystanders=tables // 5)


def _library(games=200):
    rng, moves, spent = random.Random(), 0, dict.fromkeys(("play", *LEVELS), 0.0)
    for number in range(games):
        game = Game.deal(rng.sample(full_deck(), 52), 2 + number % 3)
        while not game.over:
            view = game.view(game.turn)
            for level in LEVELS:
                began = time.process_time()
                ask = choose(level, view, rng)
                spent[level] += time.process_time() - began
            began = time.process_time()
            game, moves = game.play(ask), moves + 1
            spent["play"] += time.process_time() - began
    return rounded(**{f"{name}_us": 1e6 * seconds / moves for name, seconds in spent.items()})


def run():
    return {name: _measure(tables) for name, tables in SIZES.items()} | {"library": _library()}
