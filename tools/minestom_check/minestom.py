"""Runs the Java side."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent


class Verdict(NamedTuple):
    read: bool
    text: str  # Minestom's class and what the packet says, or else why it was refused


class Minestom:
    def __init__(self, folder):
        """Has Maven download the libraries, into its own repository. `folder` takes all other files."""
        self._folder = folder
        listing = folder / "classpath"
        maven = ["mvn", "--batch-mode", "--quiet", "--file", _HERE / "pom.xml"]
        _run(*maven, "dependency:build-classpath", f"-Dmdep.outputFile={listing}")
        self.classpath = listing.read_text()

    def read(self, connections):
        """A verdict for each packet, in one list."""
        packets, verdicts = self._folder / "packets", self._folder / "verdicts"
        packets.write_text(
            "\n\n".join("\n".join(f"{each.phase} {each.data.hex()}" for each in sent) for sent in connections)
        )
        java = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else "java"
        program = _HERE / "java" / "ReadPackets.java"
        _run(java, "--source", "25", "--class-path", self.classpath, program, packets, verdicts)
        lines = (line.partition(" ") for line in verdicts.read_text(encoding="utf-8").splitlines())
        return [Verdict(word == "read", text) for word, _, text in lines]


def _run(*command):
    needs = "This check needs Maven, and Java 25 in JAVA_HOME."
    try:
        subprocess.run(command, check=True, capture_output=True, text=True)
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} was not found. {needs}") from None
    except subprocess.CalledProcessError as error:
        raise SystemExit(f"{error.stdout}{error.stderr}{command[0]} failed. {needs}") from None
