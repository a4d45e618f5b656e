"""This module puts a player's leaks into lines of text. A leak is a kind of mistake that recurs over many games."""

from cardcli import games
from cardcli.core.figures import Json
from cardcli.drawing.words import counted

_LEAKS_WITH_AN_EXAMPLE = 5


def leak_lines(report: Json) -> list[str]:
    """Return the lines for what `lessons.leaks_of` has found, with the costliest leak first."""
    player = report["player"]
    games_weighed = counted(report["games"], "game")
    title = games.declaration_of(report["game"]).title
    lines = [f"{player} gave away {report['given_away']:.1f} points a game, over {games_weighed} of {title}."]
    if report["left_out"]:
        lines.append(f"Left out, with no moves that can be weighed exactly: {counted(report['left_out'], 'game')}.")

    leaks = report["leaks"]
    if not leaks:
        return [*lines, "", "There is no leak to mend."]

    for leak in leaks[:_LEAKS_WITH_AN_EXAMPLE]:
        lines.append("")
        lines.append(f"{leak['title']}: {leak['cost']:.1f} a game, {counted(leak['times'], 'time')}")
        lines.append(f"  {leak['example']['text']}")
    if lesser_leaks := leaks[_LEAKS_WITH_AN_EXAMPLE:]:
        costs = ", ".join(f"{leak['title'].lower()} {leak['cost']:.1f}" for leak in lesser_leaks)
        lines += ["", f"The rest: {costs}."]
    return [*lines, "", "To practise these: cardcli drill"]
