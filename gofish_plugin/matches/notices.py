"""Chat lines that are saved until their player is online, in whichever room."""

from typing import NamedTuple

from cardroom.api import Argument, Collection, Phrase, Scope, Span, Transaction
from gofish_plugin.state.records import Pair


class Notice(NamedTuple):
    """A line that waits for a player who is not here."""

    key: str
    arguments: dict[str, str]


# By player and topic.
NOTICES = Collection[Pair, Notice]("notices", Scope.SHARED, Pair, Notice, lambda key, _: key[:1])


def send(tx: Transaction, player_id: str, topic: str, key: str, /, **arguments: str) -> None:
    keep(tx, player_id, topic, key, **arguments)
    deliver(tx, player_id)


def keep(tx: Transaction, player_id: str, topic: str, key: str, /, **arguments: str) -> None:
    """Save a notice without delivering it. It replaces any on the same topic that is still waiting."""
    tx.put(NOTICES, (player_id, topic), Notice(key, arguments))


def deliver(tx: Transaction, player_id: str) -> None:
    player = tx.online(player_id)
    for key in sorted(tx.find(NOTICES, player_id)) if player else ():
        notice = tx.records(NOTICES)[key]
        arguments: dict[str, Argument] = {
            name: Span(value, "aqua", value) if name == "command" else value
            for name, value in notice.arguments.items()
        }
        tx.tell(filter(None, [player]), Phrase(notice.key, **arguments), "gold")
        tx.put(NOTICES, key, None)
