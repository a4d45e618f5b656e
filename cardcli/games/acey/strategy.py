"""Betting systems, and the odds behind a hint."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from cardcli.core.figures import Json
from cardcli.core.game import Player
from cardcli.core.setup import PublicSetup
from cardcli.games.acey import HANDS
from cardcli.games.acey.engine import CALLS, Position, is_post, possible_gains
from cardcli.games.acey.rules import Rules
from cardcli.system.cache import Cache


def kelly_bet(wallet: int, wins: int, misses: int, posts: int, post: int) -> int:
    """The bet that makes a wallet grow fastest in the long run, rounded down.

    So many third cards win the bet, so many lose it, and so many lose `post` times it.
    """
    edge, post = wins - misses - posts * post, post if posts else 1
    if edge <= 0:
        return 0
    # Expected log wealth peaks at the smaller root of a f^2 - b f + edge, f being the share of the wallet.
    a, b = post * (wins + misses + posts), wins * (1 + post) + misses * (1 - post)
    square = wallet**2 * (b * b - 4 * a * edge)
    root = math.isqrt(square - 1) + 1 if square else 0  # rounded up, so that the bet rounds down
    return (wallet * b - root) // (2 * a)


def _uncapped_kelly(position: Position) -> int:
    wins, posts = possible_gains(position).count(1), sum(is_post(position.cards, third) for third in position.unseen)
    bet = kelly_bet(position.wallet, wins, len(position.unseen) - wins - posts, posts, position.rules.post)
    return max(position.rules.least_bet, bet)


def kelly(position: Position) -> int:
    """Growth rises all the way to the Kelly bet, so where the pot holds less, the pot is best."""
    return min(_uncapped_kelly(position), position.most_bet)


def _worth_of_call(position: Position, call: str) -> float:
    """What the Kelly bet that follows gains on average, as a share of the wallet."""
    worth, unseen = 0.0, position.unseen
    for second, alike in Counter(unseen).items():
        place = unseen.index(second)
        then = replace(position, cards=(CALLS[call], second), unseen=unseen[:place] + unseen[place + 1 :])
        worth += alike * kelly(then) * sum(possible_gains(then)) / (len(unseen) * len(then.unseen) * position.wallet)
    return worth


def ranked_calls(position: Position) -> list[tuple[str, float]]:
    return sorted(((call, _worth_of_call(position, call)) for call in CALLS), key=lambda each: -each[1])


_BETS: dict[str, Callable[[Position], int]] = {
    "kelly": kelly,
    "flat": lambda position: 1,
    "all-in": lambda position: position.most_bet,
}


def player(name: str, cache: Cache) -> Player[Position]:
    return lambda position: ranked_calls(position)[0][0] if position.calls_ace else f"bet {_BETS[name](position)}"


def leaving_move(setup: PublicSetup[Rules], position: Position, people: Sequence[int]) -> str | None:
    return "leave" if setup.get(HANDS) is None and set(people).isdisjoint(position.seats_in) else None


def as_data(position: Position) -> Json:
    if position.calls_ace:
        return {"move": ranked_calls(position)[0][0]}
    return {"win_chance": round(position.win_chance, 4), "bet": kelly(position)}


def advise(position: Position, cache: Cache) -> list[Json]:
    if position.calls_ace:
        return [{"move": call} for call, _ in ranked_calls(position)]
    return [{"move": f"bet {kelly(position)}", **as_data(position)}]


def hint(position: Position, cache: Cache) -> list[str]:
    if position.calls_ace:
        (best, gain), (other, less) = ranked_calls(position)
        return [
            f"Call the {best}: the best bet then adds {gain:.2%} to your wallet on average.",
            f"With the {other}, it adds {less:.2%}.",
        ]
    bet, total = kelly(position), len(position.unseen)
    gains = possible_gains(position)
    kind = "unseen cards" if position.rules.deck == "standard" else "possible ranks"
    odds = f"{gains.count(1)} of the {total} {kind} win: a chance of {position.win_chance:.1%}."
    if sum(gains) > 0:
        bound = "this Kelly bet grows a wallet fastest" if bet == _uncapped_kelly(position) else "the pot holds no more"
        why = f"a dollar gains {sum(gains) / total:.2f} on average, and {bound}"
    else:
        least = "the least that keeps the game going" if bet else "which passes"
        fate = f"loses {-sum(gains) / total:.2f}" if sum(gains) else "only breaks even"
        why = f"{least}, as a dollar {fate} on average"
    return [odds, f"Bet {bet}: {why}."]
