"""Finds the host's and Go Fish's commands, and values for their arguments."""

from typing import NamedTuple

from benchmarks.busiest import packets as p
from benchmarks.busiest import stage as s
from benchmarks.busiest.cases import LONG_TEXT, Case
from cardroom.testing import Room

FORBIDDEN = b"You do not have permission"
MISTYPED = b"no such command", b"Type it like this"

_SITUATIONS = s.standing, s.seated_alone, s.in_a_lobby, s.after_a_match, s.against_bots
_VALUES = {"message": LONG_TEXT, "reason": "testing", "x": "~", "y": "~", "z": "~"}
# Operators' commands that leave the room as the next case needs it. So do those that only list.
_HARMLESS = {"say", "give", "tp", "gofish admin goto", "gofish admin record"}


class Command(NamedTuple):
    path: str
    arguments: list[str]
    for_everyone: bool

    def steps(self, stage):
        line = self.path
        for argument in self.arguments:
            name = argument.strip("<>[].")
            known = _VALUES | {"player": stage.actor.name}
            line += " " + (known.get(name) or (stage.actor.complete(f"{line} ") or ["1"])[-1])
        return [p.command(line)]

    @property
    def title(self):
        return " ".join([f"/{self.path}", *self.arguments])


def _leaves(specs, permissions, path="", for_everyone=True):
    for name, spec in specs.items():
        here, allowed = (
            f"{path} {name}".strip(),
            for_everyone and permissions[spec.permission].default is True,
        )
        if spec.subcommands:
            yield from _leaves(spec.subcommands, permissions, here, allowed)
        else:
            yield Command(here, spec.arguments.split(), allowed)


def _commands():
    features = Room("gofish_plugin").door.features
    return list(_leaves(features.commands.specs, features.access.permissions))


def as_an_operator(stage):
    s.against_bots(stage)
    stage.console(f"op {stage.actor.name}")


def players_commands():
    """For each command, its cases: in every situation, without and with its optional arguments."""
    for command in _commands():
        if command.for_everyone:
            bare = command._replace(arguments=[word for word in command.arguments if word[0] == "<"])
            forms = [command] if bare == command else [bare, command]
            yield [Case(form.title, where, form.steps, None) for form in forms for where in _SITUATIONS]


def operators_commands():
    for command in _commands():
        if command.for_everyone:
            continue
        title, steps = command.title, command.steps
        yield Case(title, s.standing, steps, FORBIDDEN, own=True, burst_seconds=0.2, steady_seconds=0.5)
        if command.path in _HARMLESS or command.path.endswith("list") or command.arguments == ["[page]"]:
            yield Case(title, as_an_operator, steps, "chat", own=True, burst_seconds=0.3)
