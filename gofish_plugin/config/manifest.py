"""`plugin.yml`, and the host's own commands in the same form."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from gofish_plugin.api.manifest import CommandSpec, Manifest
from gofish_plugin.config import bundled
from gofish_plugin.config.document import Node, read_document, shown, suggest
from gofish_plugin.config.typed import convert, locate

_ARGUMENT = re.compile(r"<\w+(\.\.\.)?>|\[\w+(\.\.\.)?\]")


def plugin_manifest() -> Manifest:
    return load_manifest(bundled.PLUGIN_YML)


def load_manifest(path: Path) -> Manifest:
    document = read_document(path)
    manifest = convert(document, Manifest)
    _check_commands(manifest.commands, locate(document, "commands"), manifest.permissions)
    return manifest


def _check_commands(commands: Mapping[str, CommandSpec], node: Node, permissions: Collection[str]) -> None:
    taken = set(commands)
    for name, command in commands.items():
        if command.permission not in permissions:
            raise locate(node, name, "permission").error(
                f"{command.permission!r} is not declared under `permissions`."
                + suggest(command.permission, permissions)
            )
        if problem := _arguments_problem(command.arguments.split()):
            raise locate(node, name, "arguments").error(f"the arguments of {name}: {problem}")
        for alias in command.aliases:
            if alias in taken:
                raise locate(node, name, "aliases").error(f"the name {alias!r} is taken. Choose another.")
            taken.add(alias)
        _check_commands(command.subcommands, locate(node, name, "subcommands"), permissions)


def _arguments_problem(words: list[str]) -> str:
    for word in words:
        if not _ARGUMENT.fullmatch(word):
            return f"write {shown(word)} as <required>, [optional] or [rest...]."
    if any("..." in word for word in words[:-1]):
        return "only the last can take the rest of the line."
    if "[<" in "".join(word[0] for word in words):
        return "put the required ones before the optional ones."
    if len({word.strip("<>[].") for word in words}) < len(words):
        return "give each its own name."
    return ""
