"""Our reactor uses private members of Twisted's.

Before raising the cap on Twisted in pyproject.toml, pass these tests on the new release, and compare its
`EPollReactor.doPoll` with our `doIteration`.
"""

import inspect
import re
import select
import socket
import sys
from unittest.mock import Mock

import pytest
from twisted.internet.abstract import FileDescriptor

from cardroom.net import reactor as ours

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems use the stock reactor")


@pytest.fixture
def reactor():
    reactor = ours._Reactor()
    yield reactor
    reactor.waker.connectionLost(None)
    reactor._poller.close()


def test_the_private_members_are_these_four(reactor):
    used = set(re.findall(r"self\.(_\w+)", inspect.getsource(ours._Reactor)))
    assert used == {"_selectables", "_poller", "_doReadOrWrite", "_disconnectSelectable"}
    assert reactor._selectables[reactor.waker.fileno()] is reactor.waker
    assert isinstance(reactor._poller, select.epoll)
    assert list(inspect.signature(reactor._doReadOrWrite).parameters) == ["selectable", "fd", "event"]
    disconnect = inspect.signature(reactor._disconnectSelectable)
    assert list(disconnect.parameters)[:3] == ["selectable", "why", "isRead"]


def test_a_socket_is_read_written_and_dropped(reactor):
    near, far = socket.socketpair()
    with near, far:
        end = Mock(FileDescriptor, fileno=near.fileno, logPrefix=str)
        end.doWrite.return_value = None
        reactor.addWriter(end)
        reactor.doIteration(0)
        reactor.removeWriter(end)
        assert (end.doWrite.call_count, end.doRead.call_count) == (1, 0)

        end.doRead.return_value = None
        reactor.addReader(end)
        far.send(b"x")
        reactor.doIteration(0)
        assert end.doRead.call_count == 1 and end in reactor.getReaders()

        end.doRead.return_value = OSError("ended")
        reactor.doIteration(0)
        assert end.connectionLost.call_args.args[0].value is end.doRead.return_value
        assert end not in reactor.getReaders()
