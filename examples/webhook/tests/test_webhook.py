import logging
import re
import socket

import pytest
from gofish_webhook import delivery
from gofish_webhook.results import describe

from cardroom.api import GROUND, Language, OwnerError, Pos
from cardroom.testing import Room
from gofish_plugin.events import MatchFinished, Participant

CHAIRS = Pos(-7, GROUND, 10), Pos(-9, GROUND, 8)  # at a public table


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each wait. The plugin's clock moves only by these."""
    waits = []
    monkeypatch.setattr(delivery, "sleep", waits.append)
    monkeypatch.setattr(delivery, "monotonic", lambda: sum(waits))
    return waits


@pytest.fixture(autouse=True)
def the_address_is_never_logged(caplog, endpoint):
    caplog.set_level(logging.DEBUG)
    yield
    lines = map(logging.Formatter().format, caplog.get_records("call"))
    assert not [line for line in lines if endpoint.token in line]


def open_room(url, names=("Ann", "Bo"), **settings):
    room = Room("gofish_plugin", "gofish_webhook", plugins={"Webhook": {"url": url}}, **settings)
    for guest, chair in zip(room.join(*names), CHAIRS, strict=True):
        guest.sit(chair)
    return room


def deal(room):
    room.wait(10, step=5)
    for guest in room.guests.values():
        guest.command("gofish ready")
    assert guest.command("gofish hand").startswith("Your hand")


def play(room):
    """A match that the second player resigns. Returns its result in chat."""
    first, second = room.guests.values()
    heard = len(first.chat)
    deal(room)
    second.command("gofish resign")
    second.command("gofish resign confirm")
    (result,) = [line for line in first.chat[heard:] if line.startswith("Game over")]
    return result


def play_and_post(room, matches=1):
    for _ in range(matches):
        play(room)
    room.wait_for_observers()


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_finished_match_is_posted_once_with_its_scores(endpoint, caplog):
    room = open_room(f"{endpoint.url}?thread_id=7")
    result = play(room)
    room.wait_for_observers()
    (post,) = endpoint.posts
    scores = re.search(r"Books: (.*)\.", result)[1]
    assert post.body == {
        "content": f"Go Fish: **Ann** wins. Books: {scores}.",
        "allowed_mentions": {"parse": []},
    }
    assert post.path == f"/api/webhooks/1/{endpoint.token}?thread_id=7&wait=true"
    assert post.headers["Content-Type"] == "application/json"
    assert re.fullmatch(r"DiscordBot \(\S+, \d+\.\d+\.\d+\)", post.headers["User-Agent"])
    assert warnings(caplog) == []


def test_a_match_that_is_called_off_names_no_winner(endpoint):
    room = open_room(endpoint.url)
    deal(room)
    for guest in room.guests.values():
        guest.command("gofish abandon")
    assert endpoint.wait_for_post().body["content"] == "Go Fish: a match was called off (Ann, Bo)."


def test_it_writes_in_the_servers_language(endpoint):
    play(open_room(endpoint.url, language="de"))
    assert "**Ann** gewinnt" in endpoint.wait_for_post().body["content"]


def test_names_stay_text(endpoint):
    play(open_room(endpoint.url, names=("_Ann_", "__everyone__")))
    content = endpoint.wait_for_post().body["content"]
    assert content == r"Go Fish: **\_Ann\_** wins. Books: \_Ann\_ 0, \_\_everyone\_\_ 0."


def test_a_draw_escapes_whatever_a_name_holds():
    language = Language("en", {"webhook.drawn": "{scores}", "webhook.score": "{player} {books}"})
    players = tuple(Participant(name, "", 6, False, ()) for name in ("<@1> @here", r"*~|`\[a](b){c}"))
    words = describe(MatchFinished("1", players, "played", None), language)
    assert words == r"\<\@1\> \@here 6, \*\~\|\`\\\[a\]\(b\)\{c\} 6"


@pytest.mark.parametrize("character, fitting", [("a", 1999), ("🐟", 999)])
def test_an_owners_long_text_is_cut_to_discords_limit(endpoint, character, fitting):
    delivery.Channel(endpoint.url, "1").post("!" + character * 2000)
    assert endpoint.wait_for_post().body["content"] == "!" + character * fitting


