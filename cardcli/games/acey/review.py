"""This module reviews a finished game of Acey Ducey.

It splits what each player won into what their bets were expected to bring and what was luck. It also lists the bets
that were against the odds: those that lose on average, and that were larger than the rules require.

The better bet that it suggests is the Kelly bet, which makes a wallet grow fastest in the long run.

Some rules let a player call an ace low or high before the second card is shown. A call is wrong if the Kelly bet wins
less after it, on average, than after the other call. That cost is no further term in the split of the winnings: a
wrong call leads to worse cards, and so it has already lowered what the bets were expected to bring.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import Costs, FinishedGame, Mistake, Review
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import counted
from cardcli.games.acey import WALLET, dealer
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.notation import ACE_CALLS
from cardcli.games.acey.position import Position, total_payout
from cardcli.games.acey.rules import Rules
from cardcli.games.acey.strategy import kelly, why_ace_call, winnings_after_ace_call
from cardcli.system.cache import Cache

_MOST_MISTAKES_LISTED = 5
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

    def as_data(self) -> Json:
        return {
            "hand": self.position.hands + 1,
            "ranks": list(self.position.cards),
            "bet": self.dollars,
            "win_chance": round(self.position.win_chance, 4),
            "better": kelly(self.position),
            "cost": _json_dollars(self.cost_cents),
        }

    def describe(self) -> str:
        position = self.position
        cards = " and ".join(dealer.spoken_rank(rank) for rank in position.cards)
        better_bet = kelly(position)
        better = f"{better_bet:,}" if better_bet else "pass"
        return (
            f"Hand {position.hands + 1}, {cards}: bet {self.dollars:,} on a chance of {position.win_chance:.0%},"
            f" losing {_dollars(self.cost_cents)} on average. Better: {better}."
        )


class _AceCall(NamedTuple):
    """An _AceCall is one call of an ace, beside the best call. Both are moves, such as `ace low`."""

    moves_before: int
    position: Position
    played: str
    best: str
    cost_cents: int  # The Kelly bet wins this much less on average than it would after the best call.
    reason: str  # This says why the best call is the best, if another was played.

    def as_data(self) -> Json:
        hand = self.position.hands + 1
        return {"hand": hand, "played": self.played, "better": self.best, "cost": _json_dollars(self.cost_cents)}

    def describe(self) -> str:
        hand = self.position.hands + 1
        cost = _dollars(self.cost_cents)
        return f"Hand {hand}: {self.played} cost {cost} on average. Better: {self.best}. {self.reason}"


_Choice = _Bet | _AceCall


class _Choices(NamedTuple):
    """_Choices holds all that one player decided in the game."""

    bets: list[_Bet]
    ace_calls: list[_AceCall]

    @property
    def bad_bets(self) -> list[_Bet]:
        return [bet for bet in self.bets if bet.is_against_the_odds]

    @property
    def wrong_calls(self) -> list[_AceCall]:
        return [call for call in self.ace_calls if call.cost_cents > 0]


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    """Review the choices of every person in the game, or of every computer if no person played."""
    setup = past.setup
    choices = _choices_by_seat(past)
    if len(setup.seats) == 1:
        return _review_player(setup, "Wallet", choices[1], past.last_position.wallet)

    players = []
    lines: list[str] = []
    brief: list[str] = []
    mistakes: list[Mistake] = []
    for seat in setup.reviewed_seats:
        name = setup.name(seat)
        own_review = _review_player(setup, f"{name}:", choices[seat], past.last_position.wallets[seat - 1])
        players.append({"seat": seat, "name": name, **own_review.data})
        if lines:
            lines.append("")
        lines += own_review.lines
        brief += own_review.brief
        mistakes += own_review.mistakes
    if len(players) > _MOST_PLAYERS_IN_BRIEF:
        return Review({"players": players}, lines, mistakes=mistakes)
    return Review({"players": players}, lines, brief=brief, mistakes=mistakes)


def costs(past: FinishedGame[Rules, Position, Event, Result], cache: Cache) -> Costs:
    """Return what a lone player's bad bets and wrong calls lose on average, in the whole game and in each hand."""
    choices = _choices_by_seat(past)[1]
    bad_choices: list[_Choice] = [*choices.bad_bets, *choices.wrong_calls]
    percent_by_hand: dict[int, float] = defaultdict(float)
    for choice in bad_choices:
        # Cents for each dollar of the wallet are its percentage.
        percent_by_hand[choice.position.hands] += choice.cost_cents / choice.position.wallet
    total = _json_dollars(sum(choice.cost_cents for choice in bad_choices))
    return Costs(total, [percent_by_hand[hand] for hand in range(past.last_position.hands)])


