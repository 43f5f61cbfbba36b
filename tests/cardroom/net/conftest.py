import logging

import pytest
from twisted.logger import globalLogPublisher

from cardroom.net import limits
from tests.cardroom.net.rig import Rig


@pytest.fixture
def tracebacks(caplog):
    """Call it to take the tracebacks logged so far, by us or by Twisted. None may be left untaken."""
    caplog.set_level(logging.INFO, "cardroom")
    found = []

    def observe(event):
        if failure := event.get("log_failure") or event.get("failure"):
            found.append(failure.value)

    def take():
        taken, found[:] = found[:], []
        return taken

    handler = logging.Handler()
    handler.emit = lambda record: record.exc_info and found.append(record.exc_info[1])
    logging.root.addHandler(handler)
    globalLogPublisher.addObserver(observe)
    yield take
    globalLogPublisher.removeObserver(observe)
    logging.root.removeHandler(handler)
    assert found == []


@pytest.fixture
def rig(tracebacks, monkeypatch):
    """Not yet started."""
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_JOINS", 0)  # its clock stands still
    rig = Rig()
    yield rig
    rig.stop()


@pytest.fixture
def server(rig):
    return rig.start()
