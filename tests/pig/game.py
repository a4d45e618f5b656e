from cardcli.core.figures import Figures, Row, Standing
from cardcli.core.game import Game
from cardcli.core.setup import Setup
from tests.pig import engine, strategy, view
from tests.pig.engine import Event, Position, Result, Rules, State


def _row(state: State, seat: int) -> Row:
    return {"score": state.position.scores[seat - 1]}


def _standings(setup: Setup[Rules], result: Result) -> list[Standing]:
    return [Standing(score, score == max(result["scores"]), score) for score in result["scores"]]


GAME = Game[Rules, State, Position, Event, Result](
    Rules, engine, engine.spell, view, strategy, figures=Figures(("score",), _row, _standings)
)
