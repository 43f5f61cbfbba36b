"""The `gofish` command. Each subcommand imports only what it needs, so that all start quickly."""

import re
import sys
from collections.abc import Callable
from enum import StrEnum
from functools import partial, wraps
from importlib import import_module
from pathlib import Path
from typing import Annotated, ParamSpec

import typer
from msgspec.structs import replace

from cardroom import VERSION
from cardroom.api import OwnerError, Pos
from cardroom.config.load import Config, load_config
from cardroom.plugins.discovery import installed

P = ParamSpec("P")

app = typer.Typer(
    help="A Minecraft server for card games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Data = Annotated[Path, typer.Option("--data", metavar="DIR", help="The folder for settings and the save.")]
DEFAULT_DATA = Path("gofish-data")


def command(
    function: Callable[P, None], group: typer.Typer = app, name: str | None = None
) -> Callable[P, None]:
    """Registers a command whose OwnerError is one line and a non-zero exit."""

    @group.command(name)
    @wraps(function)
    def explained(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            function(*args, **kwargs)
        except OwnerError as error:
            print(error, file=sys.stderr)
            raise typer.Exit(1) from None

    return explained


def existing(data: Path) -> Config:
    if data != DEFAULT_DATA and not data.is_dir():
        raise OwnerError(f"There is no folder {data}. Give --data the folder that the server uses.")
    return load_config(data, installed(), create=False)


@command
def serve(
    data: Data = DEFAULT_DATA,
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets friends in.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, show_default="25565")] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Do not check accounts: for a trusted LAN.")
    ] = False,
) -> None:
    """Run the server. Ctrl-C or `stop` ends it."""
    from cardroom.net import reactor

    reactor.install()
    from cardroom.serve import Service

    config = load_config(data, installed(), create=True)
    saved = config.settings
    settings = replace(
        saved,
        host=host or saved.host,
        port=saved.port if port is None else port,
        online_mode=saved.online_mode and not offline,
    )
    if not Service(config._replace(settings=settings), data).run():
        raise typer.Exit(1)


@command
def check(data: Data = DEFAULT_DATA) -> None:
    """Check the settings, the plugins, the recipes and the language files."""
    from cardroom.assembly import assemble

    config = existing(data)
    recipes = assemble(config, data).cookbook.recipes
    languages = ", ".join(sorted(config.languages.by_code))
    # Each of these says so if its extra is missing.
    if config.settings.metrics.enabled:
        import_module("cardroom.metrics")
    if config.settings.database:
        import_module("cardroom.storage.postgres.server")
    own = [
        path
        for pattern in ("server.y*ml", "plugins/*.y*ml", "recipes/*.y*ml", "lang/*.y*ml")
        for path in sorted(data.glob(pattern))
    ]
    files = ", ".join(map(str, own)) or f"the default settings (there are no files in {data})"
    for warning in config.warnings(data):
        print(warning)
    print(f"All is well: {files}. That makes {len(recipes)} recipes and the languages {languages}.")


@command
def version() -> None:
    """Print which release this is."""
    print(VERSION)


@command
def audit(data: Data = DEFAULT_DATA) -> None:
    """Recount every item against the ledger, and every pot against its match."""
    from cardroom.assembly import assemble
    from cardroom.storage.maintenance import snapshot

    config = existing(data)
    room = assemble(config, data)
    items, problems = room.audit(*snapshot(config.settings, data, room.engine.state.kinds))
    if problems:
        print(*problems, sep="\n")
        raise OwnerError("The audit failed.")
    print(f"The audit passed: all {items} items match the ledger, and every pot its match.")


def _read_through(file: Path, config: Config, data: Path) -> None:
    """Decode every record of a backup, as a sound file can hold one that the server would refuse."""
    from cardroom.assembly import assemble
    from cardroom.storage.maintenance import rows_in

    state = assemble(config, data).engine.state
    for _ in state.decode(rows_in(file, state.kinds)):
        pass


def _standing_undone(file: Path, data: Path) -> list[str]:
    """The lines that tell what restoring this file does to bans and rights."""
    from cardroom.access.marks import MARKS, Mark
    from cardroom.access.standing import undone
    from cardroom.core.rows import Kind
    from cardroom.storage import folder
    from cardroom.storage.maintenance import rows_in

    latest = data / (folder.RESCUED if (data / folder.RESCUED).exists() else folder.SAVE)
    try:
        lines = undone(*(rows_in(each, [Kind(MARKS.kind, Mark)]) for each in (latest, file)))
    except OwnerError:
        return [
            "That save cannot be read, so check the bans, mutes and operators: any later changes are undone."
        ]
    return lines and [
        "These changes since the backup are undone. Make again any that you still want:",
        *lines,
    ]


@command
def backup(file: Path, data: Data = DEFAULT_DATA) -> None:
    """Copy the save to a new FILE. The server may be running."""
    from cardroom.storage import maintenance

    config = existing(data)
    maintenance.backup(config.settings, data, file)
    try:
        _read_through(file, config, data)
    except OwnerError as error:
        raise OwnerError(f"Copied the save to {file}, but keep your older backups. {error}") from None
    print(f"Backed up to {file}.")


