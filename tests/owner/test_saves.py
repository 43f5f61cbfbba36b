"""Audit, backup and restore, and saves that must be refused, through the real command."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import QUICK, give
from tests.fixtures.saved_room import FORMAT_1, SavedRoom
from tests.owner.support import gofish, refusal, refusal_to_serve, success


@pytest.fixture
def save(tmp_path):
    return shutil.copyfile(FORMAT_1, tmp_path / "gofish.db")


def tamper(save, statement):
    with closing(sqlite3.connect(save)) as connection, connection:
        connection.execute("PRAGMA journal_mode = WAL")  # as in a save that has been served
        assert connection.execute(statement).rowcount > 0


def replacing(kind, old, new):
    return f"UPDATE gofish_rows SET data = replace(data, '{old}', '{new}') WHERE kind LIKE '%{kind}'"


def test_a_backup_of_a_running_server_is_restored(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "monday.db"
    server = ServerProcess(data, settings=QUICK)
    with server, Client(server.port, "Ann") as ann:
        give(server, ann, "diamond", 3)
        assert success("backup", copy, "--data", data) == f"Backed up to {copy}.\n"
        give(server, ann, "diamond", 4)
        assert "already running" in refusal("restore", copy, "--data", data)
    done, undo = success("restore", copy, "--data", data).splitlines()
    assert done == f"Restored {copy} as the save in {data}. You can start the server."
    with server, Client(server.port, "Ann") as ann:
        assert ann.items["diamond"] == 3
        assert success("audit", "--data", data).startswith("The audit passed: all 98 items")
    success("restore", undo.partition("To undo this, restore ")[2], "--data", data)
    assert success("audit", "--data", data).startswith("The audit passed: all 102 items")


def test_a_restore_lists_the_changes_of_standing_that_it_undoes(save, tmp_path):
    with SavedRoom(tmp_path) as room:
        room.console("ban Zed")
        success("backup", tmp_path / "monday.db", "--data", tmp_path)
        room.console("pardon Zed")
        room.join("Zed")
        room.console("ban Zed")  # as in the backup, but now on his account
        for line in "ban Ed spam", "pardon Mal", "deop Ann", "permission deny Cy server.chat", "whitelist on":
            room.console(line)
    assert success("restore", tmp_path / "monday.db", "--data", tmp_path).splitlines()[3:] == [
        "Cy is no longer denied server.chat.",
        "Ed is no longer banned (spam).",
        "The whitelist is off again.",
        "Ann is an operator again.",
        "Mal is banned again (griefing).",
    ]
    save.write_text("damaged")
    assert "cannot be read, so check the bans" in success("restore", FORMAT_1, "--data", tmp_path)


def test_a_restore_says_when_the_file_or_the_folder_may_be_the_wrong_one(save, tmp_path):
    data = tmp_path / "dta"
    assert refusal("restore", tmp_path / "mnday.db", "--data", data).startswith("There is no file")
    assert not data.exists()
    assert refusal("restore", __file__, "--data", data).startswith(f"Cannot restore {__file__}. ")
    assert f"{data} had no save before." in success("restore", save, "--data", data)


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        (
            replacing("inventory", '"emerald",8', '"emerald",9'),
            "emerald: the ledger says 44, but there are 48.",
        ),
        (replacing("matches", '"gold_ingot",5', '"gold_ingot",4'), "Cy staked"),
        ("DELETE FROM gofish_rows WHERE kind = 'paused'", "which is not being played."),
    ],
    ids=["item", "stake", "pot"],
)
def test_the_audit_finds_tampering(save, statement, finding):
    tamper(save, statement)
    done = gofish("audit", "--data", save.parent)
    assert (done.returncode, done.stderr) == (1, "The audit failed.\n")
    assert finding in done.stdout


def test_an_unreadable_record_is_reported_by_backup_and_never_restored(save, tmp_path):
    tamper(save, replacing("matches", "{", "<"))
    copy, other = tmp_path / "copy.db", tmp_path / "other"
    assert re.search("keep your older backups. .* is damaged", refusal("backup", copy, "--data", save.parent))
    assert copy.exists()
    success("restore", FORMAT_1, "--data", other)
    before = (other / "gofish.db").read_bytes()
    assert "is damaged" in refusal("restore", copy, "--data", other)
    assert (other / "gofish.db").read_bytes() == before


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda save: tamper(save, "UPDATE gofish_save SET format = 999"), "a newer release"),
        (lambda save: save.write_bytes(save.read_bytes()[:-5000]), "is damaged"),
        (lambda save: tamper(save, replacing("matches", "{", "<")), "damaged"),
        (lambda save: tamper(save, replacing("matches", '"players":2', '"players":9')), "damaged"),
    ],
    ids=["newer", "cut short", "unreadable record", "impossible match"],
)
def test_a_newer_or_damaged_save_is_refused_untouched(save, harm, cause):
    harm(save)
    before = save.read_bytes()
    assert cause in refusal_to_serve(save.parent)
    assert save.read_bytes() == before
