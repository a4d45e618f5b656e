"""This module reviews a finished game of Acey Ducey.

It splits what each player won into what their bets were expected to bring and what was luck. It also lists the bets
that were against the odds: those that lose on average, and that were larger than the rules require.

The better bet that it suggests is the Kelly bet, which makes a wallet grow fastest in the long run.
"""

from collections import defaultdict
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import FinishedGame, Mistake, Review
from cardcli.drawing.words import counted
from cardcli.games.acey import WALLET, dealer
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.position import Position, payout
from cardcli.games.acey.rules import Rules
from cardcli.games.acey.strategy import kelly
from cardcli.system.cache import Cache

_MOST_BAD_BETS_LISTED = 5
_MOST_HEADLINES = 4
_MOST_PLAYERS_IN_BRIEF = 2  # With more players, the end of the game shows no brief review.
_FLOAT_PRECISION_LIMIT = 2**53  # Below this, a float holds every whole number exactly.


class _Bet(NamedTuple):
    """A _Bet is one bet of the game, and what came of it."""

    moves_before: int
    position: Position
    dollars: int
    won: int  # A loss is negative.
    expected_cents: int  # This is what the bet wins on average.
    is_against_the_odds: bool

    @property
    def cost_cents(self) -> int:
        """Return what the bet loses on average."""
        return -self.expected_cents


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    """Review the bets of every person in the game, or of every computer if no person played."""
    setup = past.setup
    starting_wallet = setup.get(WALLET) or 0
    bets = _bets_by_seat(past)
    if len(setup.seats) == 1:
        return _review_player("Wallet", bets[1], starting_wallet, past.last_position.wallet)

    players = []
    lines: list[str] = []
    brief: list[str] = []
    mistakes: list[Mistake] = []
    for seat in setup.reviewed_seats:
        name = setup.name(seat)
        own_review = _review_player(f"{name}:", bets[seat], starting_wallet, past.last_position.wallets[seat - 1])
        players.append({"seat": seat, "name": name, **own_review.data})
        if lines:
            lines.append("")
        lines += own_review.lines
        brief += own_review.brief
        mistakes += own_review.mistakes
    if len(players) > _MOST_PLAYERS_IN_BRIEF:
        return Review({"players": players}, lines, mistakes=mistakes)
    return Review({"players": players}, lines, brief=brief, mistakes=mistakes)


def _bets_by_seat(past: FinishedGame[Rules, Position, Event, Result]) -> dict[int, list[_Bet]]:
    """Replay the game, and weigh each bet against all the third cards that could have come."""
    from fractions import Fraction  # This is slow to import, and the first prompt would wait for it.

    bets = defaultdict(list)
    for moves_before, (position, step) in enumerate(past.steps):
        event = step.events[0]
        if event["type"] != "hand":
            continue
        dollars = event["bet"]
        total_payout = sum(payout(position, dollars, third) for third in position.unseen)
        expected_cents = round(Fraction(100 * total_payout, len(position.unseen)))
        is_against_the_odds = total_payout < 0 and dollars > position.rules.least_bet
        bets[step.seat].append(_Bet(moves_before, position, dollars, event["won"], expected_cents, is_against_the_odds))
    return bets


def _review_player(label: str, bets: list[_Bet], starting_wallet: int, final_wallet: int) -> Review:
    """Review one player's bets. The label opens the first line."""
    won = sum(bet.won for bet in bets)
    expected_cents = sum(bet.expected_cents for bet in bets)
    luck_cents = 100 * won - expected_cents
    antes_and_shares = final_wallet - starting_wallet - won
    bad_bets = [bet for bet in bets if bet.is_against_the_odds]
    bad_bets.sort(key=lambda bet: bet.cost_cents, reverse=True)

    data = {
        "start": starting_wallet,
        "expected": _json_dollars(expected_cents),
        "luck": _json_dollars(luck_cents),
        "wallet": final_wallet,
        "bets": len(bets),
        "against_the_odds": [_bad_bet_data(bet) for bet in bad_bets],
    }

    terms = [
        f"{starting_wallet:,} at the start",
        f"{_signed_dollars(expected_cents)} expected of your bets",
        f"{_signed_dollars(luck_cents)} luck",
    ]
    if antes_and_shares:
        terms.append(f"{antes_and_shares:+,} in antes and shares")
    equation = f"{label} {final_wallet:,} = {', '.join(terms)}."
    lines = [equation, f"Against the odds: {len(bad_bets)} of {counted(len(bets), 'bet')}."]
    for bet in bad_bets[:_MOST_BAD_BETS_LISTED]:
        lines.append(f"  {_describe_bad_bet(bet)}")

    brief = [equation] if bets else []
    mistakes = [Mistake(bet.moves_before, "", [_describe_bad_bet(bet)]) for bet in bad_bets]
    return Review(data, lines, brief=brief, mistakes=mistakes, headlines=lines[:_MOST_HEADLINES])


def _bad_bet_data(bet: _Bet) -> Json:
    position = bet.position
    return {
        "hand": position.hands + 1,
        "ranks": list(position.cards),
        "bet": bet.dollars,
        "win_chance": round(position.win_chance, 4),
        "better": kelly(position),
        "cost": _json_dollars(bet.cost_cents),
    }


def _describe_bad_bet(bet: _Bet) -> str:
    position = bet.position
    cards = " and ".join(dealer.spoken_rank(rank) for rank in position.cards)
    return (
        f"Hand {position.hands + 1}, {cards}: bet {bet.dollars:,} on a chance of {position.win_chance:.0%},"
        f" losing {_dollars(bet.cost_cents)} on average. Better: {kelly(position):,}."
    )


def _dollars(cents: int) -> str:
    """Write an amount that is not negative, as in `1,234.50`."""
    whole_dollars, odd_cents = divmod(cents, 100)
    return f"{whole_dollars:,}.{odd_cents:02}"


def _signed_dollars(cents: int) -> str:
    sign = "-" if cents < 0 else "+"
    return sign + _dollars(abs(cents))


def _json_dollars(cents: int) -> float | int:
    """Convert cents to dollars for JSON. A wallet can outgrow a float, and then the cents are dropped."""
    if abs(cents) < _FLOAT_PRECISION_LIMIT:
        return cents / 100
    return cents // 100
