"""Figures about games of Acey Ducey."""

import functools
from collections import Counter
from collections.abc import Sequence

from cardcli.core.figures import Batch, Columns, Figures, Report, Row, Standing
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.games.acey import DECLARED, HANDS, WALLET
from cardcli.games.acey.engine import State
from cardcli.games.acey.events import Result, wallets_of
from cardcli.games.acey.rules import Rules
from cardcli.system.cache import Cache


def _play_batch(strategy: str, setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.acey.batch import play_games

    return play_games(strategy, setup, seeds)


def _is_plain(setup: Setup[Rules]) -> bool:
    return len(setup.seats) == 1 and setup.rules.ace == "high"


def _terms(setup: Setup[Rules]) -> str:
    hands, seats = setup.get(HANDS), len(setup.seats)
    return (
        f"from ${setup.get(WALLET):,}"
        + (f", {count(hands, 'hand')}" if hands else "")
        + f", {seats} seats" * (seats > 1)
    )


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """Alone, a win is leaving with more than you brought."""
    winners = result.get("winners") or [1] * (result["wallet"] > (setup.get(WALLET) or 0))
    return [Standing(wallet, winners == [seat], wallet, wallet) for seat, wallet in enumerate(wallets_of(result), 1)]


def _row(state: State, seat: int) -> Row:
    row = _seat_rows(state)[seat - 1]
    return {**row, "won": state.wallets[seat - 1] - (state.setup.get(WALLET) or 0)}


def _seat_rows(state: State) -> list[Row]:
    return [{"wallet": wallet, "hands": hands} for wallet, hands in zip(state.wallets, state.hands, strict=True)]


def _counts(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    return Counter(broke=columns["wallet"].count(0), ahead=sum(won > 0 for won in columns["won"]))


def _facts(setup: Setup[Rules], counted: Counter[str], games: int) -> Report:
    broke, ahead = counted["broke"] / games, counted["ahead"] / games
    lines = [
        f"Went broke in {broke:.1%} of games, and finished ahead in {ahead:.1%}.",
        *["A few lucky games lift the mean wallet: the median is the usual one."] * (not setup.rules.ante),
    ]
    return Report({"broke": broke, "ahead": ahead}, lines)


_BATCHES = {name: Batch(functools.partial(_play_batch, name), 4000, _is_plain) for name in DECLARED.strategies}
FIGURES = Figures(("wallet", "hands"), _row, _standings, _terms, _counts, _facts, _BATCHES, _seat_rows)
