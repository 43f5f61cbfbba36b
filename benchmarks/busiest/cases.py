"""What is driven for each intent, and the cycles in which one action undoes another."""

import math
import random
import string
from collections.abc import Callable
from itertools import chain, cycle, product, repeat
from typing import NamedTuple

from benchmarks.busiest import packets as p
from benchmarks.busiest import stage as s
from benchmarks.busiest.players import Player
from benchmarks.driver import TICK
from cardroom.protocol import intents
from gofish_plugin.board.drawing import layout

LONG_TEXT = "".join(random.Random(0).choices(string.ascii_letters, k=230))  # it hardly compresses

_BOARD = s.TABLE.offset(y=1)
_SECOND_BUTTON = layout.centre(layout.TRAY[1])  # Resign, and then Rematch
_NO, _YES = ((layout.DIALOG.x + across, layout.DIALOG.y + 124) for across in (40, 200))


class Case(NamedTuple):
    """`steps` is a list of packets to repeat, or makes one, or an endless iterator, from the stage.

    `effect` is the packet name or chat text that shows that they did something: the table-mate must be
    sent it `times` times, or with `own` the player himself.
    """

    title: str
    situation: Callable
    steps: list | Callable
    effect: str | bytes | None
    own: bool = False
    times: int = 1
    sends: tuple[str, ...] = ()  # the intents that his packets must decode to
    burst_seconds: float = 0.7
    steady_seconds: float = 1

    @property
    def name(self):
        return f"{self.title}, {self.situation.__name__.replace('_', ' ')}"


def _intent_names():
    bases = intents.Intent, intents.Click
    kinds = [kind for kind in vars(intents).values() if isinstance(kind, type) and kind not in bases]
    return [kind.__name__ for kind in kinds if issubclass(kind, bases)]


def _intent(names, situation, steps, effect, **options):
    return Case(names, situation, steps, effect, sends=tuple(names.split()), **options)


def _cycle(title, situation, steps, effect, times=2, **options):
    """Longer, because a budget that is reached through another takes longer to spend."""
    return Case(title, situation, steps, effect, times=times, burst_seconds=2, steady_seconds=2, **options)


def _commands(*lines):
    return [p.command(line) for line in lines]


def _board_clicks(*pixels):
    return lambda stage: [
        step for pixel in pixels for step in (p.attack(stage.actor.entity_at(_BOARD)), p.look_at(*pixel))
    ]


def _window_clicks(*clicks):
    return lambda stage: [p.click(stage.actor.window, *click) for click in clicks]


def _moves(*xs, z=s.HOME.z + 0.5):
    return [p.move(x, s.HOME.y, z) for x in xs]


def _click_cases():
    for situation, held, other, effect in (s.standing, 36, 9, "equipment"), (s.at_the_stakes, 72, 1, "slot"):
        here, there = (p.PICK, held), (p.PICK, other)
        drag = (p.DRAG, p.OUTSIDE, 0), (p.DRAG, other, 1), (p.DRAG, p.OUTSIDE, 2)
        for names, clicks in {
            "WindowClick Pick": (here, there, there, here),
            # Out of a menu, a stack goes to the far end of the hotbar.
            "QuickMove": [(p.QUICK_MOVE, slot) for slot in (held, other, held + 8)],
            "Swap": ((p.SWAP, other, 0),),
            "DragStart DragOver DragEnd": (here, *drag, there, here),
            "Gather": (here, (p.PICK, other, 1), (p.GATHER, other + 1), here),
        }.items():
            yield _intent(names, situation, _window_clicks(*clicks), effect, times=3)
    yield _intent("Pick", s.with_parcels, _window_clicks((p.PICK, 36, 1), (p.PICK, 36)), "equipment")
    yield _intent("Swap", s.with_parcels, _window_clicks((p.SWAP, 9, 0)), "equipment")
    yield _intent("Throw", s.standing, _window_clicks((p.THROW, 36), (p.THROW, 42)), "entity")
    dropping = _window_clicks((p.PICK, 36), (p.PICK, p.OUTSIDE, 1), (p.PICK, 36))
    yield _intent("DropCursor", s.standing, dropping, "entity")
    yield _intent("Idle", s.at_the_stakes, _window_clicks((p.CLONE, 1, 2)), "window", own=True)


