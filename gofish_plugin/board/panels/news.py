"""The headline, and the log of the last few asks."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardroom.api import Box, Image, Language, Picture, Pixels, Sprite
from gofish_plugin.board.drawing import font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.widgets import flat, inlay
from gofish_plugin.board.model import TableView
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Rank
from gofish_plugin.rules.view import Asked, Booked, Fished, View

_LOG_LINES = 4
_LOG_LINE = Box(0, 0, 183, 11)


class Name(NamedTuple):
    in_headline: str
    in_log: str


class Report(NamedTuple):
    """An ask, and how it went."""

    player: Name
    target: Name
    rank: Rank
    given: int
    outcome: str
    book: Rank | None


def recent(game: View, full_names: tuple[str, ...]) -> tuple[Report, ...]:
    """The last few asks, latest first."""
    names = _names(full_names)
    reports: list[Report] = []
    miss, book = "missed", None
    for event in reversed(game.history):
        if type(event) is Asked:
            outcome = "took" if event.given else miss
            reports.append(
                Report(names[event.seat], names[event.target], event.rank, event.given, outcome, book)
            )
            if len(reports) == _LOG_LINES:
                break
            miss, book = "missed", None
        elif type(event) is Fished:
            miss = "lucky" if event.lucky else "fished"
        elif type(event) is Booked:
            book = event.rank
    return tuple(reports)


def headline(table: TableView, reports: tuple[Report, ...], language: Language) -> Picture:
    if reports:
        return _report(reports[0], language)
    if table.phase is not Phase.OVER:
        return (font.label(language.plain(f"board.news.{table.phase.value}"), layout.HEADLINE, p.WHITE, 17),)
    if table.winner is None:
        text = language.plain("board.news.draw")
    elif table.game and table.game.seat == table.winner:
        text = language.plain("board.news.you_win")
    else:
        text = language.plain("board.news.wins", player=table.names[table.winner])
    return (font.label(text, layout.HEADLINE, p.GOLD, 21, weight=font.HEAVY),)


@lru_cache(maxsize=256)
def _report(report: Report, language: Language) -> Picture:
    text = language.plain(
        "board.news.book" if report.book else f"board.news.{report.outcome}",
        player=report.player.in_headline,
        target=report.target.in_headline,
        rank=font.card(report.book or report.rank),
        count=report.given,
    )
    return (font.label(text, layout.HEADLINE, p.GOLD if report.book else p.WHITE, 17),)


@lru_cache(maxsize=256)
def log(reports: tuple[Report, ...], language: Language) -> Picture:
    lines = Image(np.concatenate([_log_line(report, language) for report in reports]))
    return inlay(layout.LOG, p.FELT_DARK), Sprite(lines, layout.LOG.x + 3, layout.LOG.y)


@lru_cache(maxsize=1536)
def _log_line(report: Report, language: Language) -> Pixels:
    player, target, rank, given, outcome, _ = report
    words = (
        font.small(player.in_log, Box(0, 3, 54, 7), p.WHITE),
        font.small(f"▶ {target.in_log}", Box(55, 3, 63, 7), p.WHITE),
        font.small(font.card(rank), Box(118, 3, 14, 7), p.WHITE, "centre"),
        font.small(
            language.plain(f"board.log.{outcome}", count=given),
            Box(134, 3, 49, 7),
            p.GOLD if given else p.AQUA,
        ),
    )
    return flat(words, _LOG_LINE, p.FELT_DARK).image.pixels


@lru_cache(maxsize=16)
def hints(language: Language) -> Picture:
    """How to work the board, in the log's place until somebody has asked."""
    x, y, width, _ = layout.LOG
    return (
        font.small(language.plain("board.hint.aim"), Box(x, y + 12, width, 7), p.SAND, "centre"),
        font.small(language.plain("board.hint.close"), Box(x, y + 26, width, 7), p.SAND, "centre"),
    )


@lru_cache(maxsize=1024)
def _names(names: tuple[str, ...]) -> tuple[Name, ...]:
    return tuple(map(Name, _brief(names, 12), _brief(names, 9)))


def _brief(names: tuple[str, ...], most: int) -> list[str]:
    """Shortens names but keeps them distinct, as a class may have Student_01 and Student_02."""

    def cut(name: str, head: int) -> str:
        tail = name[len(name) - (most - 1 - head) :]
        return name if len(name) <= most else f"{name[:head].rstrip('_')}…{tail}"

    ways = ([cut(name, head) for name in names] for head in reversed(range(most)))
    return max(ways, key=lambda way: len({name.upper() for name in way}))
