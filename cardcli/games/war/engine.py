"""War: the higher card takes the pot."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import Stake, least_and_greatest_bets, spell_bet
from cardcli.core.cards import DECK, Pile
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import Setup
from cardcli.errors import IllegalMove, MalformedMove
from cardcli.games.war import DEAL
from cardcli.games.war.events import Event, Outcome, Result
from cardcli.games.war.rules import Rules

Piles = tuple[Pile, Pile]


class State(NamedTuple):
    setup: Setup[Rules]
    stake: Stake
    piles: Piles
    landmark: Piles  # an earlier position: meeting it again is a cycle
    rounds: int = 0
    wars: int = 0
    biggest_pot: int = 0
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    piles: tuple[int, int]
    rounds: int
    wars: int
    biggest_pot: int
    wallet: int | None  # only while a bet is due
    seat: int = 1
    over: bool = False


class _Fight(NamedTuple):
    turned: list[tuple[int, int]]  # how many cards each seat had laid, each time two were face up
    wars: int
    winner: int | None  # 0 or 1
    short: bool  # it ended for want of cards, and the game with it


def dealt(setup: Setup[Rules]) -> Piles:
    if given := setup.get(DEAL):
        return given[0], given[1]
    deck = tuple(chance.shuffled(DECK, chance.draw(setup.seed, chance.DECK, 0)))
    return deck[:26], deck[26:]


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    piles, stake = dealt(setup), Stake(setup.get(SIDE_BET))
    events: list[Event] = [{"type": "deal", "piles": [len(pile) for pile in piles]}]
    return State(setup, stake, piles, piles), [*events, stake.offer()] if stake.due else events


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if state.outcome:
        raise IllegalMove("The game is over.")
    if state.stake.due:
        stake, event = state.stake.place(move)
        return state._replace(stake=stake), [event]
    if move != "flip":
        raise MalformedMove("The only move is flip.")
    return _flip(state)


def observe(state: State) -> Position:
    piles, over = (len(state.piles[0]), len(state.piles[1])), state.outcome is not None
    return Position(state.setup.rules, piles, state.rounds, state.wars, state.biggest_pot, state.stake.due, 1, over)


def result(state: State) -> Result | None:
    if not state.outcome:
        return None
    winner = None if state.outcome != "win" else 1 if state.piles[0] else 2
    rounds = None if state.outcome == "cycle" else state.rounds
    ending: Result = {"outcome": state.outcome, "winner": winner, "rounds": rounds}
    if (wallet := state.stake.settled([winner] if winner else [])) is not None:
        ending["wallet"] = wallet
    return ending


def moves(position: Position) -> list[str]:
    return least_and_greatest_bets(position.wallet) if position.wallet else ["flip"]


def spell(position: Position, text: str) -> str:
    return spell_bet(text, position.wallet) if position.wallet else text.strip().lower()


def _flip(state: State) -> tuple[State, list[Event]]:
    rules = state.setup.rules
    first, second = piles = state.piles
    fight = _fight(rules, piles)
    laid = (first[: fight.turned[-1][0]], second[: fight.turned[-1][1]])
    rounds, pot = state.rounds + 1, 0
    if fight.winner is not None:
        # Running short forfeits whatever is left.
        taken = (laid[0], second) if fight.short and fight.winner == 0 else laid
        taken = (first, laid[1]) if fight.short and fight.winner == 1 else taken
        won = _pick_up(rules, taken, fight.winner, state)
        first, second, pot = first[len(taken[0]) :], second[len(taken[1]) :], len(won)
        piles = (first + won, second) if fight.winner == 0 else (first, second + won)
    outcome: Outcome | None = "draw" if fight.winner is None else None if all(piles) else "win"
    if not outcome and rules.pickup != "shuffled" and _same_ranks(piles, state.landmark):
        outcome = "cycle"
    # Brent's method: the landmark moves at each power of two, so it comes to lie inside any cycle.
    landmark = piles if rounds.bit_count() == 1 else state.landmark
    event: Event = {
        "type": "round",
        "round": rounds,
        "laid": [_as_seen(cards, [each[seat] for each in fight.turned]) for seat, cards in enumerate(laid)],
        "wars": fight.wars,
        "short": fight.short,
        "winner": None if fight.winner is None else fight.winner + 1,
        "pot": pot,
        "piles": [len(piles[0]), len(piles[1])],
    }
    wars, biggest = state.wars + fight.wars, max(state.biggest_pot, pot)
    return State(state.setup, state.stake, piles, landmark, rounds, wars, biggest, outcome), [event]


def _fight(rules: Rules, piles: Piles) -> _Fight:
    """Lay cards until one is higher, or a seat runs short."""
    first, second = piles
    turned = [(1, 1)]
    while first[turned[-1][0] - 1].rank == second[turned[-1][1] - 1].rank:
        laid = turned[-1]
        left = (len(first) - laid[0], len(second) - laid[1])
        if min(left) < (1 if rules.short == "last-card" else rules.down + 1):
            drawn = rules.short == "draw" or left[0] == left[1]
            return _Fight(turned, len(turned), None if drawn else int(left[1] > left[0]), True)
        turned.append((laid[0] + min(left[0], rules.down + 1), laid[1] + min(left[1], rules.down + 1)))
    winner = int(second[turned[-1][1] - 1].rank > first[turned[-1][0] - 1].rank)
    return _Fight(turned, len(turned) - 1, winner, False)


def _pick_up(rules: Rules, laid: Piles, winner: int, state: State) -> Pile:
    pot = laid[0] + laid[1]
    if rules.pickup != "shuffled":
        return in_fixed_order(rules.pickup, laid, winner)
    if len(pot) == 2:
        return pot[::-1] if chance.coin(state.setup.seed, chance.PAIR, state.rounds) else pot
    return tuple(chance.shuffled(pot, chance.draw(state.setup.seed, chance.POT, state.rounds)))


def in_fixed_order(pickup: str, laid: Piles, winner: int) -> Pile:
    winners, losers = laid[winner], laid[1 - winner]
    match pickup:
        case "player-first":
            return laid[0] + laid[1]
        case "natural":
            return tuple(card for pair in zip_longest(winners[::-1], losers[::-1]) for card in pair if card)
        case "high-first":
            return tuple(sorted(winners + losers, key=lambda card: -card.rank))
    return winners + losers


def _same_ranks(piles: Piles, others: Piles) -> bool:
    return len(piles[0]) == len(others[0]) and all(
        card.rank == other.rank for card, other in zip(piles[0] + piles[1], others[0] + others[1], strict=True)
    )


def _as_seen(laid: Pile, face_up: list[int]) -> list[str | None]:
    if len(laid) == 1:  # nearly always, and listing saved games replays thousands of rounds
        return [str(laid[0])]
    return [str(card) if place in face_up else None for place, card in enumerate(laid, 1)]
