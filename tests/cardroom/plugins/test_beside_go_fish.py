"""A second plugin: what it adds, how it is observed, and what is left when it goes."""

import sys
import threading
from importlib import import_module

import pytest

from cardroom.api import GROUND, OwnerError, Pos
from cardroom.plugins.observers import MOST_WAITING
from cardroom.testing import Room
from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import give

GO_FISH = "gofish_plugin"
TABLE = Pos(-7, GROUND, 8)
BELL = "Hand Bell"
# The next release counts a player's rings in tens.
UPGRADED = {"Scope.PLAYER, str, int)": "Scope.PLAYER, str, int, upgrades=[lambda old, _: old * 10])"}


@pytest.fixture
def bells(site):
    return import_module(site.install())


@pytest.fixture
def room(bells):
    room = Room(GO_FISH, bells.__name__)
    yield room
    assert room.problems() == []


def test_its_command_has_its_own_texts_and_settings(bells):
    room = Room(GO_FISH, bells.__name__, plugins={"Bells": {"step": 3}})
    assert room.join("Ann").command("bell ring") == "Rings: 3 of 3."
    assert room.join("Bo", locale="de_de").command("bell ring") == "Schläge: 3 von 6."
    assert "/bell ring [how]" in room.guests["Ann"].command("help bell")


def test_its_item_is_crafted_by_its_recipe(room):
    ann = room.join("Ann")
    ann.craft("emerald", "stick")
    look = ann.slots[ann.slot_of(BELL)]
    assert (look.amount, look.model, look.lore[0][0].text, ann.count("emerald")) == (1, "bell", "Ding", 7)


def test_each_screen_has_its_own_painter(room, bells):
    ann, bo, alone = *room.join("Ann", "Bo"), Room(GO_FISH).join("Bo")
    ann.go_to(bells.SCREEN.offset(z=2))
    for guest in bo, alone:
        guest.sit(TABLE.offset(z=2))
        guest.room.wait(1)
    assert ann.scene(bells.SCREEN).picture == bells.FACE
    assert bo.scene(TABLE.offset(y=1)) == alone.scene(TABLE.offset(y=1))
    assert ann.press(bells.SCREEN, "rope") == "Rings: 1 of 1."


def test_an_unknown_block_is_refused_before_the_commit(room):
    ann = room.join("Ann")
    saved = dict(room.disk.data)
    with pytest.raises(ValueError, match="no_such_block"):
        ann.command("bell set no_such_block")
    assert room.disk.data == saved
    ann.command("bell set stone")
    assert room.disk.data != saved


def test_a_listener_cannot_hide_an_event_from_other_plugins(site):
    package = site.install({"# MORE": "server.on(api.Joined, lambda *_: True)"})
    assert any("/gofish" in line for line in Room(package, GO_FISH).join("Ann").chat)


def test_observers_hear_only_of_what_is_saved_and_in_order(room, bells):
    ann, heard = room.join("Ann"), []
    bells.observers.append(lambda event: heard.append(event.name))
    room.eager = False
    for how in "first", "hard", "second":
        ann.command(f"bell ring {how}")
    room.wait_for_observers()
    assert heard == []
    room.journal.work()
    room.wait_for_observers()
    assert heard == ["first", "second"]
    assert ann.chat[-3:] == ["Rings: 1 of 1.", "The bell is cracked.", "Rings: 2 of 2."]


@pytest.mark.parametrize("observer, error", [(lambda _: 1 / 0, ZeroDivisionError), (sys.exit, SystemExit)])
def test_when_an_observer_raises_the_action_stands(room, bells, caplog, observer, error):
    ann = room.join("Ann")
    bells.observers.append(observer)
    for rings in 1, 2:
        assert ann.command("bell ring") == f"Rings: {rings} of {rings}."
        with pytest.raises(error):
            room.wait_for_observers()
    assert caplog.text.count("An observer of the plugin Bells failed") == 2
    room.restart()
    assert room.join("Ann").command("bell count") == "Rings: 2 of 2."


