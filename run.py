#!/usr/bin/env python3
"""Runs Go Fish from this checkout, with nothing but Python 3.11 or later.

    python3 run.py serve [options]         or any other gofish command; --help lists them
    python3 run.py test [pytest options]   on every core; -n0 keeps to one

The first run makes .venv and installs what is needed, as does the first after pyproject.toml has changed.
GOFISH_EXTRAS=postgres,metrics installs those extras too, and GOFISH_VENV names another folder for .venv.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("GOFISH_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "gofish-installed"  # a fingerprint, then the extras


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Go Fish needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    extras = set(os.environ.get("GOFISH_EXTRAS", "").replace(",", " ").split())
    if arguments[:1] == ["test"]:
        prepare(extras | {"test"})
        os.chdir(ROOT)
        hand_over("pytest", ["--numprocesses=logical", "--dist=worksteal", *arguments[1:]])
    else:
        prepare(extras)
        hand_over("gofish_plugin", arguments)


def prepare(extras):
    # An editable install remembers where the checkout is.
    fingerprint = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    before = STAMP.read_text().split() if STAMP.exists() else []
    wanted = [fingerprint, *sorted(extras.union(before[1:]))]
    if wanted == before and PYTHON.exists():
        return
    print(f"Installing Go Fish and its libraries in {VENV}. This can take a minute or two.", file=sys.stderr)
    if before:  # an interrupted install is repeated
        STAMP.write_text("\n".join(["unfinished", *before[1:]]))
    install(f".[{','.join(wanted[1:])}]" if wanted[1:] else ".")
    STAMP.write_text("\n".join(wanted))


def install(project):
    from importlib.util import find_spec

    # Debian's Python cannot put pip in an environment without python3-venv, but its own pip can fill one.
    own_pip = find_spec("ensurepip") is not None
    if not own_pip and not find_spec("pip"):
        sys.exit("This Python has no pip. On Debian or Ubuntu, install the package python3-venv.")
    make = [sys.executable, "-m", "venv", VENV, *([] if own_pip else ["--without-pip"])]
    pip = [PYTHON, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    for command in make, [*pip, "install", "--quiet", "--disable-pip-version-check", "--editable", project]:
        # Standard output is the command's own, as in `run.py texts > en.yml`.
        if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The installation failed, for the reason above. Run this again to retry.")


def hand_over(module, arguments):
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl-C reaches both processes, and this one must outlast the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
