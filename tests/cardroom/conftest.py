import logging

import pytest

from tests.cardroom.visitor import LAWN, Room
from tests.room.conftest import audited_rooms


@pytest.fixture
def make_room():
    yield from audited_rooms(Room)


@pytest.fixture
def room(make_room):
    """Nobody gets a kit here, so an inventory holds only what a test puts in it."""
    return make_room(world={"starter_kit": {}})


@pytest.fixture
def ann(room):
    ann = room.join("Ann")
    ann.go_to(LAWN)
    return ann


@pytest.fixture
def bo(room):
    bo = room.join("Bo")
    bo.go_to(LAWN.offset(x=8))
    return bo


@pytest.fixture
def faults(room, caplog):
    """Lets the room survive an error, as a server would, and lists the errors that it logged."""
    logging.getLogger("cardroom.core.engine").handlers = []
    return lambda: [record.exc_info[1] for record in caplog.records if record.exc_info]