def _frame_uses(stage):
    return [p.use_entity(stage.actor.entity_at(_BOARD.offset(x, 0, z))) for x, z in ((0, 0), (-1, 1), (1, 0))]


def _recipe_fills(stage):
    return [p.fill_recipe(stage.actor.window, number) for number in range(30)]


def _attack_and_tick(stage):
    at_the_pond = p.look_at(*layout.centre(layout.POND))
    return chain([at_the_pond], cycle([p.attack(stage.actor.entity_at(_BOARD)), p.TICK_END]))


def _late_keep_alive(stage):
    """An answer that was not asked for ends the connection, so the server sets this rate."""
    stage.actor.keep_alive_delay = 0.4
    return repeat(None)


def _intent_cases():
    hovering = [p.look_at(column, row) for column, row in product(range(20, 380, 50), (60, 200, 230, 260))]
    return [
        _intent("Preferences", s.standing, [p.preferences(flipped=True), p.preferences()], "appearance"),
        Case("Latency", s.standing, _late_keep_alive, "listing", burst_seconds=8, steady_seconds=4),
        _intent("AskStatistics", s.standing, [p.ask_statistics()], None),
        _intent("Pong", s.at_the_stakes, [p.pong(number) for number in range(9)], None),
        _intent("ChunksReceived", s.standing, [p.chunks_received(n) for n in (math.nan, -1, 1e30)], None),
        _intent("ConfirmTeleport", s.standing, [p.confirm_teleport(number) for number in range(9)], None),
        _intent("Move", s.standing, _moves(*(s.HOME.x + 0.02 * abs(n) for n in range(-19, 19))), "move"),
        Case("Move too far", s.standing, _moves(s.HOME.x + 50), "position", own=True),
        _intent("Aim", s.standing, [p.look(yaw) for yaw in range(0, 360, 7)], "head"),
        _intent("Aim", s.against_bots, hovering, "map", own=True),
        _intent("TickEnd", s.against_bots, _attack_and_tick, "hint", own=True),
        _intent("Keys", s.standing, [p.sneak(True), p.sneak(False)], "appearance"),
        _intent("SwingArm", s.standing, [p.SWING], "swing"),
        _intent("Dig", s.against_bots, [p.dig(s.TABLE)], b"cannot be changed", own=True),
        _intent("DropHeld", s.standing, [p.select(0), p.DROP_ONE, p.select(6), p.DROP_ONE], "entity"),
        _intent("SwapHands", s.standing, [p.SWAP_HANDS], "equipment"),
        _intent("SwapHands", s.with_parcels, [p.SWAP_HANDS], "equipment"),
        _intent("UseBlock", s.at_a_crafting_table, [p.use(s.SPOT)], "open", own=True),
        _intent("UseItem", s.standing, [p.use_item()], "ack", own=True, times=50),
        _intent("UseEntity", s.against_bots, _frame_uses, "hint", own=True),
        _intent("Attack", s.against_bots, _board_clicks(_SECOND_BUTTON, _NO), "sound", own=True, times=9),
        _intent("SelectSlot", s.standing, [p.select(slot) for slot in range(7)], "equipment"),
        _intent("WindowClosed", s.standing, [p.click(0, p.PICK, 36), p.close(0)], "window", own=True),
        _intent("FillRecipe", s.at_a_crafting_table, _recipe_fills, "ghost", own=True),
        _intent("Say", s.standing, [p.say(LONG_TEXT)], LONG_TEXT.encode()),
        _intent("RunCommand", s.standing, _commands(f"gofish {LONG_TEXT}"), b"no such command", own=True),
        _intent("Complete", s.standing, [p.complete("gofish stats ")], "suggestions", own=True),
        *_click_cases(),
    ]


