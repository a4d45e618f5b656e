"""Figures about games of Yahtzee."""

import functools
from collections import Counter
from collections.abc import Sequence

from cardcli.core.figures import CONTEST_COLUMNS, SHARED_COLUMNS, Batch, Columns, Figures, Report, Row, Standing
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.games.yahtzee import REAL_DICE
from cardcli.games.yahtzee.model.engine import State, turns_each
from cardcli.games.yahtzee.model.events import Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.system.cache import Cache

_OTHER_COLUMNS = (*SHARED_COLUMNS, *CONTEST_COLUMNS, "score", "won", "wallet", "bonus", "extra_bonus")


def _column(box: str) -> str:
    return f"{box} box" if box in _OTHER_COLUMNS else box


def _play_batch(level: str, setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.yahtzee.solver.batch import play_games

    totals, boxes = play_games(level, setup, seeds, cache)
    return totals | {_column(box): points for box, points in boxes.items()}


def _terms(setup: Setup[Rules]) -> str:
    return count(turns_each(setup), "turn") + f", {REAL_DICE.title}" * bool(setup.get(REAL_DICE))


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    alone, wallets = len(setup.seats) == 1, {1: result.get("wallet")}
    return [
        Standing(total, None if alone else result["winners"] == [seat], total, wallets.get(seat))
        for seat, total in enumerate(result["totals"], 1)
    ]


def _card_row(rules: Rules, card: ScoreCard, if_open: int | None) -> Row:
    boxes = {_column(box): card.filled.get(box, if_open) for box in rules.boxes}
    return {"score": card.total, "bonus": card.bonus, "extra_bonus": card.extra_bonus, **boxes}


def _row(state: State, seat: int) -> Row:
    return _card_row(state.setup.rules, state.cards[seat - 1], if_open=0)


def _seat_rows(state: State) -> list[Row]:
    return [_card_row(state.setup.rules, card, if_open=None) for card in state.cards]


def _counts(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    counted = Counter({f"sum of {name}": sum(column) for name, column in columns.items()})
    counted.update({f"games with {name}": len(column) - column.count(0) for name, column in columns.items()})
    return counted


def _facts(setup: Setup[Rules], counted: Counter[str], games: int) -> Report:
    rules = setup.rules
    boxes, top = {box: counted[f"sum of {_column(box)}"] / games for box in rules.boxes}, rules.top_box
    bonus, alike = counted["games with bonus"] / games, top and counted[f"games with {_column(top.name)}"] / games
    rates = [f"Upper bonus in {bonus:.1%} of games."] * bool(rules.bonus)
    rates += [f"{rules.label(top.name)} scored in {alike:.1%}."] if top else []
    averages = ", ".join(f"{rules.called(box)} {mean:.1f}" for box, mean in boxes.items())
    lines = [*filter(None, [" ".join(rates)]), f"Box averages: {averages}."]
    return Report({"bonus_rate": bonus, "yahtzee_rate": alike, "boxes": boxes}, lines)


_BATCHES = {
    "medium": Batch(functools.partial(_play_batch, "medium"), 2048),
    "perfect": Batch(functools.partial(_play_batch, "perfect"), 2048),
    "champion": Batch(functools.partial(_play_batch, "perfect"), 2048),  # alone, it plays for points
}
FIGURES = Figures(("score",), _row, _standings, _terms, _counts, _facts, _BATCHES, _seat_rows)
