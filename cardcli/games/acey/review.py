"""Looking back on a game of Acey Ducey: bets against the odds, and luck."""

from collections import defaultdict
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import FinishedGame, Mistake, Review
from cardcli.drawing.words import count
from cardcli.games.acey import WALLET
from cardcli.games.acey.dealer import called
from cardcli.games.acey.engine import Position, payout
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.rules import Rules
from cardcli.games.acey.strategy import kelly
from cardcli.system.cache import Cache

_SHOWN, _BRIEFS = 5, 2


class _Bet(NamedTuple):
    after: int  # so many moves
    position: Position
    dollars: int
    won: int


def _dollars(cents: int, sign: str = "") -> str:
    return f"{'-' if cents < 0 else sign}{abs(cents) // 100:,}.{abs(cents) % 100:02}"


def _number(cents: int) -> float | int:
    """Dollars for JSON. A wallet can outgrow a float."""
    return cents / 100 if abs(cents) < 2**53 else cents // 100


def _weighed(bets: list[_Bet]) -> tuple[int, list[tuple[int, _Bet]]]:
    """What the bets were expected to bring, and the cost of each that was against the odds, in cents."""
    from fractions import Fraction  # slow to import, and the first prompt would wait for it

    expected, against = 0, []
    for bet in bets:
        position = bet.position
        returns = sum(payout(position, bet.dollars, third) for third in position.unseen)
        expected += (cents := round(Fraction(100 * returns, len(position.unseen))))
        if returns < 0 and bet.dollars > position.rules.least_bet:
            against.append((-cents, bet))
    return expected, sorted(against, key=lambda each: -each[0])


def _told(cost: int, bet: _Bet) -> tuple[Json, str]:
    position = bet.position
    hand, better, odds = position.hands + 1, kelly(position), position.win_chance
    data = {"hand": hand, "ranks": list(position.cards), "bet": bet.dollars, "win_chance": round(odds, 4)}
    return data | {"better": better, "cost": _number(cost)}, (
        f"Hand {hand}, {' and '.join(map(called, position.cards))}: bet {bet.dollars:,} on a chance of {odds:.0%},"
        f" losing {_dollars(cost)} on average. Better: {better:,}."
    )


def _of_one(heading: str, bets: list[_Bet], start: int, wallet: int) -> Review:
    expected, against = _weighed(bets)
    won, told = sum(bet.won for bet in bets), [_told(*each) for each in against]
    luck, pot = 100 * won - expected, wallet - start - won
    lines = [
        f"{heading} {wallet:,} = {start:,} at the start, {_dollars(expected, '+')} expected of your bets,"
        f" {_dollars(luck, '+')} luck{f', {pot:+,} in antes and shares' if pot else ''}.",
        f"Against the odds: {len(against)} of {count(len(bets), 'bet')}.",
        *(f"  {line}" for _, line in told[:_SHOWN]),
    ]
    split = {"start": start, "expected": _number(expected), "luck": _number(luck), "wallet": wallet}
    data = split | {"bets": len(bets), "against_the_odds": [each for each, _ in told]}
    mistakes = [Mistake(bet.after, "", [line]) for (_, bet), (_, line) in zip(against, told, strict=True)]
    return Review(data, lines, lines[:1] if bets else (), mistakes)


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    setup, steps, last = past
    start, bets = setup.get(WALLET) or 0, defaultdict(list)
    for after, (position, step) in enumerate(steps):
        if (event := step.events[0])["type"] == "hand":
            bets[step.seat].append(_Bet(after, position, event["bet"], event["won"]))
    if len(setup.seats) == 1:
        return _of_one("Wallet", bets[1], start, last.wallet)
    each = {seat: _of_one(f"{setup.name(seat)}:", bets[seat], start, last.wallets[seat - 1]) for seat in setup.reviewed}
    return Review(
        {"players": [{"seat": seat, "name": setup.name(seat), **one.data} for seat, one in each.items()]},
        [line for one in each.values() for line in ("", *one.lines)][1:],
        [line for one in each.values() for line in one.brief] if len(each) <= _BRIEFS else (),
        [mistake for one in each.values() for mistake in one.mistakes],
    )
