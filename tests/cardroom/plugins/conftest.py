import os
import shutil
import sys
from importlib import invalidate_caches
from itertools import count
from pathlib import Path

import pytest

_serials = count()


class Site:
    """A folder of installed plugins, for this process and for the servers that it starts."""

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(Path(__file__).parents[3])])}

    def install(self, edits=None):
        """A copy of bells/ in which each key is replaced by its value. Returns its package's name."""
        package = f"bells{next(_serials)}"
        shutil.copytree(
            Path(__file__).with_name("bells"), self.folder / package, ignore=shutil.ignore_patterns("*.pyc")
        )
        for old, new in ((edits or {}) | {"PACKAGE": package}).items():
            files = [path for path in (self.folder / package).rglob("*.*") if old in path.read_text("utf-8")]
            assert files, old
            for path in files:
                path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        about = self.folder / f"{package}-1.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[cardroom.plugins]\n{package} = {package}\n")
        invalidate_caches()
        return package

    def remove(self, package):
        for folder in package, f"{package}-1.dist-info":
            shutil.rmtree(self.folder / folder)


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    yield Site(folder)
    for name in [name for name in sys.modules if name.startswith("bells")]:
        del sys.modules[name]
