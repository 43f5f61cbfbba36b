"""Go Fish as the host finds it, for tests of what owners' files do to a real server."""

from cardroom.config.languages import load_languages
from cardroom.config.load import load_config
from cardroom.config.settings import load_settings, settings_class, template
from cardroom.items.recipe_files import load_recipes
from cardroom.plugins.discovery import find

PLUGINS = find(["gofish_plugin"])
MANIFEST = PLUGINS[0].manifest
Settings = settings_class(PLUGINS)
PLUGIN_YML = PLUGINS[0].root / "plugin.yml"
SERVER_YML = template(PLUGINS).encode()
RECIPES = {path.stem: path for path in sorted((PLUGINS[0].root / "recipes").iterdir())}


def settings(data_dir, *, create=False):
    return load_settings(data_dir, PLUGINS, create=create)


def recipes(data_dir, items):
    return load_recipes(RECIPES, data_dir, items)


def languages(data_dir=None, default="en"):
    return load_languages(data_dir, default, PLUGINS)


def config(data_dir, *, create=False):
    return load_config(data_dir, PLUGINS, create=create)
