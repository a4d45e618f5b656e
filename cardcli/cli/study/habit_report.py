"""This module puts a player's habits into lines of text. A habit is a kind of mistake that recurs over many games."""

import math

from cardcli import games
from cardcli.analysis.lessons import PlayerLessons, habits_of, mean_given_away
from cardcli.drawing.words import counted


def habit_lines(learnt: PlayerLessons, examples: int, drill_command: str) -> list[str]:
    """Split what a player gives away in a game among their habits.

    As many of the costliest habits as `examples` says get a lesson each: advice, a position, and a way to drill it.
    """
    given_away = mean_given_away(learnt.lessons.values())
    games_weighed = counted(len(learnt.lessons), "game")
    title = games.declaration_of(learnt.game).title
    lines = [f"{learnt.player} gave away {given_away:.1f} points a game, over {games_weighed} of {title}."]
    if learnt.left_out:
        lines.append(f"Left out, with no moves that can be weighed exactly: {counted(learnt.left_out, 'game')}.")

    habits = habits_of(learnt)
    if not habits:
        return [*lines, "", "There are no mistakes to work on."]

    exact_costs = [habit.cost for habit in habits]
    # Near the end of a game, a move may rightly give up points for a better chance. It belongs to no habit.
    exact_spent_on_chances = max(0, given_away - sum(exact_costs))
    *costs, spent_on_chances = rounded_to_add_up([*exact_costs, exact_spent_on_chances], given_away)

    lesser_habits = []
    for rank, (habit, cost) in enumerate(zip(habits, costs, strict=True)):
        if rank < examples:
            lines.append("")
            lines.append(f"{habit.title}: {cost:.1f} a game, {counted(habit.times, 'time')}")
            lines.append(f"  {habit.advice}")
            lines.append(f"  {habit.worst.example}")
            lines.append(f"    {habit.worst.reason}")
            lines.append(f"  Practise: {drill_command} --habit {habit.kind}")
        else:
            lesser_habits.append(f"{habit.title.lower()} {cost:.1f}")
    lines.append("")
    if lesser_habits:
        lines.append(f"The rest: {', '.join(lesser_habits)}.")
    if spent_on_chances:
        lines.append(f"No mistake, but given up for a better chance: {spent_on_chances:.1f} a game.")
    return [*lines, f"To practise them all: {drill_command}"]


def rounded_to_add_up(parts: list[float], total: float) -> list[float]:
    """Round the parts of a total to tenths, so that they add up to the rounded total.

    All are rounded down, and the tenths that are then missing go to the parts that lost most by it.
    """
    tenths = [math.floor(10 * part) for part in parts]
    missing = round(10 * round(total, 1)) - sum(tenths)
    most_lost_first = sorted(range(len(parts)), key=lambda index: tenths[index] - 10 * parts[index])
    for index in most_lost_first[:missing]:
        tenths[index] += 1
    return [count / 10 for count in tenths]
