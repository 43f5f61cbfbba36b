import pytest

from tests.room.harness import Room


def audited_rooms(room_class):
    """The body of a fixture that makes rooms. Each one's save is audited when the test ends."""
    rooms = []

    def make(**settings):
        rooms.append(room_class(**settings))
        return rooms[-1]

    yield make
    for room in rooms:
        assert room.problems() == []


@pytest.fixture
def make_room():
    yield from audited_rooms(Room)


@pytest.fixture
def room(make_room):
    return make_room()
