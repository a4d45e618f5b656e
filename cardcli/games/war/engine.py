"""War: the highest card takes the pot."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import Stake, least_and_greatest_bets, spell_bet
from cardcli.core.cards import DECK, Pile
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.war import DEAL, ROUNDS
from cardcli.games.war.events import Deal, Event, Outcome, Result, Round
from cardcli.games.war.rules import Rules

Piles = tuple[Pile, ...]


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
    piles: tuple[int, ...]
    rounds: int
    wars: int
    biggest_pot: int
    wallet: int | None  # only while a bet is due
    seat: int = 1
    over: bool = False


class _Fight(NamedTuple):
    turned: list[list[int]]  # for each seat, how many cards it had laid each time that one was face up
    wars: int
    winner: int | None  # from 0; with None the game is drawn
    too_few: list[int]  # the seats that could not pay for a war, and forfeit all their cards


def dealt(setup: Setup[Rules]) -> Piles:
    if given := setup.get(DEAL):
        return given
    deck, share = tuple(chance.shuffled(DECK, chance.draw(setup.seed, chance.DECK, 0))), len(DECK) // len(setup.seats)
    return tuple(deck[seat * share : (seat + 1) * share] for seat in range(len(setup.seats)))


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    piles, stake, seats = dealt(setup), Stake(setup.get(SIDE_BET)), len(setup.seats)
    if len(piles) != seats:
        raise BadInput(f"The deal has {len(piles)} piles, and there are {seats} seats.")
    if seats > 2 and setup.rules.pickup != "shuffled":
        raise BadInput(f'More than two seats need pickup = "shuffled", and these rules have "{setup.rules.pickup}".')
    deal: Deal = {"type": "deal", "piles": [len(pile) for pile in piles]}
    if len(DECK) % seats and not setup.get(DEAL):
        deal["aside"] = len(DECK) % seats
    return State(setup, stake, piles, piles), [deal, stake.offer()] if stake.due else [deal]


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
    piles, over = tuple(map(len, state.piles)), state.outcome is not None
    return Position(state.setup.rules, piles, state.rounds, state.wars, state.biggest_pot, state.stake.due, 1, over)


def result(state: State) -> Result | None:
    if not state.outcome:
        return None
    piles = list(map(len, state.piles))
    winner = piles.index(max(piles)) + 1 if state.outcome == "win" else None
    rounds = None if state.outcome == "cycle" else state.rounds
    ending: Result = {"outcome": state.outcome, "winner": winner, "rounds": rounds}
    if len(piles) > 2 or state.setup.get(ROUNDS) is not None:
        ending["piles"] = piles
    if (wallet := state.stake.settled([winner] if winner else [])) is not None:
        ending["wallet"] = wallet
    return ending


def moves(position: Position) -> list[str]:
    return least_and_greatest_bets(position.wallet) if position.wallet else ["flip"]


def is_out(position: Position, seat: int) -> bool:
    return not position.piles[seat - 1]


def spell(position: Position, text: str) -> str:
    return spell_bet(text, position.wallet) if position.wallet else text.strip().lower()


def _flip(state: State) -> tuple[State, list[Event]]:
    fight, piles, rounds, pot = _fight(state.setup.rules, state.piles), state.piles, state.rounds + 1, 0
    laid = [pile[: turned[-1]] if turned else () for pile, turned in zip(piles, fight.turned, strict=True)]
    if fight.winner is not None:
        taken = laid.copy()
        for seat in fight.too_few:
            taken[seat] = piles[seat]
        won = _pick_up(tuple(taken), fight.winner, state)
        kept = [pile[len(lost) :] for pile, lost in zip(piles, taken, strict=True)]
        kept[fight.winner] += won
        piles, pot = tuple(kept), len(won)
    sizes = list(map(len, piles))
    outcome = "draw" if fight.winner is None else _outcome(state, piles, sizes)
    # Brent's method: the landmark moves at each power of two, so it comes to lie inside any cycle.
    landmark = piles if rounds.bit_count() == 1 else state.landmark
    event: Round = {
        "type": "round",
        "round": rounds,
        "laid": list(map(_as_seen, laid, fight.turned)),
        "wars": fight.wars,
        "short": bool(fight.too_few),
        "winner": None if fight.winner is None else fight.winner + 1,
        "pot": pot,
        "piles": sizes,
    }
    if len(piles) > 2:
        event["too_few"] = sorted(seat + 1 for seat in fight.too_few)
    wars, biggest = state.wars + fight.wars, max(state.biggest_pot, pot)
    return State(state.setup, state.stake, piles, landmark, rounds, wars, biggest, outcome), [event]


def _outcome(before: State, piles: Piles, sizes: list[int]) -> Outcome | None:
    if sizes.count(0) == len(sizes) - 1:
        return "win"
    if limit := before.setup.get(ROUNDS):
        return None if before.rounds + 1 < limit else "win" if sizes.count(max(sizes)) == 1 else "draw"
    return "cycle" if before.setup.rules.pickup != "shuffled" and _same_ranks(piles, before.landmark) else None


def _fight(rules: Rules, piles: Piles) -> _Fight:
    """Lay cards until one seat's are the highest of those still in."""
    turned = [[1] if pile else [] for pile in piles]
    ranks = [pile[0].rank if pile else 0 for pile in piles]
    if ranks.count(top := max(ranks)) == 1:  # nearly always
        return _Fight(turned, 0, ranks.index(top), [])
    shown = {seat: [rank] for seat, rank in enumerate(ranks) if rank}
    wars, too_few = 0, list[int]()
    while True:
        highest = max(shown.values())
        if len(tied := [seat for seat in shown if shown[seat] == highest]) == 1:
            return _Fight(turned, wars, tied[0], too_few)
        wars += 1
        left = {seat: len(piles[seat]) - turned[seat][-1] for seat in tied}
        short = [seat for seat in tied if left[seat] < (1 if rules.short == "last-card" else rules.down + 1)]
        richest = [seat for seat in tied if left[seat] == max(left.values())]
        out = [seat for seat in short if [seat] != richest]  # where none can pay, the largest pile stays in
        too_few += out
        if len(out) == len(shown) or (out and len(shown) == 2 and rules.short == "draw"):
            return _Fight(turned, wars, None, too_few)
        for seat in tied:
            if seat in out:
                del shown[seat]
            elif len(tied) - len(out) > 1:
                turned[seat].append(turned[seat][-1] + min(left[seat], rules.down + 1))
                shown[seat].append(piles[seat][turned[seat][-1] - 1].rank)


def _pick_up(laid: Piles, winner: int, state: State) -> Pile:
    pickup, pot = state.setup.rules.pickup, sum(laid, ())
    if pickup != "shuffled":
        return in_fixed_order(pickup, laid, winner)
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
