"""This module asks a player again about the positions where they lost most, for `cardcli drill`."""

from cardcli import config, games
from cardcli.cli.screens import output, screen
from cardcli.cli.study import saved_games
from cardcli.cli.study.drill import Drill, questions
from cardcli.drawing.words import unknown_name_message
from cardcli.errors import BadInput
from cardcli.saves.drills import Drills


def run_drill(last: int | None, player: str | None, habit: str | None) -> None:
    """Drill the costliest positions of a player's last games, or only those that show one habit.

    With `player` None, it is whoever played last.
    """
    recent_lessons = saved_games.latest_lessons(game=None, player=player, how_many=last)
    game = games.declaration_of(recent_lessons.game)
    coach = games.load_game(game).coach
    assert coach
    if habit is not None and habit not in coach.leaks:
        raise BadInput(unknown_name_message("habit", habit, coach.leaks))

    past_drills = Drills()
    due_questions = questions(recent_lessons, past_drills, habit)
    if not due_questions and habit is not None:
        output.say(f"{recent_lessons.player} has no position of that kind left to drill in those games.")
        return
    if not due_questions:
        output.say(f"{recent_lessons.player} has no costly position left to drill in those games.")
        return

    defaults = config.defaults_for(game)
    game_screen = screen.open_screen(game, defaults, delay=0, watching=False)
    drill = Drill(game_screen, past_drills, defaults.sort)
    with game_screen.opened(games.load_game(game).view.BANNER, None, leaves_picture=False):
        drill.run(due_questions)
    output.say(drill.summary)
    if habit is not None:
        output.say(f"Remember: {coach.leaks[habit].advice}")
