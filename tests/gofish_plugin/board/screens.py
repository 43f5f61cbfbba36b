"""One of every kind of screen, ordinary and extreme."""

import random
from dataclasses import replace

from cardroom.api import Side
from gofish_plugin.board.model import Sitter, TableView, Tray, Viewer
from gofish_plugin.board.panels.lessons import PAGES
from gofish_plugin.controls import (
    AloneSetup,
    BotChoice,
    Do,
    Lesson,
    PickPlayer,
    PickRank,
    Question,
)
from gofish_plugin.phases import Phase
from gofish_plugin.rules import Card, Game, Rank, Suit, full_deck
from gofish_plugin.rules.view import Asked, Booked, Fished

NAMES = ("Robin", "Sam", "Bot-Finn", "Noor_22")
LONG_NAMES = ("WWWWWWWWWWWWWWWW", "Maximilian_Muell", "Bot-Barnacle", "xX_FishLord99_Xx")
SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}
POT = (
    ("oak_planks", 1152),
    ("cyan_wool", 128),
    ("emerald", 8),
    ("diamond", 3),
    ("cod", 2),
    ("go_fish_mat", 1),
    ("oak_game_chair", 1),
)
LOBBY_TRAY = (Tray.HOW_TO_PLAY, Tray.READY, Tray.STAKES, Tray.PLAY_ALONE, Tray.ADD_BOT)
PLAY_TRAY = (Tray.HOW_TO_PLAY, Tray.PAUSE, Tray.RESIGN)
ME = Viewer(Side.SOUTH, seated=True, tray=PLAY_TRAY)


def match(players, seed):
    """Every position of a match between random players."""
    rng, deck = random.Random(seed), full_deck()
    rng.shuffle(deck)
    games = [Game.deal(deck, players)]
    while not games[-1].over:
        games.append(games[-1].play(rng.choice(games[-1].legal_asks())))
    return games


def table_of(game, seat=0, names=NAMES, before=None):
    names = names[: len(game.hands)]
    sitters = tuple(
        Sitter(name, Side(side), index, "hard" if name.startswith("Bot-") else "")
        for index, (name, side) in enumerate(zip(names, SIDES[len(names)], strict=True))
    )
    phase = Phase.OVER if game.over else Phase.PLAYING
    fresh = len(game.history) - len(before.history) if before else 0
    return TableView(phase, sitters, game.view(seat), names, winner=game.winner, fresh=fresh)


def marked(table, *marks):
    return table._replace(sitters=tuple(s._replace(**m) for s, m in zip(table.sitters, marks, strict=True)))


def with_view(table, **changes):
    return table._replace(game=replace(table.game, **changes))


