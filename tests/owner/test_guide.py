"""docs/owners.md says what the server does."""

import re

from tests.cardroom.config.support import write
from tests.owner.support import ROOT, success
from tests.room.harness import Room

GUIDE = (ROOT / "docs/owners.md").read_text("utf-8")


def test_it_lists_every_permission_with_its_default():
    listed = {
        name: {"Everyone": True, "Operators": "op"}[default]
        for names, default in re.findall(r"(?m)^\| (`.*`) \| (Everyone|Operators) \|", GUIDE)
        for name in re.findall(r"`(\S+)`", names)
    }
    assert listed == {name: spec.default for name, spec in Room().door.features.access.permissions.items()}


def test_its_permission_commands_work():
    room = Room()
    lines = re.findall(r"(?m)^permission .*", GUIDE)
    assert [room.console(line).split()[0] for line in lines] == [
        "Denied",
        "Denied",
        "Granted",
        "server.chat",
        "Denied",
    ]


def test_its_files_pass_the_check(tmp_path):
    files = re.findall(r"(?s)```yaml\n# (\S+)\n(.*?)```", GUIDE)
    assert len(files) == 2
    for name, text in files:
        write(tmp_path / name, text)
    assert "Members only" in success("texts", "--data", tmp_path)
    assert success("check", "--data", tmp_path).startswith("All is well")
