"""Installed copies, run from outside the checkout on this environment's libraries."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import PUBLIC_TABLES, QUICK, play_match, take_seat
from tests.owner.support import ENGLISH, ROOT, refusal, success

PIP = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
NO_DOWNLOADS = "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"


class Installed:
    def __init__(self, source, folder):
        subprocess.run(
            [*PIP, "install", *NO_DOWNLOADS, "--no-compile", "--target", folder, source], check=True
        )
        self.manifest = folder / "gofish_plugin/plugin.yml"
        self.options = {"command": [folder / "bin/gofish"], "env": os.environ | {"PYTHONPATH": str(folder)}}

    def edit_manifest(self, old, new=""):
        text = self.manifest.read_text()
        assert old in text
        self.manifest.write_text(text.replace(old, new))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_wheel_serves_a_whole_match(tmp_path):
    subprocess.run([*PIP, "wheel", *NO_DOWNLOADS, ROOT], check=True)
    installed = Installed(*tmp_path.glob("*.whl"), tmp_path / "site")
    with (
        ServerProcess("data", settings=QUICK, **installed.options) as server,
        Client(server.port, "Ann") as ann,
    ):
        take_seat(server, ann, PUBLIC_TABLES[0], 0)
        ann.command("gofish alone 1 hard")
        assert play_match([ann]).startswith("Game over")
    assert success("override", "stick", **installed.options).startswith("Wrote gofish-data")
    assert "recipes/stick.yml" in success("check", **installed.options)
    installed.manifest.unlink()
    assert str(installed.manifest) in refusal("check", **installed.options)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_install_from_git_serves_what_its_manifest_declares(tmp_path):
    # A repository of the files as they are now, which also shows that .gitignore hides none that is needed.
    git = [
        "git",
        f"--git-dir={tmp_path / 'source.git'}",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@test",
    ]
    parts = [
        "cardroom",
        "gofish_plugin",
        "recipes",
        "plugin.yml",
        "pyproject.toml",
        "README.md",
        ".gitignore",
    ]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for step in ["add", *parts], ["commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=All"]:
        subprocess.run([*git, f"--work-tree={ROOT}", *step], cwd=ROOT, check=True)
    installed = Installed(f"git+{(tmp_path / 'source.git').as_uri()}", tmp_path / "site")

    installed.edit_manifest("      top: {permission: gofish.stats}\n")
    installed.edit_manifest("See statistics, default: true", "See statistics, default: op")
    with ServerProcess("data", lawn=False, **installed.options) as server, Client(server.port, "Ann") as ann:
        assert ann.command("gofish top") == [ENGLISH.plain("command.unknown", help="/gofish help")]
        assert ann.command("gofish stats") == [ENGLISH.plain("command.forbidden")]

    installed.edit_manifest("  gofish.stats: {description: See statistics, default: op}\n")
    assert "'gofish.stats' is not declared" in refusal("check", **installed.options)
