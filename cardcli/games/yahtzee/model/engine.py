"""This module is Yahtzee's engine: the five functions through which shared code plays a game.

A move is a string: `reroll 135`, `score chance` or `skip`, and at the start perhaps a bet. The digits of a reroll are
places: positions in the row of dice, counted from 1. A player who rolls real dice types them, as in `dice 33355`, or
leaves them out and gives a box with its points, as in `score chance 21`. What each move does is in `actions`.
With real dice there are also moves such as `fix` and `join`, which are in `corrections`.

Dice are served if they came on a turn's first roll, which matters in some boxes. Where real dice leave that in doubt,
a move says so: `score generala 50 served` without dice, or `score straight unserved` after typing only the last roll.
"""

import re
from collections.abc import Collection, Sequence
from itertools import combinations

from cardcli.core.betting import Stake, least_and_greatest_bets
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee import REAL_DICE, TARGET
from cardcli.games.yahtzee.model import actions, corrections, scoring
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.seating import Seating
from cardcli.games.yahtzee.model.state import (
    Position,
    Scorepad,
    State,
    are_dice_due,
    awaits_rerolled_dice,
    rolls_real_dice,
    turns_each,
    wallet_if_bet_due,
)

_BOX_AND_POINTS = re.compile("(?P<box>[^ ]+)(?: (?P<points>0|[1-9][0-9]{0,5}))?(?: (?P<how>served|unserved))?")


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    """Begin a game, with a request for the bet if there is a wallet, and otherwise with the first turn."""
    _check_setup(setup)
    players = len(setup.seats)
    state = State(
        setup=setup,
        stake=Stake(setup.get(SIDE_BET)),
        cards=tuple(ScoreCard() for _ in setup.seats),
        seating=Seating.usual(players, turns_each(setup), turns_left=turns_each(setup)),
        turns_begun=(0,) * players,
        banked=(0,) * players,
    )
    if state.stake.wallet_if_bet_due:
        return state, [state.stake.wallet_event()]
    return actions.begin_turn(state, events=[])


def _check_setup(setup: Setup[Rules]) -> None:
    """Raise BadInput if the options or the rules don't suit these players."""
    players = len(setup.seats)
    if setup.get(SIDE_BET) and not SIDE_BET.allows_seats(players):
        raise BadInput("A wallet needs an opponent to bet against. Add a player, or leave the wallet out.")
    if setup.get(TARGET) and not TARGET.allows_seats(players):
        raise BadInput("A target is for a game alone. With rivals, hints aim at the win.")
    if not turns_each(setup):
        raise BadInput(
            f"turns = {setup.rules.turns} for the table leaves none each for {players}. Raise it, or give --turns."
        )
    if setup.get(REAL_DICE) and all(seat.strategy for seat in setup.seats):
        raise BadInput("Real dice need a person to roll them.")


def play(state: State, move: str) -> tuple[State, list[Event]]:
    """Make a move, and return the next state with the events that led to it. Raise IllegalMove to refuse it."""
    if state.stake.wallet_if_bet_due:
        stake, event = state.stake.place(move)
        return actions.begin_turn(state._replace(stake=stake), [event])
    verb, _, rest = move.partition(" ")
    if verb in corrections.VERBS:
        return corrections.play(state, move)
    if actions.is_over(state):
        raise IllegalMove("The game is over.")

    rules = state.setup.rules
    if verb == "dice" and re.fullmatch("[1-6]+", rest):
        return actions.enter_real_dice(state, tuple(map(int, rest)))
    if verb == "score":
        match = _BOX_AND_POINTS.fullmatch(rest)
        if match and match["box"] in rules.boxes:
            points = None if match["points"] is None else int(match["points"])
            served = None if match["how"] is None else match["how"] == "served"
            return actions.score(state, match["box"], points, served)
    if verb == "reroll" and _are_ascending_places(rest, rules.dice):
        return actions.reroll(state, tuple(map(int, rest)))
    if move == "skip":
        return actions.skip(state)
    raise MalformedMove("A move is reroll and positions, score and a box, or skip.")


