"""Chat, commands, help, completion and languages."""

import pytest

from cardroom.api import Language, Span
from cardroom.api.text import Languages
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.testing.client import plain
from tests.cardroom.visitor import Room


@pytest.fixture
def op(room, ann):
    room.console("op Ann")
    return ann


def complete(guest, line):
    guest.do(intents.Complete(7, line))
    return guest.got(m.Suggestions)[-1]


@pytest.mark.parametrize("text", ["{player} {0} %s", '{"text":"x","color":"red"}', "'; DROP TABLE x", "🐟 é"])
def test_chat_stays_text(ann, bo, text):
    ann.do(intents.Say(text))
    assert bo.got(m.ChatLine)[-1].text == (Span(f"<Ann> {text}"),)


@pytest.mark.parametrize("text", ["§cred", "a\nb", "\x1b[2J", "\u202eevil", "\ud800", "x" * 257])
def test_what_is_not_text_reaches_nobody(op, bo, text):
    heard = len(bo.chat)
    assert op.do(intents.Say(text)) == op.command(f"say {text}") != ""
    assert bo.chat[heard:] == []


def test_chat_and_commands_have_their_own_limits(room, ann, bo):
    heard = len(bo.chat)
    ann.do(*[intents.Say("hi")] * 20)
    assert len(bo.chat[heard:]) == 8
    assert ann.do(*[intents.RunCommand("list")] * 50).count("players online") == 40
    room.now += 2
    assert ann.do(intents.Say("hi")) == "<Ann> hi"
    assert all("players online" in ann.command("list") for _ in range(100))


def test_a_muted_player_is_told(room, ann):
    room.console("permission deny Ann server.chat")
    assert ann.do(intents.Say("hi")) == "You may not write in chat here."


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("nosuch", "Try /help."),
        ("", "Try /help."),
        ("gf nosuch", "Try /gofish help."),
        ("whitelist nosuch", "Try /help."),
        ("white-list add Bo", "Did you mean /whitelist?"),
        ("whitelist REMOV Bo", "Did you mean /whitelist remove?"),
        ("gf redy", "Did you mean /gofish ready?"),
        ("help white-list", "Did you mean /whitelist?"),
        ("help nosuch", "Try /help."),
        ("unban Bo", "Bo is not banned"),
        ("whitelist", "/whitelist add <player> - "),
        ("list now", "like this: /list"),
        ("give Ann", "like this: /give <player> <item> [amount]"),
        ("give Ann ruby", "no item called ruby"),
        ("give Ann cod 0", "from 1 to 6400"),
        ("give Ann cod -1", "from 1 to 6400"),
        ("give Ann go_fish_mat 101", "from 1 to 100"),
        ("give Zed cod", "Nobody called Zed"),
        ("  Give  ann  minecraft:COD  3 ", "Gave 3 x cod"),
        ("tp 1 nan 1", "nan is not a number"),
        ("tp 500 64 0", "outside the world"),
        ("op seventeen_letters", "neither a player's name nor a UUID"),
        ("pardon Bo", "Bo is not banned"),
        ("hub", "not part of a network"),
    ],
)
def test_replies(op, line, told):
    assert told in op.command(line)


@pytest.mark.parametrize(
    ("line", "position"),
    [
        ("spawn", (0.5, 64, 0.5)),
        ("tp Bo", (48.5, 64, 40.5)),
        ("teleport @s Bo", (48.5, 64, 40.5)),
        ("tp -30 70 30.25", (-29.5, 70, 30.25)),
        ("tp Ann ~ ~2 ~-1", (40.5, 66, 39.5)),
    ],
)
def test_teleports(op, bo, line, position):
    op.command(line)
    assert op.position == position


def test_the_console(room, ann, bo):
    assert room.console("/list\r\n") == "There are 2 of a max of 100 players online: Ann, Bo"
    assert room.console("spawn") == "Only a player can do that."
    assert (room.console("  "), room.stopped) == ("", False)
    room.console("stop")
    assert room.stopped


def test_an_operator_can_kick_everyone_including_themselves(room, op, bo):
    op.command("kick @a")
    assert (bool(op.kicked and bo.kicked), room.names()) == (True, [])


