"""This module writes the challenge that `cardcli share` prints. Its words give away nothing of the dice or cards."""

from cardcli.analysis.review import review
from cardcli.core import rule_names
from cardcli.core.figures import Report
from cardcli.core.rules import Rules
from cardcli.match.match import Match
from cardcli.saves import codes
from cardcli.system.cache import Cache


def share_message(finished: Match, cache: Cache) -> Report:
    """Return the challenge to send to a friend, both as lines and as data. Raise BadInput if it can't be shared."""
    code = codes.encode(finished)
    shared = codes.decode(code)  # The message describes the game as the friend will get it.
    setup = shared.setup
    duelling = shared.game.duelling
    figures = shared.game.figures
    assert duelling
    assert figures
    assert shared.result is not None

    player = setup.name(1)
    outcome, given_away = duelling.summarise(shared.result, review(shared, cache, width=0).data)
    if finished.setup.is_daily:
        title = _daily_title(setup.rules, setup.seed)
    else:
        title = rule_names.heading(setup.rules)
    if shared.assisted:
        score_line = f"{player}: {outcome}, assisted."
    else:
        score_line = f"{player}: {outcome}."
    lines = [title, score_line, f"Can you do better with the same {duelling.pieces}?", f"cardcli duel {code}"]

    data = {
        "code": code,
        "player": player,
        "score": figures.standings(setup, shared.result)[0].score,
        "given_away": given_away,
        "assisted": shared.assisted,
    }
    return Report(data, lines)


def _daily_title(rules: Rules, seed: int) -> str:
    """Return the title of a daily game, whose seed is its date written as YYYYMMDD."""
    digits = f"{seed:08}"
    return f"{rule_names.heading(rules)}, the daily game of {digits[:4]}-{digits[4:6]}-{digits[6:]}"
