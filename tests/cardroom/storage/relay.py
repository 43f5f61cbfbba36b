"""A TCP relay on loopback between a room and the tests' own PostgreSQL, which fails on request."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Pipe)
        self.upstream = port
        self.silent = False  # swallow everything, and close nothing
        self.cut_commit = None  # "before" or "after" the database gets the next COMMIT that holds a write


class _Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        relay, room, wrote = self.server, self.request, False
        with socket.create_connection(("127.0.0.1", relay.upstream)) as database, suppress(OSError):
            while True:
                source = select.select([room, database], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                wrote = wrote or b"grant" in data
                if wrote and source is room and b"COMMIT" in data and relay.cut_commit:
                    when, relay.cut_commit = relay.cut_commit, None
                    if when == "after":
                        database.sendall(data)
                        database.recv(65536)
                    return
                if not relay.silent:
                    (database if source is room else room).sendall(data)


@contextmanager
def relayed(cluster, url):
    """Yields the relay, and the URL that leads through it."""
    with Relay(cluster.port) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield relay, url.replace(f":{cluster.port}/", f":{relay.server_address[1]}/")
        finally:
            relay.shutdown()
