"""The real server in a process of its own, on a free loopback port."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import yaml

PATIENCE = 30  # seconds; only a failing test waits this long
_LISTENING = re.compile(r"Listening on \S+:(\d+)\s")


class ServerProcess:
    """Runs from `start()`, or for the length of a `with` block.

    `settings` becomes `server.yml`; without it, a file that is already there is kept. The world is the lawn,
    unless `settings` name a preset or `lawn` is off. `env` is added to this process's environment, and
    `command` replaces `python -m gofish_plugin`.
    """

    def __init__(self, data_dir, *, settings=None, offline=True, env=None, command=None, lawn=True):
        self.data_dir = Path(data_dir)
        self.port = None
        self.process = None
        self._offline = offline
        self._env = {**os.environ, **(env or {})}
        self._command = [*map(str, command or (sys.executable, "-m", "gofish_plugin"))]
        self._lines = []
        self._printed = threading.Condition()
        self._silent = True
        if lawn and (settings is not None or not (self.data_dir / "server.yml").exists()):
            world = {"preset": "lawn", "view_distance": 4, **(settings or {}).get("world", {})}
            settings = {**(settings or {}), "world": world}
        if settings is not None:
            self.data_dir.mkdir(parents=True, exist_ok=True)
            (self.data_dir / "server.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")

    def __enter__(self):
        return self if self.running else self.start()

    def __exit__(self, error_type, error, traceback):
        if error:
            self.kill()
            error.add_note(f"The server's last output:\n{self.output[-6000:]}")
            return
        self.stop()
        assert "Traceback" not in self.output, f"The server printed a traceback:\n{self.output}"

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        """Standard output and standard error of every run so far."""
        return "".join(self._lines)

    def start(self):
        """Returns once the server listens. Each start takes a new port."""
        assert not self.running, "The server is already running"
        self.kill()  # collects a run that ended by itself
        since = len(self.output)
        arguments = ["serve", "--data", str(self.data_dir), "--port", "0"]
        self.process = subprocess.Popen(
            self._command + arguments + (["--offline"] if self._offline else []),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._env,
            encoding="utf-8",
        )
        self._silent = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.port = int(self.wait_for_output(_LISTENING, since=since)[1])
        except BaseException:
            self.kill()
            raise
        return self

    def console(self, line):
        """Types a line. Returns the length of the output before it, for `wait_for_output(since=...)`."""
        since = len(self.output)
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        return since

    def wait_for_output(self, text, *, since=0, timeout=PATIENCE):
        """Returns the first match of a string or a compiled pattern in `output[since:]`."""
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        with self._printed:
            self._printed.wait_for(lambda: pattern.search(self.output, since) or self._silent, timeout)
            match = pattern.search(self.output, since)
        assert match, f"The server never printed {text!r}. It printed:\n{self.output[since:]}"
        return match

    def stop(self):
        """Sends SIGTERM, and fails unless the server then ends cleanly."""
        if not self.running:
            self.kill()
            return
        self.process.terminate()
        try:
            status = self.process.wait(PATIENCE)
        finally:
            self.kill()
        assert status == 0, f"The server ended with status {status}:\n{self.output}"

    def kill(self):
        """Sends SIGKILL, and returns once the process has gone and all its output is read."""
        if self.process is None:
            return
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        self.process.stdin.close()

    def audit(self):
        return subprocess.run(
            [*self._command, "audit", "--data", str(self.data_dir)],
            env=self._env,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def _read(self):
        for line in self.process.stdout:
            with self._printed:
                self._lines.append(line)
                self._printed.notify_all()
        with self._printed:
            self._silent = True
            self._printed.notify_all()
