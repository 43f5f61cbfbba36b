"""Names, UUIDs and login modes."""

import logging
from functools import partial
from uuid import UUID, uuid4

import pytest

from cardroom.api import OwnerError
from cardroom.protocol import intents
from cardroom.testing.guest import account_of
from tests.clients.strict.joining import offline_uuid

OTHER = {"online": "offline", "offline": "online"}


def verified(name):
    return str(UUID(bytes=UUID(account_of(name)).bytes, version=4))


def join(room, name, account=None):
    online = room.config.settings.online_mode
    return room.join_as(name, verified(account or name) if online else str(offline_uuid(name)))


def start(room, mode):
    room.restart_with(online_mode=mode == "online")


def convert(room, mode):
    room.door.engine.run(partial(room.door.features.accounts.convert, mode))
    room.settle()
    start(room, mode)


def forget_mode(room):
    """As in a save of format 1."""
    room.disk.data = {key: data for key, data in room.disk.data.items() if key[1] != "login_mode"}


@pytest.fixture(params=OTHER)
def mode(request, room):
    start(room, request.param)
    return request.param


@pytest.mark.parametrize("remembered", [True, False])
def test_a_save_with_players_refuses_the_other_mode(room, mode, remembered):
    join(room, "Ann")
    if not remembered:
        forget_mode(room)
    saved = dict(room.disk.data)
    with pytest.raises(OwnerError, match=f"have {mode} accounts.*`gofish accounts {OTHER[mode]}`"):
        start(room, OTHER[mode])
    assert room.disk.data == saved


def test_a_save_without_players_takes_either_mode(room, mode):
    room.console("ban Mal")
    start(room, OTHER[mode])
    assert "banned" in join(room, "Mal").kicked


def test_things_and_standing_pass_to_the_same_name_and_back(room, mode):
    for name in "Ann", "Bo", "Mal":
        join(room, name).give("3 diamond")
    for line in "op Ann", "ban Mal", "permission deny Bo server.chat", "whitelist add Bo", "whitelist on":
        room.console(line)
    for diamonds, next_mode in enumerate((OTHER[mode], mode, OTHER[mode]), 3):
        convert(room, next_mode)
        for _ in range(2):  # the login that claims them, and a later one
            ann, bo, mal, cy = (join(room, name) for name in ("Ann", "Bo", "Mal", "Cy"))
            assert (ann.count("diamond"), ann.count("emerald"), bo.count("diamond")) == (diamonds, 8, 3)
            assert "Mal" in ann.command("banlist")
            assert "may not write" in bo.do(intents.Say("hello"))
            assert "banned" in mal.kicked and "whitelist" in cy.kicked
        ann.give("diamond")


def test_a_claimed_account_keeps_its_things_through_a_rename_and_another_conversion(room):
    start(room, "offline")
    join(room, "Ann").give("3 diamond")
    convert(room, "online")
    join(room, "Ann").quit()
    assert join(room, "Anna", account="Ann").count("diamond") == 3
    assert join(room, "Ann", account="a stranger").count("diamond") == 0
    join(room, "Stranger", account="a stranger")
    convert(room, "offline")
    assert [join(room, name).count("diamond") for name in ("Ann", "Anna", "Ann")] == [0, 3, 0]


def test_a_known_account_cannot_be_claimed_by_a_later_owner_of_its_name(room):
    join(room, "Ann").give("3 diamond")
    convert(room, "offline")
    join(room, "Ann")
    convert(room, "online")
    assert join(room, "Ann", account="a stranger").count("diamond") == 0
    assert join(room, "Anna", account="Ann").count("diamond") == 3


def test_every_command_takes_a_uuid(room):
    ann, uuid = join(room, "Ann"), verified("Ann")
    for line in f"give {uuid} diamond", f"tp {uuid} 30 64 30", f"op {uuid.replace('-', '')}":
        room.console(line)
    assert (ann.count("diamond"), ann.position, room.console("oplist")) == (
        1,
        (30.5, 64, 30.5),
        "Operators (1): Ann",
    )
    room.console(f"kick {uuid}")
    assert ann.kicked
    unknown = str(uuid4())
    room.console(f"ban {unknown}")
    assert "banned" in room.join_as("Mal", unknown).kicked
    assert room.console("banlist") == "Banned players (1): Mal"


@pytest.mark.parametrize("has_played", [True, False])
def test_a_ban_follows_someone_who_tries_again_under_a_new_name(room, has_played):
    if has_played:
        join(room, "Mal").quit()
    room.console("ban Mal")
    assert all("banned" in join(room, name, account="Mal").kicked for name in ("Mal", "Angel"))
    assert room.console("pardon Angel") == "Unbanned Angel"
    assert join(room, "Angel", account="Mal").kicked is None


def test_marks_on_the_new_owner_of_a_name_leave_the_old_owner_alone(room):
    join(room, "Ann").quit()
    room.console("permission deny Ann server.chat")
    join(room, "Ann", account="a stranger")
    for verdict in "grant", "reset":
        room.console(f"permission {verdict} Ann server.chat")
    assert room.console("permission list") == f"Denied server.chat to {verified('Ann')}"


def test_a_join_is_logged_in_fixed_words(room, caplog, monkeypatch):
    monkeypatch.setattr(room.door.engine.languages, "default", room.door.engine.languages.pick("de"))
    with caplog.at_level(logging.INFO):
        join(room, "Ann")
    assert f"Ann joined the game (UUID {verified('Ann')}, from 127.0.0.1)" in caplog.messages
