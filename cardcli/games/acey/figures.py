"""This module gives the figures of Acey Ducey games that high scores, CSV files and the simulator report."""

import functools
import math
from collections import Counter
from collections.abc import Sequence

from cardcli.core.figures import Batch, Columns, Figures, Json, Report, Row, SimulationTotals, Standing, share_of_games
from cardcli.core.setup import Setup
from cardcli.drawing.words import counted
from cardcli.games.acey import DECLARATION, HANDS, WALLET
from cardcli.games.acey.engine import State
from cardcli.games.acey.events import Result, wallets_of
from cardcli.games.acey.rules import Rules
from cardcli.system.cache import Cache

_GAMES_IN_A_BATCH = 4000
_FAR_ABOVE_THE_MEDIAN = 1.1  # A mean counts as far above the median if it is over this many times as large.


def _terms(setup: Setup[Rules]) -> str:
    """List what must be equal, besides the rules, for the scores of two games to be comparable."""
    terms = [f"from ${setup.get(WALLET):,}"]
    if hands := setup.get(HANDS):
        terms.append(counted(hands, "hand"))
    if len(setup.seats) > 1:
        terms.append(f"{len(setup.seats)} seats")
    return ", ".join(terms)


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """Return how a finished game went for each seat. A seat's score is its final wallet."""
    return [
        Standing(score=wallet, won=_has_won(setup, result, seat), ranking_score=wallet, wallet=wallet)
        for seat, wallet in enumerate(wallets_of(result), 1)
    ]


def _has_won(setup: Setup[Rules], result: Result, seat: int) -> bool:
    """Tell whether the seat won outright. A player who is alone wins by leaving with more than they brought."""
    has_several_seats = "winners" in result
    if has_several_seats:
        return result["winners"] == [seat]
    return result["wallet"] > _starting_wallet(setup)


def _starting_wallet(setup: Setup[Rules]) -> int:
    return setup.get(WALLET) or 0


def _simulation_row(state: State, seat: int) -> Row:
    wallet = state.wallets[seat - 1]
    return {"wallet": wallet, "hands": state.hands[seat - 1], "won": wallet - _starting_wallet(state.setup)}


def _history_rows(state: State) -> list[Row]:
    return [{"wallet": wallet, "hands": hands} for wallet, hands in zip(state.wallets, state.hands, strict=True)]


def _count_outcomes(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    """Count the simulated games that ended broke, and those that ended ahead."""
    gains = [won for won in columns["won"] if won > 0]
    return Counter(broke=columns["wallet"].count(0), ahead=len(gains))


def _report_outcomes(setup: Setup[Rules], totals: SimulationTotals) -> Report:
    games, counts, metrics = totals
    broke = share_of_games(counts["broke"], games)
    ahead = share_of_games(counts["ahead"], games)
    lines = [f"Went broke in {broke} of games, and finished ahead in {ahead}."]
    wallets = metrics["wallet"]
    growth = _growth_per_hand(setup, wallets["median"])
    if wallets["median"]:
        lines.append(f"The median wallet changes by {growth:+.2%} a hand.")
    if counts["ahead"] and wallets["mean"] > _FAR_ABOVE_THE_MEDIAN * wallets["median"]:
        lines.append("A few lucky games lift the mean wallet: the median is the usual one.")
    data = {"broke": counts["broke"] / games, "ahead": counts["ahead"] / games, "growth_per_hand": growth}
    return Report(data, lines)


def _growth_per_hand(setup: Setup[Rules], final_wallet: int) -> float:
    """Return the steady growth in each hand that would turn the starting wallet into this one, by the game's end."""
    if final_wallet == 0:
        return -1.0
    hands = setup.get(HANDS) or HANDS.maximum
    # Logarithms are taken of each wallet alone, because their ratio can be too large for a float.
    return math.expm1((math.log(final_wallet) - math.log(_starting_wallet(setup))) / hands)


def _comparison_cells(setup: Setup[Rules], figures: Json) -> dict[str, str]:
    games = figures["metrics"]["wallet"]["count"]
    return {
        "Median growth a hand": f"{figures['growth_per_hand']:+.2%}",
        "Chance of ruin": share_of_games(round(figures["broke"] * games), games),
        "Finished ahead": share_of_games(round(figures["ahead"] * games), games),
    }


def _can_play_in_batches(setup: Setup[Rules]) -> bool:
    return len(setup.seats) == 1 and setup.rules.ace == "high"


def _play_batch(strategy: str, setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.acey.batch import play_games  # This loads NumPy, which only a simulation needs.

    return play_games(strategy, setup, seeds)


def _batch_for(strategy: str) -> Batch[Rules]:
    return Batch(play=functools.partial(_play_batch, strategy), size=_GAMES_IN_A_BATCH, can_play=_can_play_in_batches)


FIGURES = Figures(
    metrics=("wallet", "hands"),
    row=_simulation_row,
    standings=_standings,
    terms=_terms,
    counts=_count_outcomes,
    facts=_report_outcomes,
    comparison_cells=_comparison_cells,
    batches={strategy: _batch_for(strategy) for strategy in DECLARATION.strategies},
    seat_rows=_history_rows,
)
