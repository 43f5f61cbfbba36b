"""A private, throwaway PostgreSQL cluster on loopback, for tests and benchmarks."""

import getpass
import itertools
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "s3cret-heron"


def binaries():
    """The folder that holds PostgreSQL's programs, or None."""
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    return max((program.resolve().parent for program in found), default=None)


class Cluster:
    def __init__(self, fsync=True):
        self._fsync = fsync
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if getpass.getuser() == "root" else None

    def __enter__(self):
        # Bound and never listening, so that no other socket is given the port while PostgreSQL is stopped.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("", 0))
        self.port = self._reservation.getsockname()[1]
        self._home = Path(tempfile.mkdtemp(prefix="gofish-postgres-"))
        self._data = self._home / "data"
        secret = self._home / "password"
        secret.write_text(PASSWORD)
        if self._user:
            for path in self._home, secret:
                shutil.chown(path, self._user)
        self._run(
            "initdb", "--no-sync", "--no-locale", "--encoding=UTF8", "--auth=scram-sha-256",
            "--username=admin", f"--pwfile={secret}",
        )  # fmt: skip
        with (self._data / "postgresql.conf").open("a") as conf:
            conf.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n")
            conf.write(f"fsync = {self._fsync}\n")
        self.start()
        self.execute("postgres", f"CREATE ROLE room LOGIN PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._home)
        self._reservation.close()

    def start(self):
        self._run("pg_ctl", "start", "--wait", f"--log={self._home / 'log'}")

    def stop(self, mode="immediate"):
        """The default is a crash; "fast" is an orderly stop."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def restart(self, mode="immediate"):
        self.stop(mode)
        self.start()

    def fresh_database(self, options=""):
        """The URL of a new, empty database, for a user who owns it and has no other rights."""
        name = f"test{next(self._numbers)}"
        self.execute("postgres", f"CREATE DATABASE {name} OWNER room {options}")
        return f"postgresql://room:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def execute(self, database, statement):
        """Run SQL as the superuser in a database, given by name or URL. Returns any rows."""
        with self._connect(database) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def locking(self, database, table):
        """Keeps every writer of a table waiting."""
        with self._connect(database) as connection, connection.transaction():
            connection.execute(f"LOCK {table} IN EXCLUSIVE MODE")
            yield

    def _connect(self, database):
        import psycopg

        address = f"postgresql://admin:{PASSWORD}@127.0.0.1:{self.port}/{database.rpartition('/')[2]}"
        return psycopg.connect(address, autocommit=True)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [binaries() / program, "-D", self._data, *arguments],
            user=self._user,
            cwd=self._home,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            log = self._home / "log"
            raise RuntimeError(f"{program} failed: {done.stderr}{log.read_text() if log.exists() else ''}")
