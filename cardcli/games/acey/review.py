"""Looking back on a game of Acey Ducey: bets against the odds, and luck."""

from cardcli.core.cards import rank_name
from cardcli.core.figures import Json
from cardcli.core.game import Mistake, Past, Review
from cardcli.drawing.words import count
from cardcli.games.acey import WALLET
from cardcli.games.acey.engine import Position, payout
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.rules import Rules
from cardcli.games.acey.strategy import kelly
from cardcli.system.cache import Cache

_SHOWN = 5


def _dollars(cents: int, sign: str = "") -> str:
    return f"{'-' if cents < 0 else sign}{abs(cents) // 100:,}.{abs(cents) % 100:02}"


def _number(cents: int) -> float | int:
    """Dollars for JSON. A wallet can outgrow a float."""
    return cents / 100 if abs(cents) < 2**53 else cents // 100


def review(past: Past[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    from fractions import Fraction  # slow to import, and the first prompt would wait for it

    setup, steps, last = past
    expected, bets = 0, 0  # in cents
    against: list[tuple[int, Position, int]] = []
    for position, step in steps:
        event = step.events[0]
        if event["type"] != "hand":
            continue
        bet = event["bet"]
        returns = sum(payout(position, bet, third) for third in position.unseen)
        cents = round(Fraction(100 * returns, len(position.unseen)))
        expected += cents
        bets += 1
        if returns < 0 and bet > position.rules.least_bet:
            against.append((-cents, position, bet))
    against.sort(key=lambda each: -each[0])
    start = setup.get(WALLET) or 0
    luck = 100 * (last.wallet - start) - expected
    lines = [
        f"Wallet {last.wallet:,} = {start:,} at the start, {_dollars(expected, '+')} expected of your bets,"
        f" {_dollars(luck, '+')} luck.",
        f"Against the odds: {len(against)} of {count(bets, 'bet')}.",
    ]
    listed: list[Json] = []
    mistakes = []
    for cost, position, bet in against:
        hand, better, odds = position.hands + 1, kelly(position), position.win_chance
        data = {"hand": hand, "ranks": list(position.cards), "bet": bet, "win_chance": round(odds, 4)}
        listed.append(data | {"better": better, "cost": _number(cost)})
        cards = " and ".join(map(rank_name, position.cards))
        line = (
            f"Hand {hand}, {cards}: bet {bet:,} on a chance of {odds:.0%},"
            f" losing {_dollars(cost)} on average. Better: {better:,}."
        )
        lines += [f"  {line}"] * (len(listed) <= _SHOWN)
        mistakes.append(Mistake(position.hands, "", [line]))
    split = {"start": start, "expected": _number(expected), "luck": _number(luck), "wallet": last.wallet}
    return Review(split | {"bets": bets, "against_the_odds": listed}, lines, lines[:1] if bets else (), mistakes)
