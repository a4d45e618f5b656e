"""The daily game: which try counts, and what is said when one ends."""

from datetime import date

from cardcli.analysis.first_tries import first_tries, seed_of, streak
from cardcli.analysis.share_text import share_message
from cardcli.cli.screens import output, progress_bars
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import count
from cardcli.match.match import Match
from cardcli.saves import ids, record
from cardcli.saves.summary import Summary


def tries_of(setup: Setup[Rules]) -> dict[int, Summary]:
    with progress_bars.progress_if_slow("Reading") as report:
        return first_tries(setup.rules, setup.name(1), report)


def sign_off(finished: Match) -> None:
    """The streak, and the lines to share of the try that counts."""
    tries, today, seed = tries_of(finished.setup), date.today(), finished.setup.seed
    first = record.read(ids.path_of(tries[seed].game_id)).match if seed in tries else finished
    is_practice = first.result is not None and list(first.moves) != list(finished.moves)
    told = f"Your streak is {count(streak(tries, today), 'day')}."
    told += " Only a game that is begun on its day adds to it." * (seed != seed_of(today))
    output.say("", told, f"To paste into a chat{', from your first try' * is_practice}:", "")
    output.say(
        *share_message(first if first.result is not None else finished, progress_bars.table_cache()).lines, wrap=False
    )
