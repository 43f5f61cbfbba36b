"""Compares Minestom's verdicts with what they should be."""

import re
from collections import defaultdict

from .mistakes import Mistake
from .readings import READINGS
from .samples import Sample


def faults(sent, verdicts):
    """One line for each. `sent` has a `Packet`, a `Mistake` or a `Sample` for each verdict."""
    readings = defaultdict(list)
    for each, verdict in zip(sent, verdicts, strict=True):
        if isinstance(each, Mistake):
            if verdict.read or each.reason not in verdict.text:
                yield f"The check missed {each.what} in {each.packet.name}: {verdict.text[:300]}"
        elif isinstance(each, Sample):
            if not verdict.read or each.says not in verdict.text:
                yield f"Minestom does not read {each.says} but {verdict.text[:300]}"
        elif verdict.read:
            readings[each.name].append(verdict.text)
        else:
            yield f"Minestom refuses the {each.phase} packet {each.name}: {verdict.text[:1000]}"
    for name, (expected_class, *patterns) in READINGS.items():
        for found_class in {text.split()[0] for text in readings[name]} - {expected_class}:
            yield f"Minestom takes {name} for its {found_class}, not its {expected_class}."
        for pattern in patterns:
            if not any(re.search(pattern, text) for text in readings[name]):
                yield f"No reading of {name} has {pattern!r}. The first: {''.join(readings[name][:1])[:300]}"
