"""This module turns games of Yahtzee into the numbers that high scores, CSV files and simulations need."""

import functools
from collections import Counter
from collections.abc import Sequence

from cardcli.core.figures import (
    CONTEST_COLUMNS,
    SHARED_COLUMNS,
    Batch,
    Columns,
    Figures,
    Json,
    Report,
    Row,
    SimulationTotals,
    Standing,
    share_of_games,
)
from cardcli.core.setup import Setup
from cardcli.drawing.words import counted
from cardcli.games.yahtzee import REAL_DICE
from cardcli.games.yahtzee.model.events import Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import State, turns_each
from cardcli.system.cache import Cache

_NON_BOX_COLUMNS = (*SHARED_COLUMNS, *CONTEST_COLUMNS, "score", "won", "wallet", "bonus", "extra_bonus")
_GAMES_PER_BATCH = 2048


def _column_for(box: str) -> str:
    """Return the heading of a box's column. A custom box named `score`, like another column, gets `score box`."""
    return f"{box} box" if box in _NON_BOX_COLUMNS else box


def _terms(setup: Setup[Rules]) -> str:
    """Say what must be equal, besides the rules, for two scores to be compared."""
    turns = counted(turns_each(setup), "turn")
    if setup.get(REAL_DICE):
        return f"{turns}, {REAL_DICE.title}"
    return turns


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """Return how a finished game went for each seat. A tie is no win, and only the first seat has a wallet.

    A seat that left the game has no score.
    """
    gone = result.get("left", ())
    is_alone = len(result["totals"]) - len(gone) == 1
    standings = []
    for seat, total in enumerate(result["totals"], 1):
        if seat in gone:
            standings.append(Standing(score=None, won=None, ranking_score=None))
            continue
        won = None if is_alone else result["winners"] == [seat]
        wallet = result.get("wallet") if seat == 1 else None
        standings.append(Standing(score=total, won=won, ranking_score=total, wallet=wallet))
    return standings


def _finishing_order(result: Result) -> list[int | None]:
    """Return a number for each seat that ranks it: its total, unless it won at once or left the game."""
    ranks: list[int | None] = list(result["totals"])
    if result.get("served"):
        for seat in result["winners"]:
            ranks[seat - 1] = max(result["totals"]) + 1
    for seat in result.get("left", ()):
        ranks[seat - 1] = None
    return ranks


def _card_row(rules: Rules, card: ScoreCard, if_open: int | None) -> Row:
    """Return a card as a row of a CSV file, in which an open box has the value `if_open`."""
    boxes = {_column_for(box): card.filled.get(box, if_open) for box in rules.boxes}
    return {"score": card.total, "bonus": card.bonus, "extra_bonus": card.extra_bonus, **boxes}


def _simulation_row(state: State, seat: int) -> Row:
    return _card_row(state.setup.rules, state.cards[seat - 1], if_open=0)


def _history_rows(state: State) -> list[Row]:
    return [_card_row(state.setup.rules, card, if_open=None) for card in state.cards]


def _count_columns(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    """Return each column's sum, and the number of games in which it is not 0. These add up across batches."""
    counts = Counter({f"sum of {name}": sum(column) for name, column in columns.items()})
    counts.update({f"games with {name}": len(column) - column.count(0) for name, column in columns.items()})
    return counts


def _report(setup: Setup[Rules], totals: SimulationTotals) -> Report:
    """Report how often this many games earned the upper bonus and a Yahtzee, and what each box averaged."""
    rules = setup.rules
    counts = totals.counts
    games = totals.games
    averages = {box: counts[f"sum of {_column_for(box)}"] / games for box in rules.boxes}
    bonuses = counts["games with bonus"]
    yahtzee_rate = None

    rate_sentences = []
    if rules.bonus:
        rate_sentences.append(f"Upper bonus in {share_of_games(bonuses, games)} of games.")
    if rules.top_box:
        yahtzees = counts[f"games with {_column_for(rules.top_box.name)}"]
        yahtzee_rate = yahtzees / games
        rate_sentences.append(f"{rules.label(rules.top_box.name)} scored in {share_of_games(yahtzees, games)}.")

    lines = []
    if rate_sentences:
        lines.append(" ".join(rate_sentences))
    listed_averages = ", ".join(f"{rules.called(box)} {average:.1f}" for box, average in averages.items())
    lines.append(f"Box averages: {listed_averages}.")
    return Report({"bonus_rate": bonuses / games, "yahtzee_rate": yahtzee_rate, "boxes": averages}, lines)


def _comparison_cells(setup: Setup[Rules], figures: Json) -> dict[str, str]:
    games = figures["metrics"]["score"]["count"]
    cells = {}
    if setup.rules.bonus:
        cells["Upper bonus"] = share_of_games(round(figures["bonus_rate"] * games), games)
    if setup.rules.top_box:
        cells["All alike, scored"] = share_of_games(round(figures["yahtzee_rate"] * games), games)
    return cells


def _play_batch(level: str, setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    """Play a lone game for each seed, all at once, and return the same columns as `_simulation_row` gives."""
    # This loads NumPy, which is too slow to load before it is needed.
    from cardcli.games.yahtzee.solver.batch import play_games

    totals, boxes = play_games(level, setup, seeds, cache)
    return totals | {_column_for(box): points for box, points in boxes.items()}


_BATCHES = {
    "medium": Batch(functools.partial(_play_batch, "medium"), _GAMES_PER_BATCH),
    "perfect": Batch(functools.partial(_play_batch, "perfect"), _GAMES_PER_BATCH),
    # With nobody to beat, champion plays for points, just as perfect does.
    "champion": Batch(functools.partial(_play_batch, "perfect"), _GAMES_PER_BATCH),
}

FIGURES = Figures(
    metrics=("score",),
    row=_simulation_row,
    standings=_standings,
    terms=_terms,
    counts=_count_columns,
    facts=_report,
    comparison_cells=_comparison_cells,
    batches=_BATCHES,
    seat_rows=_history_rows,
    order=_finishing_order,
)