def _are_ascending_places(text: str, dice: int) -> bool:
    """Tell whether the text is places in ascending order, such as `135`, with none repeated or above `dice`."""
    if not text or not re.fullmatch("1?2?3?4?5?6?", text):
        return False
    return int(text[-1]) <= dice


def observe(state: State) -> Position:
    """Return what the player to move may see."""
    seating = state.seating
    is_over = actions.is_over(state)
    if is_over:
        turns_left = max(map(seating.turns_left_of, seating.in_play))
    else:
        turns_left = seating.turns_left_of(state.seat)
    return Position(
        rules=state.setup.rules,
        seat=state.seat,
        dice=state.dice,
        rolls_left=state.rolls_left,
        locked=state.locked,
        cards=state.cards,
        turns=seating.turns,
        turns_left=turns_left,
        table_turns_left=seating.table_turns_left,
        wallet=state.stake.wallet_if_bet_due,
        banked=state.banked,
        real_dice=rolls_real_dice(state.setup, state.seat),
        to_roll=state.to_roll,
        target=state.setup.get(TARGET),
        over=is_over,
        scorepad=_scorepad_of(state) if state.setup.get(REAL_DICE) else None,
    )


def _scorepad_of(state: State) -> Scorepad:
    names = tuple(seat.name for seat in state.setup.seats)
    people = frozenset(seat for seat in state.seating.order if rolls_real_dice(state.setup, seat))
    return Scorepad(names, people, state.seating)


def result(state: State) -> Result | None:
    """Return how the game ended, or None while it goes on."""
    if not actions.is_over(state):
        return None
    ending = result_for(state.cards, state.seating.gone)
    wallet = state.stake.final_wallet(ending["winners"])
    if wallet is not None:
        ending["wallet"] = wallet
    return ending


def result_for(cards: Sequence[ScoreCard], gone: Collection[int] = ()) -> Result:
    """Return the totals of these finished cards, and the seats that win. Those that are `gone` have left the game."""
    in_play = {seat: card for seat, card in enumerate(cards, 1) if seat not in gone}
    highest = max(card.total for card in in_play.values())
    ending: Result = {
        "totals": [card.total for card in cards],
        "winners": [seat for seat, card in in_play.items() if card.total == highest],
    }
    if won_at_once := [seat for seat, card in in_play.items() if card.winning_box]:
        ending["winners"] = won_at_once
        ending["served"] = True
    if gone:
        ending["left"] = sorted(gone)
    return ending


def moves(position: Position) -> list[str]:
    """Return the legal moves of a turn, which leaves out the corrections, and the words served and unserved.

    List only the least and the greatest bet, and each real roll only in rising order.
    """
    if wallet := wallet_if_bet_due(position):
        return least_and_greatest_bets(wallet)
    if are_dice_due(position):
        return _moves_while_dice_are_due(position)
    scores = [f"score {box}" for box in position.pays]
    return scores + _skip_moves(position.rules) + _reroll_moves(position)


def _moves_while_dice_are_due(position: Position) -> list[str]:
    rolls = [f"dice {digits(dice)}" for dice in scoring.all_rolls(len(position.to_roll))]
    if awaits_rerolled_dice(position):
        return rolls

    # No dice have been typed in this turn, so a box and its points may stand in for them.
    scores = []
    possible = scoring.possible_points(position.rules, position.card.filled)
    for box in scoring.boxes_in_turn(position.rules, position.card.filled):
        scores += [f"score {box} {points}" for points in possible[box]]
    return rolls + scores + _skip_moves(position.rules)


def _skip_moves(rules: Rules) -> list[str]:
    return [] if rules.skip == "never" else ["skip"]


def _reroll_moves(position: Position) -> list[str]:
    if not position.rolls_left:
        return []
    free = [place for place in position.rules.places if place not in position.locked]
    rerolls = []
    for size in range(1, len(free) + 1):
        rerolls += [f"reroll {digits(places)}" for places in combinations(free, size)]
    return rerolls
