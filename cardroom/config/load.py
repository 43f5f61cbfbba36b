"""Everything that a server reads before it starts, apart from recipes, which need the plugins' items."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from msgspec import inspect

from cardroom.api import OwnerError, Section, Settings
from cardroom.api.text import Languages
from cardroom.config.document import shown, suggest, yaml_files
from cardroom.config.languages import load_languages
from cardroom.config.manifest import Plugin, clash, loading
from cardroom.config.settings import (
    load_plugin_settings,
    load_settings,
    password_warnings,
    plugin_file,
    read_icon,
    read_proxy_secret,
    setting_error,
)


class Config(NamedTuple):
    settings: Settings
    plugins: Sequence[tuple[Plugin, Section]]  # those that are enabled, each with its settings
    languages: Languages
    icon: bytes | None
    proxy_secret: bytes | None

    def __repr__(self) -> str:
        return "Config(...)"  # it holds secrets

    def recipe_files(self) -> dict[str, Path]:
        """The recipe files that come with the enabled plugins, by name."""
        files: dict[str, Path] = {}
        owners: dict[str, Plugin] = {}
        for plugin, _ in self.plugins:
            with loading(plugin.name):
                for path in yaml_files(plugin.root / "recipes"):
                    if path.stem in owners:
                        raise clash(f"the recipe {path.stem}", owners[path.stem])
                    files[path.stem], owners[path.stem] = path, plugin
        return files

    def warnings(self, data_dir: Path) -> list[str]:
        lines = [*password_warnings(self.settings, data_dir), *self.languages.warnings]
        proxy = self.settings.proxy
        if proxy.mode == "none" and proxy.hub and not proxy.transfer_to:
            problem = "with no proxy, /hub needs HOST:PORT, such as play.example.org:25565. It stays off."
            lines.append(str(setting_error(data_dir, "proxy.hub", problem)))
        return lines


def load_config(data_dir: Path, installed: Sequence[Plugin], *, create: bool) -> Config:
    settings = load_settings(data_dir, installed, create=create)
    running = enabled(installed, settings, data_dir)
    languages = load_languages(data_dir, settings.language, running)
    plugins = [(one, load_plugin_settings(one, settings, data_dir, create=create)) for one in running]
    icon, secret = read_icon(settings, data_dir), read_proxy_secret(settings, data_dir)
    return Config(settings, plugins, languages, icon, secret)


def enabled(installed: Sequence[Plugin], settings: Settings, data_dir: Path) -> list[Plugin]:
    """Those that the owner has not disabled. Refuses one that cannot run."""
    names = [plugin.name.lower() for plugin in installed]
    for name in settings.disabled_plugins:
        if name.lower() not in names:
            problem = f"no plugin called {shown(name)} is installed.{suggest(name, names)}"
            raise setting_error(data_dir, "disabled_plugins", problem, name)
    disabled = {name.lower() for name in settings.disabled_plugins}
    running = {plugin.name.lower(): plugin for plugin in installed if plugin.name.lower() not in disabled}
    for plugin in running.values():
        with loading(plugin.name):
            for name in plugin.manifest.depend:
                if name.lower() not in running:
                    raise OwnerError(f"it needs the plugin {name}. Install and enable that, or disable this")
        if plugin.fault:
            raise plugin.fault
    return list(running.values())


def check_items(config: Config, items: Collection[str], data_dir: Path) -> None:
    """Refuses a setting that names an unknown item."""
    files = [(plugin_file(plugin, data_dir), own) for plugin, own in config.plugins]
    for path, section in (None, config.settings), *files:
        for key, name in _item_names(section, inspect.type_info(type(section)), ""):
            if name not in items:
                hint = suggest(name, items) or " Use its name in Minecraft's /give, such as oak_planks."
                problem = f"unknown item {shown(name)}.{hint}"
                if path:
                    raise OwnerError(f"{path}: {key}: {problem}")
                raise setting_error(data_dir, key, problem, name)


def _item_names(value: object, info: inspect.Type, key: str) -> Iterator[tuple[str, str]]:
    """Each value of the type `ItemName`, with its dotted key."""
    match info, value:
        case inspect.StructType(), _:
            for field in info.fields:
                yield from _item_names(
                    getattr(value, field.name), field.type, f"{key}.{field.name}".lstrip(".")
                )
        case (inspect.DictType(key_type=inner) | inspect.VarTupleType(item_type=inner), dict() | tuple()):
            for each in cast(Iterable[object], value):
                yield from _item_names(each, inner, key)
        case inspect.Metadata(extra={"spell": "item"}), str():
            yield key, value
