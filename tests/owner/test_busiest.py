"""The benchmark of the busiest player leaves nothing out. Its timings are no test."""

from benchmarks.busiest import commands
from benchmarks.busiest.cases import intent_cases
from cardroom.config.manifest import CommandSpec
from cardroom.protocol import intents


def test_every_intent_has_a_case_and_a_new_one_is_named(monkeypatch):
    class Wave(intents.Intent, frozen=True):
        pass

    class Flick(intents.Click, frozen=True):
        pass

    assert intent_cases()[1] == []
    for kind in Wave, Flick:
        monkeypatch.setattr(intents, kind.__name__, kind, raising=False)
    assert intent_cases()[1] == ["Wave", "Flick"]


def test_new_commands_are_found(monkeypatch):
    new = {"wave": CommandSpec("gofish.play", arguments="[player]"), "smite": CommandSpec("gofish.admin")}
    room = commands.Room("gofish_plugin")
    room.door.features.commands.specs |= new
    monkeypatch.setattr(commands, "Room", lambda package: room)
    assert {"/wave", "/wave [player]", "/list"} <= {
        case.title for group in commands.players_commands() for case in group
    }
    smiting = [case.effect for case in commands.operators_commands() if case.title == "/smite"]
    assert smiting == [commands.FORBIDDEN]
