"""Starts an owner's own recipe or language file from the built-in one."""

from pathlib import Path

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.api.text import Languages
from gofish_plugin.config import bundled
from gofish_plugin.config.document import shown, yaml_files
from gofish_plugin.config.languages import CODE, texts_to_edit
from gofish_plugin.config.typed import plain_name


def choices(languages: Languages) -> str:
    recipes = ", ".join(path.stem for path in yaml_files(bundled.RECIPES))
    return f"Name a recipe ({recipes}) or a language ({', '.join(sorted(languages.by_code))}, or a new code)."


def start_override(data_dir: Path, languages: Languages, typed: str) -> Path:
    """Returns the new file, which changes nothing until it is edited."""
    name = plain_name(Path(typed).stem)
    recipes = {path.stem: path for path in yaml_files(bundled.RECIPES)}
    if name in recipes:
        folder, text = data_dir / "recipes", recipes[name].read_text("utf-8")
    elif CODE.fullmatch(name) and not any(name in recipe.split("_") for recipe in recipes):
        folder, text = data_dir / "lang", texts_to_edit(languages, name)
    else:
        raise OwnerError(f"There is nothing called {shown(typed)} to override. {choices(languages)}")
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
