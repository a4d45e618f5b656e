"""This module gives the figures of War games that high scores, CSV files and the simulator report."""

from collections import Counter
from collections.abc import Sequence

from cardcli.core.cards import ACE, SUITS
from cardcli.core.figures import Batch, Columns, Figures, Json, Report, Row, SimulationTotals, Standing, share_of_games
from cardcli.core.setup import Setup
from cardcli.drawing.words import counted
from cardcli.games.war import DEAL, ROUNDS, engine
from cardcli.games.war.engine import State
from cardcli.games.war.events import Result
from cardcli.games.war.rules import Rules
from cardcli.system.cache import Cache

_ACES_IN_A_DECK = len(SUITS)
_GAMES_IN_A_BATCH = 100_000


def _terms(setup: Setup[Rules]) -> str:
    """List what must be equal, besides the rules, for the scores of two games to be comparable."""
    terms = []
    if len(setup.seats) > 2:
        terms.append(f"{len(setup.seats)} seats")
    if limit := setup.get(ROUNDS):
        terms.append(f"up to {counted(limit, 'round')}")
    if setup.get(DEAL):
        terms.append("given deal")
    return ", ".join(terms)


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """Return how a finished game went for each seat. The score is the number of rounds, and a wallet is seat 1's."""
    standings = []
    for seat in range(1, len(setup.seats) + 1):
        has_won = result["winner"] == seat
        ranking_score = _merit_of_win(setup, result) if has_won else None
        wallet = result.get("wallet") if seat == 1 else None
        standings.append(Standing(score=result["rounds"], won=has_won, ranking_score=ranking_score, wallet=wallet))
    return standings


def _merit_of_win(setup: Setup[Rules], result: Result) -> int | None:
    """Rank a win among the high scores, quickest first. It only counts if a shuffled deal was played to its end."""
    rounds = result["rounds"]
    if rounds is None or setup.get(DEAL) is not None or rounds == setup.get(ROUNDS):
        return None
    return -rounds


def _finishing_order(result: Result) -> list[int]:
    """Return a number for each seat, which is higher for a seat that did better."""
    if "piles" in result:  # Only a game of two seats with no limit of rounds leaves the piles out.
        return result["piles"]
    return [1 if seat == result["winner"] else 0 for seat in (1, 2)]


def _simulation_row(state: State, seat: int) -> Row:
    """Return a finished game as a row of a simulation. A cycle has no length, so it has no rounds or wars."""
    result = engine.result(state)
    assert result is not None
    first_pile = engine.starting_piles(state.setup)[0]
    return {
        "outcome": result["outcome"],
        "winner": result["winner"],
        "rounds": result["rounds"],
        "wars": None if result["outcome"] == "cycle" else state.wars,
        "aces": [card.rank for card in first_pile].count(ACE),
    }


def _history_rows(state: State) -> list[Row]:
    return [{"cards": len(pile), "rounds": state.rounds, "wars": state.wars} for pile in state.piles]


def _count_outcomes(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    """Count how the simulated games ended, and how often a seat was dealt each number of aces and won with them."""
    counts: Counter[str] = Counter()
    games_by_kind = Counter(zip(columns["outcome"], columns["winner"], columns["aces"], strict=True))
    for (outcome, winner, first_seats_aces), games in games_by_kind.items():
        if winner:
            counts[f"seat {winner}"] += games
        else:
            counts[outcome] += games

        aces_by_seat = {1: first_seats_aces}
        if len(setup.seats) == 2:  # Only then are the other aces known to be seat 2's.
            aces_by_seat[2] = _ACES_IN_A_DECK - first_seats_aces
        for seat, aces in aces_by_seat.items():
            counts[f"dealt {aces}"] += games
            if seat == winner:
                counts[f"won with {aces}"] += games
    return counts


def _report_outcomes(setup: Setup[Rules], totals: SimulationTotals) -> Report:
    counts = totals.counts
    wins = [counts[f"seat {seat}"] for seat in range(1, len(setup.seats) + 1)]
    draws = counts["draw"]
    cycles = counts["cycle"]
    win_rate_by_aces = {}
    rates = []
    for aces in range(_ACES_IN_A_DECK + 1):
        if times_dealt := counts[f"dealt {aces}"]:
            times_won = counts[f"won with {aces}"]
            win_rate_by_aces[str(aces)] = times_won / times_dealt
            rates.append(f"{aces}: {share_of_games(times_won, times_dealt, places=0)}")

    shares = [share_of_games(won, totals.games) for won in wins]
    others = ", ".join(f"seat {seat} {share}" for seat, share in enumerate(shares[1:], 2))
    lines = [
        f"Seat 1 wins {shares[0]}, {others}. Draws: {draws:,}. Cycles, left out of the averages: {cycles:,}.",
        f"Wins by aces dealt: {', '.join(rates)}.",
    ]
    return Report({"wins": wins, "draws": draws, "cycles": cycles, "win_rate_by_aces": win_rate_by_aces}, lines)


def _comparison_cells(setup: Setup[Rules], figures: Json) -> dict[str, str]:
    games = sum(figures["wins"]) + figures["draws"] + figures["cycles"]
    cells = {}
    if figures["metrics"]["wars"]["count"]:
        cells["Mean wars"] = f"{figures['metrics']['wars']['mean']:,.1f}"
    cells["Seat 1 wins"] = share_of_games(figures["wins"][0], games)
    cells["Draws"] = share_of_games(figures["draws"], games)
    cells["Endless games"] = share_of_games(figures["cycles"], games)
    return cells


def _can_play_in_batches(setup: Setup[Rules]) -> bool:
    return len(setup.seats) == 2 and not setup.get(ROUNDS)


def _play_batch(setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.war.batch import play_games  # This loads NumPy, which only a simulation needs.

    return play_games(setup, seeds)


FIGURES = Figures(
    metrics=("rounds", "wars"),
    row=_simulation_row,
    standings=_standings,
    terms=_terms,
    counts=_count_outcomes,
    facts=_report_outcomes,
    comparison_cells=_comparison_cells,
    batches={"flip": Batch(play=_play_batch, size=_GAMES_IN_A_BATCH, can_play=_can_play_in_batches)},
    seat_rows=_history_rows,
    order=_finishing_order,
)
