"""The `gofish` command. Each one imports only what it needs, so that all start quickly."""

import os
import sys
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Annotated, ParamSpec

import typer
from msgspec.structs import replace

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.config.load import Config, load_config
from gofish_plugin.config.manifest import plugin_manifest
from gofish_plugin.config.settings import password_warnings

P = ParamSpec("P")

app = typer.Typer(
    help="A Minecraft server for playing Go Fish.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Data = Annotated[Path, typer.Option("--data", metavar="DIR", help="The folder for settings and the save.")]
DEFAULT_DATA = Path("gofish-data")


@app.callback()
def _before_numpy_loads() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the bot's matrices are tiny; threads only cost


def command(function: Callable[P, None]) -> Callable[P, None]:
    """Registers a command whose OwnerError is one line and a non-zero exit."""

    @app.command()
    @wraps(function)
    def explained(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            function(*args, **kwargs)
        except OwnerError as error:
            print(error, file=sys.stderr)
            raise typer.Exit(1) from None

    return explained


def _existing(data: Path) -> Config:
    if data != DEFAULT_DATA and not data.is_dir():
        raise OwnerError(f"There is no folder {data}. Give --data the folder that the server uses.")
    return load_config(data, create=False)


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
    from gofish_plugin.host.net import reactor

    reactor.install()
    from gofish_plugin.host.serve import Service

    config = load_config(data, create=True)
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
    """Check server.yml, plugin.yml, the recipes and the language files."""
    from gofish_plugin.host.assembly import assemble

    config = _existing(data)
    recipes = assemble(config, data).parts.windows.cookbook.recipes
    languages = ", ".join(sorted(config.languages.by_code))
    # Each of these says so if its extra is missing.
    if config.settings.metrics.enabled:
        import_module("gofish_plugin.host.metrics")
    if config.settings.database:
        import_module("gofish_plugin.host.store.postgres")
    own = [
        path
        for pattern in ("server.y*ml", "recipes/*.y*ml", "lang/*.y*ml")
        for path in sorted(data.glob(pattern))
    ]
    files = ", ".join(map(str, own)) or f"the default settings (there are no files in {data})"
    for warning in password_warnings(config.settings, data):
        print(warning)
    print(f"All is well: {files}. That makes {len(recipes)} recipes and the languages {languages}.")


@command
def version() -> None:
    """Print which release this is."""
    print(plugin_manifest().version)


@command
def audit(data: Data = DEFAULT_DATA) -> None:
    """Recount every item against the ledger, and every pot against its match."""
    from gofish_plugin.host import audit as recount
    from gofish_plugin.host.assembly import assemble
    from gofish_plugin.host.store.maintenance import snapshot

    config = _existing(data)
    room = assemble(config, data)
    items, problems = recount.audit(room, *snapshot(config.settings, data, room.engine.state.shelves))
    if problems:
        print(*problems, sep="\n")
        raise OwnerError("The audit failed.")
    print(f"The audit passed: all {items} items match the ledger, and every pot its match.")


def _read_through(file: Path, config: Config, data: Path) -> None:
    """A sound database file can still hold a record that the server would refuse."""
    from gofish_plugin.host.assembly import assemble
    from gofish_plugin.host.store.maintenance import rows_in

    state = assemble(config, data).engine.state
    for row in rows_in(file, state.shelves, config.settings):
        state.decode(row)


def _standing_undone(file: Path, config: Config, data: Path) -> list[str]:
    """The lines that tell what restoring this file does to bans and rights."""
    from gofish_plugin.host.assembly import assemble
    from gofish_plugin.host.standing import marks_in, undone
    from gofish_plugin.host.store import folder
    from gofish_plugin.host.store.maintenance import rows_in
    from gofish_plugin.host.world.access import MARKS

    state = assemble(config, data).engine.state
    latest = data / (folder.RESCUED if (data / folder.RESCUED).exists() else folder.SAVE)
    try:
        current, restored = (
            marks_in(state, rows_in(each, [MARKS], config.settings)) for each in (latest, file)
        )
    except OwnerError:
        return [
            "That save cannot be read, so check the bans, mutes and operators: any later changes are undone."
        ]
    lines = undone(current, restored)
    return lines and [
        "These changes since the backup are undone. Make again any that you still want:",
        *lines,
    ]


@command
def backup(file: Path, data: Data = DEFAULT_DATA) -> None:
    """Copy the save to a new FILE. The server may be running."""
    from gofish_plugin.host.store import maintenance

    config = _existing(data)
    maintenance.backup(config.settings, data, file)
    try:
        _read_through(file, config, data)
    except OwnerError as error:
        raise OwnerError(f"Copied the save to {file}, but keep your older backups. {error}") from None
    print(f"Backed up to {file}.")


@command
def restore(file: Path, data: Data = DEFAULT_DATA) -> None:
    """Make the backup FILE the save, keeping the one that it replaces. Stop the server first."""
    from gofish_plugin.host.store import maintenance

    if not file.is_file():
        raise OwnerError(f"There is no file {file}. Give the file that `backup` wrote.")
    config = load_config(data, create=False)
    if config.settings.database:
        raise OwnerError("The save is in PostgreSQL: stop every room and use pg_restore.")
    try:
        _read_through(file, config, data)
        standing = _standing_undone(file, config, data)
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
    from gofish_plugin.host.assembly import assemble
    from gofish_plugin.host.ports import SHARED
    from gofish_plugin.host.store.journal import alone_with_save
    from gofish_plugin.host.world.accounts import HOW_TO_START

    config = _existing(data)
    room = assemble(config, data)
    engine, people = room.engine, room.parts.accounts
    with alone_with_save(config.settings, data, engine.state.shelves) as (engine.journal, rows):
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
    from gofish_plugin.host.store import maintenance

    settings = _existing(data).settings
    maintenance.move_to_postgres(settings, data)
    print(f"Moved the save to PostgreSQL, as the room {settings.room}.")


@command
def override(name: Annotated[str, typer.Argument()] = "", data: Data = DEFAULT_DATA) -> None:
    """Copy the recipe or language NAME into the data folder, for you to edit."""
    from gofish_plugin.config.overrides import choices, start_override

    languages = _existing(data).languages
    if not name:
        raise OwnerError(choices(languages))
    path = start_override(data, languages, name)
    print(f"Wrote {path}. Edit it, run `check`, and restart the server. To go back, delete it.")


@command
def texts(language: Annotated[str, typer.Argument()] = "en", data: Data = DEFAULT_DATA) -> None:
    """Print every text of a LANGUAGE, as a file to translate or edit."""
    from gofish_plugin.config.languages import export_texts

    sys.stdout.buffer.write(export_texts(_existing(data).languages, language).encode())


@command
def preview(
    file: Annotated[Path, typer.Argument()] = Path("gofish-preview.gif"),
    players: Annotated[int, typer.Option(min=2, max=4)] = 4,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same match.")] = None,
    language: str = "en",
    data: Data = DEFAULT_DATA,
) -> None:
    """Write an animated GIF of a match between bots to FILE."""
    from gofish_plugin.preview import write_preview

    languages = _existing(data).languages
    if language.lower() not in languages.by_code:
        raise OwnerError(
            f"There is no language {language}. Choose from {', '.join(sorted(languages.by_code))}."
        )
    try:
        write_preview(file, players=players, seed=seed, language=languages.pick(language))
    except OSError as error:
        raise OwnerError(f"Cannot write {file}: {error.strerror}.") from None
    print(f"Wrote {file}.")
