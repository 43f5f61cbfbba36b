"""Ann owns the table and can no longer win. Whatever she tries, Bo gets the pot."""

import pytest

from cardroom.api import Side
from cardroom.protocol import intents
from gofish_plugin.state.furniture import chair_places
from tests.gofish_plugin.steps import (
    DAY,
    MAT,
    approach,
    deal_for_diamonds,
    diamonds,
    fill,
    fit,
    on_turn,
    paused,
    skip,
    south,
)
from tests.room.harness import LAWN

SEED = 1  # any that lets Bo reach seven books before the end


def quits(ann):
    ann.quit()


def walks_off(ann):
    ann.command("spawn")


def idles(ann):
    pass


def crashes_the_server(ann):
    ann.room.restart()


def gets_banned(ann):
    ann.room.console("ban Ann")
    ann.room.wait(1)
    ann.room.console("pardon Ann")


def abandons(ann):
    ann.command("gofish abandon")


def asks_for_a_refund(ann):
    ann.command(f"gofish admin refund {ann.room.match(LAWN).id}")
    ann.command("gofish admin remove 40,64,40")


def stalls(ann):
    """She never asks, and sits down again just before each turn runs out."""
    for _ in range(300):
        if not ann.room.match(LAWN):
            return
        if on_turn(ann.room, LAWN) is ann:
            skip(ann.room, 59)
            ann.stand()
            ann.sit(south(LAWN))
            skip(ann.room, 2)
        else:
            ann.room.move(LAWN)
    pytest.fail("the match never ended")


def breaks_the_furniture(ann):
    ann.go_to(LAWN.offset(2, 0, 2))
    for pos in (*chair_places(LAWN), LAWN.offset(y=-1), LAWN):
        ann.dig(pos)


def pauses(ann):
    ann.command("gofish pause confirm")


def fits_the_mat(ann):
    fit(ann, LAWN)


def fits_it_again_every_day(ann):
    for _ in range(6):
        skip(ann.room, DAY)
        fits_the_mat(ann)
        pauses(ann)
    skip(ann.room, DAY + 1)
    assert paused(ann.room) == []


def holds_the_mat(ann):
    ann.hold(MAT)


def drops_the_mat(ann):
    approach(ann, LAWN.towards(Side.SOUTH, 20))
    ann.click(intents.Throw(ann.slot_of(MAT), True))


TRICKS = [
    [quits],
    [walks_off],
    [idles],
    [stalls],
    [crashes_the_server],
    [gets_banned],
    [abandons],
    [asks_for_a_refund],
    [breaks_the_furniture],
    [pauses],
    [fill, pauses],
    [pauses, quits],
    [pauses, crashes_the_server],
    [pauses, holds_the_mat, abandons],
    [pauses, breaks_the_furniture],
    [pauses, drops_the_mat, quits],
    [pauses, fits_the_mat, abandons],
    [pauses, fits_the_mat, crashes_the_server],
    [pauses, fits_the_mat, breaks_the_furniture],
    [pauses, fits_it_again_every_day],
]


@pytest.mark.parametrize("tricks", TRICKS, ids=lambda tricks: "-".join(one.__name__ for one in tricks))
def test_only_the_result_pays(make_room, tricks):
    room = make_room(seed=SEED)
    ann, bo = room.join("Ann", "Bo")
    deal_for_diamonds(room, room.build_table(ann), ann, bo)
    while room.match(LAWN).game.scores[1] < 7:
        room.move(LAWN)
    for trick in tricks:
        trick(ann)
    bo.quit()
    for _ in range(40):  # should she still be seated, her turns and his run out
        skip(room, DAY / 5)
    assert (room.match(LAWN), paused(room)) == (None, [])
    assert diamonds(*room.join("Ann", "Bo")) == [0, 10]
