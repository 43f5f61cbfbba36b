"""run.py, with pip replaced by a note of what it was asked for. `.ci/run` uses the real one."""

import importlib.util
import shlex
import shutil
import sys

import pytest

from tests.clients.server import ServerProcess
from tests.owner.support import ROOT, gofish, posix_only

pytestmark = posix_only


@pytest.fixture
def run(tmp_path, monkeypatch):
    for name in "GOFISH_VENV", "GOFISH_EXTRAS":
        monkeypatch.delenv(name, raising=False)
    checkout = tmp_path / "my games"
    checkout.mkdir()
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, checkout)
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)

    def install(project):
        run.installs.append(project)
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        run.PYTHON.chmod(0o755)

    run.installs, run.install = [], install
    return run


def test_it_installs_only_when_something_has_changed(run):
    for extras in set(), set(), {"test"}, set(), {"metrics"}, {"test"}:
        run.prepare(extras)
    assert run.installs == [".", ".[test]", ".[metrics,test]"]
    (run.ROOT / "pyproject.toml").write_text("# a new release")
    run.prepare(set())
    assert run.installs[3:] == [".[metrics,test]"]


def test_a_failed_install_is_tried_again_with_the_same_extras(run, monkeypatch):
    run.prepare({"postgres"})
    with monkeypatch.context() as offline, pytest.raises(SystemExit):
        offline.setattr(run, "install", sys.exit)
        run.prepare({"misspelt"})
    run.prepare(set())
    assert run.installs == [".[postgres]", ".[postgres]"]


def test_signals_and_exit_codes_reach_the_command(run, tmp_path):
    run.prepare({"test"})
    command = sys.executable, run.ROOT / "run.py"
    with ServerProcess(tmp_path / "data", command=command, lawn=False) as server:
        pass
    assert server.output.endswith("Stopped. Everything is saved.\n")
    assert gofish("test", "--no-such-option", command=command).returncode == pytest.ExitCode.USAGE_ERROR
