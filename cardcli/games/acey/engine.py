"""Acey Ducey: two cards, a bet, a third card. Several seats take hands in turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from cardcli.core import chance
from cardcli.core.betting import least_and_greatest_bets, read_bet, spell_bet
from cardcli.core.cards import ACE, DECK, RANKS, SUITS, Card, Pile
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.events import Event, Result, Whose
from cardcli.games.acey.rules import Rules

Value = TypeVar("Value")

LOW_ACE = 1
CALLS = {"ace low": LOW_ACE, "ace high": ACE}

_UNCALLED = "CALL THE ACE FIRST: low OR high."


class State(NamedTuple):
    setup: Setup[Rules]
    wallets: tuple[int, ...]
    hands: tuple[int, ...]
    seats_in: tuple[int, ...]  # those that have neither left nor gone broke
    seat: int = 0
    pot: int = 0
    deals: int = 0
    cards: Pile = ()  # the two to be shown, and the third
    shown: tuple[int, ...] = ()  # their ranks as they count: just the first, while an ace waits for its call
    stock: Pile = ()  # of a real deck: what has not been shown
    shuffles: int = 0
    over: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    wallet: int
    hands: int
    cards: tuple[int, ...]  # two ranks, or an ace that waits for its call
    unseen: tuple[int, ...]  # the ranks that the next card may have, each as likely as the others
    seat: int = 1
    over: bool = False
    pot: int | None = None  # where there is an ante
    wallets: tuple[int, ...] = ()
    seats_in: tuple[int, ...] = (1,)

    @property
    def win_chance(self) -> float:
        return possible_gains(self).count(1) / (len(self.unseen) or 1)

    @property
    def calls_ace(self) -> bool:
        return len(self.cards) == 1

    @property
    def most_bet(self) -> int:
        return self.wallet if self.pot is None else min(self.wallet, self.pot)


def is_post(shown: tuple[int, ...], third: int) -> bool:
    return third in shown or (third == ACE and LOW_ACE in shown)


def gain(rules: Rules, shown: tuple[int, ...], third: int) -> int:
    """What each dollar bet wins or loses."""
    if min(shown) < third < max(shown):
        return 1
    return -rules.post if is_post(shown, third) else -1


def possible_gains(position: Position) -> list[int]:
    """The gain for each third card that may come."""
    return [gain(position.rules, position.cards, third) for third in position.unseen]


def payout(position: Position, bet: int, third: int) -> int:
    return max(bet * gain(position.rules, position.cards, third), -position.wallet)


def unseen_ranks(rules: Rules, shown: Iterable[int], stock: Iterable[int]) -> tuple[int, ...]:
    if rules.deck == "standard":
        return tuple(sorted(stock))
    return tuple(RANKS) if rules.deck == "independent" else tuple(sorted(set(RANKS).difference(shown)))


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    if (wallet := setup.get(WALLET)) is None:
        raise BadInput("Acey Ducey takes a wallet.")
    if (seats := len(setup.seats)) < setup.rules.fewest_seats:
        raise BadInput("A pot takes two seats.")
    return _next_hand(State(setup, (wallet,) * seats, (0,) * seats, tuple(range(1, seats + 1))), [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if state.over:
        raise IllegalMove("The game is over.")
    if move == "leave":
        return _leave(state)
    position = observe(state)
    if position.calls_ace:
        if move not in CALLS:
            raise MalformedMove(_UNCALLED)
        return _show_second(state._replace(shown=(CALLS[move],)), [])
    if move in CALLS:
        raise IllegalMove("THERE IS NO ACE TO CALL.")
    if (bet := read_bet(move, position.wallet)) > position.most_bet:
        raise IllegalMove(f"THE POT HOLDS ONLY {state.pot} DOLLARS.")
    return _leave(state) if bet < position.rules.least_bet else _bet(state, position, bet)


def observe(state: State) -> Position:
    rules, place = state.setup.rules, state.seat - 1
    unseen = unseen_ranks(rules, state.shown, (card.rank for card in state.stock))
    own, pot = (state.wallets[place], state.hands[place]), state.pot if rules.ante else None
    return Position(rules, *own, state.shown, unseen, state.seat or 1, state.over, pot, state.wallets, state.seats_in)


def result(state: State) -> Result | None:
    return result_for(state.wallets, sum(state.hands)) if state.over else None


def result_for(wallets: tuple[int, ...], hands: int) -> Result:
    if len(wallets) == 1:
        return {"wallet": wallets[0], "hands": hands}
    winners = [seat for seat, wallet in enumerate(wallets, 1) if wallet == max(wallets)]
    return {"wallets": list(wallets), "winners": winners, "hands": hands}


def moves(position: Position) -> list[str]:
    bets = least_and_greatest_bets(position.most_bet, position.rules.least_bet)
    return [*(CALLS if position.calls_ace else bets), "leave"]


def spell(position: Position, text: str) -> str:
    word = " ".join(text.lower().split())
    if word == "leave":
        return word
    if position.calls_ace:
        if call := next((call for call, rank in CALLS.items() if word in (call, call[4:], call[4], str(rank))), None):
            return call
        raise MalformedMove(_UNCALLED)
    if word == "pass" and position.rules.zero != "passes":
        raise MalformedMove("THESE RULES HAVE NO PASS: BET 1, OR leave. THE RULES ahl, in-between AND pot HAVE ONE.")
    if word in ("pot", "bet pot") and position.pot:
        return f"bet {position.most_bet}"
    return "bet 0" if word == "pass" else word if word in CALLS else spell_bet(text, position.wallet)


def _names(cards: Pile) -> list[str]:
    return [str(card) for card in cards]


def _whose(state: State) -> Whose:
    whose: Whose = {"seat": state.seat} if len(state.wallets) > 1 else {}
    return {**whose, "pot": state.pot} if state.setup.rules.ante else whose


def _for_mover(state: State, values: tuple[Value, ...], value: Value) -> tuple[Value, ...]:
    return (*values[: state.seat - 1], value, *values[state.seat :])


def _leave(state: State) -> tuple[State, list[Event]]:
    event: Event = {"type": "leave", "cards": _names(state.cards[: len(state.shown)]), **_whose(state)}
    return _next_hand(state._replace(seats_in=tuple(seat for seat in state.seats_in if seat != state.seat)), [event])


def _bet(state: State, position: Position, bet: int) -> tuple[State, list[Event]]:
    state = state._replace(hands=_for_mover(state, state.hands, position.hands + 1))
    if bet == 0:
        return _next_hand(state, [{"type": "pass", "cards": _names(state.cards[:2]), **_whose(state)}])
    won = payout(position, bet, state.cards[2].rank)
    wallet, pot = position.wallet + won, state.pot - won if position.rules.ante else 0
    state = state._replace(wallets=_for_mover(state, state.wallets, wallet), pot=pot, stock=state.stock[1:])
    cards = _names(state.cards)
    return _next_hand(
        state, [{"type": "hand", "cards": cards, "bet": bet, "won": won, "wallet": wallet, **_whose(state)}]
    )


def _due(state: State) -> list[int]:
    """The seats with a hand to come, from the next on. None if the game is over."""
    setup, limit = state.setup, state.setup.get(HANDS)
    # A computer never leaves, so with no limit of hands it plays only for as long as a person does.
    are_people_in = [seat in state.seats_in for seat, who in enumerate(setup.seats, 1) if not who.strategy]
    if len(state.seats_in) < setup.rules.fewest_seats or (are_people_in and not limit and not any(are_people_in)):
        return []
    due = [seat for seat in state.seats_in if state.hands[seat - 1] < (limit or HANDS.most)]
    return sorted(due, key=lambda seat: seat <= state.seat)


def _without_the_broke(state: State) -> State:
    return state._replace(seats_in=tuple(seat for seat in state.seats_in if state.wallets[seat - 1]))


def _next_hand(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    state = _without_the_broke(state)
    in_last, ante = state.seats_in, state.setup.rules.ante
    if ante and not state.pot and _due(state):
        paid = [min(ante, wallet) * (seat in in_last) for seat, wallet in enumerate(state.wallets, 1)]
        wallets = [wallet - each for wallet, each in zip(state.wallets, paid, strict=True)]
        state = _without_the_broke(state._replace(wallets=tuple(wallets), pot=sum(paid)))
        events = [*events, {"type": "ante", "paid": paid, "wallets": wallets, "pot": state.pot}]
    if due := _due(state):
        return _deal(state._replace(seat=due[0]), events)
    return _split(state._replace(over=True), state.seats_in or in_last, events)


def _split(state: State, among: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    """Odd dollars go to the first seats."""
    if not state.pot:
        return state, events
    each, odd = divmod(state.pot, len(among))
    shares = [each + (among.index(seat) < odd) if seat in among else 0 for seat in range(1, len(state.wallets) + 1)]
    wallets = [wallet + share for wallet, share in zip(state.wallets, shares, strict=True)]
    return state._replace(wallets=tuple(wallets), pot=0), [
        *events,
        {"type": "split", "shares": shares, "wallets": wallets},
    ]


def _deal(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    rules, stock, shuffles = state.setup.rules, state.stock, state.shuffles
    if rules.deck == "standard" and len(stock) < 3:
        stock, shuffles = (
            tuple(chance.shuffled(DECK, chance.draw(state.setup.seed, chance.DECK, shuffles))),
            shuffles + 1,
        )
        events = [*events, {"type": "shuffle"}]
    cards = stock[:3] or _draw_cards(rules, state.setup.seed, state.deals)
    state = state._replace(
        deals=state.deals + 1, cards=cards, shown=(cards[0].rank,), stock=stock[1:], shuffles=shuffles
    )
    if rules.ace == "choose" and cards[0].rank == ACE:
        wallet = state.wallets[state.seat - 1]
        return state, [*events, {"type": "ace", "cards": _names(cards[:1]), "wallet": wallet, **_whose(state)}]
    return _show_second(state, events)


def _show_second(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    state = state._replace(shown=(*state.shown, state.cards[1].rank), stock=state.stock[1:])
    cards, ranks, wallet = _names(state.cards[:2]), list(state.shown), state.wallets[state.seat - 1]
    return state, [*events, {"type": "deal", "cards": cards, "ranks": ranks, "wallet": wallet, **_whose(state)}]


def _draw_cards(rules: Rules, seed: int, hand: int) -> Pile:
    """Three cards from no real deck. Their suits are only for show, and all differ."""
    key = chance.draw(seed, chance.HAND, hand)
    ranks = list(RANKS)
    shown = [ranks.pop(chance.below(chance.branch(key, place), len(ranks))) for place in (0, 1)]
    if rules.deck == "independent":
        shown.sort()
    unseen = unseen_ranks(rules, shown, ())
    third = unseen[chance.below(chance.branch(key, 2), len(unseen))]
    suits = chance.shuffled(SUITS, chance.draw(seed, chance.SUIT, hand))
    return tuple(map(Card, [*shown, third], suits))
