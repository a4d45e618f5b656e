"""Figures about games of Yahtzee."""

import functools
from collections import Counter
from collections.abc import Sequence

from cardcli.core.figures import Batch, Columns, Figures, Report, Row, Standing
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.games.yahtzee.engine import State, turns_each
from cardcli.games.yahtzee.events import Result
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.system.cache import Cache

_BOX = "box "  # keeps a box's points apart from the other counts


def _play_batch(level: str, setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.yahtzee.solver.batch import play_games

    return play_games(level, setup, seeds, cache)


def _prepare_table(setup: Setup[Rules], cache: Cache) -> None:
    from cardcli.games.yahtzee.solver.advice import prepare

    prepare(setup.rules, turns_each(setup), cache)


def _terms(setup: Setup[Rules]) -> str:
    return count(turns_each(setup), "turn")


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    alone, wallets = len(setup.seats) == 1, {1: result.get("wallet")}
    return [
        Standing(total, None if alone else result["winners"] == [seat], total, wallets.get(seat))
        for seat, total in enumerate(result["totals"], 1)
    ]


def _card_row(rules: Rules, card: ScoreCard, if_open: int | None) -> Row:
    boxes = {box: card.filled.get(box, if_open) for box in rules.boxes}
    return {"score": card.total, "bonus": card.bonus, "extra_bonus": card.extra_bonus, **boxes}


def _row(state: State) -> Row:
    return _card_row(state.setup.rules, state.cards[0], if_open=0)


def _seat_rows(state: State) -> list[Row]:
    return [_card_row(state.setup.rules, card, if_open=None) for card in state.cards]


def _counts(columns: Columns) -> Counter[str]:
    boxes = {name: column for name, column in columns.items() if name not in ("score", "bonus", "extra_bonus")}
    fives = boxes.get("yahtzee") or boxes["yatzy"]
    counted = Counter({_BOX + box: sum(column) for box, column in boxes.items()})
    counted.update(bonus=sum(map(bool, columns["bonus"])), fives=sum(map(bool, fives)))
    return counted


def _facts(counted: Counter[str], games: int) -> Report:
    boxes = {key.removeprefix(_BOX): points / games for key, points in counted.items() if key.startswith(_BOX)}
    bonus, fives = counted["bonus"] / games, counted["fives"] / games
    name = "Yatzy" if "yatzy" in boxes else "Yahtzee"
    lines = [
        f"Upper bonus in {bonus:.1%} of games, and 50 for a {name} in {fives:.1%}.",
        "Box averages: " + ", ".join(f"{box} {mean:.1f}" for box, mean in boxes.items()) + ".",
    ]
    return Report({"bonus_rate": bonus, "yahtzee_rate": fives, "boxes": boxes}, lines)


_BATCHES = {
    "medium": Batch(functools.partial(_play_batch, "medium"), 2048),
    "perfect": Batch(functools.partial(_play_batch, "perfect"), 2048, _prepare_table),
}
FIGURES = Figures(("score",), _row, _standings, _terms, _counts, _facts, _BATCHES, _seat_rows)
