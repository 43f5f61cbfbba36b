"""Who may read the data folder and the logs, and what start-up says of passwords, the save and logins."""

import os

import pytest

from cardroom.config.settings import load_settings, password_warnings
from tests.cardroom.config.support import write
from tests.clients.server import ServerProcess
from tests.owner.support import posix_only

pytestmark = posix_only


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("login", ["online", "offline"])
def test_a_new_folder_is_private_and_start_up_names_the_save_and_login_mode(tmp_path, login):
    data = tmp_path / "data"
    with ServerProcess(data, offline=login == "offline", lawn=False) as server:
        assert f"The room is main, and its save is {data / 'gofish.db'}.\n" in server.output
        assert f"Login mode: {login}. " in server.output
    assert [mode(data / name) for name in ("", "logs", "logs/server.log")] == [0o700, 0o700, 0o600]


def test_old_and_rotated_logs_become_private_in_folders_that_stay_as_they_were(tmp_path):
    data, logs = tmp_path / "shared", tmp_path / "shared/logs"
    write(logs / "server.log", "A full log\n" * 909_090)
    write(logs / "server.log.1", "An older log\n")
    write(logs / "other.log", "Someone else's\n")
    with ServerProcess(data):
        pass
    assert {file.name: mode(file) for file in logs.iterdir()} == {
        "server.log": 0o600,
        "server.log.1": 0o600,
        "server.log.2": 0o600,
        "other.log": 0o666,
    }
    assert mode(data) == mode(logs) == 0o777


@pytest.mark.parametrize(
    ("database", "permissions", "warned"),
    [
        ("postgresql://ann:hunter2@db/fish", 0o644, True),
        ("postgresql://ann:hunter2@db/fish", 0o640, True),
        ("postgresql://db/fish?user=ann&password=hunter2", 0o604, True),
        ("postgresql://ann:hunter2@db/fish", 0o600, False),
        ("postgresql://ann@db:5432/fish", 0o644, False),
        ("", 0o644, False),
    ],
)
def test_only_a_password_that_others_may_read_is_warned_of(tmp_path, database, permissions, warned):
    path = write(tmp_path / "my server/server.yml", f"database: '{database}'")
    path.chmod(permissions)
    line = f"{path} holds the database's password, and other users may read it. Run: chmod 600 '{path}'"
    assert password_warnings(load_settings(path.parent, create=False), path.parent) == [line] * warned


def test_start_up_names_a_database_a_proxy_and_their_readable_files_but_no_secret(cluster, tmp_path):
    url = cluster.fresh_database()
    secret = write(tmp_path / "forwarding.secret", "hunter2")
    settings = {
        "room": "attic",
        "database": url + ("&" if "?" in url else "?") + "sslpassword=hunter2",
        "proxy": {"mode": "velocity", "secret_file": secret.name},
    }
    with ServerProcess(tmp_path, settings=settings) as server:
        assert "The room is attic, and its save is the PostgreSQL database " in server.output
        assert "Login mode: proxy. Players come through the proxy (velocity) only." in server.output
        for path in (tmp_path / "server.yml", secret):
            assert f"Run: chmod 600 {path}\n" in server.output
    assert "hunter2" not in server.output
