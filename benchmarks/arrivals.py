"""Thirty players join the lake at once over slow links, while another clicks at a table."""

import time

from benchmarks.driver import Bot, Loop
from benchmarks.machine import cpu_seconds, on_driver_core, our_server, percentile, rounded
from benchmarks.tables import Record, Sitter
from cardroom.api import Pos, Settings, Side
from gofish_plugin.board.drawing import layout
from tests.cardroom.net.account_mock import AccountMock

_PLAYERS = 30
_BYTES_PER_SECOND = 1_000_000 / 8
_SEGMENT = 1400
_VIEW = Settings().world.view_distance
_CHUNKS = (2 * _VIEW + 3) ** 2
_TABLE = Pos(5, 64, 9)
_RESIGN, _NO = layout.centre(layout.TRAY[1]), (layout.DIALOG.x + 40, layout.DIALOG.y + 124)


class Newcomer(Bot):
    """Behind a link that queues whatever it cannot carry yet."""

    view_distance = _VIEW
    link_free_at = longest_queue = 0

    def take_in(self, data):
        now = time.monotonic()
        for start in range(0, len(data), _SEGMENT):
            segment = data[start : start + _SEGMENT]
            self.link_free_at = max(self.link_free_at, now) + len(segment) / _BYTES_PER_SECOND
            self.loop.at(self.link_free_at, lambda segment=segment: Bot.take_in(self, segment))
        if self.chunks > _CHUNKS // 2:  # the login, and the boards in sight, are behind them
            self.longest_queue = max(self.longest_queue, self.link_free_at - now)


class Clicker(Sitter):
    """Opens and closes a dialog, as soon as the last click is drawn."""

    view_distance = _VIEW

    def tick(self):
        if self.dealt and not self.sweep and not self.clicked:
            self.point_at(*(_NO if self.record.clicks % 2 else _RESIGN), click=True)
            del self.sweep[:-2]
        super().tick()

    def on_chat(self, body):
        if b"Your turn" not in body:
            super().on_chat(body)


def _delays(record):
    delays, record.latencies = record.latencies, []
    return rounded(clicks=len(delays), median_ms=1000 * percentile(delays, 50), worst_ms=1000 * max(delays))


def run():
    with AccountMock() as mock:
        settings = {"world": {"preset": "lake", "view_distance": _VIEW}, "session_server": mock.url}
        with our_server(offline=False, **settings) as server:
            pid, record = server.start().process.pid, Record()
            with on_driver_core(), Loop() as loop:
                clicker = Clicker(loop, server.port, _TABLE, 0, Side.SOUTH, record, mock)
                loop.run(60, until=lambda: clicker.chunks == _CHUNKS)
                clicker.position = None
                server.console(f"tp {clicker.name} {_TABLE.towards(Side.SOUTH, 3)}")
                loop.run(60, until=lambda: clicker.position and clicker.frame_id)
                clicker.sit()
                loop.run(60, until=lambda: clicker.seated)
                clicker.command("alone 1")
                loop.every_tick([clicker])
                loop.run(5)
                quiet, began, cpu = _delays(record), time.monotonic(), cpu_seconds(pid)
                crowd = [Newcomer(loop, server.port, f"new{n}", accounts=mock) for n in range(_PLAYERS)]
                loop.run(60, until=lambda: all(bot.position for bot in crowd))
                standing = time.monotonic() - began
                loop.run(60, until=lambda: all(bot.chunks == _CHUNKS for bot in crowd))
                return {"quiet": quiet, "during_the_joins": _delays(record)} | rounded(
                    all_standing_s=standing,
                    all_chunks_s=time.monotonic() - began,
                    server_cpu_s=cpu_seconds(pid) - cpu,
                    kb_each=crowd[0].bytes / 1000,
                    longest_queue_ms=1000 * max(bot.longest_queue for bot in crowd),
                )
