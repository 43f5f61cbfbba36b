import os

import pytest

from tests.cardroom.net.account_mock import AccountMock
from tests.cardroom.storage.postgres import Cluster, binaries


@pytest.fixture(scope="session")
def cluster():
    """A running PostgreSQL, or a skip that says why there is none."""
    if binaries() is None:
        give_up = pytest.fail if os.environ.get("GOFISH_REQUIRE_POSTGRES") == "1" else pytest.skip
        give_up("PostgreSQL is not installed (no pg_ctl on PATH or in /usr/lib/postgresql/*/bin)")
    # Without fsync it still keeps every commit through a crash of its own, if not of the machine.
    with Cluster(fsync=False) as running:
        yield running


@pytest.fixture
def mock():
    with AccountMock() as mock:
        yield mock
