"""PostgreSQL out of reach, or set up wrongly."""

import logging
import subprocess
import sys
import time
import traceback
from pathlib import Path

import pytest

from cardroom.api import OwnerError
from cardroom.core.rows import SHARED
from cardroom.storage.maintenance import snapshot
from tests.cardroom.storage.postgres import PASSWORD
from tests.cardroom.storage.relay import relayed
from tests.cardroom.storage.rooms import QUICK, eventually, grant, row

ANN = "player:ann"


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_commit_whose_outcome_is_unknown_lands_once(open_room, postgres, cluster, when):
    with relayed(cluster, postgres) as (relay, url):
        other, room = open_room(postgres, "other"), open_room(url, start=False)
        other.commit(row(SHARED, "news", 1))
        relay.cut_commit = when
        answers = []
        room.journal.claim(ANN, answers.append)
        acknowledged = room.queue(row(ANN, 1, "bag"), entries=[grant(3)])
        room.start()
        room.commit(row(ANN, 2, "still leased"))
        assert (relay.cut_commit, answers, acknowledged) == (None, [[]], [True])
        assert room.shared == {"news": 1}
        assert snapshot(other.settings, other.data_dir).totals == {"cod": 3}
        room.close()


def test_a_connection_that_goes_silent_is_replaced(open_room, postgres, cluster, caplog):
    with relayed(cluster, postgres) as (relay, url):
        room = open_room(url, timing=QUICK._replace(hang=0.5, poll=600, retry=0.2))
        relay.silent = True
        acknowledged = room.queue(entries=[grant(1)])
        room.run_until(lambda: "trying again" in caplog.text)
        assert not acknowledged
        relay.silent = False
        room.run_until(lambda: acknowledged)
        assert snapshot(room.settings, room.data_dir).totals == {"cod": 1}
        room.close()


def test_an_outage_is_survived_or_ends_in_a_clear_message(open_room, postgres, cluster, caplog):
    caplog.set_level(logging.DEBUG)
    patient = open_room(postgres, "patient")
    hasty = open_room(postgres, "hasty", timing=QUICK._replace(network_patience=0.1))
    leaving = open_room(postgres, "leaving", timing=QUICK._replace(network_patience=3600))
    patient.claim(ANN)
    cluster.stop()
    try:
        acknowledged = [room.queue(entries=[grant(1)]) for room in (patient, hasty)]
        message = hasty.failure()
        leaving.close()  # has nothing to save, so does not wait
        patient.run_once(0.05)
        assert acknowledged == [[], []]
    finally:
        cluster.start()
    patient.commit(row(ANN, 1, "still leased"))
    assert acknowledged == [[True], []]
    assert snapshot(patient.settings, patient.data_dir).totals == {"cod": 1}
    assert f"127.0.0.1:{cluster.port}" in message
    assert PASSWORD not in message + caplog.text


def test_the_first_room_back_from_an_outage_does_not_rob_the_others(open_room, postgres, cluster):
    slow = open_room(postgres, "slow", timing=QUICK._replace(poll=600))
    first = open_room(postgres, "first", timing=QUICK._replace(poll=600, lease=0.4))
    slow.claim(ANN)
    time.sleep(0.45)  # neither reaches the database
    assert first.claim(ANN) is None
    assert eventually(lambda: first.claim(ANN) is not None)


def test_a_database_that_lost_confirmed_commits_stops_the_room(open_room, postgres, cluster):
    room = open_room(postgres)
    room.commit(row(room.holder, 1, 1))
    cluster.execute(postgres, "UPDATE gofish_rooms SET saved = saved - 1")
    assert "has lost changes" in room.failure()


def test_commits_wait_for_the_disk_whatever_the_databases_default(open_room, postgres, cluster):
    cluster.execute(
        postgres,
        f"""ALTER DATABASE {postgres.rpartition("/")[2]} SET synchronous_commit = off""",
    )
    room = open_room(postgres)
    cluster.execute(
        postgres, "ALTER TABLE gofish_ledger ADD mode text DEFAULT current_setting('synchronous_commit')"
    )
    room.commit(entries=[grant(1)])
    assert cluster.execute(postgres, "SELECT mode FROM gofish_ledger") == [("on",)]


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://room:hunter2@{at}/postgres", "password authentication failed"),
        (" Postgres://room:hunter2%40x@{at}/postgres\n", "password authentication failed"),
        ("postgresql://{at}/postgres?user=room&password=hunter2", "password authentication failed"),
        ("postgresql://room:x@hunter2@{at}/postgres", "write % as %25"),
        ("postgresql://room:1/hunter2@{at}/postgres", "write % as %25"),
        ("postgresql://room:hunter2%zz@{at}/postgres", "write % as %25"),
        ("postgresql://room:hunter2%ff@{at}/postgres", "write % as %25"),
        ("postgresql://127.0.0.1:hunter2", "must be empty, or like"),
        ("mysql://room:hunter2@{at}/postgres", "must be empty, or like"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(open_room, cluster, url, message):
    with pytest.raises(OwnerError, match=message) as refusal:
        open_room(url.format(at=f"127.0.0.1:{cluster.port}"))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_a_database_that_cannot_hold_every_text_is_refused(open_room, cluster):
    with pytest.raises(OwnerError, match="UTF8"):
        open_room(cluster.fresh_database("ENCODING LATIN1 TEMPLATE template0"))


def test_a_newer_database_is_refused_untouched(open_room, postgres, cluster):
    open_room(postgres).close()
    cluster.execute(postgres, "UPDATE gofish_save SET format = format + 1")
    turn = cluster.execute(postgres, "TABLE gofish_turns")
    with pytest.raises(OwnerError, match="newer release"):
        open_room(postgres)
    assert cluster.execute(postgres, "TABLE gofish_turns") == turn


def test_psycopg_is_needed_only_for_postgres_and_its_absence_is_explained(tmp_path):
    script = f"""
import sys, pathlib
sys.modules["psycopg"] = None
import cardroom.storage.maintenance
from tests.cardroom.storage.rooms import Room
Room(pathlib.Path({str(tmp_path)!r}, "a")).close()
print("sqlalchemy.dialects.postgresql" in sys.modules)
Room(pathlib.Path({str(tmp_path)!r}, "b"), "postgresql://unused")
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert done.stdout == "False\n"
    assert "OwnerError" in done.stderr
    assert "pip install" in done.stderr