def test_help_describes_each_command_that_the_player_may_use(room, ann):
    before = ann.command("help").splitlines()
    room.console("op Ann")
    after = ann.command("help").splitlines()
    assert "/spawn - Go back to the spawn" in before
    assert {line.split()[0] for line in before} == {"/gofish", "/help", "/hub", "/list", "/spawn"}
    assert set(before) < set(after)
    assert [line for line in after if not line.partition(" - ")[2]] == []


@pytest.mark.parametrize(
    ("line", "usages"),
    [
        ("help give", ["/give <player> <item> [amount]"]),
        ("help /Teleport Ann", ["/tp <player> [x] [y] [z]"]),
        ("help whitelist add", ["/whitelist add <player>"]),
        ("help gf bot", ["/gofish bot add [level]", "/gofish bot remove"]),
    ],
)
def test_help_on_one_command_gives_its_usage(room, line, usages):
    assert [reply.partition(" - ")[0] for reply in room.console(line).splitlines()] == usages


def test_neither_help_nor_a_suggestion_shows_a_forbidden_command(ann):
    assert ann.command("help give") == "You do not have permission to do that."
    assert ann.command("white-list") == "There is no such command. Try /help."


def test_the_tree_follows_the_manifest_and_a_change_of_rights(op):
    before, after = ({node.name: node for node in tree.commands} for tree in op.got(m.CommandTree))
    reason = m.CommandNode("reason", "rest", True)
    assert "kick" not in before
    assert after["kick"] == ("kick", "literal", False, (("player", "word", True, (reason,)),))


@pytest.mark.parametrize(
    ("line", "start", "matches"),
    [
        ("/whitel", 1, ("whitelist",)),
        ("/whitelist o", 11, ("on", "off")),
        ("/help wh", 6, ("whitelist",)),
        ("/give ", 6, ("Ann", "Bo")),
        ("/give  b", 7, ("Bo",)),
        ("/give Bo GO_", 9, ("go_fish_mat",)),
        ("/give Bo cod 1 ", 15, ()),
        ("/nosuch ", 8, ()),
    ],
)
def test_completion(op, bo, line, start, matches):
    assert complete(op, line) == m.Suggestions(7, start, len(line) - start, matches)


def test_completion_tells_nothing_of_forbidden_commands_and_is_limited(room, ann):
    room.console("ban Zed")
    assert {complete(ann, "/pardon ").matches for _ in range(300)} == {()}
    assert len(ann.got(m.Suggestions)) == 100


@pytest.fixture
def shouting_room():
    room = Room()
    english = room.config.languages.default
    loud = {key: f"!{template}" for key, template in english.templates.items()}
    languages = Languages({"en": english, "de": Language("de", loud)})
    room.config = room.config._replace(languages=languages)
    room.restart()
    return room


def test_each_player_reads_their_own_language(shouting_room):
    guests = [shouting_room.join(name, locale=code) for name, code in [("Ann", "de_AT"), ("Bo", "xx_yy")]]
    shouting_room.console("say hi")
    assert [guest.chat[-1] for guest in guests] == ["![Server] hi", "[Server] hi"]


def test_a_change_of_language_reaches_items_labels_and_the_book(shouting_room):
    ann = shouting_room.join("Ann")
    ann.give("go_fish_mat")
    ann.do(intents.Preferences("de_de"))
    assert ann.count("!Go Fish Mat") == 1
    assert {plain(label.text)[0] for label in ann.seen(m.AddLabel)} == {"!"}
    assert "!Go Fish Mat" in [plain(entry.result.title) for entry in ann.got(m.RecipeBook)[-1].recipes]


def test_a_flood_of_language_changes_is_slowed_and_the_last_one_counts(shouting_room):
    ann = shouting_room.join("Ann")
    ann.do(*[intents.Preferences("de_de"), intents.Preferences("en_us")] * 50)
    assert len(ann.got(m.RecipeBook)) == 6
    shouting_room.wait(2)
    assert ann.command("list").startswith("There are")
