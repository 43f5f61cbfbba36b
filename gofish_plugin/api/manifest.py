"""What `plugin.yml` declares. The host's own commands are declared in the same form."""

from typing import Literal

from msgspec import Struct


class CommandSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """`arguments` reads like "<player> [reason...]": required, optional, and the rest of the line."""

    permission: str
    description: str = ""
    arguments: str = ""
    aliases: tuple[str, ...] = ()
    subcommands: dict[str, "CommandSpec"] = {}


class PermissionSpec(Struct, frozen=True, forbid_unknown_fields=True):
    description: str = ""
    default: bool | Literal["op"] = "op"


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    version: str
    main: str
    description: str = ""
    commands: dict[str, CommandSpec] = {}
    permissions: dict[str, PermissionSpec] = {}