def test_when_an_observer_blocks_play_goes_on_and_its_queue_is_bounded(room, bells, caplog):
    ann, released, heard = room.join("Ann"), threading.Event(), []
    bells.observers += [lambda _: released.wait(30), heard.append]
    for rings in range(1, MOST_WAITING + 10):
        room.now += 1
        assert ann.command("bell ring") == f"Rings: {rings} of {rings}."
    ann.sit(TABLE.offset(z=2))
    assert "Your hand" in ann.command("gofish alone 1")
    assert heard == []
    released.set()
    room.wait_for_observers()
    assert len(heard) == MOST_WAITING
    assert caplog.text.count("The plugin Bells is 1000 events behind") == 1


@pytest.mark.parametrize("how", ["removed", "disabled"])
def test_its_records_and_items_wait_for_it(room, bells, how):
    ann = room.join("Ann")
    room.console("give Ann hand_bell 5")
    ann.command("bell ring")
    for item in BELL, "emerald":
        ann.hold(item)
        ann.command("bell store")

    if how == "removed":
        without = Room(GO_FISH, disk=room.disk)
    else:
        without = Room(GO_FISH, bells.__name__, disk=room.disk, disabled_plugins=["bells"])
    ann = without.join("Ann")
    assert "Rings" not in ann.command("bell count")
    ann.hold("hand_bell")
    ann.use(Pos(0, GROUND - 1, 1))
    assert (ann.count("hand_bell"), ann.count("emerald"), without.problems()) == (4, 7, [])
    ann.quit()

    room.restart()
    ann = room.join("Ann")
    ann.command("bell fetch")
    assert (ann.count(BELL), ann.count("emerald"), ann.command("bell count")) == (5, 8, "Rings: 1 of 1.")


def test_its_records_are_upgraded_once_and_never_read_by_an_older_release(room, site):
    room.join("Ann").command("bell ring")
    newer = Room(GO_FISH, site.install(UPGRADED), disk=room.disk)
    newer.restart()
    assert newer.join("Ann").command("bell count") == "Rings: 10 of 1."
    with pytest.raises(OwnerError, match="bells:rings of version 2"):
        room.restart()


def test_on_a_real_save_it_goes_and_returns_upgraded(site, tmp_path):
    package = site.install({"# MORE": "observers.append(lambda _: print(1 / 0))"})
    server = ServerProcess(tmp_path / "data", env=site.env)
    try:
        with Client(server.start().port, "Ann") as ann:
            give(server, ann, "hand_bell", 5)
            assert ann.command("bell ring") == ["Rings: 1 of 1."]
            server.wait_for_output("An observer of the plugin Bells failed")
            ann.select(BELL)
            ann.command("bell store")
    finally:
        server.stop()
    assert "Bells 1.0.0" in server.output
    (tmp_path / "data/plugins/bells.yml").write_text("step: 2")

    site.remove(package)
    with ServerProcess(tmp_path / "data", env=site.env) as server, Client(server.port, "Ann") as ann:
        assert ann.items["hand_bell"] == 4
        ann.select("hand_bell")
    assert "Bells" not in server.output
    assert server.audit().stdout.startswith("The audit passed")

    site.install(UPGRADED)
    with server, Client(server.port, "Ann") as ann:
        ann.command("bell fetch")
        assert (ann.items[BELL], ann.command("bell ring")) == (5, ["Rings: 12 of 3."])
    assert server.audit().stdout.startswith("The audit passed")


def test_the_host_runs_with_no_plugin(tmp_path):
    assert "/gofish" not in Room().join("Ann").command("help")
    with (
        ServerProcess(tmp_path, settings={"disabled_plugins": ["GoFish"]}) as server,
        Client(server.port, "Ann") as ann,
    ):
        assert any(line.startswith("/help") for line in ann.command("help"))
    assert "Plugins: none." in server.output
