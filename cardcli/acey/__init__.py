"""Acey Ducey."""

from cardcli.acey import engine, review, strategy, study, view
from cardcli.acey.rules import Rules
from cardcli.parts import Game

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
