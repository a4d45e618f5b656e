"""The lines that `share` prints. They tell nothing of the dice or cards."""

from cardcli.analysis.review import review
from cardcli.core import rule_files
from cardcli.core.figures import Report
from cardcli.match.match import Match
from cardcli.saves import codes
from cardcli.system.cache import Cache


def share_message(finished: Match, cache: Cache) -> Report:
    """Of the game as the friend will get it, which is how the code holds it."""
    shared = codes.decode(code := codes.encode(finished))
    setup, duelling, figures = shared.setup, shared.game.duelling, shared.game.figures
    assert duelling
    assert figures
    assert shared.result is not None
    told, given_away = duelling.summarise(shared.result, review(shared, cache, 0).data)
    day = str(setup.seed).zfill(8)
    occasion = f", the daily game of {day[:4]}-{day[4:6]}-{day[6:]}" * finished.setup.is_daily
    lines = [
        f"{rule_files.heading(setup.rules)}{occasion}",
        f"{setup.name(1)}: {told}{', assisted' * shared.assisted}.",
        f"Can you do better with the same {duelling.pieces}?",
        f"cardcli duel {code}",
    ]
    facts = {"player": setup.name(1), "score": figures.standings(setup, shared.result)[0].score}
    return Report({"code": code, **facts, "given_away": given_away, "assisted": shared.assisted}, lines)
