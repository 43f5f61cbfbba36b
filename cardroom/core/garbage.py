"""Collects reference cycles in short pauses.

Python collects when objects grow in number. Full caches only turn theirs over, so on its own it would let
a great many young objects pile up, and then stop the room for a tenth of a second to look at them all.
"""

import gc
import sys

# A full collection stops a busy room for a quarter of a second, so it waits for this much heap growth.
_GROWTH = 2


class Sweeper:
    def __init__(self) -> None:
        gc.freeze()  # objects made at start-up live for ever, so never search them
        gc.disable()
        self._blocks = sys.getallocatedblocks()

    def sweep(self) -> None:
        """Call a few times a second."""
        gc.collect(0)
        if sys.getallocatedblocks() > _GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
