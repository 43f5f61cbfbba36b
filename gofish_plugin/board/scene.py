"""One viewer's picture of a table, and what they can click on it."""

from functools import cache, lru_cache

from cardroom.api import Box, Hotspot, Language, Picture, Scene, Sprite
from gofish_plugin.board.animation import motion
from gofish_plugin.board.drawing import art, font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.widgets import outline, shifted, slab
from gofish_plugin.board.model import TableView, Viewer
from gofish_plugin.board.panels import hand, menus, news, pond, prompts, seats
from gofish_plugin.board.panels.lessons import lesson
from gofish_plugin.board.panels.pot import pot
from gofish_plugin.board.panels.scores import standings
from gofish_plugin.controls import Action, Lesson, PickPlayer, PickRank, Show
from gofish_plugin.phases import Phase
from gofish_plugin.rules.view import View


def draw(table: TableView, viewer: Viewer, language: Language, age: float) -> Scene:
    """`age` is the seconds since the latest move. It changes only what is laid over the finished picture."""
    frame, language = motion.frame_at(table, age), font.legible(language)
    if frame is None or viewer.overlay or (viewer.seated and not viewer.opened):
        return _still(table, viewer, language)
    picture, hotspots, _ = _under_motion(table, viewer, language)
    return Scene(picture + motion.overlay(table, viewer.side, frame, language), hotspots, moving=True)


def _still(table: TableView, viewer: Viewer, language: Language) -> Scene:
    game = table.game if table.phase is Phase.PLAYING else None
    closed = viewer.seated and not viewer.opened
    hovered = viewer.hovered if isinstance(viewer.hovered, Action | Show) else None
    overlay = None if closed else viewer.overlay
    reminded = game or viewer.countdown
    if isinstance(overlay, Lesson):
        page = lesson(overlay.page, hovered, language)
        reminder = prompts.ribbon(table, viewer, language, layout.UNDER_SHEET) if reminded else ()
        return Scene((art.table(), *page.picture, *reminder), page.hotspots)

    reports = news.recent(game, table.names) if game else ()
    others = _others(table, game, viewer, language)
    far = (
        art.table(),
        *(pond.stocked(game.pond_size) if game else pond.quiet(table.winner is not None)),
        *others.picture,
        *news.headline(table, reports, language),
        *pot(table.pot, language),
    )
    if closed:
        reminder = prompts.ribbon(table, viewer, language, layout.MIDDLE_PROMPT) if reminded else ()
        return Scene((*far, *reminder, *_invitation(language)))

    tray = menus.tray(viewer.tray, None if overlay else prompts.suggested(table, viewer), hovered, language)
    if overlay:
        dialog = menus.dialog(overlay, hovered, language)
        reminder = prompts.ribbon(table, viewer, language, layout.UNDER_DIALOG) if viewer.countdown else ()
        return Scene((*far, *tray.picture, *dialog.picture, *reminder), tray.hotspots + dialog.hotspots)

    near = _near(table, game, viewer, language)
    column = near.picture
    if not (viewer.tray or near.hotspots):
        column = shifted(column, layout.MIDDLE_PROMPT.x - layout.PROMPT.x, 0)
    log = news.log(reports, language) if reports else news.hints(language) if viewer.seated else ()
    return Scene((*far, *tray.picture, *column, *log), tray.hotspots + others.hotspots + near.hotspots)


_under_motion = lru_cache(maxsize=512)(_still)  # every frame of a move lies over the same picture


def _others(table: TableView, game: View | None, viewer: Viewer, language: Language) -> Scene:
    """The left, far and right sides."""
    sprites: list[Sprite] = []
    hotspots = []
    sitters = {(sitter.side - viewer.side) % 4: sitter for sitter in table.sitters}
    for position, box in layout.PANELS.items():
        sitter = sitters.get(position)
        if sitter is None:
            sprites += art.sea_bed(position) if game else seats.free_seat(box, language)
            continue
        sprites += seats.place(table, sitter, box, language)
        if game and game.seat is not None and sitter.seat is not None:
            hotspots.append(spot := _player_spot(position, sitter.seat))
            if viewer.hovered == spot.target:
                sprites += outline(layout.inset(box, -2, -3), p.WHITE, 3)
            elif viewer.selected and game.seat == game.turn and game.hand_sizes[sitter.seat]:
                sprites += outline(layout.inset(box, -2, -2), p.GOLD)
    return Scene(tuple(sprites), tuple(hotspots))


@cache
def _player_spot(position: int, seat: int) -> Hotspot:
    return Hotspot(layout.PANELS[position], PickPlayer(seat))


def _near(table: TableView, game: View | None, viewer: Viewer, language: Language) -> Scene:
    """The prompt, the near player's strip, and what lies between them."""
    sitter = next((sitter for sitter in table.sitters if sitter.side == viewer.side), None)
    column = prompts.ribbon(table, viewer, language)
    if sitter:
        column += seats.place(table, sitter, layout.STRIP, language)
    elif not game:
        column += seats.welcome(language)
    if game and game.seat is not None:
        hovered = viewer.hovered.rank if isinstance(viewer.hovered, PickRank) else None
        held = hand.own(game.hand, viewer.selected, hovered, viewer.drawn)
        return Scene(column + held.picture, held.hotspots)
    if game:
        column += hand.face_down(game.hand_sizes[sitter.seat]) if sitter and sitter.seat is not None else ()
    elif table.game and table.phase is not Phase.LOBBY:
        column += standings(table, table.game)
    else:
        column += hand.display()
    return Scene(column)


@lru_cache(maxsize=16)
def _invitation(language: Language) -> Picture:
    """Large and near, for someone who looks from the height of a chair."""
    return (
        slab(Box(40, 222, 304, 108), p.GOLD, p.AMBER, lip=3, border=2),
        font.label(language.plain("board.open.click"), Box(48, 238, 288, 42), p.INK, 42, weight=font.HUGE),
        font.label(language.plain("board.open.why"), Box(48, 294, 288, 21), p.INK, 21, weight=font.WIDE),
    )
