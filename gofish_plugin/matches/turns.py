"""Turns: starting play, and checking and recording each ask."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardroom.api import Argument, Budget, Phrase, Player, Pos, Refusal, Span, Transaction, World
from gofish_plugin.matches.narration import narrate, plural, tell_hand
from gofish_plugin.phases import Step
from gofish_plugin.rules import Ask, IllegalAsk, Rank
from gofish_plugin.state.focus import FOCUSES, Focus, focus_on, set_focus
from gofish_plugin.state.lifecycle import transition, update
from gofish_plugin.state.match import MOST_ASKS, Match
from gofish_plugin.state.queries import (
    joined,
    joined_table,
    link,
    listeners,
    lobby_at,
    own_table,
    refuse_while_gathering,
    running_match,
)
from gofish_plugin.state.records import CLOCKS, LOBBIES, MATCHES, MOTIONS, Lobby, Motion, TurnClock

_ASKS = Budget("asks", per_second=0.5, burst=20)  # each is animated for all who watch; more are slowed
_HOLD_SECONDS = 1
_LAST_ASKS = 20  # the warning that a match is about to be played out
_RANKS = {
    word.lower() + ending: rank
    for rank in Rank
    for word in (rank.symbol, rank.name)
    for ending in ("", "s", "es")
}


@dataclass(frozen=True, slots=True)
class AskDue:
    """A timer: play the ask that was held back for coming too fast."""

    table: Pos


def begin(tx: Transaction, table: Pos, match: Match, *, dealt: bool) -> None:
    """Start play, after the deal or a pause."""
    with transition(tx, table, Step.DEAL if dealt else Step.RESUME):
        tx.put(MATCHES, table, match)
        tx.put(LOBBIES, table, Lobby(lobby_at(tx, table).joined))
    tx.put(CLOCKS, table, TurnClock(tx.now, tx.now))
    tx.put(MOTIONS, table, Motion(tx.now, len(match.game.history), dealt=True) if dealt else None)
    tx.tell(joined(tx, table).values(), Phrase("play.by_chat", ask=Span("/gofish ask", "aqua")), "gray")
    if dealt:
        tx.sound(tx.near(table, 8), "item.book.page_turn", table, pitch=0.8)
        narrate(tx, table, match, None)
    for player in joined(tx, table).values():
        set_focus(tx, player, Focus(table, opened=True))
        tell_hand(tx, player, match)


def welcome_back(tx: Transaction, table: Pos, match: Match) -> None:
    tx.reply(Phrase("play.back"), "green")
    tell_hand(tx, tx.player, match)
    note_active(tx, table)


def note_active(tx: Transaction, table: Pos) -> bool:
    """Forget the acting player's missed turns. Returns True if the stand-in had taken over."""
    clock, player_id = tx.get(CLOCKS, table), tx.player.id
    if clock is None or player_id not in clock.missed:
        return False
    update(tx, CLOCKS, table, clock._replace(missed=tuple(one for one in clock.missed if one != player_id)))
    if clock.taken_over(player_id):
        tx.reply(Phrase("play.in_charge"), "green")
    return clock.taken_over(player_id)


def own_match(tx: Transaction) -> tuple[Pos, Match]:
    table = own_table(tx)
    refuse_while_gathering(tx, table)
    match = running_match(tx, table)
    if match is None:
        raise Refusal("ask.no_match", ready=link("ready"))
    if match.seat_of(tx.player.id) is None:
        raise Refusal("seat.watching")
    return table, match


def own_turn(tx: Transaction) -> tuple[Pos, Match]:
    table, match = own_match(tx)
    mover = match.seats[match.game.turn]
    if mover.id != tx.player.id:
        raise Refusal("ask.not_your_turn", player=mover.name)
    return table, match


