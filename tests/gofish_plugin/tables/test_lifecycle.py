"""A table changes phase only by the transitions in `phases.py`, and players can make each of them."""

import ast
from itertools import pairwise
from pathlib import Path

import gofish_plugin
from cardroom.core import engine
from gofish_plugin.phases import TRANSITIONS, Phase, Step
from gofish_plugin.state import lifecycle
from gofish_plugin.state.queries import phase_of
from gofish_plugin.state.records import MATCHES
from tests.gofish_plugin.steps import deal_for_diamonds, fit

PACKAGE = Path(gofish_plugin.__file__).parent


def test_players_reach_every_transition_and_no_phase_changes_without_one(room, ann, bo, table, monkeypatch):
    made = []

    class Recorder:
        def __contains__(self, transition):
            room.door.engine.after(made.append, transition)  # unless it is undone, to wait for a lease
            return transition in TRANSITIONS

    def pause():
        ann.command("gofish pause confirm")
        fit(ann, table)

    def resign():
        bo.command("gofish resign confirm")

    def deal():
        room.deal(table, ann, bo)

    def abandon():
        ann.command("gofish abandon")
        if room.match(table):
            bo.command("gofish abandon")

    def leave():
        ann.go_to(table.offset(0, 0, 6))
        bo.go_to(table.offset(1, 0, 6))

    monkeypatch.setattr(lifecycle, "TRANSITIONS", Recorder())
    script = pause, deal, pause, pause, deal, resign, deal, abandon, deal, pause, abandon
    for act in (*script, deal, resign, pause, deal, resign, leave):
        act()
        assert phase_of(room.tx, table) is made[-1][2]
    assert set(made) == TRANSITIONS
    assert all(first[2] is second[0] for first, second in pairwise(made))


def test_an_illegal_transition_fails_and_is_undone(room, ann, bo, table, monkeypatch):
    deal_for_diamonds(room, table, ann, bo)
    match, tx, faults = room.match(table), room.tx, []

    def drop_the_match():
        with lifecycle.transition(tx, table, Step.DEAL):
            tx.put(MATCHES, table, None)

    monkeypatch.setattr(engine.log, "error", lambda line, exc_info: faults.append(exc_info))
    assert not room.door.engine.run(drop_the_match)
    (fault,) = faults
    assert isinstance(fault, lifecycle.IllegalTransition)
    assert str(fault).endswith("from PLAYING to LOBBY")
    assert (room.match(table), phase_of(tx, table)) == (match, Phase.PLAYING)


def test_one_module_reads_the_phase_and_one_announces_changes():
    nodes = [
        (path.relative_to(PACKAGE).as_posix(), node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    readers = [path for path, node in nodes if isinstance(node, ast.Attribute) and node.attr == "gathering"]
    calls = [(path, ast.unparse(node.func)) for path, node in nodes if isinstance(node, ast.Call)]
    assert readers == ["state/queries.py"]
    assert {path for path, called in calls if called.endswith("TableChanged")} == {"state/lifecycle.py"}
