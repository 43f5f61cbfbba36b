"""Lines that reach a player wherever and whenever they next are."""

from cardroom.api import Argument, Mirrored, Phrase, Span, Transaction
from gofish_plugin.state.records import NOTICES, Notice


def send(tx: Transaction, player_id: str, topic: str, key: str, /, **arguments: str) -> None:
    keep(tx, player_id, topic, key, **arguments)
    deliver(tx, player_id)


def keep(tx: Transaction, player_id: str, topic: str, key: str, /, **arguments: str) -> None:
    """For their next login. A later notice on the same topic replaces one that is still waiting."""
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


def on_mirrored(tx: Transaction, event: Mirrored) -> None:
    if event.collection is NOTICES:
        deliver(tx, event.key[0])
