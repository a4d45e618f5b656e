"""This module plays War: in each round every seat turns its top card, and the highest card takes the pot.

The pot is all the cards that were laid in the round. Seats that tie for the highest card go to war: each lays some
cards face down and turns another. One move, "flip", plays a whole round for all the seats, wars included.

`rules.down` is how many cards a seat lays face down in a war. `rules.short` says what happens to a seat with too few
cards for that: it loses ("lose"), the game is drawn ("draw"), or it turns up its last card ("last-card").
`rules.pickup` is the order in which a pot goes under the winner's pile.

Seats are numbered from 1 in positions, events and results. Inside a round, a seat is its index among the piles.
"""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import Stake, canonical_bet, least_and_greatest_bets
from cardcli.core.cards import DECK, Card, Pile
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.war import DEAL, ROUNDS
from cardcli.games.war.events import Deal, Event, Outcome, Result, Round
from cardcli.games.war.rules import Rules

Piles = tuple[Pile, ...]  # There is a pile for each seat, top card first.

_NO_RANK = 0  # This stands for the top card of an empty pile, and loses to every real rank.


class State(NamedTuple):
    """A State is the whole of a game at one moment, including the order of the cards in every pile."""

    setup: Setup[Rules]
    stake: Stake
    piles: Piles
    earlier_piles: Piles  # If the piles come round to these again, the game is a cycle and could never end.
    rounds: int = 0
    wars: int = 0
    biggest_pot: int = 0
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """A Position is what the players may see. It holds the sizes of the piles, but none of their cards."""

    rules: Rules
    piles: tuple[int, ...]
    rounds: int
    wars: int
    biggest_pot: int
    wallet: int | None  # This is None except while the side bet is due.
    seat: int = 1  # Seat 1 makes every move, for all the seats.
    over: bool = False


class _Fight(NamedTuple):
    """A _Fight says which cards the seats laid in one round, and who won it."""

    # For each seat, these are the places in its pile, from 1, of the cards that it laid face up. A seat's last card
    # is always face up, so the last place is also the number of cards that it laid.
    face_up_places: list[list[int]]
    wars: int
    winner: int | None  # With None, the game is drawn.
    too_few: list[int]  # These seats had too few cards for a war, and forfeit their whole piles.


def starting_piles(setup: Setup[Rules]) -> Piles:
    """Return the piles of a given deal, or else equal shares of the deck that the seed shuffles."""
    if given_deal := setup.get(DEAL):
        return given_deal
    deck = tuple(chance.shuffled(DECK, chance.draw(setup.seed, chance.DECK, 0)))
    seat_count = len(setup.seats)
    share = len(DECK) // seat_count
    return tuple(deck[index * share : (index + 1) * share] for index in range(seat_count))


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    """Deal the piles, and offer the side bet if the game has a wallet."""
    piles = starting_piles(setup)
    seat_count = len(setup.seats)
    if len(piles) != seat_count:
        raise BadInput(f"The deal has {len(piles)} piles, and there are {seat_count} seats.")
    if seat_count > 2 and setup.rules.pickup != "shuffled":
        raise BadInput(f'More than two seats need pickup = "shuffled", and these rules have "{setup.rules.pickup}".')

    deal: Deal = {"type": "deal", "piles": [len(pile) for pile in piles]}
    left_over = len(DECK) % seat_count
    if left_over and not setup.get(DEAL):
        deal["aside"] = left_over
    stake = Stake(setup.get(SIDE_BET))
    state = State(setup, stake, piles, earlier_piles=piles)
    if stake.wallet_if_bet_due:
        return state, [deal, stake.wallet_event()]
    return state, [deal]


def play(state: State, move: str) -> tuple[State, list[Event]]:
    """Make a move and return the next state with its events, or raise IllegalMove."""
    if state.outcome:
        raise IllegalMove("The game is over.")
    if state.stake.wallet_if_bet_due:
        stake, event = state.stake.place(move)
        return state._replace(stake=stake), [event]
    if move != "flip":
        raise MalformedMove("The only move is flip.")
    return _play_round(state)


def observe(state: State) -> Position:
    """Return what the players may see."""
    sizes = tuple(map(len, state.piles))
    is_over = state.outcome is not None
    return Position(
        state.setup.rules,
        sizes,
        state.rounds,
        state.wars,
        state.biggest_pot,
        state.stake.wallet_if_bet_due,
        over=is_over,
    )


