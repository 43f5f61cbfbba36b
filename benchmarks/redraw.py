"""CPU and bytes for one move at a four-seat table, against the two ways in which map plugins redraw.

Run from the repository's root: python -m benchmarks.redraw

Every method uses the same `draw`, `compose` and packet encoder, in a process of its own, on the same matches
at several tables at once, and must deliver the same pictures. The baselines are our own reproductions.
"""

import hashlib
import json
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from msgspec.structs import astuple

from cardroom.api import SIZE, TILE, Side, compose
from cardroom.net.encoder import encoder_for
from cardroom.protocol.messages import MapPatch, Shared
from cardroom.protocol.wire.codec import RELEASES
from cardroom.screens.maps import updates
from gofish_plugin.board.model import Sitter, TableView, Tray, Viewer
from gofish_plugin.board.scene import draw
from gofish_plugin.bots import choose
from gofish_plugin.phases import Phase
from gofish_plugin.rules import Game, full_deck
from tests import plugins

STILL = (60.0,)
ANIMATED = tuple(tenth / 10 + 0.01 for tenth in range(11))
VIEWERS = [Viewer(side, seated=True, tray=(Tray.HOW_TO_PLAY, Tray.RESIGN)) for side in Side]
CORNERS = [(tile, tile % 3 * TILE, tile // 3 * TILE) for tile in range(9)]


def every_map(_, picture):
    pixels = compose(picture)
    tiles = [(tile, pixels[y : y + TILE, x : x + TILE]) for tile, x, y in CORNERS]
    return None, [Shared([MapPatch(1 + tile, 0, 0, TILE, TILE, part.tobytes()) for tile, part in tiles])]


def changed_rectangles(old, picture):
    pixels = compose(picture)
    changed = np.ones((SIZE, SIZE), bool) if old is None else pixels != old
    found = []
    for tile, x, y in CORNERS:
        part = changed[y : y + TILE, x : x + TILE]
        if part.any():
            rows, columns = part.any(axis=1).tobytes(), part.any(axis=0).tobytes()
            top, bottom, left, right = rows.find(1), rows.rfind(1) + 1, columns.find(1), columns.rfind(1) + 1
            data = pixels[y + top : y + bottom, x + left : x + right].tobytes()
            found.append(MapPatch(1 + tile, left, top, right - left, bottom - top, data))
    return pixels, [Shared(found)]


def ours(old, picture):
    return picture, updates(1, old, picture)


METHODS = {"ours": ours, "every_map": every_map, "changed_rectangles": changed_rectangles}


def match(seed):
    """For each position of a match, what its four players are told."""
    rng, deck = random.Random(seed), full_deck()
    rng.shuffle(deck)
    names = tuple("".join(rng.choices("aeioubcdfghklmnprst_19", k=rng.randint(4, 14))) for _ in Side)
    sitters = tuple(Sitter(name, side, side.value) for name, side in zip(names, Side, strict=True))
    game, fresh, positions = Game.deal(deck, 4), 0, []
    while True:
        phase = Phase.OVER if game.over else Phase.PLAYING
        table = TableView(phase, sitters, None, names, winner=game.winner, fresh=fresh)
        positions.append([table._replace(game=game.view(seat)) for seat in range(4)])
        if game.over:
            return positions
        before, game = game, game.play(choose("normal", game.view(game.turn), rng))
        fresh = len(game.history) - len(before.history)


def measure(name, tables, ages):
    """The cost of a move, and a digest of the pictures that the clients held along the way."""
    method, language, encoder = METHODS[name], plugins.languages().pick("en"), encoder_for(max(RELEASES))

    def repaint(table, move, age):
        sent = []
        for seat, view in enumerate(matches[table][move]):
            picture = draw(view, VIEWERS[seat], language, age).picture
            kept[table][seat], found = method(kept[table][seat], picture)
            sent += [(seat, shared, encoder.shared(shared)[0]) for shared in found]
        return sent

    warm_up(language, ages)
    matches = [match(seed) for seed in range(tables)]
    kept = [[None] * 4 for _ in matches]
    screens = np.zeros((tables, 4, 9, TILE, TILE), np.uint8)
    digest, seconds, size, packets = hashlib.sha1(), 0.0, 0, 0
    for move in range(max(map(len, matches))):
        playing = [table for table in range(tables) if move < len(matches[table])]
        for age in ages:
            start = time.process_time()
            results = [repaint(table, move, age) for table in playing]
            if move:  # the first picture goes out whole, whatever the method
                seconds += time.process_time() - start
                size += sum(len(frame) for sent in results for _, _, frame in sent)
                packets += sum(len(list(shared.messages)) for sent in results for _, shared, _ in sent)
            for table, sent in zip(playing, results, strict=True):
                deliver(screens[table], sent)
                digest.update(screens[table])
    moves = sum(len(positions) - 1 for positions in matches)
    figures = {"cpu_ms": 1000 * seconds / moves, "bytes": size / moves, "packets": packets / moves}
    return {key: round(value, 2) for key, value in figures.items()}, digest.digest()


def warm_up(language, ages):
    """Other matches build the art, as on a server that has been up for a while."""
    for seed in range(-8, 0):
        for views in match(seed - 1000):
            for view, viewer in zip(views, VIEWERS, strict=True):
                for age in ages:
                    draw(view, viewer, language, age)


def deliver(screens, sent):
    for seat, shared, _ in sent:
        for map_id, x, y, width, height, pixels in map(astuple, shared.messages):
            patch = np.frombuffer(pixels, np.uint8).reshape(height, width)
            screens[seat, map_id - 1, y : y + height, x : x + width] = patch


def compare(tables, ages):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = {name: pool.submit(measure, name, tables, ages).result() for name in METHODS}
    if len({digest for _, digest in runs.values()}) != 1:
        raise RuntimeError("the methods delivered different pictures")
    results = {name: figures for name, (figures, _) in runs.items()}
    for baseline in ("every_map", "changed_rectangles"):
        for key in ("cpu_ms", "bytes"):
            results[baseline][f"our_share_of_{key}"] = round(results["ours"][key] / results[baseline][key], 3)
    return results


def run() -> dict:
    return {"still": compare(20, STILL), "animated": compare(4, ANIMATED)}


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
