"""Everything that a server reads before it starts, apart from recipes, which need the plugin's items."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from gofish_plugin.api.manifest import Manifest
from gofish_plugin.api.settings import Settings
from gofish_plugin.api.text import Languages
from gofish_plugin.config.document import shown, suggest
from gofish_plugin.config.languages import UnknownLanguage, load_languages
from gofish_plugin.config.manifest import plugin_manifest
from gofish_plugin.config.settings import load_settings, read_icon, read_proxy_secret, setting_error


class Config(NamedTuple):
    settings: Settings
    manifest: Manifest
    languages: Languages
    icon: bytes | None
    proxy_secret: bytes | None

    def __repr__(self) -> str:
        return "Config(...)"  # it holds secrets


def load_config(data_dir: Path, *, create: bool) -> Config:
    settings = load_settings(data_dir, create=create)
    try:
        languages = load_languages(data_dir, settings.language)
    except UnknownLanguage as error:
        raise setting_error(data_dir, "language", str(error)) from None
    icon, secret = read_icon(settings, data_dir), read_proxy_secret(settings, data_dir)
    return Config(settings, plugin_manifest(), languages, icon, secret)


def check_items(settings: Settings, items: Collection[str], data_dir: Path | None = None) -> None:
    """Refuses a setting that names an unknown item. With `data_dir`, the message gives its line."""
    lists: dict[str, Collection[str]] = {
        "world.starter_kit": settings.world.starter_kit,
        "world.ration": settings.world.ration,
        "stakes.barred": settings.stakes.barred,
    }
    for key, names in lists.items():
        for name in names:
            if name not in items:
                hint = suggest(name, items) or " docs/settings.md lists the items that this server has."
                raise setting_error(data_dir, key, f"unknown item {shown(name)}.{hint}", name)
