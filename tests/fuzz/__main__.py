"""Coverage-guided fuzzing of one parser, by hand:

    pip install atheris
    python -m tests.fuzz TARGET CORPUS_FOLDER -max_total_time=600

Further options are libFuzzer's. An input that fails is written to the current folder as `crash-...`.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cardroom", "gofish_plugin"]):
    from tests.fuzz.targets import TARGETS

if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
program, name, corpus, *options = sys.argv
target = TARGETS[name]()
Path(corpus).mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(target.seeds()):
    Path(corpus, f"seed-{number}").write_bytes(seed)
atheris.Setup([program, corpus, "-print_final_stats=1", "-timeout=60", *options], target.run)
atheris.Fuzz()
