"""Figures about games of War."""

from collections import Counter
from collections.abc import Sequence

from cardcli.core.cards import ACE, SUITS
from cardcli.core.figures import Batch, Columns, Figures, Report, Row, Standing
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.games.war import DEAL, ROUNDS
from cardcli.games.war.engine import State, dealt, result
from cardcli.games.war.events import Result
from cardcli.games.war.rules import Rules
from cardcli.system.cache import Cache

_ACES = len(SUITS)


def _play_batch(setup: Setup[Rules], seeds: Sequence[int], cache: Cache) -> Columns:
    from cardcli.games.war.batch import play_games

    return play_games(setup, seeds)


def _terms(setup: Setup[Rules]) -> str:
    seats, limit = len(setup.seats), setup.get(ROUNDS)
    terms = [
        seats > 2 and f"{seats} seats",
        limit and f"up to {count(limit, 'round')}",
        setup.get(DEAL) and "given deal",
    ]
    return ", ".join(each for each in terms if isinstance(each, str))


def _is_plain(setup: Setup[Rules]) -> bool:
    return len(setup.seats) == 2 and not setup.get(ROUNDS)


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """The high scores are the quickest wins, from shuffled deals that were played out."""
    rounds, wallets = result["rounds"], {1: result.get("wallet")}
    merit = -rounds if rounds and not setup.get(DEAL) and rounds != setup.get(ROUNDS) else None
    won = {seat: result["winner"] == seat for seat in range(1, len(setup.seats) + 1)}
    return [Standing(rounds, won[seat], merit if won[seat] else None, wallets.get(seat)) for seat in won]


def _row(state: State, seat: int) -> Row:
    ending = result(state)
    assert ending
    return {
        "outcome": ending["outcome"],
        "winner": ending["winner"],
        "rounds": ending["rounds"],
        "wars": ending["rounds"] and state.wars,
        "aces": sum(card.rank == ACE for card in dealt(state.setup)[0]),
    }


def _seat_rows(state: State) -> list[Row]:
    return [{"cards": len(pile), "rounds": state.rounds, "wars": state.wars} for pile in state.piles]


def _counts(setup: Setup[Rules], columns: Columns) -> Counter[str]:
    counted: Counter[str] = Counter()
    alike = Counter(zip(columns["outcome"], columns["winner"], columns["aces"], strict=True))
    for (outcome, winner, aces), games in alike.items():
        counted[f"seat {winner}" if winner else outcome] += games
        for seat, held in [(1, aces), *[(2, _ACES - aces)] * (len(setup.seats) == 2)]:
            counted[f"dealt {held}"] += games
            counted[f"won with {held}"] += games * (winner == seat)
    return counted


def _facts(setup: Setup[Rules], counted: Counter[str], games: int) -> Report:
    wins = [counted[f"seat {seat}"] for seat in range(1, len(setup.seats) + 1)]
    others = ", ".join(f"seat {seat} {won / games:.1%}" for seat, won in enumerate(wins[1:], 2))
    draws, cycles = counted["draw"], counted["cycle"]
    by_aces = {
        str(aces): counted[f"won with {aces}"] / hands
        for aces in range(_ACES + 1)
        if (hands := counted[f"dealt {aces}"])
    }
    lines = [
        f"Seat 1 wins {wins[0] / games:.1%}, {others}. Draws: {draws:,}. Cycles, left out of the averages: {cycles:,}.",
        "Wins by aces dealt: " + ", ".join(f"{aces}: {rate:.0%}" for aces, rate in by_aces.items()) + ".",
    ]
    return Report({"wins": wins, "draws": draws, "cycles": cycles, "win_rate_by_aces": by_aces}, lines)


def _order(result: Result) -> list[int]:
    return result.get("piles") or [result["winner"] == seat for seat in (1, 2)]


_BATCHES = {"flip": Batch(_play_batch, 100_000, _is_plain)}
FIGURES = Figures(("rounds", "wars"), _row, _standings, _terms, _counts, _facts, _BATCHES, _seat_rows, _order)
