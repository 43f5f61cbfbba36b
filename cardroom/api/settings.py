"""The host's part of `server.yml`. A key that is left out has the default given here.

`Meta(extra=...)` tells config/typed.py how to read a value.
"""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})")

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Minutes = Annotated[float, Meta(gt=0, le=525_600)]
Days = Annotated[float, Meta(gt=0, le=3650)]
Port = Annotated[int, Meta(ge=0, le=65_535)]
ItemName = Annotated[str, Meta(extra={"spell": "item"})]
Items = dict[ItemName, Annotated[int, Meta(ge=1, le=2304)]]
_Caption = Annotated[str, Meta(max_length=100, extra={"sentence": True})]
_ItemKey = Annotated[
    str,
    Meta(
        pattern=r"^[a-z0-9_]{1,40}\Z",
        extra={"spell": "item", "expected": "up to 40 of the letters a to z, digits and underscores"},
    ),
]
Preset = Literal["lake", "lawn", "empty"]
TimeOfDay = Literal["day", "noon", "dusk", "night", "midnight"]
Host = Annotated[
    str,
    Meta(
        pattern=r"^([A-Za-z0-9.-]{1,253}|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*(%\w+)?)\Z",
        extra={"expected": "an address with no port, such as 127.0.0.1 (this machine) or 0.0.0.0 (everyone)"},
    ),
]
Room = Annotated[
    str,
    Meta(
        pattern=r"^[a-z0-9_-]{1,32}\Z",
        extra={"spell": "lower", "expected": "up to 32 letters, digits, dashes or underscores"},
    ),
]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every class of settings. Its fields are the keys of a YAML file."""


class NamedItem(Section, frozen=True):
    """An item of the owner's own, with the picture and stack size of the vanilla `item`."""

    item: ItemName
    name: _Caption
    lore: tuple[_Caption, ...] = ()


class World(Section, frozen=True):
    preset: Preset = "lake"
    time: TimeOfDay | Annotated[int, Meta(ge=0, le=23_999)] = "noon"
    radius: Annotated[int, Meta(ge=32, le=4096)] = 128
    view_distance: Annotated[int, Meta(ge=2, le=12)] = 8
    protected_radius: Annotated[int, Meta(ge=0, le=4096)] = 16
    drop_return_minutes: Minutes = 5
    named_items: dict[_ItemKey, NamedItem] = {}
    starter_kit: Items = field(
        default_factory=lambda: {
            "oak_planks": 64,
            "stick": 16,
            "crafting_table": 1,
            "cod": 2,
            "cyan_wool": 2,
            "emerald": 8,
        }
    )
    ration_days: Days = 1
    ration: Items = field(
        default_factory=lambda: {
            "spruce_planks": 32,
            "birch_planks": 32,
            "cherry_planks": 32,
            "stick": 16,
            "cod": 1,
            "cyan_wool": 1,
            "emerald": 4,
        }
    )


class Chat(Section, frozen=True):
    lines_per_minute: Annotated[int, Meta(ge=1, le=6000)] = 40
    commands_per_second: Annotated[int, Meta(ge=10, le=1000)] = 20


class Proxy(Section, frozen=True):
    mode: Literal["none", "velocity", "bungeeguard"] = "none"
    secret_file: str = ""
    hub: Annotated[str, Meta(max_length=260)] = ""
    protocol: bool = False
    trusted: tuple[str, ...] = ("127.0.0.1", "::1")

    @property
    def transfer_to(self) -> tuple[str, int] | None:
        """With no proxy, the host and port that `hub` names, if it is written as HOST:PORT."""
        found = _HOST_AND_PORT.fullmatch(self.hub.strip()) if self.mode == "none" else None
        return (found[1].strip("[]"), int(found[2])) if found and 0 < int(found[2]) <= 65_535 else None


class Metrics(Section, frozen=True):
    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 9225


class Settings(Section, frozen=True):
    """docs/settings.md explains each."""

    host: Host = "127.0.0.1"
    port: Port = 25565
    online_mode: bool = True
    session_server: str = "https://sessionserver.mojang.com"
    max_players: Annotated[int, Meta(ge=1, le=10_000)] = 100
    motd: Annotated[str, Meta(max_length=256, extra={"sentence": True})] = "Pull up a chair"
    icon: str = ""
    language: str = "en"
    world: World = field(default_factory=World)
    chat: Chat = field(default_factory=Chat)
    room: Room = "main"
    database: str = ""
    proxy: Proxy = field(default_factory=Proxy)
    metrics: Metrics = field(default_factory=Metrics)
    disabled_plugins: tuple[str, ...] = ()

    @property
    def verifies_accounts(self) -> bool:
        """Whether accounts are checked, by this server or by its proxy."""
        return self.online_mode or self.proxy.mode != "none"
