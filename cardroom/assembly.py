"""Puts a room and its plugins together from the owner's files. Nothing is opened or started."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random, SystemRandom

from cardroom.access.accounts import Accounts
from cardroom.access.marks import Access
from cardroom.blocks.building import Builder
from cardroom.blocks.daytime import Daytime
from cardroom.blocks.streaming import Streaming
from cardroom.blocks.terrain import Terrain
from cardroom.commands.dispatch import Commands
from cardroom.commands.selectors import Selectors
from cardroom.config.load import Config, check_items
from cardroom.config.manifest import Plugin
from cardroom.config.settings import setting_error
from cardroom.console.speaker import Console
from cardroom.core.engine import Engine
from cardroom.core.sight import Sight
from cardroom.entities.drops import Drops
from cardroom.entities.props import Props
from cardroom.items.crafting import Cookbook
from cardroom.items.inventory import Inventory
from cardroom.items.recipe_files import load_recipes
from cardroom.items.registry import Items
from cardroom.items.supplies import Supplies
from cardroom.items.windows import Windows
from cardroom.players.avatars import Avatars
from cardroom.players.chat import Chat
from cardroom.players.moderation import Moderation
from cardroom.players.preferences import Preferences
from cardroom.players.receipts import Receipts
from cardroom.players.roster import Roster
from cardroom.players.seating import Seating
from cardroom.players.sessions import Sessions
from cardroom.players.travel import Travel
from cardroom.players.walking import Walking
from cardroom.plugins.context import Context
from cardroom.plugins.handle import Features
from cardroom.room import Room
from cardroom.screens.painting import Screens
from cardroom.screens.pointing import Pointing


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
    """`write` takes the console's replies, and `stop` is what the command of that name does.

    Each feature registers its own hooks, listeners and commands, which run in the order below.
    """
    engine = Engine(config.settings, config.languages, clock, calendar, random or SystemRandom())
    sight, items, accounts = Sight(), Items(), Accounts(engine)
    access, selectors = Access(engine, accounts), Selectors(engine, accounts)
    commands = Commands(engine, access)
    terrain = Terrain(engine)
    sessions = Sessions(engine, accounts, access, commands, terrain, Daytime(engine, commands))
    Roster(engine, commands)
    props = Props(engine, sight, terrain)
    inventory, cookbook = Inventory(engine, items), Cookbook(engine.hooks, items)
    windows = Windows(engine, inventory, cookbook, Drops(engine, inventory, terrain, sight).drop)
    screens = Screens(engine, sight)
    avatars = Avatars(engine, sight, Streaming(engine, terrain), inventory, screens.on_arrival)
    seating = Seating(engine, terrain, avatars)
    Walking(engine, terrain, avatars, seating)
    Pointing(engine, screens, props, sight, seating)
    Preferences(engine, avatars)
    Travel(engine, commands, selectors, terrain, seating)
    Chat(engine, access, commands)
    supplies = Supplies(engine, inventory, commands, selectors)
    builder = Builder(engine, terrain, sight, inventory, windows, supplies, access)
    Moderation(engine, commands, selectors, access, sessions, stop)
    receipts = Receipts(engine)
    features = Features(
        accounts, access, commands, sight, terrain, inventory, windows, builder, seating, screens, receipts
    )

    owners: dict[str, Plugin] = {}
    plugins = [Context(engine, features, plugin, settings, owners) for plugin, settings in config.plugins]
    for context in plugins:
        context.load()
    for name, named in engine.settings.world.named_items.items():
        try:
            items.add_named(name, named)
        except ValueError as error:
            raise setting_error(data_dir, "world.named_items", str(error), name) from None
    check_items(config, items.stack_sizes, data_dir)
    cookbook.learn(load_recipes(config.recipe_files(), data_dir, items.stack_sizes))
    return Room(engine, features, sessions, cookbook, plugins, Console(engine, write))
