"""Drives every intent and command at the packet limit, and fails if one costs too much."""

import argparse
import sys

from benchmarks.busiest import run

parser = argparse.ArgumentParser(prog="python -m benchmarks.busiest", description=__doc__)
parser.add_argument("words", nargs="*", help="run only the cases whose name has one of these in it")
failures = run(parser.parse_args().words)["failures"]
print(*(f"FAILED {name}: {why}" for name, why in failures.items()), f"{len(failures)} failed.", sep="\n")
sys.exit(bool(failures))
