"""A match between bots as an animated GIF, from the renderer that draws the table in Minecraft."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image

from cardroom.api import Language, Picture, Side, compose
from gofish_plugin.board.animation import motion
from gofish_plugin.board.drawing.palette import RGB
from gofish_plugin.board.model import Sitter, TableView, Tray, Viewer
from gofish_plugin.board.scene import draw
from gofish_plugin.bots import choose
from gofish_plugin.controls import PickPlayer
from gofish_plugin.phases import Phase
from gofish_plugin.rules import Game, full_deck

_NAMES = ("Bot-Coral", "Bot-Finn", "Bot-Pearl", "Bot-Gill")
_SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}
_LEVEL = "normal"
_VIEWER = Viewer(Side.SOUTH, seated=True, tray=(Tray.HOW_TO_PLAY, Tray.RESIGN))
_STILL = motion.FRAMES / motion.FRAMES_A_SECOND
_FRAME_MS, _REST_MS, _CHOICE_MS, _RESULT_MS = 1000 // motion.FRAMES_A_SECOND, 500, 600, 4000


def write_preview(path: Path, *, players: int, seed: int | None, language: Language) -> None:
    """Seen over the first bot's shoulder. The same seed gives the same match."""
    pictures, durations = zip(*_frames(players, Random(seed), language), strict=True)
    images = map(as_image, pictures)
    next(images).save(path, "GIF", save_all=True, append_images=images, duration=durations, loop=0)


def as_image(picture: Picture) -> Image.Image:
    image = Image.fromarray(compose(picture))
    image.putpalette(RGB)
    return image


def _frames(players: int, rng: Random, language: Language) -> Iterator[tuple[Picture, int]]:
    """Each picture, and the milliseconds for which it stays."""
    deck = full_deck()
    rng.shuffle(deck)
    game, fresh, viewer = Game.deal(deck, players), 0, _VIEWER
    sitters = tuple(
        Sitter(_NAMES[seat], Side(side), seat, _LEVEL) for seat, side in enumerate(_SIDES[players])
    )
    while True:
        phase = Phase.OVER if game.over else Phase.PLAYING
        names = _NAMES[:players]
        table = TableView(
            phase, sitters, game.view(0), names, (), game.winner, fresh=fresh, just_dealt=not fresh
        )
        if game.over:
            viewer = viewer._replace(tray=(Tray.HOW_TO_PLAY, Tray.REMATCH))
        for frame in range(motion.FRAMES):
            yield draw(table, viewer, language, (frame + 0.5) / motion.FRAMES_A_SECOND).picture, _FRAME_MS
        yield draw(table, viewer, language, _STILL).picture, _RESULT_MS if game.over else _REST_MS
        if game.over:
            return
        ask = choose(_LEVEL, game.view(game.turn), rng)
        if game.turn == 0:
            asking = viewer._replace(selected=ask.rank, hovered=PickPlayer(ask.target))
            yield draw(table, asking, language, _STILL).picture, _CHOICE_MS
        before, game = game, game.play(ask)
        fresh = len(game.history) - len(before.history)
        if (drawn := game.drawn_since(before, 0)) or before.turn == 0:
            viewer = viewer._replace(drawn=drawn)
