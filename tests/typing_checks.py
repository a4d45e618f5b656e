"""This file shows what mypy must accept and what it must refuse.

mypy reports an ignore that is not needed, so each ignore here marks a line that it refuses.
"""

from typing import assert_type

import cardcli
from cardcli.core.game import FinishedGame, Game
from cardcli.games.acey import strategy as acey_strategy
from cardcli.games.acey import view as acey_view
from cardcli.games.acey.figures import FIGURES as ACEY_FIGURES
from cardcli.games.acey.review import review as acey_review
from cardcli.games.acey.rules import Rules as AceyRules
from cardcli.games.war import DEAL, engine, strategy, view
from cardcli.games.war.engine import Position, State, canonical_move
from cardcli.games.war.events import Event, Result
from cardcli.games.war.rules import Rules
from cardcli.match.match import Match

War = Game[Rules, State, Position, Event, Result]


def parts_must_be_of_one_game() -> None:
    War(Rules, engine, canonical_move, view, strategy)
    War(AceyRules, engine, canonical_move, view, strategy)  # type: ignore[arg-type]
    War(Rules, engine, canonical_move, acey_view, strategy)  # type: ignore[arg-type]
    War(Rules, engine, canonical_move, view, acey_strategy)  # type: ignore[arg-type]
    War(Rules, engine, canonical_move, view, strategy, review=acey_review)  # type: ignore[arg-type]
    War(Rules, engine, canonical_move, view, strategy, figures=ACEY_FIGURES)  # type: ignore[arg-type]
    Game(Rules, engine, canonical_move, acey_view, strategy)  # type: ignore[misc]


def names_must_be_spelt_right(
    finished: FinishedGame[Rules, Position, Event, Result], result: Result, match: Match
) -> None:
    assert_type(finished.last_position.biggest_pot, int)
    print(finished.last_position.bigest_pot)  # type: ignore[attr-defined]
    print(finished.setup.rules.dwon)  # type: ignore[attr-defined]
    print(finished.setup.seed)  # type: ignore[attr-defined]
    print((finished.setup.get(DEAL) or ())[0][0].rnak)  # type: ignore[attr-defined]
    print(result["winer"])  # type: ignore[typeddict-item]
    print(match.position.wallet)  # type: ignore[attr-defined]
    for event in next(finished.steps)[1].events:
        if event["type"] == "round":
            assert_type(event["pot"], int)
            print(event["bet"])  # type: ignore[typeddict-item]


def the_api_returns_each_games_own_types(some_game: str) -> None:
    state, events = cardcli.play(cardcli.start("yahtzee", rules="official", turns=3), "chance")
    assert_type(cardcli.observe(state).dice, tuple[int, ...])
    assert_type(cardcli.observe(cardcli.start("acey")).win_chance, float)
    assert_type(cardcli.result(cardcli.start("war")), Result | None)
    print(cardcli.observe(state).piles)  # type: ignore[attr-defined]
    if events[0]["type"] == "score":
        assert_type(events[0]["points"], int)
    print(cardcli.observe(cardcli.start(some_game)).dice)
