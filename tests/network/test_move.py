"""From one server on SQLite to a network, and from its backup to a new database."""

import os
import shlex
import subprocess

import pytest

from tests.cardroom.storage.postgres import PASSWORD, binaries
from tests.clients.strict import Disconnected
from tests.clients.strict.routines import beside, teleport
from tests.network.errands import deal_staked, fit, get_ready, hand, pause, sit_down
from tests.network.rooms import Room, running


def run_postgres_tool(program, *arguments):
    subprocess.run([binaries() / program, *arguments], env=os.environ | {"PGPASSWORD": PASSWORD}, check=True)


def test_a_lived_in_save_survives_a_move_a_backup_and_a_restore(cluster, tmp_path):
    east = Room(tmp_path / "east", "main", "")
    with running(east):
        ann, bo = east.join("Ann"), east.join("Bo")
        [table] = deal_staked((ann, bo))
        hands = hand(ann), hand(bo)
        pause(ann)
        east.say("kick Bo", "Kicked")
        east.say("give Bo diamond 3", "Gave")
        east.say("ban Cy", "Banned")
        counted = east.gofish("audit").stdout
        east.configure(room="east", database=cluster.fresh_database())
        east.stop()
        assert east.gofish("move-to-postgres").stdout == "Moved the save to PostgreSQL, as the room east.\n"
        assert east.gofish("audit").stdout == counted

        east.start().join("Ann")  # so the dump holds a running room and its lease
        dump = tmp_path / "gofish.dump"
        run_postgres_tool(*shlex.split(east.gofish("backup", dump).stderr.partition("with: ")[2]))
        east.stop()
        restored = cluster.fresh_database()
        run_postgres_tool("pg_restore", "--no-owner", "--dbname", restored, dump)
        east.configure(database=restored)

        west = Room(tmp_path / "west", "west", restored)
        assert west.gofish("audit").stdout == counted
        with running(east, west):
            with pytest.raises(Disconnected, match="banned"):
                west.join("Cy")
            bo = west.join("Bo")
            assert bo.items["diamond"] == 3
            ann, bo = east.join("Ann"), east.take(bo)
            teleport(east, ann, *beside(table, 0, 3))
            assert fit(ann, table)
            sit_down((ann, bo), table)
            get_ready(ann, bo)
            assert (hand(ann), hand(bo)) == hands
            ann.command("gofish resign confirm")
            assert west.take(bo).items["emerald"] == 16
