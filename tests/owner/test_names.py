"""Without the account check, a name's spelling is its identity; commands must still find the right player."""

import pytest

from tests.clients.server import ServerProcess
from tests.clients.strict import Client, Disconnected


def test_a_name_keeps_the_case_with_which_it_first_joined(tmp_path):
    with ServerProcess(tmp_path) as server:
        Client(server.port, "Ann").close()
        with pytest.raises(Disconnected, match="known here as Ann"):
            Client(server.port, "ANN")
        server.wait_for_output("Made ann a server operator", since=server.console("op ann"))
        with Client(server.port, "Ann") as ann:
            assert ann.command("oplist") == ["Operators (1): Ann"]
            assert ann.command("permission list") == ["Every permission is at its default."]
            ann.command("permission deny * gofish.stakes")
            assert ann.command("permission list") == ["Denied gofish.stakes to *"]
            assert ann.command("give Boo diamond") == ["Nobody called Boo has ever joined."]
            ann.command("gofish admin goto 7 64 8")
            assert ann.position == (7.5, 64, 11.5)
