"""This module holds the computer players of Acey Ducey, and the advice and hints that a person can ask for.

Advice follows the Kelly bet, which is the bet that makes a wallet grow fastest in the long run. A third card "hits
the post" when it has the rank of a face-up card, and then it may lose several times the bet.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardcli.core.figures import Json
from cardcli.core.game import Player
from cardcli.core.setup import PublicSetup
from cardcli.games.acey import HANDS
from cardcli.games.acey.notation import ACE_CALLS
from cardcli.games.acey.position import Position, count_wins, hits_post, possible_gains, total_payout
from cardcli.games.acey.rules import Rules
from cardcli.system.cache import Cache

if TYPE_CHECKING:
    from fractions import Fraction


def kelly_bet(wallet: int, wins: int, misses: int, posts: int, post_cost: int) -> int:
    """Return the Kelly bet, rounded down.

    Of the third cards that may come, `wins` win the bet, `misses` lose it, and `posts` lose `post_cost` times it.
    All the arithmetic is on whole numbers, because a wallet can outgrow a float.
    """
    edge = wins - misses - posts * post_cost
    if edge <= 0:
        return 0
    if posts == 0:
        post_cost = 1  # A cost that can't arise must not limit the bet.
    # With f as the share of the wallet that is bet, the expected logarithm of the wallet peaks at the smaller root of
    # a f^2 - b f + edge. The bet is the wallet times that root.
    a = post_cost * (wins + misses + posts)
    b = wins * (1 + post_cost) + misses * (1 - post_cost)
    scaled_discriminant = wallet**2 * (b * b - 4 * a * edge)
    square_root = 0
    if scaled_discriminant:
        square_root = math.isqrt(scaled_discriminant - 1) + 1  # This rounds up, so that the bet rounds down.
    return (wallet * b - square_root) // (2 * a)


def kelly(position: Position) -> int:
    """Return the best bet that the rules allow.

    Growth rises all the way up to the Kelly bet, so if the pot holds less than that, the whole pot is best.
    """
    return min(_kelly_ignoring_pot(position), position.most_bet)


def _kelly_ignoring_pot(position: Position) -> int:
    wins = count_wins(position)
    posts = len([third for third in position.unseen if hits_post(position.cards, third)])
    misses = len(position.unseen) - wins - posts
    bet = kelly_bet(position.wallet, wins, misses, posts, position.rules.post)
    return max(position.rules.least_bet, bet)


def _positions_after_ace_call(position: Position, call: str) -> Iterator[tuple[Position, int]]:
    """Yield the position that each rank of second card would lead to, and how many unseen cards have that rank."""
    for second, copies in Counter(position.unseen).items():
        still_unseen = list(position.unseen)
        still_unseen.remove(second)
        yield replace(position, cards=(ACE_CALLS[call], second), unseen=tuple(still_unseen)), copies


def winnings_after_ace_call(position: Position, call: str) -> Fraction:
    """Return exactly how many dollars the Kelly bet wins on average after this call of an ace."""
    from fractions import Fraction  # This is slow to import, and the first prompt would wait for it.

    total = 0
    for after, copies in _positions_after_ace_call(position, call):
        total += copies * total_payout(after, kelly(after))
    cards_unseen = len(position.unseen)
    return Fraction(total, cards_unseen * (cards_unseen - 1))


def _worth_of_ace_call(position: Position, call: str) -> float:
    """Return what the Kelly bet gains on average after this call of an ace, as a share of the wallet.

    Where both calls win the same, the rounding of this sum decides which one a computer player makes. A player must
    keep the moves that it was released with, so the sum can't be replaced by `winnings_after_ace_call`.
    """
    worth = 0.0
    for after, copies in _positions_after_ace_call(position, call):
        total_gain = copies * kelly(after) * sum(possible_gains(after))
        worth += total_gain / (len(position.unseen) * len(after.unseen) * position.wallet)
    return worth


def _ace_calls_best_first(position: Position) -> list[str]:
    return sorted(ACE_CALLS, key=lambda call: _worth_of_ace_call(position, call), reverse=True)


_BET_BY_STRATEGY: dict[str, Callable[[Position], int]] = {
    "kelly": kelly,
    "flat": lambda position: 1,
    "all-in": lambda position: position.most_bet,
}


def player(name: str, cache: Cache) -> Player[Position]:
    """Return the computer player with this name. The players bet differently, but all make the best call of an ace."""

    def choose_move(position: Position) -> str:
        if position.calls_ace:
            return _ace_calls_best_first(position)[0]
        choose_bet = _BET_BY_STRATEGY[name]
        return f"bet {choose_bet(position)}"

    return choose_move


def leaving_move(setup: PublicSetup[Rules], position: Position, people: Sequence[int]) -> str | None:
    """Return the move that leaves a game which has no limit of hands, once none of these people is still in it."""
    if setup.get(HANDS) is None and set(people).isdisjoint(position.seats_in):
        return "leave"
    return None


def advice_as_data(position: Position) -> Json:
    """Return the advice for a position as `cardcli advise acey --json` prints it."""
    if position.calls_ace:
        return {"move": _ace_calls_best_first(position)[0]}
    return {"win_chance": round(position.win_chance, 4), "bet": kelly(position)}


def advise(position: Position, cache: Cache) -> list[Json]:
    """Return the advice that the API gives: both calls of an ace, the better first, or else the one best bet."""
    if position.calls_ace:
        return [{"move": call} for call in _ace_calls_best_first(position)]
    return [{"move": f"bet {kelly(position)}", **advice_as_data(position)}]


def hint(position: Position, cache: Cache) -> list[str]:
    """Return the advice for a position in sentences, with its reasons."""
    if position.calls_ace:
        return _explain_ace_calls(position)
    return [_explain_odds(position), _explain_bet(position)]


def _explain_ace_calls(position: Position) -> list[str]:
    best, other = _ace_calls_best_first(position)
    lines = [
        f"Call the {best}: the best bet then adds {_worth_of_ace_call(position, best):.2%} to your wallet on average.",
        f"With the {other}, it adds {_worth_of_ace_call(position, other):.2%}.",
    ]
    if winnings_after_ace_call(position, best) > winnings_after_ace_call(position, other):
        lines.append(why_ace_call(position, best, other))
    return lines


def why_ace_call(position: Position, best: str, other: str) -> str:
    """Say why one call of an ace is better than the other, by the second cards that would then be worth a bet."""
    good = _count_good_second_cards(position, best)
    other_good = _count_good_second_cards(position, other)
    unseen = len(position.unseen)
    if good > other_good:
        return f"With the {best}, {good} of the {unseen} unseen cards make a hand worth a bet, against {other_good}."
    return f"With the {best}, {good} of the {unseen} unseen cards make a hand worth a bet, and those bets pay better."


def _count_good_second_cards(position: Position, call: str) -> int:
    hands = _positions_after_ace_call(position, call)
    return sum(copies for after, copies in hands if sum(possible_gains(after)) > 0)


def _explain_odds(position: Position) -> str:
    wins = count_wins(position)
    total = len(position.unseen)
    if position.rules.deck == "standard":
        return f"{wins} of the {total} unseen cards win: a chance of {position.win_chance:.1%}."
    return f"{wins} of the {total} possible ranks win: a chance of {position.win_chance:.1%}."


def _explain_bet(position: Position) -> str:
    bet = kelly(position)
    total_gain = sum(possible_gains(position))
    if total_gain == 0:
        if bet == 0:
            return "Bet 0: which passes, as a dollar only breaks even on average."
        return f"Bet {bet}: the least that keeps the game going, as a dollar only breaks even on average."

    average = abs(total_gain) / len(position.unseen)
    if total_gain < 0:
        if bet == 0:
            return f"Bet 0: which passes, as a dollar loses {average:.2f} on average."
        return f"Bet {bet}: the least that keeps the game going, as a dollar loses {average:.2f} on average."
    if bet < _kelly_ignoring_pot(position):
        return f"Bet {bet}: a dollar gains {average:.2f} on average, and the pot holds no more."
    return f"Bet {bet}: a dollar gains {average:.2f} on average, and this Kelly bet grows a wallet fastest."