def _choices_by_seat(past: FinishedGame[Rules, Position, Event, Result]) -> dict[int, _Choices]:
    """Replay the game, and weigh each bet and each call of an ace by the seats that are reviewed."""
    choices = {seat: _Choices(bets=[], ace_calls=[]) for seat in past.setup.reviewed_seats}
    for moves_before, (position, step) in enumerate(past.steps):
        if step.seat not in choices:
            continue
        event = step.events[0]
        if step.move in ACE_CALLS:
            choices[step.seat].ace_calls.append(_weigh_ace_call(moves_before, position, step.move))
        elif event["type"] == "hand":
            choices[step.seat].bets.append(_weigh_bet(moves_before, position, event["bet"], event["won"]))
    return choices


def _weigh_bet(moves_before: int, position: Position, dollars: int, won: int) -> _Bet:
    """Weigh a bet against all the third cards that could have come."""
    from fractions import Fraction  # This is slow to import, and the first prompt would wait for it.

    total = total_payout(position, dollars)
    expected_cents = round(Fraction(100 * total, len(position.unseen)))
    is_against_the_odds = total < 0 and dollars > position.rules.least_bet
    return _Bet(moves_before, position, dollars, won, expected_cents, is_against_the_odds)


def _weigh_ace_call(moves_before: int, position: Position, played: str) -> _AceCall:
    """Weigh the call of an ace against all the second and third cards that could have come."""
    winnings = {call: winnings_after_ace_call(position, call) for call in ACE_CALLS}
    best = max(winnings, key=lambda call: winnings[call])
    cost_cents = round(100 * (winnings[best] - winnings[played]))
    reason = why_ace_call(position, best, played) if cost_cents else ""
    return _AceCall(moves_before, position, played, best, cost_cents, reason)


def _review_player(setup: PublicSetup[Rules], label: str, choices: _Choices, final_wallet: int) -> Review:
    """Review one player's choices. The label opens the first line."""
    starting_wallet = setup.get(WALLET) or 0
    bets = choices.bets
    won = sum(bet.won for bet in bets)
    expected_cents = sum(bet.expected_cents for bet in bets)
    luck_cents = 100 * won - expected_cents
    antes_and_shares = final_wallet - starting_wallet - won
    bad_bets = _costliest_first(choices.bad_bets)
    wrong_calls = _costliest_first(choices.wrong_calls)

    data: Json = {
        "start": starting_wallet,
        "expected": _json_dollars(expected_cents),
        "luck": _json_dollars(luck_cents),
        "wallet": final_wallet,
        "bets": len(bets),
        "against_the_odds": [bet.as_data() for bet in bad_bets],
    }
    if setup.rules.ace == "choose":
        data["ace_calls"] = len(choices.ace_calls)
        data["wrong_ace_calls"] = [call.as_data() for call in wrong_calls]

    terms = [
        f"{starting_wallet:,} at the start",
        f"{_signed_dollars(expected_cents)} expected of your bets",
        f"{_signed_dollars(luck_cents)} luck",
    ]
    if antes_and_shares:
        terms.append(f"{antes_and_shares:+,} in antes and shares")
    equation = f"{label} {final_wallet:,} = {', '.join(terms)}."
    lines = [equation, f"Against the odds: {len(bad_bets)} of {counted(len(bets), 'bet')}."]
    lines += _list_costliest(bad_bets)
    if choices.ace_calls:
        lines.append(f"Called the wrong way: {len(wrong_calls)} of {counted(len(choices.ace_calls), 'ace')}.")
        lines += _list_costliest(wrong_calls)

    brief = [equation] if bets else []
    bad_choices = _costliest_first([*bad_bets, *wrong_calls])
    mistakes = [Mistake(choice.moves_before, "", [choice.describe()]) for choice in bad_choices]
    return Review(data, lines, brief=brief, mistakes=mistakes, headlines=lines[:_MOST_HEADLINES])


def _costliest_first(choices: Iterable[_Choice]) -> list[_Choice]:
    return sorted(choices, key=lambda choice: choice.cost_cents, reverse=True)


def _list_costliest(bad_choices: list[_Choice]) -> list[str]:
    """Describe the first few of these choices, which have the costliest first, and count the rest."""
    lines = [f"  {choice.describe()}" for choice in bad_choices[:_MOST_MISTAKES_LISTED]]
    if unlisted := bad_choices[_MOST_MISTAKES_LISTED:]:
        lines.append(f"  And {counted(len(unlisted), 'smaller mistake')}.")
    return lines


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
