"""A chat line for each public event, and the private line that tells a player their own cards."""

from collections.abc import Sequence

from cardroom.api import Argument, Phrase, Player, Pos, Transaction
from gofish_plugin.rules import Game, Rank
from gofish_plugin.rules.view import Asked, Booked, Drew, Event, Fished, Passed
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import listeners


def plural(rank: int) -> Phrase:
    return Phrase(f"rank.{Rank(rank).symbol.lower()}")


def scores(match: Match) -> list[Argument]:
    return [
        Phrase("play.score", player=one.name, books=score)
        for one, score in zip(match.seats, match.game.scores, strict=True)
    ]


def tell_hand(tx: Transaction, player: Player, match: Match) -> None:
    hand = match.game.view(match.seat_of(player.id)).hand
    cards = " ".join(card.rank.symbol for card in hand)
    tx.tell([player], Phrase("play.hand", cards=cards) if hand else Phrase("play.hand_empty"), "aqua")


def narrate(tx: Transaction, table: Pos, match: Match, before: Game | None) -> None:
    """Say what has happened since `before`, or since the deal."""
    audience = listeners(tx, table, match)
    events = match.game.history[len(before.history) if before else 0 :]
    for event in events:
        if line := _line(event, [one.name for one in match.seats], bool(before and before.pond)):
            tx.tell(audience, *line)
    if sound := _sound(events):
        tx.sound(tx.near(table, 8), sound, table)


def _line(event: Event, names: Sequence[str], pond_had_cards: bool) -> tuple[Phrase, str] | None:
    player = names[event.seat]
    match event:
        case Asked(_, target, rank, given):
            key = "event.given" if given else "event.go_fish" if pond_had_cards else "event.pond_dry"
            return Phrase(key, player=player, target=names[target], ranks=plural(rank), count=given), ""
        case Fished(_, lucky) if lucky:
            return Phrase("event.lucky", player=player, ranks=plural(lucky)), "green"
        case Fished():
            return None  # "Go fish!" has said so, and more chat would cover the player's cards
        case Drew():
            return Phrase("event.drew", player=player), "gray"
        case Booked(_, rank):
            return Phrase("event.booked", player=player, ranks=plural(rank)), "gold"
        case Passed():
            return Phrase("event.passed", player=player), "gray"


def _sound(events: Sequence[Event]) -> str:
    """One sound for a move: that of the last thing worth hearing."""
    for event in reversed(events):
        match event:
            case Booked():
                return "block.note_block.chime"
            case Fished(_, lucky):
                return "entity.experience_orb.pickup" if lucky else "entity.fishing_bobber.splash"
            case Asked(given=given):
                return "item.book.page_turn" if given else "block.note_block.bass"
    return ""
