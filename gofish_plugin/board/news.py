"""The board's words: what just happened, what to do next, and the last few asks."""

from functools import lru_cache
from typing import NamedTuple

from gofish_plugin.api.picture import Box, Picture
from gofish_plugin.api.text import Language
from gofish_plugin.board import font, layout
from gofish_plugin.board import palette as p
from gofish_plugin.board.model import Phase, PickPlayer, TableView, Tray, Viewer
from gofish_plugin.board.widgets import slab
from gofish_plugin.rules.view import Asked, Booked, Event, Fished, View

_LOG_LINES = 4
_LOG_PITCH = 10


class Prompt(NamedTuple):
    text: str
    urgent: bool = False  # the table is waiting for this viewer


class Turn(NamedTuple):
    """An ask, and how it went."""

    ask: Asked
    fished: bool
    lucky: bool
    booked: Booked | None


def last_turns(history: tuple[Event, ...], most: int) -> list[Turn]:
    """The latest first."""
    turns: list[Turn] = []
    fished, lucky, booked = False, False, None
    for event in reversed(history):
        if isinstance(event, Asked):
            turns.append(Turn(event, fished, lucky, booked))
            if len(turns) == most:
                break
            fished, lucky, booked = False, False, None
        elif isinstance(event, Fished):
            fished, lucky = True, event.lucky is not None
        elif isinstance(event, Booked):
            booked = event
    return turns


@lru_cache(maxsize=2048)
def _say(language: Language, key: str, **arguments: str | int) -> str:
    return language.plain(f"board.{key}", **arguments)


def _brief(name: str, most: int = 10) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def headline(table: TableView, turns: list[Turn], language: Language) -> Picture:
    colour = p.WHITE
    if table.phase is Phase.OVER:
        colour = p.GOLD
        winner = table.winner
        text = (
            _say(language, "news.draw")
            if winner is None
            else _say(language, "news.wins", player=table.names[winner])
        )
    elif table.phase is not Phase.PLAYING:
        text = _say(language, f"news.{table.phase.value}")
    elif not turns:
        text = _say(language, "news.dealt")
    else:
        turn = turns[0]
        ask, outcome = turn.ask, _outcome(turn)
        actor, rank = ask.seat, ask.rank
        if turn.booked:
            actor, rank, outcome, colour = turn.booked.seat, turn.booked.rank, "book", p.GOLD
        player, target = _brief(table.names[actor]), _brief(table.names[ask.target])
        text = _say(
            language, f"news.{outcome}", player=player, target=target, rank=font.card(rank), count=ask.given
        )
    return (font.label(text, layout.HEADLINE, colour, 17),)


def _outcome(turn: Turn) -> str:
    return "took" if turn.ask.given else "lucky" if turn.lucky else "fished" if turn.fished else "missed"


def prompt(table: TableView, viewer: Viewer, language: Language) -> Prompt:
    if table.phase is Phase.PLAYING and table.game:
        return _prompt_in_play(table, table.game, viewer, language)
    me = next((sitter for sitter in table.sitters if viewer.seated and sitter.side == viewer.side), None)
    if me is None:
        return Prompt(_say(language, "prompt.full" if len(table.sitters) == 4 else "prompt.sit"))
    if len(table.sitters) == 1 and Tray.PLAY_ALONE in viewer.tray:
        return Prompt(_say(language, "prompt.alone"), urgent=True)
    for button in (Tray.REMATCH, Tray.READY):
        if button in viewer.tray:
            return Prompt(_say(language, f"prompt.{button.value}"), urgent=True)
    return Prompt(_say(language, "prompt.others"))


def _prompt_in_play(table: TableView, game: View, viewer: Viewer, language: Language) -> Prompt:
    if table.waiting:
        return Prompt(_say(language, "prompt.waiting"))
    resigned = any(sitter.resigned and sitter.seat == game.turn for sitter in table.sitters)
    if game.turn != game.seat or resigned:
        return Prompt(_say(language, "prompt.their_turn", player=table.names[game.turn]))
    if viewer.overlay or not viewer.opened:
        return Prompt(_say(language, "prompt.your_turn"), urgent=True)
    if viewer.selected is None or all(card.rank != viewer.selected for card in game.hand):
        return Prompt(_say(language, "prompt.pick_rank"), urgent=True)
    rank, hovered = font.card(viewer.selected), viewer.hovered
    if isinstance(hovered, PickPlayer) and hovered.seat < len(table.names) and game.hand_sizes[hovered.seat]:
        return Prompt(_say(language, "prompt.ask", player=table.names[hovered.seat], rank=rank), urgent=True)
    return Prompt(_say(language, "prompt.pick_player", rank=rank), urgent=True)


@lru_cache(maxsize=2048)
def ribbon(words: Prompt, box: Box = layout.PROMPT) -> Picture:
    face, edge, ink = (p.GOLD, p.AMBER, p.INK) if words.urgent else (p.FELT_DEEP, p.FELT_DEEP, p.WHITE)
    return slab(box, face, edge, lip=1), font.label(words.text, layout.inset(box, 5), ink, 14)


def log(names: tuple[str, ...], turns: list[Turn], language: Language) -> Picture:
    """Until somebody has asked, its place tells how to work the board."""
    if not turns:
        return _hints(language)
    sprites = [slab(layout.LOG, p.FELT_DARK)]
    for row, turn in enumerate(turns):
        sprites += _log_line(names[turn.ask.seat], names[turn.ask.target], turn, row, language)
    return tuple(sprites)


def recent(game: View) -> list[Turn]:
    return last_turns(game.history, _LOG_LINES)


def _log_row(row: int, left: int, right: int) -> Box:
    return Box(layout.LOG.x + left, layout.LOG.y + 4 + _LOG_PITCH * row, right - left, 7)


@lru_cache(maxsize=1024)
def _log_line(player: str, target: str, turn: Turn, row: int, language: Language) -> Picture:
    outcome = _say(language, f"log.{_outcome(turn)}", count=turn.ask.given)
    return (
        font.label(
            f"{_brief(player, 9)} ▶ {_brief(target, 9)}",
            _log_row(row, 4, 122),
            p.WHITE,
            7,
            "left",
            font.NARROW,
        ),
        font.label(font.card(turn.ask.rank), _log_row(row, 122, 136), p.WHITE, 7, "centre", font.NARROW),
        font.label(
            outcome,
            _log_row(row, 139, 196),
            p.GOLD if turn.ask.given or turn.lucky else p.AQUA,
            7,
            "left",
            font.NARROW,
        ),
    )


@lru_cache(maxsize=16)
def _hints(language: Language) -> Picture:
    x, y, width, _ = layout.LOG
    return tuple(
        font.label(
            _say(language, f"hint.{key}"),
            Box(x, y + 12 + 14 * row, width, 7),
            p.SAND,
            7,
            "centre",
            font.NARROW,
        )
        for row, key in enumerate(("aim", "close"))
    )
