"""One viewer's picture of a table, and what they can click on it."""

from functools import cache, lru_cache

from gofish_plugin.api.picture import Box, Hotspot, Image, Picture, Scene, Sprite
from gofish_plugin.api.text import Language
from gofish_plugin.board import art, cards, effects, font, hand, layout, menus, motion, news, paint, seats
from gofish_plugin.board import palette as p
from gofish_plugin.board.icons import icon
from gofish_plugin.board.lessons import lesson
from gofish_plugin.board.model import Lesson, Phase, PickPlayer, PickRank, TableView, Viewer
from gofish_plugin.board.pot import pot
from gofish_plugin.board.scores import standings
from gofish_plugin.board.widgets import centred, outline, slab
from gofish_plugin.rules.cards import Rank, Suit
from gofish_plugin.rules.view import View


def draw(table: TableView, viewer: Viewer, language: Language, age: float) -> Scene:
    """`age` is the seconds since the latest move. It changes only what is laid over the finished picture."""
    closed = viewer.seated and not viewer.opened
    overlay = None if closed else viewer.overlay
    prompt = news.prompt(table, viewer, language)
    if isinstance(overlay, Lesson):
        page = lesson(overlay.page, viewer.hovered, language)
        reminder = news.ribbon(prompt, layout.UNDER_SHEET) if table.phase is Phase.PLAYING else ()
        return Scene((art.table(), *page.picture, *reminder), page.hotspots)

    game = table.game if table.phase is Phase.PLAYING else None
    turns = news.recent(game) if game else []
    sprites = [
        art.table(),
        *_pond(table, game),
        *news.headline(table, turns, language),
        *pot(table.pot, language),
    ]
    players = _players(table, game, viewer, language, with_near=not (closed or overlay))
    if closed:
        return Scene(
            (*sprites, *players.picture, *news.ribbon(prompt), *_invitation(language))
            if game
            else (*sprites, *players.picture, *_invitation(language))
        )

    hovered = None if isinstance(viewer.hovered, PickRank | PickPlayer) else viewer.hovered
    tray = menus.tray(viewer.tray, hovered, language)
    sprites += (*players.picture, *tray.picture)
    if overlay:
        dialog = menus.dialog(overlay, hovered, language)
        return Scene((*sprites, *dialog.picture), (*tray.hotspots, *dialog.hotspots))

    near = _near(table, game, viewer)
    sprites += (*news.ribbon(prompt), *near.picture)
    if turns or viewer.seated:
        sprites += news.log(table.names, turns, language)
    moving = age < motion.FRAMES / motion.FRAMES_A_SECOND and bool(table.fresh or table.just_dealt)
    if moving := moving and table.phase in (Phase.PLAYING, Phase.OVER):
        sprites += _motion(table, viewer, int(max(age, 0) * motion.FRAMES_A_SECOND), language)
    return Scene(tuple(sprites), (*tray.hotspots, *players.hotspots, *near.hotspots), moving)


def _players(
    table: TableView, game: View | None, viewer: Viewer, language: Language, with_near: bool
) -> Scene:
    sprites: list[Sprite] = []
    hotspots = []
    free = set(layout.PANELS)
    choosing = game and game.seat == game.turn and viewer.selected and with_near
    for sitter in table.sitters:
        position = (sitter.side - viewer.side) % 4
        free.discard(position)
        who = seats.player(table, sitter)
        if position != layout.NEAR or with_near:
            sprites += seats.place(position, who, language)
        if position != layout.NEAR and game and game.seat is not None and sitter.seat is not None:
            box, target = layout.PANELS[position], PickPlayer(sitter.seat)
            hotspots.append(Hotspot(box, target))
            if viewer.hovered == target:
                sprites += outline(layout.inset(box, -2, -2), p.WHITE, 4)
            elif choosing and who.cards:
                sprites += outline(layout.inset(box, -2, -2), p.GOLD)
    if game is None:
        for position in sorted(free):
            sprites += seats.free_seat(position, language)
    return Scene(tuple(sprites), tuple(hotspots))


def _near(table: TableView, game: View | None, viewer: Viewer) -> Scene:
    """What lies in the hand's place."""
    if game is None:
        return Scene(
            standings(table, table.game) if table.game and table.phase is not Phase.LOBBY else _display()
        )
    if game.seat is not None:
        hovered = viewer.hovered.rank if isinstance(viewer.hovered, PickRank) else None
        return hand.own(game.hand, viewer.selected, hovered)
    seat = next((sitter.seat for sitter in table.sitters if sitter.side == viewer.side), None)
    return Scene(() if seat is None else hand.face_down(game.hand_sizes[seat]))


def _pond(table: TableView, game: View | None) -> Picture:
    if game:
        return _stocked_pond(game.pond_size)
    won = table.phase is Phase.OVER and table.winner is not None
    return _quiet_pond(won)


@cache
def _stocked_pond(size: int) -> Picture:
    """The fish leave as the cards run out."""
    x, y = layout.centre(layout.POND)
    if not size:
        return art.pond(), font.label("0", layout.POND, p.WHITE, 21, weight=font.WIDE)
    return (
        art.pond(),
        *art.shoal()[: (size + 7) // 8],
        centred(cards.pile(min(size // 8, 3)), x - 14, y),
        font.label(str(size), Box(x + 1, y - 11, 24, 21), p.WHITE, 21, "left", font.WIDE),
    )


@cache
def _quiet_pond(won: bool) -> Picture:
    middle = icon("trophy", 3, 4) if won else Image(paint.scaled(art.great_fish(), 2, 2))
    return art.pond(), *(art.shoal() if won else ()), centred(middle, *layout.centre(layout.POND))


@cache
def _display() -> Picture:
    """A book between two backs, while there is no hand to show."""
    images = (cards.back(), *(cards.face(Rank.ACE, suit) for suit in Suit), cards.back())
    left, pitch = layout.row_of(len(images), cards.WIDTH, 34)
    drops = (18, 10, 6, 6, 10, 18)
    return tuple(Sprite(image, left + pitch * i, layout.HAND.y + drops[i]) for i, image in enumerate(images))


@lru_cache(maxsize=16)
def _invitation(language: Language) -> Picture:
    """Large and near, for someone who looks from the height of a chair."""
    return (
        slab(Box(40, 222, 304, 108), p.GOLD, p.AMBER, lip=3, border=2),
        font.label(language.plain("board.open.click"), Box(48, 236, 288, 42), p.INK, 42, weight=font.HEAVY),
        font.label(language.plain("board.open.why"), Box(48, 292, 288, 21), p.INK, 21, weight=font.WIDE),
    )


def _motion(table: TableView, viewer: Viewer, frame: int, language: Language) -> Picture:
    if table.game is None:
        return ()
    if table.phase is Phase.OVER and table.winner is not None:
        return effects.confetti(frame)
    sides = {sitter.seat: (sitter.side - viewer.side) % 4 for sitter in table.sitters}
    positions = tuple(map(sides.get, range(len(table.game.books))))
    if table.just_dealt:
        return motion.deal(positions, frame)
    return motion.move(table.game.history[-table.fresh :], positions, frame, language)
