"""Starts an owner's own recipe or language file from the built-in one."""

from pathlib import Path

from cardroom.api import OwnerError
from cardroom.config.document import shown, yaml_files
from cardroom.config.languages import CODE, texts_to_edit
from cardroom.config.load import Config
from cardroom.config.typed import plain_name


def choices(config: Config) -> str:
    recipes, languages = ", ".join(config.recipe_files()), ", ".join(sorted(config.languages.by_code))
    return f"Name a recipe ({recipes}) or a language ({languages}, or a new code)."


def start_override(data_dir: Path, config: Config, typed: str) -> Path:
    """Returns the new file, which changes nothing until it is edited."""
    name = plain_name(Path(typed).stem)
    recipes = config.recipe_files()
    if name in recipes:
        folder, text = data_dir / "recipes", recipes[name].read_text("utf-8")
    elif CODE.fullmatch(name) and not any(name in recipe.split("_") for recipe in recipes):
        folder, text = data_dir / "lang", texts_to_edit(config.languages, name)
    else:
        raise OwnerError(f"There is nothing called {shown(typed)} to override. {choices(config)}")
    for path in yaml_files(folder):
        if plain_name(path.stem) == name:
            raise OwnerError(f"{path} is already yours. Edit it, or delete it to start again.")
    path = folder / f"{name}.yml"
    try:
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise OwnerError(f"Cannot write {path}: {error.strerror}.") from None
    return path
