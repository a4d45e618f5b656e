"""Figures about games of Acey Ducey."""

from collections import Counter
from typing import Any

from cardcli.core.game import Batch, Columns, Report, Result, Setup, Standing
from cardcli.drawing.words import count
from cardcli.games.acey.engine import State

METRICS = ("wallet", "hands")
BATCHES: dict[str, Batch] = {}


def terms(setup: Setup) -> str:
    return f"from ${setup.wallet:,}" + (f", {count(setup.limit, 'hand')}" if setup.limit else "")


def standings(setup: Setup, result: Result) -> list[Standing]:
    return [Standing(result["wallet"], result["wallet"] > setup.wallet, result["wallet"])]


def row(state: State) -> dict[str, Any]:
    return {"wallet": state.wallet, "hands": state.hands, "won": state.wallet - (state.setup.wallet or 0)}


def tally(columns: Columns) -> Counter[Any]:
    return Counter(broke=columns["wallet"].count(0), ahead=sum(won > 0 for won in columns["won"]))


def facts(tally: Counter[Any], games: int) -> Report:
    broke, ahead = tally["broke"] / games, tally["ahead"] / games
    lines = [
        f"Went broke in {broke:.1%} of games, and finished ahead in {ahead:.1%}.",
        "A few lucky games lift the mean wallet: the median is the usual one.",
    ]
    return Report({"broke": broke, "ahead": ahead}, lines)
