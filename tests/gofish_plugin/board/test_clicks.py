"""The board: what is drawn is what is hit, the tray, and what one viewer has open."""

from itertools import product

import numpy as np
import pytest

from cardroom.api import GROUND, Pos, Side
from cardroom.protocol import intents, messages
from cardroom.testing.client import plain
from gofish_plugin.board import viewing
from gofish_plugin.board.drawing import layout
from gofish_plugin.board.input import BOARD
from gofish_plugin.controls import (
    Action,
    AddBot,
    AloneSetup,
    BotChoice,
    Do,
    Lesson,
    PickPlayer,
    PickRank,
    PlayAlone,
    Question,
    Show,
)
from tests.gofish_plugin.mouse import Board
from tests.gofish_plugin.steps import (
    MAT,
    approach,
    frames,
    north,
    offer,
    paused,
    refused,
    said,
    south,
    until_turn_of,
    west,
)

HOW_TO_PLAY, READY, PAUSE = Show(Lesson()), Do.READY, Do.PAUSE
RESIGN, ALONE, ADD_BOT = Show(Question("resign")), Show(AloneSetup()), Show(BotChoice())
ACROSS_FOUR_CHUNKS = Pos(-32, GROUND, -48)


def probes(box):
    """Just inside and just outside each edge, and on both sides of each seam between maps."""

    def along(start, length):
        seams = [seam for seam in (128, 256) if start < seam < start + length]
        return [edge + step for edge in (start, *seams, start + length) for step in (-0.5, 0.5)]

    return product(along(box.x, box.width), along(box.y, box.height))


@pytest.mark.parametrize("raised", [True, False])
@pytest.mark.parametrize("table", [ACROSS_FOUR_CHUNKS, Pos(47, GROUND, -33)], ids=str)
def test_from_every_chair_what_is_drawn_is_what_is_hit(make_room, monkeypatch, table, raised):
    room = make_room(tables={"raised_view": raised})
    guests = room.join("Ann", "Bo", "Cy", "Di")
    room.build_table(guests[0], table)
    room.deal(table, *guests)
    boards = [Board(guest, table, side) for guest, side in zip(guests, Side, strict=True)]
    for board in boards:
        board.at_rest()
    hits = []
    monkeypatch.setattr(type(BOARD), "click", lambda board, tx, click: hits.append(click.target))
    for board in boards:
        assert board.lifted == raised
        scene = board.scene()
        assert {type(target) for target in board.targets()} >= {PickPlayer, PickRank, Show}
        for x, y in (point for spot in scene.hotspots for point in probes(spot.box)):
            drawn = scene.hit(x, y)
            board.right_click(x, y)
            board.guest.do(intents.Aim(0, -90))
            board.left_click(x, y)
            assert hits == [drawn and drawn.target] * 2, (board.side, x, y)
            hits.clear()


@pytest.mark.parametrize("click", [Board.right_click, Board.left_click])
def test_a_whole_match_and_a_rematch_by_clicks(room, click):
    guests = room.join("Ann", "Bo", "Cy", "Di")
    table = room.build_table(guests[0], ACROSS_FOUR_CHUNKS)
    room.seat(table, *guests)
    boards = [Board(guest, table, side).open() for guest, side in zip(guests, Side, strict=True)]
    for board in boards:
        click(board, *board.centre(READY))
    first = room.match(table)
    while match := room.match(table):
        board, (target, rank) = boards[match.game.turn], room.choices.choice(match.game.legal_asks())
        room.now += 1  # within the limit on asks
        click(board, *board.centre(PickRank(rank)))
        heard = click(board, *board.centre(PickPlayer(target)))
        assert heard.startswith(f"{board.guest.name} asks {guests[target].name} for {rank.symbol}")
    for board in boards:
        assert room.match(table) is None
        click(board, *board.centre(Do.REMATCH))
    assert room.match(table).play.first == (first.play.first + 1) % 4
    assert room.match(table).play.deck != first.play.deck


@pytest.mark.parametrize("side", Side)
def test_a_bystander_sees_the_public_picture_upright(room, ann, bo, cy, table, side):
    room.deal(table, ann, bo)
    cy.go_to(table.towards(side, 4))
    board = Board(cy, table, side)
    board.at_rest()
    assert board.targets() == [HOW_TO_PLAY]


def test_rejoining_with_no_move_made_sends_the_whole_picture(room, ann, bo, table):
    room.deal(table, ann, bo)
    before = Board(ann, table).at_rest()
    ann.quit()
    ann = room.join("Ann")
    ann.sit(south(table))
    assert np.array_equal(Board(ann, table).open().at_rest(), before)


@pytest.mark.parametrize("phase", ["lobby", "playing", "gathering", "over"])
def test_closing_and_reopening_the_board_changes_nothing(room, ann, bo, table, phase):
    room.seat(table, ann, bo)
    board = Board(ann, table).open()
    if phase != "lobby":
        room.all_ready(ann, bo)
    if phase == "gathering":
        ann.command("gofish pause confirm")
        ann.hold(MAT)
        ann.use(table)
        board.open()
    if phase == "over":
        bo.command("gofish resign confirm")
    match, before = room.match(table), board.at_rest()
    ann.shift()
    assert ann.vehicle
    assert not board.lifted
    assert board.targets() == []
    assert np.array_equal(board.open().at_rest(), before)
    assert board.lifted
    assert room.match(table) == match


