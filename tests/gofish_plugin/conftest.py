import pytest

from tests.room.conftest import make_room, room
from tests.room.harness import LAWN, PUBLIC

__all__ = ["make_room", "room"]


@pytest.fixture
def ann(room):
    return room.join("Ann")


@pytest.fixture
def bo(room):
    return room.join("Bo")


@pytest.fixture
def cy(room):
    return room.join("Cy")


@pytest.fixture
def table(room, ann):
    """Ann's own, with a mat and four chairs."""
    return room.build_table(ann, LAWN)


@pytest.fixture
def public():
    return PUBLIC