def show_hand(tx: Transaction) -> None:
    table, match = own_match(tx)
    tell_hand(tx, tx.player, match)
    note_active(tx, table)
    view = match.game.view(None)
    seats: list[Argument] = [
        Phrase("play.seat", player=one.name, cards=cards, books=books)
        for one, cards, books in zip(match.seats, view.hand_sizes, view.scores, strict=True)
    ]
    tx.reply(
        Phrase("play.table", seats=seats, pond=view.pond_size, player=match.seats[view.turn].name), "gray"
    )


def ask_by_name(tx: Transaction, name: str, rank_word: str) -> None:
    table, match = own_match(tx)
    if note_active(tx, table) and match.seat_of(tx.player.id) != match.game.turn:
        return  # a refusal would also undo taking their seat back from the stand-in
    own_turn(tx)
    seats = [seat for seat, one in enumerate(match.seats) if one.id == tx.id_of(name)]
    seats += [seat for seat, one in enumerate(match.seats) if one.name.lower() == name.lower()]
    rank = _RANKS.get(rank_word.lower())
    if not seats:
        raise Refusal("ask.no_such_player", player=name)
    if rank is None:
        raise Refusal("ask.no_such_rank", word=rank_word)
    ask(tx, table, match, Ask(seats[0], rank))


def ask(tx: Transaction, table: Pos, match: Match, wish: Ask) -> None:
    try:
        following = match.after(wish)
    except IllegalAsk as error:
        target = match.seats[wish.target].name if wish.target < len(match.seats) else "?"
        raise Refusal(f"ask.{error.reason}", player=target, ranks=plural(wish.rank)) from None
    clock = tx.records(CLOCKS)[table]
    if clock.held_ask is None and tx.affords(_ASKS):
        tx.put(CLOCKS, table, clock._replace(person_moved_at=tx.now))
        record_move(tx, table, match, following)
    elif clock.held_ask is None:
        # Slowed, not refused, so that a program that plays as fast as it can still plays.
        tx.put(CLOCKS, table, clock._replace(person_moved_at=tx.now, held_ask=wish))
        tx.set_timer(AskDue(table), tx.now + _HOLD_SECONDS)


def on_ask_due(tx: Transaction, event: AskDue) -> None:
    match, clock = running_match(tx, event.table), tx.get(CLOCKS, event.table)
    if match and clock and clock.held_ask:
        record_move(tx, event.table, match, match.after(clock.held_ask))


def record_move(tx: Transaction, table: Pos, before: Match, match: Match) -> None:
    update(tx, MATCHES, table, match)
    tx.put(CLOCKS, table, tx.records(CLOCKS)[table]._replace(turn_began=tx.now, held_ask=None))
    tx.put(MOTIONS, table, Motion(tx.now, len(match.game.history) - len(before.game.history)))
    narrate(tx, table, match, before.game)
    if len(match.play.moves) == MOST_ASKS - _LAST_ASKS:
        tx.tell(listeners(tx, table, match), Phrase("play.too_long", count=_LAST_ASKS), "gold")
    for seat, contender in enumerate(match.seats):
        drawn = match.game.drawn_since(before.game, seat)
        player = tx.online(contender.id) if drawn or seat == before.game.turn else None
        if player and not contender.resigned and joined_table(tx, player) == table:
            tx.put(FOCUSES, player.id, focus_on(tx, player, table)._replace(selected=None, drawn=drawn))
            if drawn:
                tx.tell([player], Phrase("play.you_drew", cards=drawn.symbol), "aqua")


def opponent_names(world: World, player: Player) -> list[str]:
    match = _match_joined(world, player)
    return [one.name for one in match.seats if one.id != player.id] if match else []


def held_ranks(world: World, player: Player) -> Iterable[str]:
    match = _match_joined(world, player)
    hand = match.game.view(match.seat_of(player.id)).hand if match else ()
    return dict.fromkeys(card.rank.symbol for card in hand)


def _match_joined(world: World, player: Player) -> Match | None:
    table = joined_table(world, player)
    return world.get(MATCHES, table) if table else None
