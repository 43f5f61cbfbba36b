"""What a plugin's `plugin.yml` declares, and where its other files are."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from cardroom.api import OwnerError, Section
from cardroom.config.document import Node, read_document, shown, suggest
from cardroom.config.typed import convert, locate

_ARGUMENT = re.compile(r"<\w+(\.\.\.)?>|\[\w+(\.\.\.)?\]")

# As in Paper, the names of commands and permissions have no letter case.
Name = Annotated[
    str,
    Meta(
        pattern=r"^[a-z0-9_.?-]{1,64}\Z",
        extra={"spell": "lower", "expected": "one word of letters, digits, dots, dashes or underscores"},
    ),
]
Main = Annotated[
    str,
    Meta(pattern=r"^\w+(\.\w+)+\Z", extra={"expected": "a class's full name, such as package.module.Class"}),
]


class CommandSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """`arguments` reads like "<player> [reason...]": required, optional, and the rest of the line."""

    permission: Name
    description: str = ""
    arguments: str = ""
    aliases: tuple[Name, ...] = ()
    subcommands: dict[Name, "CommandSpec"] = {}
    # Paper's keys, accepted and not shown: what players read is in the language files.
    usage: str = ""
    permission_message: str = ""


class PermissionSpec(Struct, frozen=True, forbid_unknown_fields=True):
    description: str = ""
    default: bool | Literal["op"] = "op"


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[\w.-]{1,32}\Z", extra={"expected": "one word, such as MyPlugin"})]
    version: str
    main: Main
    cardroom_api: Annotated[int, Meta(ge=1, le=1000)] = 1
    depend: tuple[str, ...] = ()
    settings: str = ""  # the full name of a `Section`
    settings_in_server_yml: bool = False  # otherwise they are in plugins/NAME.yml
    prefix_records: bool = True  # put the plugin's name before its kinds of record, so that none clash
    motd: str = ""  # replaces the server's default
    description: str = ""
    commands: dict[Name, CommandSpec] = {}
    permissions: dict[Name, PermissionSpec] = {}
    # Paper's informational keys.
    author: str = ""
    authors: tuple[str, ...] = ()
    contributors: tuple[str, ...] = ()
    website: str = ""
    api_version: str = ""
    prefix: str = ""


class Plugin(NamedTuple):
    """An installed plugin. `package` has its lang/ and settings.yml; `root` has plugin.yml and recipes/."""

    manifest: Manifest
    settings: type[Section]
    package: Path
    root: Path
    fault: OwnerError | None = None  # why it cannot run; raised unless the owner has disabled it

    @property
    def name(self) -> str:
        return self.manifest.name


class Unfit(Exception):
    """The host's reason for refusing a plugin, worded to follow its name."""


def clash(what: str, owner: Plugin | None) -> Exception:
    """For a name that is taken: by another plugin, or else by the host."""
    if owner:
        return OwnerError(f"{what} belongs to the plugin {owner.name}. Disable one of the two")
    return Unfit(f"{what} belongs to the server")


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Whatever goes wrong inside stops the start, with one line that names the plugin."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = str(error).rstrip(". ")
        if not isinstance(error, OwnerError | Unfit):
            cause = f"{type(error).__name__}: {cause}{_place(error)}"
        way_out = "" if isinstance(error, OwnerError) else " Update, disable or uninstall it."
        raise OwnerError(" ".join(f"The plugin {name} cannot start: {cause}.{way_out}".split())) from error


def _place(error: BaseException) -> str:
    """The last line outside the host that the error came through, as there is no traceback to read."""
    host = Path(__file__).parents[1]
    for frame in reversed(extract_tb(error.__traceback__)):
        if not frame.filename.startswith("<") and not (path := Path(frame.filename)).is_relative_to(host):
            return f" ({path.parent.name}/{path.name}, line {frame.lineno})"
    return ""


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
