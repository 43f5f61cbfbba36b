"""Runs, lists and completes the commands that features and plugins add."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from cardroom.access.marks import Access
from cardroom.api import Argument, Phrase, Refusal, Span
from cardroom.commands.typed_text import check_typed
from cardroom.config.manifest import CommandSpec, Unfit
from cardroom.core.budgets import COMMANDS, COMPLETIONS
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.protocol import intents, messages
from cardroom.protocol.messages import CommandNode

Specs = Mapping[str, CommandSpec]
Source = Callable[[Player], Iterable[str]]  # of suggestions for an argument

_MOST_SUGGESTIONS = 100


class Parameter(NamedTuple):
    name: str
    required: bool
    rest_of_line: bool


def _parameters(spec: CommandSpec) -> list[Parameter]:
    return [Parameter(word.strip("<>[]."), word[0] == "<", "..." in word) for word in spec.arguments.split()]


def _named(specs: Specs, word: str) -> str | None:
    word = word.lower()
    return next((name for name, spec in specs.items() if word == name or word in spec.aliases), None)


class Commands:
    def __init__(self, engine: Engine, access: Access) -> None:
        self._engine = engine
        self._access = access
        self.specs: dict[str, CommandSpec] = {}
        self._handlers: dict[str, Callable[..., None]] = {}
        self._sources: dict[tuple[str, str], Source] = {}  # by command ("" for any) and argument
        engine.hooks.intent(intents.RunCommand, self._on_command)
        engine.hooks.intent(intents.Complete, self._on_complete)
        engine.hooks.joined.append(self.send_tree)
        self.add("help [command...]", self.show_help, "server.help", everyone=True)
        self.suggest("command", lambda player: self._allowed(self.specs, player))

    def add(
        self,
        usage: str,
        handler: Callable[..., None],
        permission: str,
        *,
        everyone: bool = False,
        alias: str = "",
    ) -> None:
        """Add a host command, such as "whitelist add <player>". It is for operators unless `everyone`."""
        *groups, name = path = [word for word in usage.split() if word.isalpha()]
        specs = self.specs
        for group in groups:
            specs = specs.setdefault(group, CommandSpec(permission)).subcommands
        arguments = " ".join(usage.split()[len(path) :])
        specs[name] = CommandSpec(permission, arguments=arguments, aliases=tuple(alias.split()))
        self._handlers[" ".join(path)] = handler
        self._access.declare(permission, everyone or "op")

    def has(self, word: str) -> bool:
        return _named(self.specs, word) is not None

    def add_declared(self, specs: Specs, handlers: Mapping[str, Callable[..., None]]) -> None:
        """Add a plugin's commands. Each needs a handler that takes its arguments."""
        for path, spec in self._leaves(specs, "", None):
            if path not in handlers:
                raise Unfit(f"plugin.yml declares /{path}, which the plugin does not have")
            parameters = _parameters(spec)
            try:
                for typed in (parameters, [one for one in parameters if one.required]):
                    inspect.signature(handlers[path]).bind(*typed)
            except TypeError:
                raise Unfit(f'plugin.yml: /{path} cannot take the arguments "{spec.arguments}"') from None
            self._handlers[path] = handlers[path]
        self.specs = {**specs, **self.specs}

    def suggest(self, argument: str, source: Source, command: str = "") -> None:
        self._sources[command, argument] = source

    def _on_command(self, player: Player, command: intents.RunCommand) -> None:
        self._engine.act(partial(self.run, command.line), player, COMMANDS)

    def run(self, line: str) -> None:
        check_typed(line)
        engine = self._engine
        player = engine.actor if isinstance(engine.actor, Player) else None
        path, spec, words = self._resolve(line.split(), player)
        if spec is None or (spec.subcommands and words):
            raise self._unknown(path, spec, words, player)
        if spec.subcommands:
            self.show_help(path)
            return
        parameters = _parameters(spec)
        if parameters and parameters[-1].rest_of_line and len(words) > len(parameters):
            words[len(parameters) - 1 :] = [" ".join(words[len(parameters) - 1 :])]
        if not sum(one.required for one in parameters) <= len(words) <= len(parameters):
            raise Refusal("command.usage", usage=f"/{path} {spec.arguments}".strip())
        if engine.actor and self._access.permissions[spec.permission].default is not True:
            engine.log(f"{engine.actor.name} ran /{' '.join([path, *words])}")
        self._handlers[path](*words)

    def show_help(self, command: str = "") -> None:
        engine = self._engine
        player = engine.actor if isinstance(engine.actor, Player) else None
        path, spec, words = self._resolve(command.removeprefix("/").split(), player)
        if words and self._below(spec):
            raise self._unknown(path, spec, words, player)
        for full_path, leaf in self._leaves({path: spec} if spec else self.specs, "", player):
            key = f"help.{full_path.replace(' ', '.')}"
            about: Argument = Phrase(key) if key in engine.languages.default.templates else leaf.description
            usage = Span(f"/{full_path} {leaf.arguments}".strip(), "aqua")
            engine.reply(Phrase("command.help_line", usage=usage, about=about))

    def send_tree(self, player: Player) -> None:
        player.send(messages.CommandTree(self._nodes(self.specs, player)))

    def _on_complete(self, player: Player, request: intents.Complete) -> None:
        if self._engine.budgets.affords(player.id, COMPLETIONS):
            *done, begun = request.line.removeprefix("/").split(" ")
            options = self._options(player, [word for word in done if word])
            matches = [option for option in options if option.lower().startswith(begun.lower())]
            start = len(request.line) - len(begun)
            player.send(
                messages.Suggestions(request.request, start, len(begun), tuple(matches[:_MOST_SUGGESTIONS]))
            )

    def _unknown(
        self, path: str, spec: CommandSpec | None, words: list[str], player: Player | None
    ) -> Refusal:
        """The refusal for an unknown command. It suggests only commands that the player may use."""
        allowed = self._allowed(self._below(spec), player)
        for name in get_close_matches(words[0].lower(), allowed, n=1, cutoff=0.7) if words else ():
            return Refusal("command.misspelt", command="/" + f"{path} {name}".strip())
        return Refusal("command.unknown", help=f"/{path} help" if spec and "help" in allowed else "/help")

    def _options(self, player: Player, words: list[str]) -> Iterable[str]:
        """What could follow these words."""
        try:
            path, spec, typed = self._resolve(words, player)
        except Refusal:
            return ()
        parameters = _parameters(spec) if spec else []
        for command in (path.partition(" ")[0], "") if len(typed) < len(parameters) else ():
            if source := self._sources.get((command, parameters[len(typed)].name)):
                return source(player)
        return () if typed else self._allowed(self._below(spec), player)

    def _below(self, spec: CommandSpec | None) -> Specs:
        return spec.subcommands if spec else self.specs

    def _resolve(self, words: list[str], player: Player | None) -> tuple[str, CommandSpec | None, list[str]]:
        """The longest command that the words begin with, and the words that remain."""
        names: list[str] = []
        spec = None
        while words and (name := _named(self._below(spec), words[0])):
            spec, words = self._below(spec)[name], words[1:]
            names.append(name)
            if player and not self._access.can(player, spec.permission):
                raise Refusal("command.forbidden")
        return " ".join(names), spec, words

    def _allowed(self, specs: Specs, player: Player | None) -> Specs:
        return {
            name: spec
            for name, spec in specs.items()
            if not player or self._access.can(player, spec.permission)
        }

    def _leaves(self, specs: Specs, path: str, player: Player | None) -> Iterator[tuple[str, CommandSpec]]:
        for name, spec in self._allowed(specs, player).items():
            full_path = f"{path} {name}".strip()
            if spec.subcommands:
                yield from self._leaves(spec.subcommands, full_path, player)
            else:
                yield full_path, spec

    def _nodes(self, specs: Specs, player: Player) -> tuple[CommandNode, ...]:
        nodes: list[CommandNode] = []
        for name, spec in self._allowed(specs, player).items():
            children, runnable = self._nodes(spec.subcommands, player), True
            for parameter in reversed(_parameters(spec)):
                # A client's "word" stops at a colon or a "*"; the last argument may be anything.
                node = CommandNode(parameter.name, "word" if children else "rest", runnable, children)
                children, runnable = (node,), not parameter.required
            nodes += [CommandNode(word, "literal", runnable, children) for word in (name, *spec.aliases)]
        return tuple(nodes)
