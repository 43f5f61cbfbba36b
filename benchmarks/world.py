"""Importing and lighting a build, beside Minestom loading and lighting it. Needs Maven and JAVA_HOME."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.lakes import extent, lakes, one_lamp, write_schematic, write_world
from benchmarks.machine import ON_SERVER_CORE, cpu_seconds, memory_mib, our_server, rounded
from cardroom.blocks.light import light_of
from tools.minestom_check.minestom import Minestom

_PROGRAM = Path(__file__).with_name("peer") / "LoadAndLight.java"
# A child's peak memory starts from its parent's, so the parent is this small program and not the benchmark.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def metered(*command):
    """The words that it printed, its CPU seconds and its peak memory in MiB."""
    command = [*ON_SERVER_CORE, sys.executable, "-c", _METER, *map(str, command)]
    *words, cpu, peak = subprocess.check_output(command, text=True).split()
    return words, float(cpu), float(peak)


def jdk(program):
    return Path(os.environ["JAVA_HOME"], "bin", program)


def ours(path, *options):
    with our_server() as server:
        command = sys.executable, "-m", "gofish_plugin", "world", "import", path, "--data", server.data_dir
        _, cpu, peak = metered(*command, *options)
        server.start().stop()  # a world's first start has more to do than the later ones
        pid = server.start().process.pid
        started = cpu_seconds(pid)
        time.sleep(1)
        return rounded(cpu_s=cpu, peak_mib=peak, server_start_cpu_s=started, server_idle_mib=memory_mib(pid))


def minestom(classpath, world, columns):
    words, _, peak = metered(jdk("java"), "--class-path", classpath, _PROGRAM.stem, world, *extent(columns))
    cpu_ms, lit = map(int, words[-2:])
    expected = sum(np.count_nonzero(light.block[16:]) for light in light_of(columns, columns).values())
    if abs(lit - expected) > expected / 10:
        raise RuntimeError(f"Lamps light {lit} cells in Minestom and {expected} here: not the same work.")
    return rounded(cpu_s=cpu_ms / 1000, peak_mib=peak, lamp_lit_cells_to_ours=lit / expected)


def measure(classpath, columns):
    with TemporaryDirectory() as folder:
        world, schematic = Path(folder, "world"), Path(folder, "build.schem")
        write_world(world, columns)
        write_schematic(schematic, columns)
        width, length = extent(columns)
        return {
            "minestom": minestom(classpath, world, columns),
            "world_folder": ours(world, "--area", f"0,0,{16 * width - 1},{16 * length - 1}"),
            "schem": ours(schematic),
        }


def shares(cpu, less=None):
    """Each one's CPU seconds, less those of a smaller build, and their share of Minestom's."""
    spent = {name: seconds - (less[name] if less else 0) for name, seconds in cpu.items()}
    return {name: rounded(cpu_s=each, share=each / spent["minestom"]) for name, each in spent.items()}


def run():
    builds = {"start_up": one_lamp(), "usual": lakes(1, 1), "tenfold": lakes(5, 2)}
    with TemporaryDirectory() as folder:
        libraries = Minestom(Path(folder)).classpath
        subprocess.run([jdk("javac"), "--class-path", libraries, "-d", folder, _PROGRAM], check=True)
        results = {size: measure(f"{folder}:{libraries}", columns) for size, columns in builds.items()}
    cpu = {size: {name: run["cpu_s"] for name, run in runs.items()} for size, runs in results.items()}
    return results | {
        "usual_shares": shares(cpu["usual"]),
        "tenfold_shares": shares(cpu["tenfold"]),
        "usual_after_start_up": shares(cpu["usual"], cpu["start_up"]),
        "tenfold_after_start_up": shares(cpu["tenfold"], cpu["start_up"]),
        "tenfold_after_warm_up": shares(cpu["tenfold"], cpu["usual"]),  # when Java has compiled its hot code
    }
