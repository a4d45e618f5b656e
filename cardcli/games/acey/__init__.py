"""Acey Ducey."""

from cardcli.core.parts import Game
from cardcli.games.acey import engine, review, strategy, view
from cardcli.games.acey import figures as study
from cardcli.games.acey.rules import Rules

GAME = Game(
    Rules,
    engine,
    engine.spell,
    view,
    strategy,
    review.review,
    study,
    wallet=100,
    limit_name="hands",
    auto_limit=20,
)
