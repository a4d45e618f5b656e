"""Figures about games of Yahtzee."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from cardcli.core.game import Batch, Columns, Report, Result, Setup, Standing
from cardcli.drawing.words import count
from cardcli.games.yahtzee.engine import State, turns_each
from cardcli.games.yahtzee.rules import Rules
from cardcli.system.cache import Cache

METRICS = ("score",)


def _play_batch(level: str, setup: Setup, seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.yahtzee.solver.batch import play_games

    return play_games(level, setup, seeds, cache)


def _prepare_table(setup: Setup, cache: Cache) -> None:
    from cardcli.games.yahtzee.solver.advice import prepare

    prepare(cast(Rules, setup.rules), turns_each(setup), cache)


BATCHES = {
    "medium": Batch(functools.partial(_play_batch, "medium"), 2048),
    "perfect": Batch(functools.partial(_play_batch, "perfect"), 2048, _prepare_table),
}


def terms(setup: Setup) -> str:
    return count(turns_each(setup), "turn")


def standings(setup: Setup, result: Result) -> list[Standing]:
    alone = len(setup.seats) == 1
    return [
        Standing(total, None if alone else result["winners"] == [seat], total)
        for seat, total in enumerate(result["totals"], 1)
    ]


def row(state: State) -> dict[str, Any]:
    card = state.cards[0]
    boxes = {box: card.filled.get(box, 0) for box in cast(Rules, state.setup.rules).boxes}
    return {"score": card.total, "bonus": card.bonus, "extra_bonus": card.extra_bonus, **boxes}


def tally(columns: Columns) -> Counter[Any]:
    boxes = {name: column for name, column in columns.items() if name not in ("score", "bonus", "extra_bonus")}
    fives = boxes.get("yahtzee") or boxes["yatzy"]
    counts: Counter[Any] = Counter({("box", box): sum(column) for box, column in boxes.items()})
    counts.update(bonus=sum(map(bool, columns["bonus"])), fives=sum(map(bool, fives)))
    return counts


def facts(tally: Counter[Any], games: int) -> Report:
    boxes = {key[1]: points / games for key, points in tally.items() if isinstance(key, tuple)}
    bonus, fives = tally["bonus"] / games, tally["fives"] / games
    name = "Yatzy" if "yatzy" in boxes else "Yahtzee"
    lines = [
        f"Upper bonus in {bonus:.1%} of games, and 50 for a {name} in {fives:.1%}.",
        "Box averages: " + ", ".join(f"{box} {mean:.1f}" for box, mean in boxes.items()) + ".",
    ]
    return Report({"bonus_rate": bonus, "yahtzee_rate": fives, "boxes": boxes}, lines)
