"""`gofish` with shorter waits in its store. The first argument is a JSON object of `Timing` fields."""

import json
import sys
from functools import partial

from cardroom.cli import app
from cardroom.storage import journal
from cardroom.storage.timing import Timing

if __name__ == "__main__":
    journal.ThreadedJournal = partial(journal.ThreadedJournal, timing=Timing(**json.loads(sys.argv.pop(1))))
    app()