def test_with_no_address_it_says_so_once_and_sends_nothing(monkeypatch, caplog):
    monkeypatch.setattr(socket, "create_connection", lambda *_, **__: pytest.fail("It made a connection"))
    assert Room("gofish_plugin", "gofish_webhook").config.plugins[1][1].url == ""
    caplog.clear()
    play_and_post(open_room(""), matches=2)
    assert caplog.text.count("The webhook has no address") == 1


@pytest.mark.parametrize(
    "url", ["host.invalid/TOKEN", "http://host.invalid/TOKEN", "file:///TOKEN", "https://a.invalid/ TOKEN"]
)
def test_a_bad_address_stops_the_start_without_being_shown(url):
    with pytest.raises(OwnerError, match="The plugin Webhook cannot start: `url`") as refusal:
        Room("gofish_plugin", "gofish_webhook", plugins={"Webhook": {"url": url}})
    assert "TOKEN" not in str(refusal.value)


@pytest.mark.parametrize(
    "headers, body, wait",
    [
        ({"Retry-After": "65"}, '{"retry_after": 64.5, "global": false}', 64.5),
        ({"Retry-After": "65"}, "<html>", 65),
        ({}, '{"retry_after": 1e999}', 1),
        ({"Retry-After": "soon"}, "[]", 1),
    ],
)
def test_a_429_is_tried_again_when_it_says(endpoint, waits, caplog, headers, body, wait):
    endpoint.answers.append((429, headers, body))
    play_and_post(open_room(endpoint.url))
    first, second = endpoint.posts
    assert (first, waits, warnings(caplog)) == (second, [wait], [])


def test_an_empty_bucket_holds_the_next_post(endpoint, waits):
    for remaining, reset in ("1", "9"), ("0", "2.5"):
        headers = {"X-RateLimit-Remaining": remaining, "X-RateLimit-Reset-After": reset}
        endpoint.answers.append((200, headers, "{}"))
    play_and_post(open_room(endpoint.url), matches=3)
    assert (len(endpoint.posts), waits) == (3, [2.5])


@pytest.mark.parametrize("status", [429, 500, 502])
def test_tries_are_bounded_and_the_next_result_still_goes(endpoint, waits, caplog, status):
    endpoint.answers.extend([(status, {}, "")] * 5)
    play_and_post(open_room(endpoint.url), matches=2)
    assert (len(endpoint.posts), waits) == (6, [1, 2, 4, 8, 16])
    (line,) = warnings(caplog)
    assert f"answered {status} on the last of 5 tries" in line


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_webhook_that_refuses_is_not_used_again(endpoint, caplog, status):
    endpoint.answers.append((status, {}, ""))
    play_and_post(open_room(endpoint.url), matches=2)
    (line,) = warnings(caplog)
    assert len(endpoint.posts) == 1
    assert f"answered {status}, and gets no more" in line


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308, 400])
def test_a_redirect_or_a_bad_request_drops_only_that_post(endpoint, caplog, status):
    endpoint.answers.append((status, {"Location": f"{endpoint.url}/moved"}, ""))
    play_and_post(open_room(endpoint.url), matches=2)
    assert ["moved" in post.path for post in endpoint.posts] == [False, False]
    assert warnings(caplog) == [f"A result was not posted to the webhook: it answered {status}."]


def test_a_dead_endpoint_is_given_up(endpoint, waits, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        play_and_post(open_room(f"http://127.0.0.1:{closed.getsockname()[1]}/{endpoint.token}"))
    (line,) = warnings(caplog)
    assert waits == [1, 2, 4, 8]
    assert "cannot be reached" in line


@pytest.mark.parametrize("answer", ["hang", "babble"])
def test_a_post_that_may_have_arrived_is_not_sent_twice(endpoint, monkeypatch, caplog, answer):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 0.2)
    endpoint.answers.append(answer)
    play_and_post(open_room(endpoint.url))
    endpoint.wait_for_post()
    (line,) = warnings(caplog)
    assert len(endpoint.posts) == 1
    assert "no proper answer" in line


@pytest.mark.parametrize("answer", ["hang", "drip"])
def test_play_goes_on_while_the_endpoint_holds_a_post(endpoint, monkeypatch, answer):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 60)
    endpoint.answers.append(answer)
    room = open_room(endpoint.url)
    play(room)
    endpoint.wait_for_post()
    assert "Ann wins" in play(room)
    assert len(endpoint.posts) == 1
    endpoint.released.set()
    room.wait_for_observers()
    assert len(endpoint.posts) == 2
