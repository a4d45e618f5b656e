"""Acey Ducey: two cards, a bet, a third card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import least_and_greatest_bets, read_bet, spell_bet
from cardcli.core.cards import DECK, RANKS, SUITS, Card, Pile
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.rules import Rules


class State(NamedTuple):
    setup: Setup[Rules]
    wallet: int
    hands: int = 0
    cards: Pile = ()  # the two shown, and the third
    stock: Pile = ()  # of a real deck: what is not yet turned, the third card on top
    shuffles: int = 0
    over: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    wallet: int
    hands: int
    cards: tuple[int, int]
    unseen: tuple[int, ...]  # the ranks that the third card may have, each as likely as the others
    seat: int = 1
    over: bool = False

    @property
    def win_chance(self) -> float:
        return possible_gains(self).count(1) / len(self.unseen)


def gain(rules: Rules, shown: tuple[int, int], third: int) -> int:
    """What each dollar bet wins or loses."""
    if min(shown) < third < max(shown):
        return 1
    return -rules.post if third in shown else -1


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
    return _deal(State(setup, wallet), [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if state.over:
        raise IllegalMove("The game is over.")
    bet = None if move == "leave" else read_bet(move, state.wallet)
    if bet is None or bet < state.setup.rules.least_bet:
        return state._replace(over=True), [{"type": "leave", "cards": _names(state.cards[:2])}]
    event: Event
    if bet == 0:
        event = {"type": "pass", "cards": _names(state.cards[:2])}
    else:
        won = payout(observe(state), bet, state.cards[2].rank)
        state = state._replace(wallet=state.wallet + won, stock=state.stock[1:])
        event = {"type": "hand", "cards": _names(state.cards), "bet": bet, "won": won, "wallet": state.wallet}
    state = state._replace(hands=state.hands + 1)
    if state.wallet < 1 or state.hands == (state.setup.get(HANDS) or HANDS.most):
        return state._replace(over=True), [event]
    return _deal(state, [event])


def observe(state: State) -> Position:
    shown = (state.cards[0].rank, state.cards[1].rank)
    unseen = unseen_ranks(state.setup.rules, shown, (card.rank for card in state.stock))
    return Position(state.setup.rules, state.wallet, state.hands, shown, unseen, over=state.over)


def result(state: State) -> Result | None:
    return {"wallet": state.wallet, "hands": state.hands} if state.over else None


def moves(position: Position) -> list[str]:
    return [*least_and_greatest_bets(position.wallet, position.rules.least_bet), "leave"]


def spell(position: Position, text: str) -> str:
    word = text.strip().lower()
    if word == "pass" and position.rules.zero != "passes":
        raise MalformedMove("THESE RULES HAVE NO PASS: BET 1, OR leave. THE RULES ahl AND in-between HAVE ONE.")
    return {"leave": "leave", "pass": "bet 0"}.get(word) or spell_bet(text, position.wallet)


def _names(cards: Pile) -> list[str]:
    return [str(card) for card in cards]


def _deal(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    if state.setup.rules.deck == "standard":
        if len(state.stock) < 3:
            stock = chance.shuffled(DECK, chance.draw(state.setup.seed, chance.DECK, state.shuffles))
            state = state._replace(stock=tuple(stock), shuffles=state.shuffles + 1)
            events = [*events, {"type": "shuffle"}]
        state = state._replace(cards=state.stock[:3], stock=state.stock[2:])
    else:
        state = state._replace(cards=_draw_cards(state.setup.rules, state.setup.seed, state.hands))
    shown = state.cards[:2]
    ranks = [card.rank for card in shown]
    return state, [*events, {"type": "deal", "cards": _names(shown), "ranks": ranks, "wallet": state.wallet}]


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
