"""What `plugin.yml` declares. The host's own commands are declared in the same form."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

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
    name: str
    version: str
    main: Main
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
