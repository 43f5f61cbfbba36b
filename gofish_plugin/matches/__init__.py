"""A match from its first turn to its end: turns and their clock, pausing, endings and statistics."""

from cardroom.api import Joined, Mirrored, Server, Started, Transaction
from gofish_plugin.matches import endings, notices, pausing, stats, turns
from gofish_plugin.state.queries import is_confirm
from gofish_plugin.state.records import MATCHES, OUTCOMES, PAUSED, PauseExpired


def register(server: Server) -> None:
    server.keep(MATCHES, PAUSED, OUTCOMES, stats.STATS, notices.NOTICES)
    server.gauge("gofish_matches", "Matches at tables", lambda world: len(world.records(MATCHES)))
    server.on(Started, _on_started)
    server.on(Mirrored, _on_mirrored)
    server.on(Joined, pausing.on_joined)
    server.on(PauseExpired, pausing.on_pause_expired)
    server.on(turns.AskDue, turns.on_ask_due)
    server.command("gofish hand", turns.show_hand)
    server.command("gofish ask", turns.ask_by_name)
    server.command("gofish resume", pausing.resume)
    server.command("gofish abandon", endings.abandon)
    server.command("gofish resign", lambda tx, word="": endings.resign(tx, confirmed=is_confirm(word)))
    server.command("gofish stats", stats.show)
    server.command("gofish top", stats.show_top)
    server.suggest("opponent", turns.opponent_names)
    server.suggest("rank", turns.held_ranks)
    server.suggest("match", endings.match_ids)
    server.suggest("confirm", lambda *_: ["confirm"])


def _on_started(tx: Transaction, event: Started) -> None:
    for match_id in tx.records(PAUSED):
        pausing.set_expiry(tx, match_id)
    stats.rank(tx, {player_id for player_id, _ in tx.records(stats.STATS)})


def _on_mirrored(tx: Transaction, event: Mirrored) -> None:
    if event.collection is PAUSED:
        pausing.set_expiry(tx, event.key)
    elif event.collection is notices.NOTICES:
        notices.deliver(tx, event.key[0])
    elif event.collection is stats.STATS:
        stats.rank(tx, event.key[:1])
