"""The walk-throughs for contributors name only what exists."""

import re
from pathlib import Path

from gofish_plugin.phases import TRANSITIONS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/contributing/walkthroughs.md").read_text("utf-8")


def test_each_step_names_a_file_and_what_that_file_defines():
    steps = [re.findall(r"`(.+?)`", line) for line in PAGE.splitlines() if "`" in line]
    assert len(steps) > 20
    for path, *names in steps:
        source = (ROOT / path).read_text("utf-8")
        assert names, path
        for name in names:
            assert re.search(rf"(?m)^ *(def|class) {name}\b|^{name} =", source), f"{path} has no {name}"


def test_the_phase_table_is_the_one_in_the_code():
    rows = re.findall(r"(?m)^\| ([A-Z_]+) \| ([A-Z_]+) \| ([A-Z_]+) \|", PAGE)
    assert sorted(rows) == sorted(tuple(part.name for part in transition) for transition in TRANSITIONS)
