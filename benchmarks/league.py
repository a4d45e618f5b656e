"""How the time of a league grows with its chat, and what the index saves when the same chat is read again."""

import random
from functools import partial

from measure import CARDCLI, compare, in_turns, scratch_home, seconds_of

from cardcli.analysis.share_text import share_message
from cardcli.analysis.strip import PICTURE_MARKS
from cardcli.core.setup import Seat
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.system.cache import Cache
from cardcli.system.folders import index_file, tables_folder

CODES = 3000
CHAT_BYTES = 10_000_000
LEVELS = {"Ann": "perfect", "Bo": "medium", "Cy": "easy"}
TALK = ["well played", "see you at 8", "who has the 2nd key?", "dinner is on Sunday 😀", "https://example.com/a1B2c3D4"]


def challenge(number, cache):
    """Return the message of a whole game of `official`. Each seed is played by all three players."""
    seed, place = divmod(number, len(LEVELS))
    name, level = list(LEVELS.items())[place]
    match = Match(new_setup(load_rules("yahtzee", "official"), seed, [Seat(name)], {}))
    list(match.run([match.game.strategy.player(level, cache)]))
    return "\n".join(share_message(match, cache, PICTURE_MARKS, streak=None).lines)


def with_small_talk(message, chance):
    text = f"[26/12/2026, 09:14:02] Ann: {message}\n"
    while len(text.encode()) < CHAT_BYTES / CODES:
        text += f"[26/12/2026, 09:15:40] Di: {' '.join(chance.choices(TALK, k=2))}\n"
    return text


def first_reading(chat):
    """Time a league that has its solver's table, and has met none of the codes."""
    index_file().unlink(missing_ok=True)
    return seconds_of(CARDCLI, "league", chat)


with scratch_home() as home:
    chance = random.Random(1)
    cache = Cache(tables_folder())
    parts = [with_small_talk(challenge(number, cache), chance) for number in range(CODES)]
    whole, tenth = home / "whole.txt", home / "tenth.txt"
    whole.write_text("".join(parts), "utf-8")
    tenth.write_text("".join(parts[: CODES // 10]), "utf-8")
    took = in_turns(
        3,
        tenth=partial(first_reading, tenth),
        whole=partial(first_reading, whole),
        again=partial(seconds_of, CARDCLI, "league", whole),
    )
    compare("league, 10 MB and 3,000 codes / a tenth", took["whole"], took["tenth"], at_most=12)
    compare("the same league again / the first time", took["again"], took["whole"])
