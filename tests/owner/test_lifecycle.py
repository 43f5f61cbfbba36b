"""Starting and stopping the real command."""

import signal
import socket
from contextlib import closing

import pytest
from mcstatus import JavaServer

from tests.cardroom.net.raw_client import ENCRYPTION_REQUEST, RawClient
from tests.clients.server import PATIENCE, ServerProcess
from tests.clients.strict import Client, wait_until
from tests.clients.strict.routines import QUICK, give
from tests.owner.support import ENGLISH, linux_only, posix_only, refusal_to_serve, success


def test_the_defaults_are_private_and_verify_accounts(tmp_path):
    with ServerProcess(tmp_path / "new/data", offline=False, lawn=False) as server:
        assert f"Listening on 127.0.0.1:{server.port}\n" in server.output
        assert "To let friends in" in server.output
        with closing(RawClient(server.port)) as client:
            client.start_login("Ann").expect(ENCRYPTION_REQUEST)  # and no further, which would ask Mojang
    assert "WARNING" not in server.output
    assert "Metrics" not in server.output
    assert (server.data_dir / "server.yml").stat().st_mode & 0o077 == 0


@posix_only
@pytest.mark.parametrize("ending", ["stop", "SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stop_tells_players_and_is_clean_however_often_it_is_asked_for(tmp_path, ending):
    # The tests themselves may be running under nohup.
    previous = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    server = ServerProcess(tmp_path, settings=QUICK).start()
    signal.signal(signal.SIGHUP, previous)
    with server, Client(server.port, "Ann") as ann, closing(RawClient(server.port)) as slow:
        slow.start_login("Bo").profile()
        slow.configure().finish()  # it will not hang up, so the stop takes a moment
        if ending == "stop":
            server.console("stop")
        else:
            server.process.send_signal(getattr(signal, ending))
        assert ann.wait_for_disconnect() == ENGLISH.plain("kick.stopping")
        wait_until(lambda: server.process.send_signal(signal.SIGINT) or not server.running, "the exit")
        assert server.process.returncode == 0
    assert server.output.endswith("Stopped. Everything is saved.\n")


def test_the_end_of_standard_input_is_not_a_stop(tmp_path):
    with ServerProcess(tmp_path, settings=QUICK) as server:
        server.process.stdin.buffer.write(b"\xff\xfe\r\nlist\r\nop Ann")
        server.process.stdin.close()
        server.wait_for_output("Made Ann a server operator")
        assert "There are 0 of a max of 100" in server.output
        with Client(server.port, "Ann") as ann:
            assert ann.command("list") == ["There are 1 of a max of 100 players online: Ann"]


def test_a_port_in_use_is_one_line_and_makes_no_save(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: the port is in use" in refusal_to_serve(tmp_path, port=port)
    assert not (tmp_path / "gofish.db").exists()


@pytest.mark.parametrize(
    ("in_the_way", "cause"),
    [("parent", "cannot read the folder"), ("parent/data/logs", "Cannot write the log")],
)
def test_a_data_folder_that_cannot_be_written_is_one_line(tmp_path, in_the_way, cause):
    (tmp_path / in_the_way).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / in_the_way).touch()  # permissions would not stop root
    line = refusal_to_serve(tmp_path / "parent/data")
    assert cause in line
    assert str(tmp_path / "parent/data") in line


def test_a_second_server_on_the_folder_is_refused(tmp_path):
    with ServerProcess(tmp_path) as server:
        assert refusal_to_serve(tmp_path) == f"A server is already running on {tmp_path}. Stop it first."
        assert JavaServer("127.0.0.1", server.port, PATIENCE).status().players.max == 100


def test_a_start_that_fails_leaves_a_running_room_of_its_name_alone(cluster, tmp_path):
    settings = QUICK | {"database": cluster.fresh_database()}
    twin = ServerProcess(tmp_path / "twin", settings=settings)
    with ServerProcess(tmp_path / "room", settings=settings) as room, Client(room.port, "Ann") as ann:
        assert "the port is in use" in refusal_to_serve(twin.data_dir, port=room.port)
        give(room, ann, "diamond")


@linux_only
def test_a_full_disk_stops_the_server_and_shows_nothing_unsaved(tmp_path):
    import resource

    server = ServerProcess(tmp_path, settings=QUICK)
    with server, Client(server.port, "Ann") as ann:
        room_left = (tmp_path / "gofish.db-wal").stat().st_size + 50_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room_left, room_left))
        for count in range(1, 100):
            server.console("give Ann diamond")
            ann.wait_until(lambda count=count: ann.items["diamond"] == count or ann.disconnected)
            if ann.disconnected:
                break
        assert ann.disconnected.reason == ENGLISH.plain("kick.cannot_save")
        assert server.process.wait(PATIENCE) == 1
    shown = ann.items["diamond"]
    assert 0 < shown == count - 1 == server.output.count("Gave 1 x")
    assert f"ERROR Cannot save to {tmp_path / 'gofish.db'}" in server.output.splitlines()[-1]
    assert "Everything is saved" not in server.output
    with server, Client(server.port, "Ann") as ann:
        assert ann.items["diamond"] == shown
    success("audit", "--data", tmp_path)
