"""What a journal promises on either database."""

import threading

import pytest

from cardroom.api import OwnerError
from cardroom.core.rows import ARCHIVE, SHARED, Row
from cardroom.storage import journal
from cardroom.storage.maintenance import snapshot
from tests.cardroom.storage.rooms import eventually, grant, row

ANN = "player:ann"


def test_each_holders_rows_come_back_their_own_way(open_room, database):
    room = open_room(database)
    assert room.loaded == []
    assert room.claim(ANN) == []
    table, ban, bag = row(room.holder, 1, "table"), row(SHARED, "bo", "ban"), row(ANN, 1, "bag")
    room.commit(table, ban, bag, row(ARCHIVE, 7, "match"), row(room.holder, 2, "chair"))
    room.commit(row(room.holder, 2, None), row(room.holder, "never saved", None))
    room.close()

    room = open_room(database)
    assert sorted(room.loaded) == [table, ban]
    assert room.claim(ANN) == [bag]
    assert (room.recall(7), room.recall(8), room.recall(7, kind="other")) == ('"match"', None, None)


def test_text_is_kept_exactly(open_room, database):
    texts = ["'); DROP TABLE gofish_rows; --", '"\\u0000"', "🐟 é\n\t\\", "%s :a ?", "007", "1.0", "null", ""]
    rows = [Row("room:main", text, text, text) for text in texts] + [row("room:main", 1, "x" * 300_000)]
    room = open_room(database)
    room.commit(*rows)
    room.close()
    assert sorted(open_room(database).loaded) == sorted(rows)


def test_requests_in_one_group_take_effect_and_are_answered_in_order(open_room, database):
    room, answers = open_room(database, start=False), []
    room.journal.claim(ANN, answers.append)
    for value in 1, None, 2:
        room.journal.commit(
            [row(ANN, 1, value), row(ARCHIVE, 1, value)], [grant(1)], lambda: answers.append("ok")
        )
    room.journal.release(ANN)
    room.journal.claim(ANN, answers.append)
    room.journal.recall("thing", "1", answers.append)
    room.journal.commit([row(ANN, 1, 3), row(ANN, 1, None)], [grant(-5)], lambda: answers.append("last"))
    room.start()
    room.calls.get(timeout=20)()  # one wake-up answers them all

    assert answers == [[], "ok", "ok", "ok", [row(ANN, 1, 2)], "2", "last"]
    assert len(room.durations) == 1
    rows, totals = snapshot(room.settings, room.data_dir)
    assert (list(rows), totals) == ([], {"cod": -2})


def test_close_saves_and_answers_all_that_is_queued(open_room, database):
    room = open_room(database)
    acknowledged = [room.queue(row(room.holder, key, key)) for key in range(2500)]
    room.journal.commit([], [], lambda: room.queue(row(room.holder, "queued by an answer", 1)))
    room.close()
    assert all(acknowledged)
    assert len(open_room(database).loaded) == 2501


def test_a_second_server_on_the_folder_is_refused(open_room, database):
    room = open_room(database)
    with pytest.raises(OwnerError, match="already running"):
        open_room(database)
    room.commit(row(room.holder, 1, "undisturbed"))


def test_an_answer_that_raises_does_not_swallow_the_next(open_room, caplog):
    room = open_room(start=False)
    room.journal.commit([], [], lambda: 1 / 0)
    acknowledged = room.queue(row(room.holder, 1, 1))
    room.start()
    room.run_until(lambda: acknowledged)
    assert "ZeroDivisionError" in caplog.text


def test_after_a_failure_nothing_is_written_or_acknowledged(open_room, database):
    room = open_room(database)
    room.commit(row(room.holder, 1, "before"))
    broken = room.queue(row(room.holder, 2, "half"), entries=[grant(object())])
    later = room.queue(row(room.holder, 3, "queued"))
    assert "Cannot save" in room.failure()
    latest = room.queue(row(room.holder, 4, "after"))
    room.close()
    assert (broken, later, latest, len(room.failures)) == ([], [], [], 1)
    assert open_room(database).loaded == [row(room.holder, 1, "before")]


def test_a_full_queue_makes_the_caller_wait(open_room, monkeypatch):
    monkeypatch.setattr(journal, "QUEUE_LIMIT", 5)
    room, queued = open_room(start=False), []
    caller = threading.Thread(target=lambda: queued.extend(room.queue() for _ in range(8)))
    caller.start()
    eventually(lambda: len(queued) >= 5)
    caller.join(0.05)
    assert len(queued) == 5
    room.start()
    caller.join()
    room.run_until(lambda: all(queued))
    assert len(queued) == 8
