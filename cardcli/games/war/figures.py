"""Figures about games of War."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardcli.core.cards import ACE
from cardcli.core.game import Batch, Columns, Report, Result, Setup, Standing
from cardcli.games.war.engine import State, dealt, result
from cardcli.system.cache import Cache

METRICS = ("rounds", "wars")


def _play_batch(setup: Setup, seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.war.batch import play_games

    return play_games(setup, seeds)


BATCHES = {"flip": Batch(_play_batch, 100_000)}


def terms(setup: Setup) -> str:
    return "given deal" if setup.deal else ""


def standings(setup: Setup, result: Result) -> list[Standing]:
    """The high scores are the quickest wins, from shuffled deals only."""
    won = [result["winner"] == seat for seat in (1, 2)]
    return [Standing(result["rounds"], it, -result["rounds"] if it and not setup.deal else None) for it in won]


def row(state: State) -> dict[str, Any]:
    ending = result(state) or {}
    return {
        "outcome": ending["outcome"],
        "winner": ending["winner"],
        "rounds": ending["rounds"],
        "wars": ending["rounds"] and state.wars,
        "aces": sum(card.rank == ACE for card in dealt(state.setup)[0]),
    }


def tally(columns: Columns) -> Counter[Any]:
    return Counter(zip(columns["outcome"], columns["winner"], columns["aces"], strict=True))


def facts(tally: Counter[Any], games: int) -> Report:
    endings: Counter[Any] = Counter()
    dealt_aces: Counter[int] = Counter()
    won_with: Counter[int] = Counter()
    for (outcome, winner, aces), number in tally.items():
        endings[winner or outcome] += number
        for seat, held in ((1, aces), (2, 4 - aces)):
            dealt_aces[held] += number
            won_with[held] += number * (winner == seat)
    share = {ending: endings[ending] / games for ending in (1, 2, "draw", "cycle")}
    by_aces = {str(aces): won_with[aces] / dealt_aces[aces] for aces in sorted(dealt_aces)}
    lines = [
        f"Seat 1 wins {share[1]:.1%}, seat 2 {share[2]:.1%}. Draws: {endings['draw']:,}."
        f" Cycles, left out of the averages: {endings['cycle']:,}.",
        "Wins by aces dealt: " + ", ".join(f"{aces}: {rate:.0%}" for aces, rate in by_aces.items()) + ".",
    ]
    data = {"wins": [endings[1], endings[2]], "draws": endings["draw"], "cycles": endings["cycle"]}
    return Report(data | {"win_rate_by_aces": by_aces}, lines)
