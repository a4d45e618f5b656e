"""This module gathers Yahtzee's parts as `GAME`, through which shared code plays the game."""

from cardcli.core.game import Coach, Game, Scorekeeping
from cardcli.games.yahtzee import strategy
from cardcli.games.yahtzee.coach import decisions, hints, leaks
from cardcli.games.yahtzee.coach.habit_texts import HABITS
from cardcli.games.yahtzee.coach.review import review
from cardcli.games.yahtzee.duelling import DUELLING
from cardcli.games.yahtzee.figures import FIGURES
from cardcli.games.yahtzee.input import correction_prompts, notation
from cardcli.games.yahtzee.model import corrections, engine
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, State
from cardcli.games.yahtzee.view import view
from cardcli.games.yahtzee.view.sorting import SORTING


def _turn_marker(position: Position) -> int:
    """Return a number that changes when a turn ends. A free skip leaves it as it was."""
    return position.table_turns_left


def _odds(position: Position, box_name: str) -> list[str]:
    from cardcli.games.yahtzee.coach.box_odds import odds_at_prompt  # The first prompt need not wait for this.

    return odds_at_prompt(position, box_name)


_SCOREKEEPING = Scorekeeping[State, Position](
    is_correction=corrections.is_correction,
    changes_who_plays=corrections.changes_who_plays,
    next_seats=corrections.next_seats,
    entry_lines=correction_prompts.cell_lines,
    help_entries=correction_prompts.HELP_ENTRIES,
)

GAME = Game[Rules, State, Position, Event, Result](
    rules=Rules,
    engine=engine,
    canonical_move=notation.canonical_move,
    view=view,
    strategy=strategy,
    review=review,
    figures=FIGURES,
    highlight=view.highlight,
    sorting=SORTING,
    turn_marker=_turn_marker,
    advise=hints.advise,
    odds=_odds,
    coach=Coach(hints.describe_chances, decisions.describe_cost, decisions.grade, leaks.lessons, HABITS),
    duelling=DUELLING,
    scorekeeping=_SCOREKEEPING,
    prepare=strategy.prepare,
)
