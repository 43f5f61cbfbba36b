"""`python -m benchmarks [NAME ...]` runs all of them, or those named, and prints their figures as JSON."""

import argparse
import compileall
import importlib
import json
import sys
from pathlib import Path

import cardroom
import gofish_plugin
from benchmarks.machine import hardware

NAMES = ("crowd", "redraw", "tables", "arrivals", "features", "soak", "commits", "bots", "busiest", "world")


def plot(tables, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for (name, runs), colour in zip(tables.items(), ("tab:blue", "tab:orange"), strict=True):
        for key, label, style in (("p99_ms", "99th percentile", "o-"), ("median_ms", "median", "s--")):
            axes.plot(
                list(runs), [run[key] for run in runs.values()], style, color=colour, label=f"{name}, {label}"
            )
    axes.axhline(50, color="grey", linestyle=":", label="target for the 99th percentile")
    axes.set(xlabel="Four-seat tables in play", ylabel="Click to redraw (ms)", xlim=0, ylim=0)
    axes.legend(fontsize="small")
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--plot", type=Path, help="write latency against tables to this PNG")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    for package in cardroom, gofish_plugin:
        compileall.compile_dir(package.__path__[0], quiet=1)  # as an install does
    print(json.dumps({"hardware": hardware()}))
    failed = False
    for name in options.names or NAMES:
        results = importlib.import_module(f"benchmarks.{name}").run()
        print(json.dumps({name: results}, indent=2), flush=True)
        if name == "tables" and options.plot:
            plot(results, options.plot)
        if name == "busiest":
            failed = bool(results["failures"])
    return failed


if __name__ == "__main__":
    sys.exit(main())
