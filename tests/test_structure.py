"""The shape of the source: no import cycles, and no crowded folders."""

import sys
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("cardroom", "gofish_plugin")
MOST_MODULES = 16  # in one folder, counting __init__.py


def import_cycle(*packages):
    """One cycle, or []. Imports under TYPE_CHECKING and inside functions count."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def crowded_folders(package):
    sizes = Counter(path.parent for path in package.rglob("*.py"))
    return {folder: size for folder, size in sizes.items() if size > MOST_MODULES}


def test_there_is_no_import_cycle():
    assert import_cycle(*PACKAGES) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_no_folder_is_crowded(package):
    assert (ROOT / package / "__init__.py").exists()
    assert crowded_folders(ROOT / package) == {}


@pytest.mark.parametrize(
    "way_back",
    [
        "import planted.a",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from planted import a",
        "def later():\n    from planted.a import name",
    ],
    ids=["plain", "TYPE_CHECKING", "in a function"],
)
def test_a_planted_cycle_is_found(tmp_path, monkeypatch, way_back):
    (package := tmp_path / "planted").mkdir()
    for name, text in {"__init__": "", "a": "import planted.b", "b": "import planted.c", "c": ""}.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    assert import_cycle("planted") == []
    (package / "c.py").write_text(way_back)
    assert set(import_cycle("planted")) == {"planted.a", "planted.b", "planted.c"}


def test_a_planted_crowd_is_found(tmp_path):
    (folder := tmp_path / "inner").mkdir()
    for number in range(MOST_MODULES):
        (folder / f"module_{number}.py").touch()
    assert crowded_folders(tmp_path) == {}
    (folder / "one_more.py").touch()
    assert crowded_folders(tmp_path) == {folder: MOST_MODULES + 1}