def screens():
    """By name, a table and its viewer."""
    four = match(4, 1)
    mine = next(game for game in four[24:] if game.turn == 0 and len(game.hands[0]) > 5)
    turn, held = table_of(mine), mine.hands[0][0].rank
    long = table_of(mine, names=LONG_NAMES)._replace(pot=POT)
    full = tuple(Card(rank, Suit((rank + n) % 4)) for rank in Rank for n in range(3 if rank > 4 else 2))
    lobby = TableView(Phase.LOBBY, tuple(sitter._replace(seat=None) for sitter in turn.sitters))
    in_lobby = ME._replace(tray=LOBBY_TRAY)
    over = table_of(four[-1])._replace(winner=1)
    after = ME._replace(tray=(Tray.HOW_TO_PLAY, Tray.REMATCH, Tray.REMOVE_BOT, Tray.STAKES, Tray.TAKE_MAT))
    result = {
        "empty": (TableView(Phase.LOBBY, ()), Viewer(Side.SOUTH)),
        "empty, nearby": (TableView(Phase.LOBBY, ()), Viewer(Side.SOUTH, tray=(Tray.HOW_TO_PLAY,))),
        "closed": (lobby, in_lobby._replace(opened=False)),
        "closed in play": (turn, ME._replace(opened=False)),
        "alone": (lobby._replace(sitters=lobby.sitters[:1]), in_lobby),
        "lobby": (
            marked(lobby, {"offered": 576}, {"ready": True, "offered": 3}, {}, {})._replace(pot=POT[2:5]),
            in_lobby._replace(hovered=Do.READY),
        ),
        "staking": (
            marked(
                lobby,
                {"offered": 8},
                {"ready": True, "offered": 3},
                {"name": "Kim", "level": ""},
                {"offered": 2},
            )._replace(pot=POT[2:5]),
            ME._replace(tray=(*LOBBY_TRAY[:3], Tray.TAKE_MAT)),
        ),
        "ready": (marked(lobby, {"ready": True}, {}, {}, {}), ME._replace(tray=(Tray.NOT_READY,))),
        "countdown": (lobby, in_lobby._replace(countdown=60)),
        "countdown, ready": (lobby, ME._replace(tray=(Tray.NOT_READY,), countdown=9)),
        "countdown, closed": (lobby, in_lobby._replace(countdown=42, opened=False)),
        "countdown, lesson": (lobby, in_lobby._replace(countdown=10, overlay=Lesson(1))),
        "countdown, dialog": (lobby, in_lobby._replace(countdown=3, overlay=BotChoice())),
        "full": (lobby, Viewer(Side.NORTH)),
        "your turn": (turn, ME._replace(hovered=PickRank(held))),
        "picked": (turn, ME._replace(selected=held)),
        "asking": (long, ME._replace(selected=held, hovered=PickPlayer(1))),
        "two": (table_of(match(2, 2)[21]), ME),
        "three": (table_of(match(3, 3)[0]), ME),
        "35 cards": (
            with_view(long, hand=full, hand_sizes=(35, 12, 0, 1), pond_size=0),
            ME._replace(selected=Rank.TEN),
        ),
        "drew": (turn, ME._replace(drawn=mine.hands[0][-1].rank, hovered=PickRank(mine.hands[0][-1].rank))),
        "drew, 35 cards": (
            with_view(long, hand=full, hand_sizes=(35, 12, 0, 1)),
            ME._replace(drawn=Rank.ACE),
        ),
        "12 books": (with_view(long, books=((), tuple(Rank)[1:], (), ()), turn=1), ME),
        "own 12 books": (with_view(long, books=(tuple(Rank)[1:], (), (), ())), ME),
        "marks": (
            marked(long, {"resigned": True}, {"away": True}, {}, {"resigned": True})._replace(waiting=True),
            ME,
        ),
        "bystander": (with_view(table_of(mine, None), hand_sizes=(3, 35, 2, 4)), Viewer(Side.WEST)),
        "away bystander": (marked(table_of(mine, None), {"away": True}, {}, {}, {}), Viewer(Side.SOUTH)),
        "latecomer": (
            (pair := table_of(match(2, 2)[9], None))._replace(
                sitters=(*pair.sitters, Sitter("Late", Side.WEST), Sitter("Later", Side.EAST))
            ),
            Viewer(Side.WEST, seated=True, tray=(Tray.HOW_TO_PLAY,)),
        ),
        "won": (over, after),
        "won, all left": (
            with_view(over, books=((), tuple(Rank), (), ()))._replace(
                names=LONG_NAMES, sitters=(Sitter("New", Side.SOUTH),)
            ),
            in_lobby,
        ),
        "you won": (table_of(four[-1], 1)._replace(winner=1), after._replace(side=Side.WEST)),
        "draw": (table_of(match(3, 3)[-1])._replace(winner=None), after),
        "gathering": (turn._replace(phase=Phase.GATHERING, sitters=turn.sitters[:2], pot=POT[:4]), in_lobby),
        "alone setup": (lobby, in_lobby._replace(overlay=AloneSetup(2, "hard"))),
        "add bot": (lobby, in_lobby._replace(overlay=BotChoice())),
        "pause": (long, ME._replace(overlay=Question("pause"))),
        "resign": (turn, ME._replace(overlay=Question("resign"))),
    }
    for name, history in {
        "took": (Asked(0, 1, Rank.TEN, 3),),
        "missed": (Asked(0, 1, Rank.TEN, 0),),
        "fished": (Asked(0, 1, Rank.TEN, 0), Fished(0, None)),
        "lucky": (Asked(0, 1, Rank.TEN, 0), Fished(0, Rank.TEN)),
        "book": (Asked(0, 1, Rank.TEN, 1), Booked(0, Rank.TEN)),
    }.items():
        result[name] = (with_view(long, history=history)._replace(fresh=len(history)), ME)
    for page in range(PAGES):
        result[f"lesson {page + 1}"] = (turn, ME._replace(overlay=Lesson(page)))
    return result
