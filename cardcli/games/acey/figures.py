"""Figures about games of Acey Ducey."""

from collections import Counter

from cardcli.core.figures import Columns, Figures, Report, Row, Standing
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.engine import State
from cardcli.games.acey.events import Result
from cardcli.games.acey.rules import Rules


def _terms(setup: Setup[Rules]) -> str:
    hands = setup.get(HANDS)
    return f"from ${setup.get(WALLET):,}" + (f", {count(hands, 'hand')}" if hands else "")


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    wallet = result["wallet"]
    return [Standing(wallet, wallet > (setup.get(WALLET) or 0), wallet, wallet)]


def _row(state: State) -> Row:
    return {"wallet": state.wallet, "hands": state.hands, "won": state.wallet - (state.setup.get(WALLET) or 0)}


def _seat_rows(state: State) -> list[Row]:
    return [{"wallet": state.wallet, "hands": state.hands}]


def _counts(columns: Columns) -> Counter[str]:
    return Counter(broke=columns["wallet"].count(0), ahead=sum(won > 0 for won in columns["won"]))


def _facts(rules: Rules, counted: Counter[str], games: int) -> Report:
    broke, ahead = counted["broke"] / games, counted["ahead"] / games
    lines = [
        f"Went broke in {broke:.1%} of games, and finished ahead in {ahead:.1%}.",
        "A few lucky games lift the mean wallet: the median is the usual one.",
    ]
    return Report({"broke": broke, "ahead": ahead}, lines)


FIGURES = Figures(("wallet", "hands"), _row, _standings, _terms, _counts, _facts, seat_rows=_seat_rows)
