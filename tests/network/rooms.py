"""Real server processes on one database, and the part that a proxy plays in front of them."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

import yaml

from tests.cardroom.net.account_mock import SKIN
from tests.cardroom.net.proxy import bungeeguard_host, velocity_payload
from tests.cardroom.storage.postgres import PASSWORD
from tests.clients.server import PATIENCE, ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import QUICK

SECRET = b"forwarding-secret-of-the-tests"
_HASTY = Path(__file__).with_name("hasty.py")


def account(name):
    """A UUID such as Mojang gives out, and so unlike the one that the client itself claims."""
    return str(UUID(bytes=hashlib.md5(name.encode()).digest(), version=4))


class Room(ServerProcess):
    """`timing` replaces some of the store's waits. Other keywords go to `server.yml`."""

    def __init__(self, folder, name, database, *, mode="velocity", timing=None, **settings):
        self.name, self.mode = name, mode
        self.clients = []
        proxy = {"mode": mode, "secret_file": "forwarding.secret", "hub": "lobby"}
        super().__init__(
            folder,
            settings=QUICK | {"room": name, "database": database, "proxy": proxy} | settings,
            offline=False,
            command=timing and (sys.executable, _HASTY, json.dumps(timing)),
        )
        (self.data_dir / "forwarding.secret").write_bytes(SECRET + b"\n")

    def knock(self, name, version=777, *, secret=SECRET):
        """Starts a login through the proxy, without waiting for it."""
        uuid = account(name)
        if self.mode == "velocity":
            options = {"on_login_query": lambda *_: velocity_payload(secret, uuid, name, [SKIN])}
        else:
            options = {"handshake_host": bungeeguard_host([secret], uuid, [SKIN])}
        client = Client(self.port, name, version, wait=False, **options)
        client.room = self
        self.clients.append(client)
        return client

    def join(self, name, version=777, **options):
        client = self.knock(name, version, **options)
        client.wait_until_joined()
        return client

    def take(self, old):
        """Moves a player here in a proxy's order: the old connection drops after the new login succeeds."""
        new = self.knock(old.name, old.version)
        new.wait_until(lambda: new.connection.phase != "login", "the login")
        old.close()
        new.wait_until_joined()
        return new

    def say(self, line, answer):
        """Types a line at the console, and waits for its answer."""
        return self.wait_for_output(answer, since=self.console(line))

    def gofish(self, words, *paths):
        command = [sys.executable, "-m", "gofish_plugin", *words.split(), *paths, "--data", self.data_dir]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
        assert PASSWORD not in done.stdout + done.stderr
        return done

    def configure(self, **settings):
        path = self.data_dir / "server.yml"
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | settings))

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)  # until then its threads run on
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE)
        self.kill()
        return status

    def hang_up(self):
        while self.clients:
            self.clients.pop().close()

    def check_audit(self):
        done = self.gofish("audit")
        assert done.returncode == 0 and "The audit passed" in done.stdout, done.stdout + done.stderr

    def check_output(self):
        logs = "".join(path.read_text(encoding="utf-8") for path in self.data_dir.rglob("*.log"))
        assert "Plugins: GoFish" in logs
        for unwanted in PASSWORD, SECRET.decode(), "Traceback":
            assert unwanted not in self.output + logs, f"{self.name} printed {unwanted}:\n{self.output}"


@contextmanager
def running(*rooms):
    """Starts the rooms together. Afterwards the audit must pass, and no output may show a secret."""
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Room.start, rooms))
        yield rooms
        for room in rooms:
            room.hang_up()
            room.stop()
            room.check_output()
        rooms[0].check_audit()
    except Exception as error:
        for room in rooms:
            error.add_note(f"The last output of {room.name}:\n{room.output[-3000:]}")
        raise
    finally:
        for room in rooms:
            room.hang_up()
            room.kill()


def two_rooms(folder, database, **options):
    return running(*(Room(folder / name, name, database, **options) for name in ("east", "west")))
