"""This module asks a player again about the positions where they lost most, for `cardcli drill`."""

from cardcli import config, games
from cardcli.cli.screens import output, screen
from cardcli.cli.study import saved_games
from cardcli.cli.study.drill import Drill, questions
from cardcli.saves.drills import Drills


def run_drill(last: int | None, player: str | None) -> None:
    """Drill the costliest positions of a player's last games. With `player` None, it is whoever played last."""
    recent_lessons = saved_games.latest_lessons(game=None, player=player, how_many=last)
    past_drills = Drills()
    due_questions = questions(recent_lessons, past_drills)
    if not due_questions:
        output.say(f"{recent_lessons.player} has no costly position left to drill in those games.")
        return

    game = games.declaration_of(recent_lessons.game)
    defaults = config.defaults_for(game)
    game_screen = screen.open_screen(game, defaults, delay=0, watching=False)
    drill = Drill(game_screen, past_drills, defaults.sort)
    with game_screen.opened(games.load_game(game).view.BANNER, None, leaves_picture=False):
        drill.run(due_questions)
    output.say(drill.summary)
