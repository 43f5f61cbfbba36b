"""Runs, lists and completes the commands that the manifests declare."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.api.manifest import CommandSpec
from gofish_plugin.api.text import Argument, Phrase, Refusal, Span
from gofish_plugin.host import intents, messages
from gofish_plugin.host.messages import CommandNode
from gofish_plugin.host.world.access import Access
from gofish_plugin.host.world.budgets import COMPLETIONS
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.player import Player

Specs = Mapping[str, CommandSpec]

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
    def __init__(self, engine: Engine, access: Access, specs: Specs) -> None:
        self._engine = engine
        self._access = access
        self._specs = specs
        self.handlers: dict[str, Callable[..., None]] = {}
        self.sources: dict[str, Callable[[Player], Iterable[str]]] = {}

    def check(self) -> None:
        """Every declared command must have a handler that takes its arguments."""
        for path, spec in self._leaves(self._specs, "", None):
            if path not in self.handlers:
                raise OwnerError(f"plugin.yml declares /{path}, which the plugin does not have. Remove it.")
            parameters = _parameters(spec)
            try:
                for typed in (parameters, [one for one in parameters if one.required]):
                    inspect.signature(self.handlers[path]).bind(*typed)
            except TypeError:
                raise OwnerError(
                    f'plugin.yml: /{path} cannot take the arguments "{spec.arguments}".'
                ) from None

    def run(self, line: str) -> None:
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
        self.handlers[path](*words)

    def show_help(self, command: str = "") -> None:
        engine = self._engine
        player = engine.actor if isinstance(engine.actor, Player) else None
        path, spec, words = self._resolve(command.removeprefix("/").split(), player)
        if words and self._below(spec):
            raise self._unknown(path, spec, words, player)
        for full_path, leaf in self._leaves({path: spec} if spec else self._specs, "", player):
            key = f"help.{full_path.replace(' ', '.')}"
            about: Argument = Phrase(key) if key in engine.languages.default.templates else leaf.description
            usage = Span(f"/{full_path} {leaf.arguments}".strip(), "aqua")
            engine.reply(Phrase("command.help_line", usage=usage, about=about))

    def names(self, player: Player) -> Iterable[str]:
        return self._allowed(self._specs, player)

    def send_tree(self, player: Player) -> None:
        player.send(messages.CommandTree(self._nodes(self._specs, player)))

    def on_complete(self, player: Player, request: intents.Complete) -> None:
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
        """Suggests only what they may use."""
        allowed = self._allowed(self._below(spec), player)
        for name in get_close_matches(words[0].lower(), allowed, n=1, cutoff=0.7) if words else ():
            return Refusal("command.misspelt", command="/" + f"{path} {name}".strip())
        return Refusal("command.unknown", help=f"/{path} help" if spec and "help" in allowed else "/help")

    def _options(self, player: Player, words: list[str]) -> Iterable[str]:
        """What could follow these words."""
        try:
            _, spec, typed = self._resolve(words, player)
        except Refusal:
            return ()
        parameters = _parameters(spec) if spec else []
        if len(typed) < len(parameters) and parameters[len(typed)].name in self.sources:
            return self.sources[parameters[len(typed)].name](player)
        return () if typed else self._allowed(self._below(spec), player)

    def _below(self, spec: CommandSpec | None) -> Specs:
        return spec.subcommands if spec else self._specs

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
