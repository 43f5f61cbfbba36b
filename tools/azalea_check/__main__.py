"""Has azalea, a Minecraft 26.1 client in Rust, walk, play a match, craft and tour a house on a real server.

Needs rustup's nightly toolchain. Ends with status 1 if azalea logs a warning, cannot read a packet to its
last byte, is pulled back or cannot finish.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.clients.server import ServerProcess
from tests.clients.strict.routines import QUICK
from tests.room import house

from .player import Finding, Player, build
from .visit import visit


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.azalea_check", description=__doc__)
    default = Path.home() / ".cache" / "gofish" / "azalea_check"
    parser.add_argument("--cache", type=Path, default=default, help="where to build (default: %(default)s)")
    program = build(parser.parse_args().cache)
    try:
        with TemporaryDirectory() as folder, ServerProcess(Path(folder, "data"), settings=QUICK) as server:
            server.stop()
            house.bring_to(server.data_dir, Path(folder))
            with Player(program, server.start().port, "Azalea") as player:
                visit(player)
    except Finding as finding:
        sys.exit("\n".join([str(finding), *finding.__notes__]))
    print("No findings.")


main()
