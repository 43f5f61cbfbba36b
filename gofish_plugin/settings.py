"""Go Fish's sections of `server.yml`. A key that is left out has the default given here."""

from typing import Annotated

from msgspec import Meta, field

from cardroom.api import Days, ItemName, Minutes, Seconds, Section, World


class Tables(Section, frozen=True):
    per_player: Annotated[int, Meta(ge=0, le=10_000)] = 4
    raised_view: bool = True
    ready_seconds: Seconds = 60
    turn_seconds: Seconds = 60
    bot_seconds: Seconds = 1.5
    restart_wait_minutes: Minutes = 2
    public_idle_minutes: Minutes = 10


class Stakes(Section, frozen=True):
    enabled: bool = True
    max_items: Annotated[int, Meta(ge=1, le=512)] = 512
    barred: tuple[ItemName, ...] = ()
    settle_days: Days = 7


class GoFishSettings(Section, frozen=True):
    tables: Tables = field(default_factory=Tables)
    stakes: Stakes = field(default_factory=Stakes)


def settings(world: World) -> GoFishSettings:
    return world.plugin_settings(GoFishSettings)
