import pytest

from tests.network.rooms import two_rooms


@pytest.fixture(scope="module")
def database(cluster):
    return cluster.fresh_database()


@pytest.fixture(scope="module")
def network(database, tmp_path_factory):
    # Owners turn the account check off behind a proxy out of habit, so it must make no difference.
    with two_rooms(tmp_path_factory.mktemp("network"), database, online_mode=False) as both:
        yield both


@pytest.fixture
def rooms(network):
    """Two running rooms behind Velocity. A module's tests share them, so each has players of its own."""
    for room in network:
        if not room.running:
            room.start()
    yield network
    for room in network:
        room.hang_up()
