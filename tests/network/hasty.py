"""`gofish` with shorter waits in its store. The first argument is a JSON object of `Timing` fields."""

import json
import sys
from functools import partial

from gofish_plugin.cli import app
from gofish_plugin.host.store import journal
from gofish_plugin.host.store.timing import Timing

if __name__ == "__main__":
    journal.open_journal = partial(journal.open_journal, timing=Timing(**json.loads(sys.argv.pop(1))))
    app()