def result(state: State) -> Result | None:
    """Return the result, or None while the game goes on."""
    if state.outcome is None:
        return None
    sizes = [len(pile) for pile in state.piles]
    winner = sizes.index(max(sizes)) + 1 if state.outcome == "win" else None
    rounds = None if state.outcome == "cycle" else state.rounds
    ending: Result = {"outcome": state.outcome, "winner": winner, "rounds": rounds}
    if len(sizes) > 2 or state.setup.get(ROUNDS) is not None:
        ending["piles"] = sizes
    wallet = state.stake.final_wallet([winner] if winner else [])
    if wallet is not None:
        ending["wallet"] = wallet
    return ending


def moves(position: Position) -> list[str]:
    """Return the legal moves. Of all the side bets, only the least and the greatest are listed."""
    if position.wallet:
        return least_and_greatest_bets(position.wallet)
    return ["flip"]


def is_out(position: Position, seat: int) -> bool:
    """Tell whether the seat has no cards left."""
    return position.piles[seat - 1] == 0


def canonical_move(position: Position, text: str) -> str:
    """Turn a move, as a person types it, into the one spelling that a record holds."""
    if position.wallet:
        return canonical_bet(text, position.wallet)
    return text.strip().lower()


def _play_round(state: State) -> tuple[State, list[Event]]:
    fight = _fight(state.setup.rules, state.piles)
    piles_and_places = zip(state.piles, fight.face_up_places, strict=True)
    laid = [pile[: places[-1]] if places else () for pile, places in piles_and_places]
    if fight.winner is None:
        piles = state.piles
        pot_size = 0
        winning_seat = None
    else:
        piles, pot_size = _award_pot(state, laid, fight.winner, fight.too_few)
        winning_seat = fight.winner + 1

    rounds = state.rounds + 1
    sizes = list(map(len, piles))
    event: Round = {
        "type": "round",
        "round": rounds,
        "laid": list(map(_visible_names, laid, fight.face_up_places)),
        "wars": fight.wars,
        "short": bool(fight.too_few),
        "winner": winning_seat,
        "pot": pot_size,
        "piles": sizes,
    }
    if len(piles) > 2:
        event["too_few"] = sorted(index + 1 for index in fight.too_few)

    outcome = "draw" if winning_seat is None else _outcome_after_round(state, piles, sizes)
    # Cycles are found by Brent's method. The piles are saved after rounds 1, 2, 4, 8 and so on, and each round is
    # compared with the last save. If the game loops, some save falls inside the loop with a gap to the next save that
    # is longer than the loop, and then the saved piles come round again.
    is_power_of_two = rounds.bit_count() == 1
    earlier_piles = piles if is_power_of_two else state.earlier_piles
    wars = state.wars + fight.wars
    biggest_pot = max(state.biggest_pot, pot_size)
    return State(state.setup, state.stake, piles, earlier_piles, rounds, wars, biggest_pot, outcome), [event]


def _fight(rules: Rules, piles: Piles) -> _Fight:
    """Turn the top card of every pile, and go to war if the highest rank is tied."""
    face_up_places = [[1] if pile else [] for pile in piles]
    ranks = [pile[0].rank if pile else _NO_RANK for pile in piles]
    highest = max(ranks)
    if ranks.count(highest) > 1:
        return _fight_wars(rules, piles, face_up_places)
    return _Fight(face_up_places, wars=0, winner=ranks.index(highest), too_few=[])


def _fight_wars(rules: Rules, piles: Piles, face_up_places: list[list[int]]) -> _Fight:
    """Lay more cards until one seat's are the highest of those that are still in, or until the game is drawn."""
    # Each seat that is still in has an entry, with the ranks that it has turned. A seat that goes out is deleted.
    # Lists compare item by item, so [9, 2] beats [8]: a seat that fell behind wins only if all those above it go out.
    ranks_of_seats_in = {seat: [pile[0].rank] for seat, pile in enumerate(piles) if pile}
    wars = 0
    too_few: list[int] = []
    while True:
        highest = max(ranks_of_seats_in.values())
        tied = [seat for seat in ranks_of_seats_in if ranks_of_seats_in[seat] == highest]
        if len(tied) == 1:
            return _Fight(face_up_places, wars, winner=tied[0], too_few=too_few)

        wars += 1
        cards_left = {seat: len(piles[seat]) - face_up_places[seat][-1] for seat in tied}
        going_out = _seats_unable_to_fight(rules, cards_left)
        too_few += going_out
        is_nobody_left = len(going_out) == len(ranks_of_seats_in)
        # The "draw" rule applies only when two seats are in. With more, a short seat goes out and the rest play on.
        is_drawn_by_rule = rules.short == "draw" and len(ranks_of_seats_in) == 2 and len(going_out) > 0
        if is_nobody_left or is_drawn_by_rule:
            return _Fight(face_up_places, wars, winner=None, too_few=too_few)

        for seat in going_out:
            del ranks_of_seats_in[seat]
            tied.remove(seat)
        if len(tied) > 1:
            for seat in tied:
                place = face_up_places[seat][-1] + min(cards_left[seat], rules.down + 1)
                face_up_places[seat].append(place)
                ranks_of_seats_in[seat].append(piles[seat][place - 1].rank)


