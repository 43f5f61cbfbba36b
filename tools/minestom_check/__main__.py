"""Run `python -m tools.minestom_check` from the repository's root, with Maven, and Java 25 in JAVA_HOME."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .coverage import gaps, sendable
from .judging import faults
from .minestom import Minestom
from .mistakes import Mistake, with_mistakes
from .readings import MINESTOM_FAULTS
from .samples import samples
from .tour import Tour


def main():
    with TemporaryDirectory() as folder:
        minestom = Minestom(Path(folder))
        recording = Tour(Path(folder)).record()
        connections = [*with_mistakes(recording.connections), list(samples())]
        verdicts = minestom.read([[getattr(each, "packet", each) for each in sent] for sent in connections])
    sent = [each for connection in connections for each in connection]
    for name, reason in MINESTOM_FAULTS.items():
        print(f"Worked around in {name}: {reason}")
    if problems := dict.fromkeys([*gaps(recording), *faults(sent, verdicts)]):
        sys.exit("\n".join(problems))
    print(
        f"Minestom read all {sum(map(len, recording.connections))} packets to the last byte:",
        f"{len(sendable())} kinds, from {len(recording.encodings)} types of message.",
    )
    print(f"It agrees on the ids of all {len(connections[-1])} items and block states.")
    print(f"It refused all {sum(isinstance(each, Mistake) for each in sent)} deliberately wrong packets.")


if __name__ == "__main__":
    main()