def test_only_the_viewer_sees_themselves_lifted(room, ann, bo, table):
    room.seat(table, ann, bo)
    Board(ann, table).open()
    assert Board(ann, table).lifted
    assert not [one for one in bo.received if isinstance(one, messages.Reposition) and one.id == ann.vehicle]


def test_under_a_low_ceiling_the_board_opens_and_closes_without_the_lift(room, ann, table):
    ann.hold("oak_planks")
    for y in range(3):
        ann.use(south(table).offset(1, y - 1, 0))
    ann.use(south(table).offset(1, 2, 0), Pos(-1, 0, 0))
    ann.sit(south(table))
    board = Board(ann, table).open()
    assert READY in board.targets()
    assert not board.lifted
    ann.shift()
    assert ann.vehicle
    ann.shift()
    assert not ann.vehicle


def test_the_tray_offers_what_applies_now(room, ann, bo, table):
    ann.sit(south(table))
    mine, theirs = Board(ann, table).open(), Board(bo, table, Side.WEST)

    def tray(board):
        return [target for target in board.targets() if isinstance(target, Action | Show)]

    assert tray(mine) == [HOW_TO_PLAY, READY, ALONE, ADD_BOT, PAUSE]
    mine.press(ADD_BOT, AddBot("hard"))
    assert tray(mine) == [HOW_TO_PLAY, READY, ADD_BOT, Do.REMOVE_BOT, PAUSE]
    mine.press(Do.REMOVE_BOT)
    bo.sit(west(table))
    assert tray(theirs.open()) == [HOW_TO_PLAY, READY, Do.STAKES, ADD_BOT]
    offer(bo)
    room.wait(2.1)
    theirs.press(READY)
    assert tray(theirs) == [HOW_TO_PLAY, Do.UNREADY, Do.STAKES]
    mine.press(READY)
    assert (tray(mine), tray(theirs)) == ([HOW_TO_PLAY, RESIGN, PAUSE], [HOW_TO_PLAY, RESIGN])
    theirs.press(RESIGN, Do.CONFIRM_RESIGN)
    assert tray(theirs) == [HOW_TO_PLAY, Do.REMATCH, Do.STAKES, ADD_BOT]


def test_play_alone_from_the_tray(room, ann, public):
    ann.sit(south(public))
    choices = Show(AloneSetup(3)), Show(AloneSetup(3, "easy"))
    Board(ann, public).open().press(ALONE, *choices, PlayAlone(3, "easy"))
    assert [one.level for one in room.match(public).seats] == ["", "easy", "easy", "easy"]


def test_hover_and_selection_redraw_for_that_viewer_alone_and_then_the_board_is_still(room, ann, bo, table):
    room.deal(table, ann, bo)
    until_turn_of(ann, table)
    board = Board(ann, table)
    plain, others = board.at_rest(), Board(bo, table, Side.WEST).at_rest()
    rank = next(target for target in board.targets() if isinstance(target, PickRank))
    board.hover(rank)
    assert not np.array_equal(board.pixels(), plain)
    sent = len(ann.received)
    board.hover(rank)
    room.wait(10)
    assert not [one for one in ann.received[sent:] if isinstance(one, messages.MapPatch)]
    board.press(rank)
    assert not np.array_equal(board.at_rest(), plain)
    assert np.array_equal(Board(bo, table, Side.WEST).pixels(), others)


def test_a_refused_click_says_why(room, ann, bo, table):
    room.deal(table, ann, bo)
    until_turn_of(ann, table)
    with refused(ann, "First click one of your own cards"):
        Board(ann, table).press(PickPlayer(1))
    theirs = Board(bo, table, Side.WEST)
    for target in (PickPlayer(0), theirs.targets()[-1]):
        with refused(bo, "It is Ann's turn"):
            theirs.press(target)


def test_one_hold_toggles_ready_once(room, ann, bo, table):
    room.seat(table, ann, bo)
    board = Board(ann, table).open()
    x, y = board.centre(READY)
    board.right_click(x, y)
    for drift in range(5):
        board.right_click(x + drift, y, after=0.2)
    assert (said(bo, "Ann is Ready"), said(bo, "Ann is not")) == (["Ann is Ready."], [])


@pytest.mark.parametrize(("button", "about"), [(RESIGN, "resign"), (PAUSE, "pause")])
def test_one_hold_cannot_confirm_its_own_question(room, ann, bo, table, button, about):
    room.deal(table, ann, bo)
    board, match = Board(ann, table), room.match(table)
    board.press(button)
    board.right_click(*board.centre(Do[f"CONFIRM_{about.upper()}"]), after=0.2)
    board.press(Show(None))
    assert room.match(table) == match
    board.press(button, Do[f"CONFIRM_{about.upper()}"])
    assert room.match(table) is None