def _seats_unable_to_fight(rules: Rules, cards_left: dict[int, int]) -> list[int]:
    """Return the tied seats that have too few cards for a war. If all have, a single largest pile still stays in."""
    needed = 1 if rules.short == "last-card" else rules.down + 1
    unable = [seat for seat in cards_left if cards_left[seat] < needed]
    if len(unable) == len(cards_left):
        most = max(cards_left.values())
        largest = [seat for seat in cards_left if cards_left[seat] == most]
        if len(largest) == 1:
            unable.remove(largest[0])
    return unable


def _award_pot(state: State, laid: list[Pile], winner: int, too_few: list[int]) -> tuple[Piles, int]:
    """Put the laid and forfeited cards under the winner's pile. Return all the piles, and the size of the pot."""
    given_up = laid.copy()
    for seat in too_few:
        given_up[seat] = state.piles[seat]
    pot = _pick_up(state, tuple(given_up), winner)
    piles = [pile[len(cards) :] for pile, cards in zip(state.piles, given_up, strict=True)]
    piles[winner] += pot
    return tuple(piles), len(pot)


def _pick_up(state: State, laid: Piles, winner: int) -> Pile:
    """Return the pot in the order in which it goes under the winner's pile."""
    setup = state.setup
    if setup.rules.pickup != "shuffled":
        return in_fixed_order(setup.rules.pickup, laid, winner)
    pot = sum(laid, ())
    if len(pot) > 2:
        return tuple(chance.shuffled(pot, chance.draw(setup.seed, chance.POT, state.rounds)))
    # Most pots are two cards, which have only two orders. A coin picks one much faster than a shuffle would.
    if chance.coin(setup.seed, chance.PAIR, state.rounds):
        return pot[::-1]
    return pot


def in_fixed_order(pickup: str, laid: Piles, winner: int) -> Pile:
    """Return the pot of two seats in the order of a pickup rule that doesn't shuffle. The winner is 0 or 1."""
    winners_cards = laid[winner]
    losers_cards = laid[1 - winner]
    if pickup == "winner-first":
        return winners_cards + losers_cards
    if pickup == "player-first":
        return laid[0] + laid[1]
    if pickup == "high-first":
        return tuple(sorted(winners_cards + losers_cards, key=lambda card: card.rank, reverse=True))

    # The "natural" order goes pair by pair from the last cards laid. One seat may have laid more than the other.
    pot: list[Card] = []
    for winners_card, losers_card in zip_longest(winners_cards[::-1], losers_cards[::-1]):
        if winners_card is not None:
            pot.append(winners_card)
        if losers_card is not None:
            pot.append(losers_card)
    return tuple(pot)


def _outcome_after_round(before: State, piles: Piles, sizes: list[int]) -> Outcome | None:
    """Return how the game ends after a round that somebody won, or None if it goes on."""
    if sizes.count(0) == len(sizes) - 1:
        return "win"
    if limit := before.setup.get(ROUNDS):
        # A game with a limit always ends, so no cycle is looked for. At the limit, the largest pile wins.
        if before.rounds + 1 < limit:
            return None
        return "win" if sizes.count(max(sizes)) == 1 else "draw"
    if before.setup.rules.pickup != "shuffled" and _have_same_ranks(piles, before.earlier_piles):
        return "cycle"
    return None


def _have_same_ranks(piles: Piles, others: Piles) -> bool:
    """Tell whether two positions of a game for two are the same, apart from suits."""
    if len(piles[0]) != len(others[0]):
        return False
    pairs = zip(piles[0] + piles[1], others[0] + others[1], strict=True)
    return all(card.rank == other.rank for card, other in pairs)


def _visible_names(laid: Pile, face_up_places: list[int]) -> list[str | None]:
    """Name the cards that one seat laid, with None for each that lies face down."""
    if len(laid) == 1:  # This is nearly always so, and listing saved games replays thousands of rounds.
        return [str(laid[0])]
    return [str(card) if place in face_up_places else None for place, card in enumerate(laid, 1)]