def intent_cases():
    """The cases for the intents that the server has, and the names of the intents that have no case."""
    names = _intent_names()
    cases = [case for case in _intent_cases() if case.title.split()[0] in names]
    covered = {word for case in cases for word in case.title.split()}
    return cases, [name for name in names if name not in covered]


def _dropping_at_his_feet(_):
    """From the corner of a block, a diagonal throw lands within his reach."""
    aim = [*_moves(s.HOME.x + 0.1, z=s.HOME.z + 0.1), p.look(-45)]
    return chain(aim, cycle([p.select(0), p.DROP_ONE, p.select(s.FREE_SLOT), p.DROP_ONE]))


def _asking(stage):
    """His mate answers once a tick, which is sooner than any bot."""
    actor, mate = stage.actor, stage.mate

    def answer():
        if not mate.gone:
            if step := mate.next_play(actor):
                mate.send(*step)
            stage.loop.later(TICK, answer)

    answer()
    while True:
        yield actor.next_play(mate)


def _rejoining(stage):
    while True:
        old = stage.actor
        if old.position or old.gone:
            old.quit()
            stage.actor = Player(stage.loop, stage.server.port, old.name)
            stage.actor.sent += old.sent
        yield None


def cycle_cases():
    building = [p.use(s.SPOT.offset(y=-1)), p.dig(s.SPOT)]
    sitting = [p.use(s.CHAIR), p.sneak(True), p.sneak(False)]
    fitting = [p.command("gofish pause confirm"), p.use(s.TABLE)]
    resigning = _commands("gofish resign confirm", "gofish rematch")
    resigning_by_click = _board_clicks(_SECOND_BUTTON, _YES, _SECOND_BUTTON)
    languages = [p.preferences(locale) for locale in ("de_de", "es_es", "en_us")]
    pacing = _moves(s.CHUNK_BORDER - 0.01, s.CHUNK_BORDER + 0.01)
    offering = _window_clicks((p.SWAP, 1, 0), (p.SWAP, 2, 5), (p.SWAP, 3, 1))
    return [
        _cycle("ready/unready", s.in_a_lobby, _commands("gofish ready", "gofish unready"), b"is not Ready"),
        _cycle("bot add/remove", s.in_a_lobby, _commands("gofish bot add", "gofish bot remove"), b"has left"),
        _cycle("sit/stand", s.in_a_lobby, sitting, "ride", times=4),
        _cycle("place/break", s.standing, building, "block", times=4),
        _cycle("place/break", s.beside_a_heap, building, "block", times=4),
        _cycle("place/break", s.with_parcels, building, "block", times=4),
        _cycle("drop/pick up", s.standing, _dropping_at_his_feet, "pick_up"),
        _cycle("offer/withdraw", s.at_the_stakes, offering, "slot", times=6),
        _cycle("resign/rematch by command", s.against_bots, resigning, b"Game over", own=True),
        _cycle("resign/rematch by click", s.against_bots, resigning_by_click, b"Game over", own=True),
        _cycle("asking", s.against_his_mate, _asking, b" asks ", times=10),
        _cycle("fit/take mat", s.in_a_lobby, fitting, b"took the mat off"),
        _cycle(
            "fit/take mat", s.against_bots, [*fitting, p.command("gofish ready")], b"goes on where", own=True
        ),
        _cycle(
            "spawn/resume", s.against_his_mate, _commands("spawn", "gofish resume"), b"is at this", own=True
        ),
        _cycle("language flips", s.against_bots, languages, "recipes", own=True),
        _cycle("pacing across a chunk border", s.standing, pacing, "chunk", own=True),
        _cycle("quit/rejoin", s.standing, _rejoining, "listing"),
    ]
