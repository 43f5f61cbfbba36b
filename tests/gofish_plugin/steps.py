"""What many of these tests do on the way to their point."""

from contextlib import contextmanager

from cardroom.api import Side
from cardroom.protocol import intents, messages
from gofish_plugin.state.furniture import chair_place
from gofish_plugin.state.records import PAUSED

MAT, TABLE, CHAIR = "Go Fish Mat", "Oak Large Game Table", "Oak Game Chair"
DAY = 86_400


def south(table):
    return chair_place(table, Side.SOUTH)


def west(table):
    return chair_place(table, Side.WEST)


def north(table):
    return chair_place(table, Side.NORTH)


def east(table):
    return chair_place(table, Side.EAST)


def give(guest, item, amount=1):
    assert "Gave" in guest.room.console(f"give {guest.name} {item} {amount}")


def fill(guest, leaving=0):
    free = sum(guest.slots[slot] is None for slot in guest.storage())
    give(guest, "stone", 64 * (free - leaving))


def approach(guest, table):
    guest.go_to(table.offset(1, 0, 3), Side.NORTH)


def block(room, pos):
    return room.tx.block(pos)


def skip(room, seconds):
    room.wait(seconds, step=seconds)


def offer(guest, item="diamond", amount=5):
    give(guest, item, amount)
    guest.command("gofish stakes")
    heard = guest.click(intents.QuickMove(guest.slot_of(item)))
    guest.close_window()
    return heard


def deal_for_diamonds(room, table, *guests):
    """Five each."""
    room.seat(table, *guests)
    for guest in guests:
        offer(guest)
    room.all_ready(*guests)
    assert len(room.match(table).pot) == len(guests)


def diamonds(*guests):
    return [guest.count("diamond") for guest in guests]


def on_turn(room, table):
    match = room.match(table)
    return room.guests.get(match.seats[match.game.turn].name)


def until_turn_of(guest, table):
    while on_turn(guest.room, table) is not guest:
        guest.room.move(table)


def moves(room, table):
    return len(room.match(table).play.moves)


def paused(room):
    return list(room.tx.records(PAUSED).values())


def fit(guest, table):
    approach(guest, table)
    guest.hold(MAT)
    return guest.use(table)


def mat_lore(guest):
    return ["".join(span.text for span in line) for line in guest.slots[guest.slot_of(MAT)].lore]


def said(guest, start):
    return [line for line in guest.chat if line.startswith(start)]


def frames(guest, table):
    return [
        frame
        for frame in guest.seen(messages.AddFrame)
        if max(abs(frame.pos.x - table.x), abs(frame.pos.z - table.z)) <= 1
    ]


def bodies(guest):
    """The names of the other players and the bots in sight."""
    names = {one.uuid: one.name for one in guest.received if isinstance(one, messages.ListPlayer)}
    return sorted(names[body.uuid] for body in guest.seen(messages.AddPlayer))


@contextmanager
def refused(guest, why):
    """What is done inside must tell `guest` why not, in red, and change nothing that is saved."""
    saved, heard = dict(guest.room.disk.data), len(guest.received)
    yield
    lines = [one.text for one in guest.received[heard:] if isinstance(one, messages.ChatLine)]
    assert len(lines) == 1, guest.chat[-3:]
    assert why in guest.chat[-1]
    assert lines[0][0].colour == "red"
    assert guest.room.disk.data == saved