@command
def restore(file: Path, data: Data = DEFAULT_DATA) -> None:
    """Make the backup FILE the save, keeping the one that it replaces. Stop the server first."""
    from cardroom.storage import maintenance

    if not file.is_file():
        raise OwnerError(f"There is no file {file}. Give the file that `backup` wrote.")
    config = load_config(data, installed(), create=False)
    if config.settings.database:
        raise OwnerError("The save is in PostgreSQL: stop every room and use pg_restore.")
    try:
        _read_through(file, config, data)
        standing = _standing_undone(file, data)
        aside = maintenance.restore(data, file)
    except OwnerError as error:
        raise OwnerError(f"Cannot restore {file}. {error}") from None
    print(f"Restored {file} as the save in {data}. You can start the server.")
    if aside:
        print(f"The save that it replaced is kept. To undo this, restore {aside}")
        for line in standing:
            print(line)
    else:
        print(f"{data} had no save before. If the server uses another folder, give that with --data.")


class LoginMode(StrEnum):
    online = "online"
    offline = "offline"


@command
def accounts(mode: LoginMode, data: Data = DEFAULT_DATA) -> None:
    """Convert the save to a login mode: each player's things and standing pass to the same name."""
    from cardroom.access.accounts import HOW_TO_START
    from cardroom.assembly import assemble
    from cardroom.core.rows import SHARED
    from cardroom.storage.journal import alone_with_save

    config = existing(data)
    room = assemble(config, data)
    engine, people = room.engine, room.features.accounts
    with alone_with_save(config.settings, data, engine.state.kinds) as (engine.journal, rows):
        engine.state.load(row for row in rows if row.holder == SHARED)
        if people.remembered_mode == mode:
            print(f"The save is already in {mode} mode.")
            return
        if not engine.run(lambda: people.convert(mode.value)):
            raise OwnerError("The save could not be converted, and has not been changed.")
    print(f"The save is now in {mode} mode. Start the server {HOW_TO_START[mode]}.")
    print("The next login under each player's name gets their things and standing, an operator's too.")


@command
def move_to_postgres(data: Data = DEFAULT_DATA) -> None:
    """Move this folder's save into the empty PostgreSQL database that server.yml names."""
    from cardroom.storage import maintenance

    settings = existing(data).settings
    maintenance.move_to_postgres(settings, data)
    print(f"Moved the save to PostgreSQL, as the room {settings.room}.")


world = typer.Typer(help="Bring a build into the world, or take the world out.", no_args_is_help=True)
app.add_typer(world, name="world")
Corners = Annotated[str, typer.Option(metavar="X1,Z1,X2,Z2", help="Only the blocks between these corners.")]


def _numbers(option: str, typed: str, example: str) -> list[int]:
    parts = typed.split(",")
    if len(parts) != example.count(",") + 1 or not all(
        re.fullmatch(r" *-?[0-9]{1,8} *", part) for part in parts
    ):
        raise OwnerError(f"{option} takes whole numbers with commas between them, such as {example}.")
    return [int(part) for part in parts]


def _area(typed: str) -> tuple[int, int, int, int] | None:
    if not typed:
        return None
    x1, z1, x2, z2 = _numbers("--area", typed, "-50,-50,49,49")
    return min(x1, x2), min(z1, z2), max(x1, x2), max(z1, z2)


@partial(command, group=world, name="import")
def import_world(
    path: Path,
    data: Data = DEFAULT_DATA,
    at: Annotated[str, typer.Option(metavar="X,Y,Z", help="Where its lowest north-west corner goes.")] = "",
    area: Corners = "",
) -> None:
    """Put a .schem, .litematic, .nbt, .schematic or world folder into the world. Stop the server first."""
    from cardroom.builds import read_build
    from cardroom.world_files import import_build

    corner = Pos(*_numbers("--at", at, "100,64,-20")) if at else None
    build = read_build(path, _area(area))
    config = load_config(data, installed(), create=True)
    shown: dict[str, int] = {}

    def progress(stage: str, share: float) -> None:
        if (quarters := int(share * 4)) > shown.get(stage, 0):
            shown[stage] = quarters
            print(f"{stage}: {quarters * 25}%", flush=True)

    print(*import_build(config, data, build, corner, progress), sep="\n")


@partial(command, group=world, name="export")
def export_world(file: Path, data: Data = DEFAULT_DATA, area: Corners = "") -> None:
    """Write the world's blocks to a new FILE.schem. Stop the server first."""
    from cardroom import world_files

    print(world_files.export_world(existing(data), data, file, _area(area)))


@command
def override(name: Annotated[str, typer.Argument()] = "", data: Data = DEFAULT_DATA) -> None:
    """Copy the recipe or language NAME into the data folder, for you to edit."""
    from cardroom.config.overrides import choices, start_override

    config = existing(data)
    if not name:
        raise OwnerError(choices(config))
    path = start_override(data, config, name)
    print(f"Wrote {path}. Edit it, run `check`, and restart the server. To go back, delete it.")


@command
def texts(language: Annotated[str, typer.Argument()] = "en", data: Data = DEFAULT_DATA) -> None:
    """Print every text of a LANGUAGE, as a file to translate or edit."""
    from cardroom.config.languages import export_texts

    sys.stdout.buffer.write(export_texts(existing(data).languages, language).encode())
