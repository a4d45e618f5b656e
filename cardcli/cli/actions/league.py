"""This module ranks the players whose duel codes are in a chat, for `cardcli league`.

A code is the text that `cardcli share` prints. An entry is the result that one code replays to.
"""

from collections.abc import Sequence
from datetime import date

from cardcli.analysis.league import League, rank
from cardcli.analysis.league_entries import Entry, entries_for
from cardcli.cli.actions.chat_input import read_chat_from
from cardcli.cli.screens import output, progress_bars
from cardcli.core.figures import Json
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.limits import MAX_CHAT_CODES
from cardcli.saves import ids, store
from cardcli.saves.chat_search import search_chat
from cardcli.saves.summary import Summary

# A key is the name of a game, the label of its rules, and a seed. Together they decide the dice or cards.
_FirstTries = dict[tuple[str, str, int], Summary]


def show_league(file: str | None, as_json: bool) -> None:
    """Print the ranking in each game of a chat, and then the standings. With no file, the chat is pasted or piped."""
    chat = search_chat(read_chat_from(file, may_prompt=not as_json))
    if len(chat.codes) > MAX_CHAT_CODES:
        raise BadInput(f"The chat has more than the limit of {MAX_CHAT_CODES:,} codes. Export fewer days.")
    with progress_bars.progress_if_slow("Playing the codes") as report_progress:
        cache = progress_bars.sharing_bar(progress_bars.table_cache(), report_progress)
        entries = entries_for(chat.codes, cache, report_progress)

    unreadable = chat.damaged_count + len(chat.codes) - len(entries)
    if not entries and unreadable:
        raise BadInput(f"No code in that chat can be played. {_unreadable_note(unreadable)}")
    if not entries:
        raise BadInput("There is no code in that chat. To make one, run cardcli share.")

    league = rank(entries)
    if as_json:
        output.say_json(_as_json(league, unreadable))
    else:
        _print_league(league, unreadable)


def _as_json(league: League, unreadable: int) -> Json:
    return {
        "games": [_game_as_json(game) for game in league.games],
        "standings": [player._asdict() for player in league.standings],
        "unreadable": unreadable,
        "later_tries": league.later_tries,
    }


def _game_as_json(game: Sequence[Entry]) -> Json:
    players = [
        {"name": entry.name, "score": entry.score, "given_away": entry.given_away, "assisted": entry.assisted}
        for entry in game
    ]
    best = game[0]
    return {
        "game": best.game,
        "rules": best.rules,
        "terms": best.terms,
        "seed": best.seed,
        "code": best.code,
        "players": players,
    }


def _print_league(league: League, unreadable: int) -> None:
    from cardcli.cli.study import league_report  # This loads rich, which JSON does without.

    first_tries = _first_tries_on_this_computer()
    for game in league.games:
        # A code is not wrapped, so that it can be copied whole.
        output.say(*league_report.game_lines(game), *_how_to_play(game[0], first_tries), "", wrap=False)
    # The standings come last, so that they stay on the screen however many games there are.
    output.say(*league_report.standings_lines(league))
    if league.later_tries:
        left_out = counted(league.later_tries, "later code")
        output.say(f"Only a name's first code for a game counts. Left out: {left_out}.")
    if unreadable:
        output.say(_unreadable_note(unreadable))


def _unreadable_note(count: int) -> str:
    return f"Damaged, cut short or from a newer cardcli: {counted(count, 'code')}."


def _first_tries_on_this_computer() -> _FirstTries:
    """Return the earliest saved game that anybody has played alone with each seed."""
    first_tries = {}
    with progress_bars.progress_if_slow("Reading") as report_progress:
        # The latest game comes first, so the earliest game of each seed is the one that stays.
        for summary in store.summaries(store.Filter(), lambda warning: None, ids.saved_ids(), report_progress):
            heading = summary.heading
            if len(heading.players) == 1:
                first_tries[heading.game, heading.rules, heading.seed] = summary
    return first_tries


def _how_to_play(best: Entry, first_tries: _FirstTries) -> list[str]:
    """Return a line with the command that plays the entry's game, or none if it has been played on this computer."""
    first_try = first_tries.get((best.game, best.rules, best.seed))
    if first_try and first_try.status.result is None:
        return [f"To finish it: cardcli resume {first_try.game_id}"]
    if first_try:
        return []
    if best.daily_date == date.today().isoformat():
        return ["To play it: cardcli daily"]
    if best.daily_date:
        return [f"To play it: cardcli daily --date {best.daily_date}"]
    return [f"To play it: cardcli duel {best.code}"]