def test_a_question_answered_in_chat_leaves_the_board(room, ann, bo, cy, table):
    room.deal(table, ann, bo, cy)
    ann.command("gofish resign")
    assert Do.CONFIRM_RESIGN in Board(ann, table).targets()
    ann.command("gofish resign confirm")
    assert Board(ann, table).targets() == [HOW_TO_PLAY, PAUSE]


def test_a_crouching_owner_is_asked_and_can_answer_without_getting_up(room, ann, bo, cy, table):
    room.deal(table, bo, cy)
    approach(ann, table)
    ann.hold(None)
    ann.do(intents.Keys(True))
    board = Board(ann, table)
    assert "Pause the match" in board.right_click(192, 130)
    board.press(Do.CONFIRM_PAUSE)
    assert (len(paused(room)), ann.count(MAT), frames(ann, table)) == (1, 1, [])


@pytest.mark.parametrize("seated", [True, False])
def test_the_seven_lessons_are_for_one_viewer_at_any_time(room, ann, bo, cy, table, seated):
    room.deal(table, ann, bo)
    approach(cy, table)
    board, other = Board(ann if seated else cy, table), Board(bo, table, Side.WEST)
    before, others = board.at_rest(), other.at_rest()
    pages = set()
    for page in range(7):
        board.press(Show(Lesson(page)))
        pages.add(board.pixels().tobytes())
    assert len(pages) == 7
    assert Show(Lesson(7)) not in board.targets()
    assert np.array_equal(other.pixels(), others)
    board.press(Show(None))
    assert np.array_equal(board.at_rest(), before)


def test_a_player_who_stands_sees_no_more_than_a_bystander(room, ann, bo, cy, table):
    room.deal(table, bo, cy)
    di = room.join("Di")
    approach(bo, table)
    approach(di, table)
    assert np.array_equal(Board(bo, table).at_rest(), Board(di, table).at_rest())


def test_a_card_from_the_pond_is_named_and_marked_until_the_next_ask(room, ann, bo, public, monkeypatch):
    room.deal(public, ann, bo)
    marked, draw = {}, viewing.draw

    def noting(table, viewer, *rest):
        marked[table.game.seat] = viewer.drawn
        return draw(table, viewer, *rest)

    monkeypatch.setattr(viewing, "draw", noting)
    expected, marks = [None, None], 0
    while (before := room.match(public).game).pond:
        heard = [len(said(guest, "You drew")) for guest in (ann, bo)]
        room.move(public)
        if room.match(public) is None:
            break
        expected[before.turn] = None
        for seat, guest in enumerate((ann, bo)):
            drawn = [card.rank for card in room.match(public).game.hands[seat] if card in before.pond]
            assert said(guest, "You drew")[heard[seat] :] == [f"You drew: {rank.symbol}" for rank in drawn]
            expected[seat] = drawn[0] if drawn else expected[seat]
            marks += len(drawn)
        assert [marked[0], marked[1]] == expected
    assert marks > 10


def test_stakes_stays_under_the_pointer_when_someone_else_offers(room, ann, bo, public):
    room.seat(public, ann, bo)
    board = Board(ann, public).open()
    aimed_at = board.centre(Do.STAKES)
    offer(bo)
    board.right_click(*aimed_at)
    assert ann.window


def test_a_click_on_nothing_says_what_to_click(room, ann, bo, cy, public):
    def hint_for_the_pond(guest, side):
        guest.received.append(messages.ActionBar(()))
        Board(guest, public, side).right_click(*layout.centre(layout.POND))
        return plain(
            next(one for one in reversed(guest.received) if isinstance(one, messages.ActionBar)).text
        )

    room.seat(public, ann)
    Board(ann, public).open()
    assert "Aim at a button" in hint_for_the_pond(ann, Side.SOUTH)
    room.deal(public, ann, bo)
    until_turn_of(ann, public)
    assert "come to you by themselves" in hint_for_the_pond(bo, Side.WEST)
    assert "one of your own cards" in hint_for_the_pond(ann, Side.SOUTH)
    Board(ann, public).press(PickRank(room.match(public).game.hands[0][0].rank))
    assert "the player to ask" in hint_for_the_pond(ann, Side.SOUTH)
    cy.sit(north(public))
    Board(cy, public, Side.NORTH).open()
    assert "You can watch" in hint_for_the_pond(cy, Side.NORTH)


def test_bystanders_share_pictures_but_each_sees_their_own(room, ann, bo, cy, table):
    di, ed = room.join("Di", "Ed")
    room.deal(table, bo, cy)
    for guest in ann, di, ed:
        guest.go_to(table.offset(1, 0, 3))
    room.move(table)
    owners, dis, eds = (Board(guest, table).at_rest() for guest in (ann, di, ed))
    assert (dis == eds).all() and (dis != owners).any()
    Board(di, table).press(Show(Lesson()))
    room.move(table)
    assert (Board(di, table).at_rest() != Board(ed, table).at_rest()).any()
