"""Run from the repository's root: python -m tools.legacy_blocks [--check] [--cache DIR]"""

import argparse
import tempfile
from pathlib import Path

from tools.version_data.__main__ import render
from tools.version_data.packages import Packages

OUTPUT = Path(__file__).parents[1] / "cardroom/builds/legacy.json"


def table(packages: Packages) -> dict[str, dict[str, str]]:
    """The blocks of 1.13, by the id and the data value that they had before."""
    [legacy] = packages.minecraft_data("common", "legacy")
    by_id: dict[str, dict[str, str]] = {}
    for key, block in legacy["blocks"].items():
        number, data = key.split(":")
        by_id.setdefault(number, {})[data] = block.removeprefix("minecraft:")
    return by_id


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the table of numeric block ids from minecraft-data.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file differs")
    parser.add_argument("--cache", type=Path, help="keep the downloaded package here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        made = f"{render(table(Packages(arguments.cache or Path(scratch))), 1)}\n".encode()
    if not arguments.check:
        OUTPUT.write_bytes(made)
    elif OUTPUT.read_bytes() != made:
        raise SystemExit(f"{OUTPUT} is not what the pinned package gives")


if __name__ == "__main__":
    main()
