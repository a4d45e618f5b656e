"""This module plays a duel, for `cardcli duel`: the game that a friend's code holds, with the same dice or cards.

The code is the text that `cardcli share` printed for the friend. A first try is the player's earliest saved game with
the same seed. A game that is marked as assisted is kept out of the high scores.
"""

from collections.abc import Sequence
from dataclasses import replace

from cardcli import config
from cardcli.cli.actions.challenge_input import ask_for_challenge, read_piped_challenge
from cardcli.cli.actions.solo_game import ask_name_on_terminal, open_play_loop, solo_seats
from cardcli.cli.modes.daily import tries_of
from cardcli.cli.playing.pipe import play_over_pipe
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.choices import Choice
from cardcli.match.match import Match
from cardcli.saves import codes, ids, record


def play_duel(code_words: Sequence[str], player: str | None, as_json: bool) -> None:
    """Play the game that a code holds. The code may be anywhere in the words, and is asked for if there are none."""
    text = " ".join(code_words)
    if not text and as_json:
        text = read_piped_challenge()
    elif not text:
        text = ask_for_challenge()
    code = codes.find_code(text)
    rival_setup = codes.decode(code).setup

    game = rival_setup.declaration
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    if player is None and not as_json:
        player = ask_name_on_terminal(game, defaults)
    seats = solo_seats(game, defaults, player)
    duel = Match(replace(rival_setup, seats=tuple(seats), duel=code))

    if as_json:
        play_over_pipe(duel, delay=0, writable=True)
    else:
        _play_on_screen(duel, rival_setup.name(1), defaults)


def _play_on_screen(duel: Match, rival_name: str, defaults: config.Defaults) -> None:
    """Play the duel. If the player has had this seed before, go back to that game, or count this one as assisted."""
    if first_try := tries_of(duel.setup).get(duel.setup.seed):
        saved = record.read(ids.path_of(first_try.game_id))
        # Only a terminal goes back to the earlier game. Piped output must be the same whatever games are saved.
        if output.is_terminal():
            if saved.match.result is None and saved.match.setup.duel == duel.setup.duel:
                open_play_loop(duel.setup.declaration, defaults).resume(saved)
                return
            if _can_compare(saved.match, duel) and _ask_whether_to_compare():
                _show_comparison(saved.match, duel, defaults)
                return
        output.note(f"You have played this seed before, as {first_try.game_id}, so this game counts as assisted.")
        duel.mark_assisted()

    greeting = f"A duel with {rival_name}. You see each of their turns after your own."
    open_play_loop(duel.setup.declaration, defaults).begin(duel, [greeting])


def _can_compare(first_try: Match, duel: Match) -> bool:
    return first_try.result is not None and first_try.setup.options == duel.setup.options


def _ask_whether_to_compare() -> bool:
    choices = [
        Choice(value=True, title="Compare", about="your first try, beside theirs"),
        Choice(value=False, title="Play", about="as practice"),
    ]
    return screen.open_menus().select("You have played this game.", choices)


def _show_comparison(first_try: Match, duel: Match, defaults: config.Defaults) -> None:
    """Show the duel as it ends when the player makes the moves of their first try."""
    for move in first_try.moves:
        duel.play(move)
    open_play_loop(duel.setup.declaration, defaults).watch(duel)
