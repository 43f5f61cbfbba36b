"""Kills the real server under staked play, again and again on one save."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

from cardroom.assembly import assemble
from cardroom.storage import folder
from cardroom.storage.maintenance import snapshot
from tests import plugins
from tests.clients.server import PATIENCE, ServerProcess
from tests.clients.strict import VERSIONS, Client, Disconnected, wait_until
from tests.safety import saves
from tests.safety.checker import Checker
from tests.safety.gamblers import NAMES, SETTINGS, Gamblers, furnish, inventory_of
from tests.safety.referee import require

# What the server is doing when it is killed, and how often.
STEPS = {
    "payout": 30,
    "ask": 15,
    "offer": 10,
    "deal": 10,
    "pause": 8,
    "resume": 7,
    "anything": 17,
    "start-up": 3,
}
MOMENTS = ("after the click", "while writing", "once committed", "once shown")
_WAL_HEADER = 48  # bytes at the start of SQLite's -shm file, which change with each commit


class CrashTest:
    def __init__(self, data_dir, seed, fault=None):
        self.random = Random(seed)
        self.tally = Counter()
        self._command = [
            sys.executable,
            "-m",
            *(("tests.safety.sabotage", fault) if fault else ["gofish_plugin"]),
        ]
        root = {"PYTHONPATH": str(Path(__file__).parents[2])}
        self._server = ServerProcess(data_dir, settings=SETTINGS, command=self._command, env=root)
        self._save = data_dir / folder.SAVE
        self._config = plugins.config(data_dir, create=False)
        self._auditor = assemble(self._config, data_dir)
        self._start_seconds = 0.5
        with self._server, ExitStack() as stack:
            furnish(self._server, self._connect(stack))
        self._rows, self._ledger = saves.read(self._save)
        self._checker = Checker(self._rows, kit={}, ration={})

    def round(self, step, moment):
        """Start, play until that step, kill at that moment of it, and judge what is left."""
        began = time.monotonic()
        if step == "start-up":
            self._kill_while_starting()
        else:
            with self._server, ExitStack() as stack:
                self._start_seconds = time.monotonic() - began
                self._play_and_kill(self._rejoin(stack), step, moment)
        self._audit()
        self.tally.update(["kill", f"kill at: {step}"])

    def finish(self):
        """The last kill is followed by a restart too. Returns how often each thing happened."""
        with self._server, ExitStack() as stack:
            self._rejoin(stack)
        self._audit()
        return self.tally + self._checker.seen

    def _connect(self, stack):
        versions = self.random.sample(sorted(VERSIONS), len(NAMES))
        clients = [
            stack.enter_context(Client(self._server.port, name, version, wait=False))
            for name, version in zip(NAMES, versions, strict=True)
        ]
        for client in clients:
            client.wait_until_joined()
        return clients

    def _rejoin(self, stack):
        clients = self._connect(stack)
        self._follow_save()
        require(not self._checker.rows["items/offer"], "an offer outlived the restart")
        for client in clients:
            self._checker.check_inventory(client.name, str(client.uuid), inventory_of(client))
        return clients

    def _play_and_kill(self, clients, step, moment):
        checker, process = self._checker, self._server.process
        gamblers = Gamblers(clients, checker, self.random)
        killer = threading.Timer(self.random.uniform(0, 1.5), process.kill)
        if step == "anything":
            killer.start()
        try:
            for kind, act in gamblers.steps(towards=step):
                told, seen = len(checker.news), [(len(one.lines), inventory_of(one)) for one in clients]
                if kind == step:
                    self._kill_during(act, moment, clients)
                    break
                act()
                for client in clients:
                    client.sync()
                self._judge(clients, told, seen, answered=True)
        except Disconnected as error:
            killed = step == "anything" and killer.finished.wait(1)
            require(killed, f"a connection ended before the kill: {error}")
        finally:
            killer.cancel()
        process.wait(PATIENCE)
        wait_until(lambda: all(client.disconnected for client in clients), "the last bytes to be read")
        saved = self._judge(clients, told, seen, answered=False)
        shown = seen != [(len(one.lines), inventory_of(one)) for one in clients]
        if step != "anything":
            fate = "saved and shown" if shown else "saved, not shown" if saved else "not saved"
            self.tally.update([f"kill {moment}", f"last step {fate}", f"last {step} {fate}"])

    def _judge(self, clients, told, seen, answered):
        """All that was shown of one step must be in the save. Returns whether the save has changed."""
        changed = self._follow_save()
        for client, (heard, inventory) in zip(clients, seen, strict=True):
            self._checker.check_chat(client.name, client.lines[heard:], told)
            if answered or not changed or inventory_of(client) != inventory:
                self._checker.check_inventory(client.name, str(client.uuid), inventory_of(client))
        return changed

    def _kill_during(self, act, moment, clients):
        log, index = (Path(f"{self._save}-{suffix}") for suffix in ("wal", "shm"))
        probe = {
            "while writing": lambda: log.stat().st_mtime_ns,
            "once committed": lambda: index.read_bytes()[:_WAL_HEADER],
            "once shown": lambda: [(len(one.lines), inventory_of(one)) for one in clients],
        }.get(moment, time.monotonic)
        time.sleep(0.01)  # a file's time moves in steps
        before, deadline = probe(), time.monotonic() + PATIENCE
        for client in clients:
            client.waits = False
        act()
        if moment == "after the click":
            time.sleep(10 ** self.random.uniform(-4, -1.7))
        elif moment == "once shown":
            wait_until(lambda: probe() != before, "the step to be shown")
        while probe() == before:
            require(time.monotonic() < deadline, "the step was never saved")
            time.sleep(0.00005)
        self._server.process.kill()

    def _kill_while_starting(self):
        """Late in it, when the save is being recovered."""
        command = [*self._command, "serve", "--offline", "--port", "0", "--data", self._save.parent]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
            time.sleep(self._start_seconds * self.random.uniform(0.7, 1.1))
            require(process.poll() is None, "the server did not start")
            process.kill()

    def _follow_save(self):
        rows, ledger = saves.read(self._save)
        changed = {key: rows.get(key) for key in {*rows, *self._rows} if rows.get(key) != self._rows.get(key)}
        made = {item: ledger[item] - self._ledger[item] for item in ledger}
        self._rows, self._ledger = rows, ledger
        if changed or any(made.values()):
            self._checker.saved(dict(sorted(changed.items())), made)
        return bool(changed)

    def _audit(self):
        self._follow_save()
        _, problems = self._auditor.audit(*snapshot(self._config.settings, self._save.parent))
        require(not problems, f"the audit failed: {problems}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    data_dir = Path(tempfile.mkdtemp(prefix="gofish-crash-"))
    print(f"Seed {options.seed}. After a failure, the save stays in {data_dir}.", flush=True)
    test = CrashTest(data_dir, options.seed)
    for number in range(1, options.kills + 1):
        test.round(test.random.choices(list(STEPS), STEPS.values())[0], test.random.choice(MOMENTS))
        if number % 25 == 0:
            print(f"{number} kills", flush=True)
    for what, times in sorted(test.finish().items()):
        print(f"{times:9} {what}")
    shutil.rmtree(data_dir)
    print("No fault found.")


if __name__ == "__main__":
    main()
