"""The default limits, in the real process."""

import re
import zlib
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from cardroom.net import limits
from tests.cardroom.net.raw_client import (
    LOGIN,
    STATUS,
    TICK_END,
    Closed,
    RawClient,
    chat_command,
    handshake,
    login_start,
    sized,
    varint,
)
from tests.clients.server import ServerProcess
from tests.clients.strict import VERSIONS, Client
from tests.clients.strict.routines import QUICK, play_match
from tests.owner.support import ENGLISH, deal, linux_only, success

SPARE_MEMORY = 64 * 2**20
# custom_click_action, with compounds nested 10,000 deep
DEEP_NBT = b"\x44" + sized("a:b") + sized(b"\x0a" + b"\x0a\0\0" * 10_000 + bytes(10_001))


def cap_memory(process):
    import resource

    in_use = int(re.search(r"VmData:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (in_use + SPARE_MEMORY,) * 2)


def in_phase(client, phase):
    if phase in ("status", "login"):
        client.send(handshake(STATUS if phase == "status" else LOGIN))
    elif phase != "handshake":
        client.start_login("Cy").profile()
        client.configure()
        if phase == "play":
            client.finish()
    return client


def past_each_limit():
    """(phase, bytes, the cause in the log)"""
    for phase, limit in limits.FRAME_BYTES.items():
        yield phase, varint(limit + 1), f"in {phase}: malformed: a frame of {limit + 1} bytes"
    bomb = zlib.compress(bytes(60 * 2**20), 9)
    yield "handshake", b"\xff" * 8, "longer than three bytes"
    yield "login", sized(login_start("x" * 17)), "longer than 16 characters"
    yield "play", sized(varint(60 * 2**20) + bomb), "an inflated size of"
    yield "play", sized(varint(300) + bomb), "does not inflate to the 300 bytes"
    yield "play", sized(b"\0" + chat_command("x" * 32_768)), "longer than 32767 characters"
    yield "play", sized(b"\0" + TICK_END) * 3 * limits.PACKET_BURST, "packets a second"


@linux_only
def test_input_past_each_limit_is_refused_in_little_memory_while_a_match_goes_on(tmp_path):
    server = ServerProcess(tmp_path, settings=QUICK)
    with server, Client(server.port, "Ann") as ann, Client(server.port, "Bo") as bo:
        deal(server, [ann, bo])
        cap_memory(server.process)

        for phase, data, cause in past_each_limit():
            with closing(in_phase(RawClient(server.port), phase)) as client:
                since = len(server.output)
                client.send_bytes(data)
                client.rest()
                server.wait_for_output(cause, since=since)
            play_match([ann, bo], asks=1)

        with closing(in_phase(RawClient(server.port), "play")) as client:
            client.send(DEEP_NBT, chat_command("list"))
            while b"players online" not in client.read()[1]:
                pass

        with closing(in_phase(RawClient(server.port), "play")) as deaf:
            server.wait_for_output("Made Cy", since=server.console("op Cy"))
            with suppress(Closed):
                for _ in range(200):  # the system's own buffers take the first megabytes
                    deaf.send(*[chat_command("help")] * (limits.PACKETS_PER_SECOND // 10))
                    ann.idle(0.1)
            server.wait_for_output("bytes are waiting to be read")

        with ExitStack() as stack:
            count = limits.PENDING_LOGINS + 100 + 1
            idle = [
                stack.enter_context(closing(in_phase(RawClient(server.port), "login"))) for _ in range(count)
            ]
            # Long before its time is up, the oldest gives way to the last.
            assert idle[0].refusal() == ENGLISH.plain("join.crowded")
            with Client(server.port, "Di") as di:
                assert di.items["emerald"] == 8
        assert play_match([ann, bo]).startswith("Game over")
    success("audit", "--data", tmp_path)


def test_a_class_behind_one_address_joins_at_once(tmp_path, mock):
    with ExitStack() as stack:
        server = ServerProcess(tmp_path, settings={"session_server": mock.url}, offline=False)
        stack.enter_context(server)

        def arrive(number):
            name, version = f"Pupil{number}", VERSIONS[number % len(VERSIONS)]
            announce = partial(mock.announce, mock.register(name))
            return stack.enter_context(
                Client(server.port, name, version, wait=False, on_authenticate=announce)
            )

        pupils = [arrive(number) for number in range(30)]
        for pupil in pupils:
            pupil.wait_until_joined()
        assert pupils[-1].command("list")[-1].startswith("There are 30 of")
        assert len(mock.queries) == 30
        assert "was disconnected" not in server.output
