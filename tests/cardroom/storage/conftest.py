import pytest

from tests.cardroom.storage.rooms import Room


@pytest.fixture
def postgres(cluster):
    return cluster.fresh_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The `database` setting, for each kind in turn."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else ""


@pytest.fixture
def open_room(tmp_path):
    rooms = []

    def opened(database="", name="main", folder=None, **options):
        rooms.append(Room(tmp_path / (folder or name), database, name, **options))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()
