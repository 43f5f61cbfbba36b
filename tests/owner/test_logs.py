import re

from tests.cardroom.config.support import write
from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import QUICK
from tests.owner.support import deal


def test_the_log_is_rotated_and_records_operators_and_payouts(tmp_path):
    nearly_full = "An old line\n" * 833_310
    log = write(tmp_path / "logs/server.log", nearly_full)
    server = ServerProcess(tmp_path, settings=QUICK, env={"PYTHONIOENCODING": "ascii"})
    with server, Client(server.port, "Ann") as ann, Client(server.port, "Bo") as bo:
        server.wait_for_output("Made Ann", since=server.console("op Ann"))
        bo.command("ban Ann")
        bo.chat("%s {0} ¡hola!")
        deal(server, [ann, bo], stake="emerald")
        bo.command("gofish resign confirm")
        ann.command("ban Cy rude")
    older = log.with_name("server.log.1").read_text("utf-8")
    assert older.startswith(nearly_full)
    lines = (older.removeprefix(nearly_full) + log.read_text("utf-8")).splitlines()
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d INFO \S", line) for line in lines)
    said = [line.partition(" INFO ")[2] for line in lines]
    assert [line for line in said if " ran " in line] == [
        "Server ran /op Ann",
        "Server ran /tp Ann -6.5 64 11.5",
        "Server ran /tp Bo -9.5 64 8.5",
        "Ann ran /ban Cy rude",
    ]
    assert [line.partition(": ")[2] for line in said if line.startswith("Match ")] == [
        "Ann's stake of 8 emerald goes to Ann",
        "Bo's stake of 8 emerald goes to Ann",
    ]
    assert "<Bo> %s {0} ¡hola!" in said
    assert "<Bo> %s {0} \\xa1hola!" in server.output
