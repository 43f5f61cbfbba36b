import pytest

from tests.clients.strict.routines import QUICK
from tests.e2e.support import audited_server


@pytest.fixture
def server(tmp_path):
    """One for each test, so that none meets what another has dropped or built."""
    yield from audited_server(tmp_path, QUICK)
