"""Saves of a given size, made by the real handlers."""

from itertools import islice, product

from cardroom.api import GROUND, Pos, Settings, Side, Stack
from cardroom.core.rows import Entry, Row
from cardroom.protocol.intents import QuickMove
from cardroom.storage.journal import ThreadedJournal
from gofish_plugin.phases import Step
from gofish_plugin.state.furniture import MAT, Chair, Table, chair_place
from gofish_plugin.state.lifecycle import transition
from gofish_plugin.state.records import MATS
from gofish_plugin.tables.furniture import build_chair, build_table
from tests.room.harness import Room

_SPACING = 9  # nearly as close as strangers' tables may stand


def table_places(tables):
    """Packed around the spawn."""
    grid = product(range(-13 * _SPACING, 14 * _SPACING, _SPACING), repeat=2)
    lawn = sorted(
        (Pos(x, GROUND, z) for x, z in grid if max(abs(x), abs(z)) > 22), key=lambda p: p.x**2 + p.z**2
    )
    return list(islice(lawn, tables))


def furnish(room, places, owner_id="landlord"):
    tx = room.tx

    def build():
        for middle in places:
            build_table(tx, middle, Table("oak", owner_id, "Landlord"))
            with transition(tx, middle, Step.FIT_MAT):
                tx.create(MATS.box(middle), Stack(MAT), "give")
            for side in Side:
                build_chair(tx, chair_place(middle, side), Chair("oak", side.opposite, owner_id))

    room.door.engine.run(build)
    room.settle()


def write(room, folder):
    """Without its login mode, so that it can be served in either."""
    collections = room.door.engine.state.kinds
    journal = ThreadedJournal(Settings(), folder, collections, call_soon=lambda answer: None, fatal=print)
    journal.start(lambda rows: None)
    rows = [Row(*key, data) for key, data in room.disk.data.items() if key[1] != "login_mode"]
    journal.commit(rows, [Entry(0, "", "give", *total) for total in room.disk.ledger.items()], lambda: None)
    journal.close()


def with_tables(tables):
    def fill(folder):
        room = Room()
        furnish(room, table_places(tables))
        write(room, folder)

    return fill


def lived_in(tables):
    """For each table, four players with a finished match; at one in five, a paused pot too."""
    room = Room()
    for number, middle in enumerate(table_places(tables)):
        guests = room.join(*(f"P{number}_{seat}" for seat in range(4)))
        furnish(room, [middle], guests[0].identity.uuid)
        room.deal(middle, *guests)
        for guest in guests[1:]:
            guest.command("gofish resign confirm")
        if number % 5 == 0:
            guests[0].command("gofish stakes")
            guests[0].click(QuickMove(guests[0].slot_of("emerald")))
            room.all_ready(*guests)
            for _ in range(30):
                room.move(middle)
            guests[0].command("gofish pause confirm")
        for guest in guests:
            guest.quit()
        room.guests.clear()
    return room
