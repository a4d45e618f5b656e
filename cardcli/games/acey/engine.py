"""This module plays Acey Ducey: two cards are shown, the player bets, and a third card settles the bet.

Several seats take hands in turn. Bets are against the bank, unless the rules have an ante. Then every seat pays the
ante into a pot whenever that is empty, wins come out of the pot, and losses go into it.

Each private function that takes `events` is given the events of the move so far, and returns them with its own added.

The stock is what is left of a standard deck. To call an ace is to choose whether it counts low or high, which some
rules allow when it is the first card.
"""

from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import least_and_greatest_bets, read_bet
from cardcli.core.cards import ACE, DECK, RANKS, SUITS, Card, Pile
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.events import Event, Result, SeatAndPot
from cardcli.games.acey.notation import ACE_CALLS, CALL_THE_ACE_FIRST
from cardcli.games.acey.position import Position, payout, unseen_ranks
from cardcli.games.acey.rules import CARDS_IN_A_HAND, Rules


class State(NamedTuple):
    """A State is the whole of a game at one moment, including the cards that nobody has seen."""

    setup: Setup[Rules]
    wallets: tuple[int, ...]
    hands: tuple[int, ...]  # This counts the hands that each seat has played.
    seats_in: tuple[int, ...]  # These seats have neither left nor gone broke.
    seat: int = 0  # This is the seat to move, or 0 before the first deal.
    pot: int = 0
    deals: int = 0
    cards: Pile = ()  # These are the three cards of the current hand, whether they are face up yet or not.
    shown: tuple[int, ...] = ()  # These are the face-up ranks, as they count. An ace that waits for its call is alone.
    stock: Pile = ()  # These cards of a standard deck have not been shown since the shuffle.
    shuffles: int = 0
    over: bool = False


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    """Give every seat its wallet, and deal the first hand."""
    wallet = setup.get(WALLET)
    if wallet is None:
        raise BadInput("Acey Ducey takes a wallet.")
    seat_count = len(setup.seats)
    if seat_count < setup.rules.fewest_seats:
        raise BadInput("A pot takes two seats.")
    all_seats = tuple(range(1, seat_count + 1))
    state = State(setup, wallets=(wallet,) * seat_count, hands=(0,) * seat_count, seats_in=all_seats)
    return _next_hand(state, [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    """Make a move and return the next state with its events, or raise IllegalMove."""
    if state.over:
        raise IllegalMove("The game is over.")
    if move == "leave":
        return _leave(state)

    position = observe(state)
    if position.calls_ace:
        if move not in ACE_CALLS:
            raise MalformedMove(CALL_THE_ACE_FIRST)
        return _show_second_card(state._replace(shown=(ACE_CALLS[move],)), [])
    if move in ACE_CALLS:
        raise IllegalMove("THERE IS NO ACE TO CALL.")

    bet = read_bet(move, position.wallet)
    if bet > position.most_bet:
        raise IllegalMove(f"THE POT HOLDS ONLY {state.pot} DOLLARS.")
    if bet < position.rules.least_bet:
        return _leave(state)
    hands = _with_seat_value(state.hands, state.seat, position.hands + 1)
    if bet == 0:
        return _pass(state._replace(hands=hands))
    return _settle_bet(state._replace(hands=hands), position, bet)


def observe(state: State) -> Position:
    """Return what the player to move may see."""
    rules = state.setup.rules
    return Position(
        rules,
        wallet=state.wallets[state.seat - 1],
        hands=state.hands[state.seat - 1],
        cards=state.shown,
        unseen=unseen_ranks(rules, state.shown, [card.rank for card in state.stock]),
        seat=max(state.seat, 1),  # An ante that takes every dollar ends the game before any seat is to move.
        over=state.over,
        pot=state.pot if rules.ante else None,
        wallets=state.wallets,
        seats_in=state.seats_in,
    )


def result(state: State) -> Result | None:
    """Return the result, or None while the game goes on."""
    if not state.over:
        return None
    return result_for(state.wallets, sum(state.hands))


def result_for(wallets: tuple[int, ...], hands: int) -> Result:
    """Return the result of a game that ends with these wallets. Of several seats, the richest win."""
    if len(wallets) == 1:
        return {"wallet": wallets[0], "hands": hands}
    winners = [seat for seat, wallet in enumerate(wallets, 1) if wallet == max(wallets)]
    return {"wallets": list(wallets), "winners": winners, "hands": hands}


def moves(position: Position) -> list[str]:
    """Return the legal moves. Of all the bets, only the least and the greatest are listed."""
    if position.calls_ace:
        return [*ACE_CALLS, "leave"]
    return [*least_and_greatest_bets(position.most_bet, position.rules.least_bet), "leave"]


def _leave(state: State) -> tuple[State, list[Event]]:
    face_up = state.cards[: len(state.shown)]
    event: Event = {"type": "leave", "cards": _card_names(face_up), **_seat_and_pot(state)}
    seats_in = tuple(seat for seat in state.seats_in if seat != state.seat)
    return _next_hand(state._replace(seats_in=seats_in), [event])


def _pass(state: State) -> tuple[State, list[Event]]:
    """Let the hand go by. The third card is never shown, so it stays in the stock."""
    event: Event = {"type": "pass", "cards": _card_names(state.cards[:2]), **_seat_and_pot(state)}
    return _next_hand(state, [event])


def _settle_bet(state: State, position: Position, bet: int) -> tuple[State, list[Event]]:
    """Turn the third card, and pay or collect the bet."""
    won = payout(position, bet, state.cards[2].rank)
    wallet = position.wallet + won
    state = state._replace(
        wallets=_with_seat_value(state.wallets, state.seat, wallet),
        pot=state.pot - won if position.rules.ante else 0,
        stock=state.stock[1:],
    )
    cards = _card_names(state.cards)
    event: Event = {"type": "hand", "cards": cards, "bet": bet, "won": won, "wallet": wallet, **_seat_and_pot(state)}
    return _next_hand(state, [event])


def _next_hand(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Fill the pot if it is empty and deal to the next seat, or end the game if no hand is left to play."""
    state = _drop_broke_seats(state)
    seats_before_ante = state.seats_in
    if state.setup.rules.ante and state.pot == 0 and _next_seat(state) is not None:
        state, events = _collect_antes(state, events)

    next_seat = _next_seat(state)
    if next_seat is not None:
        return _deal(state._replace(seat=next_seat), events)

    state = state._replace(over=True)
    if not state.seats_in:  # If the ante left everybody broke, those who paid it share it.
        return _share_out_pot(state, seats_before_ante, events)
    return _share_out_pot(state, state.seats_in, events)


def _next_seat(state: State) -> int | None:
    """Return the seat that plays the next hand, or None if the game is over."""
    if len(state.seats_in) < state.setup.rules.fewest_seats:
        return None
    hand_limit = state.setup.get(HANDS)
    if hand_limit is None:
        # A computer never leaves, so with no limit of hands it plays only for as long as a person does.
        if _are_all_people_out(state):
            return None
        hand_limit = HANDS.maximum

    waiting = [seat for seat in state.seats_in if state.hands[seat - 1] < hand_limit]
    if not waiting:
        return None
    for seat in waiting:
        if seat > state.seat:
            return seat
    return waiting[0]


def _are_all_people_out(state: State) -> bool:
    """Tell whether people sat down to this game, and every one of them has left or gone broke."""
    people = {seat for seat, player in enumerate(state.setup.seats, 1) if not player.strategy}
    return len(people) > 0 and people.isdisjoint(state.seats_in)


def _drop_broke_seats(state: State) -> State:
    seats_in = tuple(seat for seat in state.seats_in if state.wallets[seat - 1] > 0)
    return state._replace(seats_in=seats_in)


def _collect_antes(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Take the ante from every seat that is still in. A seat that has less pays all that it has."""
    wallets = list(state.wallets)
    paid = [0] * len(wallets)
    for seat in state.seats_in:
        paid[seat - 1] = min(state.setup.rules.ante, wallets[seat - 1])
        wallets[seat - 1] -= paid[seat - 1]
    state = state._replace(wallets=tuple(wallets), pot=sum(paid))
    event: Event = {"type": "ante", "paid": paid, "wallets": wallets, "pot": state.pot}
    return _drop_broke_seats(state), [*events, event]


def _share_out_pot(state: State, seats: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    """Share any pot equally among these seats. The dollars that are left over go to the first of them."""
    if state.pot == 0:
        return state, events
    equal_share, left_over = divmod(state.pot, len(seats))
    shares = [0] * len(state.wallets)
    for seat in seats:
        shares[seat - 1] = equal_share
    for seat in seats[:left_over]:
        shares[seat - 1] += 1
    wallets = [wallet + share for wallet, share in zip(state.wallets, shares, strict=True)]
    event: Event = {"type": "split", "shares": shares, "wallets": wallets}
    return state._replace(wallets=tuple(wallets), pot=0), [*events, event]


def _deal(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Deal a hand and show its first two cards, or only the first if that is an ace for the player to call."""
    rules = state.setup.rules
    if rules.deck == "standard":
        if len(state.stock) < CARDS_IN_A_HAND:
            state, events = _shuffle(state, events)
        cards = state.stock[:CARDS_IN_A_HAND]
    else:
        cards = _draw_without_a_deck(rules, state.setup.seed, state.deals)

    state = state._replace(deals=state.deals + 1, cards=cards, shown=(cards[0].rank,), stock=state.stock[1:])
    if rules.ace == "choose" and cards[0].rank == ACE:
        wallet = state.wallets[state.seat - 1]
        event: Event = {"type": "ace", "cards": _card_names(cards[:1]), "wallet": wallet, **_seat_and_pot(state)}
        return state, [*events, event]
    return _show_second_card(state, events)


def _shuffle(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    key = chance.draw(state.setup.seed, chance.DECK, state.shuffles)
    stock = tuple(chance.shuffled(DECK, key))
    return state._replace(stock=stock, shuffles=state.shuffles + 1), [*events, {"type": "shuffle"}]


def _draw_without_a_deck(rules: Rules, seed: int, deal_number: int) -> Pile:
    """Draw three ranks afresh. Their suits are only for show, and all differ."""
    key = chance.draw(seed, chance.HAND, deal_number)
    ranks = list(RANKS)
    first = ranks.pop(chance.number_below(chance.branch(key, 0), len(ranks)))
    second = ranks.pop(chance.number_below(chance.branch(key, 1), len(ranks)))
    shown = [first, second]
    if rules.deck == "independent":
        shown.sort()
    unseen = unseen_ranks(rules, shown, stock=())
    third = unseen[chance.number_below(chance.branch(key, 2), len(unseen))]
    suits = chance.shuffled(SUITS, chance.draw(seed, chance.SUIT, deal_number))
    return tuple(map(Card, [*shown, third], suits))


def _show_second_card(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    state = state._replace(shown=(*state.shown, state.cards[1].rank), stock=state.stock[1:])
    event: Event = {
        "type": "deal",
        "cards": _card_names(state.cards[:2]),
        "ranks": list(state.shown),
        "wallet": state.wallets[state.seat - 1],
        **_seat_and_pot(state),
    }
    return state, [*events, event]


def _seat_and_pot(state: State) -> SeatAndPot:
    """Return the keys that an event has only in a game with several seats, or with a pot."""
    keys: SeatAndPot = {}
    if len(state.wallets) > 1:
        keys["seat"] = state.seat
    if state.setup.rules.ante:
        keys["pot"] = state.pot
    return keys


def _card_names(cards: Pile) -> list[str]:
    return [str(card) for card in cards]


def _with_seat_value(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    """Return the values of all the seats, with this seat's replaced."""
    return (*values[: seat - 1], value, *values[seat:])
