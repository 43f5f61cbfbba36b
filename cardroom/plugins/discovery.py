"""Finds the installed plugins, and puts each after those that it depends on."""

import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from cardroom.api import API_VERSION, OwnerError, Section
from cardroom.config.manifest import Plugin, load_manifest

GROUP = "cardroom.plugins"  # an entry point's value is the name of the plugin's package


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Whatever goes wrong inside stops the start, with one line that names the plugin."""
    try:
        yield
    except (Exception, SystemExit) as error:
        known = isinstance(error, OwnerError | ValueError)
        cause = " ".join((str(error) if known else f"{type(error).__name__}: {error}").split())
        raise OwnerError(f"The plugin {name} cannot be loaded: {cause.rstrip('.')}.") from None


def installed() -> list[Plugin]:
    return find(sorted({entry.module for entry in entry_points(group=GROUP)}))


def find(packages: Iterable[str]) -> list[Plugin]:
    plugins: dict[str, Plugin] = {}
    for package in packages:
        with loading(package):
            plugin = _read(package)
            if plugins.setdefault(plugin.name.lower(), plugin) is not plugin:
                raise ValueError(f"another is called {plugin.name} too")
    needs = {name: [other.lower() for other in plugin.manifest.depend] for name, plugin in plugins.items()}
    try:
        return [plugins[name] for name in TopologicalSorter(needs).static_order() if name in plugins]
    except CycleError as error:
        raise OwnerError(f"These plugins depend on each other: {', '.join(error.args[1][1:])}.") from None


def check_dependencies(plugin: Plugin, running: Sequence[Plugin]) -> None:
    for name in plugin.manifest.depend:
        if all(other.name.lower() != name.lower() for other in running):
            raise ValueError(f"it needs the plugin {name}, which is not installed or is disabled")


def _read(name: str) -> Plugin:
    package = Path(import_module(name).__path__[0])
    # In a checkout, plugin.yml and recipes/ may lie beside the package. A wheel has them inside.
    root = next((path for path in (package, package.parent) if (path / "plugin.yml").exists()), package)
    manifest = load_manifest(root / "plugin.yml")
    if manifest.cardroom_api != API_VERSION:
        raise ValueError(f"it is for cardroom_api {manifest.cardroom_api}, and this server has {API_VERSION}")
    settings = pkgutil.resolve_name(manifest.settings) if manifest.settings else Section
    if not issubclass(settings, Section):
        raise ValueError(f"{manifest.settings} is not a Section")
    return Plugin(manifest, settings, package, root)
