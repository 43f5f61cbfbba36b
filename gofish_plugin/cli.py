"""The `gofish` command: the host's, and `preview`. This is the one module that reaches past the API."""

from pathlib import Path
from typing import Annotated

import typer

from cardroom.api import OwnerError
from cardroom.cli import DEFAULT_DATA, Data, app, command, existing

__all__ = ["app"]

app.info.help = "A Minecraft server for playing Go Fish."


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

    languages = existing(data).languages
    if language.lower() not in languages.by_code:
        raise OwnerError(
            f"There is no language {language}. Choose from {', '.join(sorted(languages.by_code))}."
        )
    try:
        write_preview(file, players=players, seed=seed, language=languages.pick(language))
    except OSError as error:
        raise OwnerError(f"Cannot write {file}: {error.strerror}.") from None
    print(f"Wrote {file}.")
