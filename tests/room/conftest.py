import pytest

from tests.room.harness import Room


@pytest.fixture
def make_room():
    """Every room's save is audited when its test ends."""
    rooms = []

    def make(**settings):
        rooms.append(Room(**settings))
        return rooms[-1]

    yield make
    for room in rooms:
        assert room.problems() == []


@pytest.fixture
def room(make_room):
    return make_room()
