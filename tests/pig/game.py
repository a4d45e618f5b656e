"""This module gathers the parts of Pig as `GAME`, which is how the rest of cardcli reaches them."""

from cardcli.core.figures import Figures, Row, Standing
from cardcli.core.game import Game
from cardcli.core.setup import Setup
from tests.pig import engine, strategy, view
from tests.pig.engine import Event, Position, Result, Rules, State


def _simulation_row(state: State, seat: int) -> Row:
    """Return a finished game as a row of a simulation, for the strategy in this seat."""
    return {"score": state.position.scores[seat - 1]}


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    """Return how a finished game went for each seat. The merit orders the high scores."""
    best = max(result["scores"])
    return [Standing(score=score, won=score == best, ranking_score=score) for score in result["scores"]]


GAME = Game[Rules, State, Position, Event, Result](
    rules=Rules,
    engine=engine,
    canonical_move=engine.canonical_move,
    view=view,
    strategy=strategy,
    figures=Figures(metrics=("score",), row=_simulation_row, standings=_standings),
)
