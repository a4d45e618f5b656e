"""This module writes the challenge that `cardcli share` prints. Its words give away nothing of the dice or cards."""

from cardcli.analysis.first_tries import daily_date
from cardcli.analysis.review import replay_for_review
from cardcli.analysis.strip import Marks, strip_lines, strip_of
from cardcli.core import rule_names
from cardcli.core.figures import Report
from cardcli.drawing.words import counted
from cardcli.match.match import Match
from cardcli.saves import codes
from cardcli.saves.duels import score_of
from cardcli.system.cache import Cache


def share_message(finished: Match, cache: Cache, marks: Marks, streak: int | None) -> Report:
    """Return the challenge to send to a friend, both as lines and as data. Raise BadInput if it can't be shared.

    `marks` are the characters for the strip, which shows how well each turn was played. `streak` is the number of daily
    games in a row that end with this one, or None if this game is in no streak.
    """
    code = codes.encode(finished)
    shared = codes.decode(code)  # The message describes the game as the friend will get it.
    setup = shared.setup
    duelling = shared.game.duelling
    assert duelling
    assert shared.result is not None

    player = setup.name(1)
    costs = duelling.costs(replay_for_review(shared), cache)
    outcome = duelling.summarise(shared.public, shared.result, costs.total)

    # Programs read the first two lines and the last. `duel` takes whatever is piped in after the code for moves.
    lines = []
    if day := daily_date(finished.setup):
        lines.append(f"{rule_names.heading(setup.rules)}, the daily game of {day}")
    else:
        lines.append(rule_names.heading(setup.rules))
    if shared.assisted:
        lines.append(f"{player}: {outcome}, assisted.")
    else:
        lines.append(f"{player}: {outcome}.")
    lines += strip_lines(costs.by_turn, marks, duelling.turn_name)
    if streak:
        lines.append(f"Streak: {counted(streak, 'day')}.")
    lines += [f"Can you do better with the same {duelling.pieces}?", f"cardcli duel {code}"]

    data = {
        "code": code,
        "player": player,
        "score": score_of(shared),
        "given_away": costs.total,
        "assisted": shared.assisted,
        "strip": strip_of(costs.by_turn, marks),
        "streak": streak,
    }
    return Report(data, lines)
