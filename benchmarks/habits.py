"""How the points that `easy` and `medium` give away are split among the habits."""

from collections import Counter

from measure import report, scratch_home

from cardcli.analysis.review import replay_for_review
from cardcli.core.setup import Seat
from cardcli.games.yahtzee.game import GAME
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder

GAMES = 200
# A mistake gets one of these only when no other habit fits it.
CATCH_ALLS = ("wrong-dice", "wrong-box")


def shares(rules, level, cache):
    """Each habit's percentage of the points given away, in games that a person plays as this level would."""
    costs = Counter()
    player = GAME.strategy.player(level, cache)
    for seed in range(1, GAMES + 1):
        match = Match(new_setup(load_rules("yahtzee", rules), seed, [Seat("Ann")], {}))
        while match.result is None:
            match.play(player(match.position))
        for leak in GAME.coach.lessons(replay_for_review(match), cache)[1].leaks:
            costs[leak.kind] += leak.cost
    return Counter({kind: 100 * cost / costs.total() for kind, cost in costs.items()})


if __name__ == "__main__":
    with scratch_home():
        for rules in ("official", "house", "yatzy"):
            for level in ("easy", "medium"):
                found = shares(rules, level, Cache(tables_folder()))
                largest = ", ".join(f"{kind} {share:.0f}" for kind, share in found.most_common(5))
                catch_alls = sum(found[kind] for kind in CATCH_ALLS)
                report(f"catch-all habits, {rules}, {level}, %", catch_alls, f"({largest})", at_most=25)
