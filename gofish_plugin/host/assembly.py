"""Puts a room and its plugin together from the owner's files. Nothing is opened or started."""

import pkgutil
import time
from collections.abc import Callable
from pathlib import Path
from random import Random, SystemRandom

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.config.load import Config, check_items
from gofish_plugin.config.manifest import load_manifest
from gofish_plugin.config.recipes import load_recipes
from gofish_plugin.host.world.crafting import Cookbook
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.parts import Parts
from gofish_plugin.host.world.room import Room

_HOST_MANIFEST = Path(__file__).with_name("commands.yml")


def assemble(
    config: Config,
    data_dir: Path,
    *,
    write: Callable[[str], None] = print,
    stop: Callable[[], None] = lambda: None,
    clock: Callable[[], float] = time.monotonic,
    calendar: Callable[[], float] = time.time,
    random: Random | None = None,
) -> Room:
    """`write` takes the console's replies, and `stop` is what the command of that name does."""
    engine = Engine(config.settings, config.languages, clock, calendar, random or SystemRandom())
    parts = Parts(engine, load_manifest(_HOST_MANIFEST), config.manifest)
    room = Room(engine, parts, write, stop)
    try:
        main = pkgutil.resolve_name(config.manifest.main)
    except (ImportError, AttributeError, ValueError) as error:
        raise OwnerError(
            f"plugin.yml: main is {config.manifest.main}, which cannot be loaded: {error}"
        ) from None
    main(parts)
    parts.commands.check()
    items = parts.inventory.items.stack_sizes
    check_items(config.settings, items, data_dir)
    parts.windows.cookbook = Cookbook(load_recipes(data_dir, items))
    return room
