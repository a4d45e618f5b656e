"""How `history` and `stats` grow with the number of saved games."""

import itertools
from functools import partial
from statistics import mean

from measure import CARDCLI, compare, in_turns, scratch_home, seconds_of

from cardcli import games
from cardcli.core.setup import Seat, seat_for
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.saves import ids, record
from cardcli.system.cache import Cache


def whole_game(name, seed, cache):
    """The record of a person who plays as the computer would."""
    seats = [Seat("Ann"), *([seat_for("Medium", "medium")] if name == "yahtzee" else [])]
    match = Match(new_setup(load_rules(name, "house"), seed, seats, {"hands": 20} if name == "acey" else {}))
    player = match.game.strategy.player(games.declared(name).default_strategy, cache)
    writer = record.Writer(match)
    return writer.header() + "".join(map(writer.lines, match.run([player] * 2)))


with scratch_home() as home:
    records = [whole_game(name, seed, Cache(home)) for seed in range(10) for name in games.GAMES]
    thousands = [f"thousand {number}" for number in range(10)]
    for name, count in {"none": 0, "many": 10_000, **dict.fromkeys(thousands, 1000)}.items():
        folder = home / name / "games"
        folder.mkdir(parents=True)
        for game_id, text in zip(itertools.islice(ids.new_ids(), count), itertools.cycle(records)):
            (folder / (game_id + ids.SUFFIX)).write_text(text)

    def command(name, saved):
        return partial(seconds_of, CARDCLI, name, CARDCLI_HOME=str(home / saved))

    took = in_turns(25, none=command("history", "none"), many=command("history", "many"))
    compare("history, 10,000 games / none", took["many"], took["none"], at_most=3)
    # The small case is the mean of ten folders, so that both last as long and read as many files.
    took = in_turns(3, few=lambda: mean(command("stats", each)() for each in thousands), many=command("stats", "many"))
    compare("stats, 10,000 games / 1,000", took["many"], took["few"], at_most=10)
