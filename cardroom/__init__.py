"""A Minecraft server just large enough for a card room. Games are plugins: see `cardroom.api`."""

import os

VERSION = "1.1.0"

# Before numpy loads. Our arrays are tiny, so more threads would only cost time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
