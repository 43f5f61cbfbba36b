"""The side tray, and the small dialogs that open beside it."""

from functools import lru_cache

from cardroom.api import Box, Hotspot, Language, Picture, Scene
from gofish_plugin.board.drawing import font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.widgets import CHOSEN, DANGER, GO, PLAIN, Button, buttons, slab
from gofish_plugin.board.model import Tray
from gofish_plugin.bots import LEVELS
from gofish_plugin.controls import (
    AddBot,
    AloneSetup,
    BotChoice,
    Do,
    Lesson,
    PlayAlone,
    Question,
    Show,
    Target,
)

_TARGETS: dict[Tray, Target] = {
    Tray.HOW_TO_PLAY: Show(Lesson()),
    Tray.READY: Do.READY,
    Tray.NOT_READY: Do.UNREADY,
    Tray.REMATCH: Do.REMATCH,
    Tray.PLAY_ALONE: Show(AloneSetup()),
    Tray.ADD_BOT: Show(BotChoice()),
    Tray.REMOVE_BOT: Do.REMOVE_BOT,
    Tray.STAKES: Do.STAKES,
    Tray.PAUSE: Do.PAUSE,
    Tray.TAKE_MAT: Do.PAUSE,
    Tray.RESIGN: Show(Question("resign")),
}
_YES = {"pause": Do.CONFIRM_PAUSE, "resign": Do.CONFIRM_RESIGN}
_CLOSE = Show(None)


@lru_cache(maxsize=512)
def tray(
    offered: tuple[Tray, ...], suggested: Tray | None, hovered: Target | None, language: Language
) -> Scene:
    row = []
    for entry, next_free in zip(offered, layout.TRAY, strict=False):
        # Take mat acts at once, so it has a fixed place and cannot slide under the pointer.
        box = layout.TRAY[-1] if entry is Tray.TAKE_MAT else next_free
        style = GO if entry is suggested else PLAIN
        row.append(Button(language.plain(f"board.tray.{entry.value}"), box, _TARGETS[entry], style))
    picture, hotspots, _ = buttons(row, hovered)
    # The prompt that names a button looks like one, so it works as one.
    return Scene(picture, (Hotspot(layout.PROMPT, _TARGETS[suggested]), *hotspots) if suggested else hotspots)


@lru_cache(maxsize=256)
def dialog(overlay: Question | AloneSetup | BotChoice, hovered: Target | None, language: Language) -> Scene:
    """A dialog. It never overlaps the tray, so a held click on a tray button cannot answer it."""
    match overlay:
        case Question(about):
            words, row = _question(about, language)
        case AloneSetup():
            words, row = _alone(overlay, language)
        case BotChoice():
            words, row = _add_bot(language)
    choices = buttons(row, hovered)
    sheet = slab(layout.DIALOG, p.FELT_DEEP, p.SAND, border=2)
    return Scene((sheet, *words, *choices.picture), choices.hotspots)


def _cell(column: int, top: int) -> Box:
    return Box(layout.DIALOG.x + 6 + 79 * column, layout.DIALOG.y + top, 76, 28)


def _line(top: int, height: int) -> Box:
    return Box(layout.DIALOG.x + 8, layout.DIALOG.y + top, layout.DIALOG.width - 16, height)


def _cancel(language: Language) -> Button:
    return Button(language.plain("board.button.cancel"), _cell(0, 110), _CLOSE)


def _question(about: str, language: Language) -> tuple[Picture, list[Button]]:
    words = (
        font.label(language.plain(f"board.{about}.title"), _line(11, 17), p.GOLD, 17),
        *font.paragraph(language.plain(f"board.{about}.text"), _line(34, 72), p.WHITE, 14, 19),
    )
    return words, [
        Button(language.plain("board.button.no"), _cell(0, 110), _CLOSE),
        Button(language.plain("board.button.yes"), _cell(2, 110), _YES[about], DANGER),
    ]


def _alone(setup: AloneSetup, language: Language) -> tuple[Picture, list[Button]]:
    def option(text: str, box: Box, result: AloneSetup) -> Button:
        if result == setup:
            return Button(f"✓ {text}", box, Show(result), CHOSEN)
        return Button(text, box, Show(result))

    row = [_cancel(language)]
    for column, level in enumerate(LEVELS):
        bots = column + 1
        count, name = language.plain("board.alone.bots", count=bots), language.plain(f"board.level.{level}")
        row.append(option(count, _cell(column, 35), AloneSetup(bots, setup.level)))
        row.append(option(name, _cell(column, 68), AloneSetup(setup.bots, level)))
    start = PlayAlone(setup.bots, setup.level)
    row.append(Button(language.plain("board.button.start"), _cell(2, 110), start, GO))
    return (font.label(language.plain("board.alone.title"), _line(11, 17), p.GOLD, 17),), row


def _add_bot(language: Language) -> tuple[Picture, list[Button]]:
    words = (
        font.label(language.plain("board.add_bot.title"), _line(11, 17), p.GOLD, 17),
        font.label(language.plain("board.add_bot.text"), _line(42, 14), p.WHITE, 14),
    )
    levels = [
        Button(language.plain(f"board.level.{level}"), _cell(column, 68), AddBot(level))
        for column, level in enumerate(LEVELS)
    ]
    return words, [*levels, _cancel(language)]
