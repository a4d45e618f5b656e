"""How listings grow with the number of saved games, and memory with the length of one."""

import itertools
import os
from functools import partial

from measure import CARDCLI, compare, in_turns, peak_megabytes, report, scratch_home, seconds_of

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
    player = match.game.strategy.player(games.declaration_of(name).default_strategy, cache)
    writer = record.Writer(match)
    return writer.header() + "".join(map(writer.lines, match.run([player] * 2)))


def listings(home):
    records = [whole_game(name, seed, Cache(home)) for seed in range(10) for name in games.GAMES]
    for name, count in {"none": 0, "many": 10_000}.items():
        folder = home / name / "games"
        folder.mkdir(parents=True)
        for game_id, text in zip(itertools.islice(ids.new_ids(), count), itertools.cycle(records)):
            (folder / (game_id + ids.SUFFIX)).write_text(text)

    def command(args, saved):
        return partial(seconds_of, CARDCLI, *args.split(), CARDCLI_HOME=str(home / saved))

    report("indexing 10,000 games, s", command("stats", "many")())
    # No game fits the third, so it looks at every one.
    for args in ("stats", "history yahtzee --player Ann", "history --player Nobody", "history"):
        took = in_turns(25, none=command(args, "none"), many=command(args, "many"))
        compare(f"{args}, 10,000 / none", took["many"], took["none"], at_most=3)


def memory(home):
    rules, typed = home / "endless.toml", home / "typed"
    rules.write_text('base = "classic"\npickup = "player-first"')
    typed.write_text("auto\n")
    peaks = {}
    for length, args in {"short": ["--seed", "5"], "long": ["--seed", "273", "--rules", rules]}.items():
        os.environ["CARDCLI_HOME"] = str(home / length)
        with typed.open() as auto:
            peaks[length] = {"war": peak_megabytes(CARDCLI, "war", *args, stdin=auto)}
        peaks[length] |= {name: peak_megabytes(CARDCLI, name) for name in ("history", "replay", "review")}
    rounds = record.read(ids.path_of(ids.saved_ids()[0])).match.position.rounds
    for name, peak in peaks["long"].items():
        report(f"{name} over {rounds:,} rounds, MB", peak, f"({peak / peaks['short'][name]:.2f} of a short game's)", 70)


with scratch_home() as home:
    listings(home)
    memory(home)
