"""Finds the installed plugins, and puts each after those that it depends on."""

import pkgutil
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from cardroom.api import API_VERSION, OwnerError, Section
from cardroom.config.manifest import Manifest, Plugin, Unfit, load_manifest, loading

GROUP = "cardroom.plugins"  # an entry point's value is the name of the plugin's package


def installed() -> list[Plugin]:
    return find(sorted({entry.module for entry in entry_points(group=GROUP)}))


def find(packages: Iterable[str]) -> list[Plugin]:
    plugins: dict[str, Plugin] = {}
    for package in packages:
        with loading(package):
            folder, root = _folders(package)
            manifest = load_manifest(root / "plugin.yml")
            if other := plugins.get(manifest.name.lower()):
                raise OwnerError(f"{other.package.name} is called {other.name} too. Uninstall one of them")
        plugins[manifest.name.lower()] = _with_settings(manifest, folder, root)
    needs = {name: [other.lower() for other in plugin.manifest.depend] for name, plugin in plugins.items()}
    try:
        return [plugins[name] for name in TopologicalSorter(needs).static_order() if name in plugins]
    except CycleError as error:
        names = ", ".join(plugins[name].name for name in error.args[1][1:])
        raise OwnerError(f"These plugins depend on each other: {names}. Update or uninstall them.") from None


def _folders(package: str) -> tuple[Path, Path]:
    """The package's own, and the one with plugin.yml. None of the plugin's code is run."""
    spec = find_spec(package)
    if not spec or not spec.submodule_search_locations:
        raise OwnerError("there is no package of this name. Install it again, or uninstall it")
    folder = Path(spec.submodule_search_locations[0])
    # In a checkout, plugin.yml and recipes/ may lie beside the package. A wheel has them inside.
    return folder, next((path for path in (folder, folder.parent) if (path / "plugin.yml").exists()), folder)


def _with_settings(manifest: Manifest, folder: Path, root: Path) -> Plugin:
    try:
        with loading(manifest.name):
            if (version := manifest.cardroom_api) != API_VERSION:
                raise Unfit(f"it is for cardroom_api {version}, and this server has {API_VERSION}")
            settings = pkgutil.resolve_name(manifest.settings) if manifest.settings else Section
            if not issubclass(settings, Section):
                raise Unfit(f"{manifest.settings} is not a Section")
    except OwnerError as fault:
        if manifest.settings_in_server_yml:
            raise  # that file, with its `disabled_plugins`, cannot be read without the class
        return Plugin(manifest, Section, folder, root, fault)
    return Plugin(manifest, settings, folder, root)
