"""This module runs games one after another at a screen: it deals, saves, shows the ending and asks to play again."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardcli.cli.modes.choose import mode_of
from cardcli.cli.modes.mode import Mode
from cardcli.cli.playing import questions
from cardcli.cli.playing.after_game import ask_to_play_again
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.house_note import house_note_for_newcomer
from cardcli.cli.playing.saving import Saving
from cardcli.cli.playing.screen_game import ScreenGame
from cardcli.cli.screens.progress_bars import table_cache
from cardcli.cli.screens.screen import Screen
from cardcli.core.setup import SeatKind
from cardcli.core.view import Intro, Prompt
from cardcli.match.computers import bot_sources_for_resuming, bots_of
from cardcli.match.match import Match, Request
from cardcli.match.next_game import next_game

if TYPE_CHECKING:
    from cardcli.saves.record import Record

# Plain mode shows a prompt's `keys`, and a terminal its `tips`.
_AFTER_THE_ONLY_GAME = Prompt(
    "That was the game.", keys="Enter leaves; or type review, or stats", tips=("Enter leaves · or review, or stats",)
)
_FAREWELL = ("OK, HOPE YOU HAD FUN.", "THANKS FOR PLAYING!")


class _Upcoming(NamedTuple):
    """An _Upcoming is the next game of a series. It is saved early, as its record holds the score of the series."""

    mode: Mode
    saving: Saving


class PlayLoop:
    """A PlayLoop is used once, through `begin`, `resume`, `watch` or `replay`.

    What differs in the daily game, a duel or a series is left to the game's Mode.
    """

    _game: ScreenGame  # This is the game on the screen. Each of the four ways in sets it first.

    def __init__(self, screen: Screen, writable: bool = True, sorts_dice: bool = False) -> None:
        """Prepare to play. Unless `writable`, nothing goes to the disk. With `sorts_dice`, dice are shown sorted."""
        self._screen = screen
        self._writable = writable
        self._sorts_dice = sorts_dice
        self._cache = replace(table_cache(), writable=writable, progress=screen.progress, warn=self._warn)
        self._saving = Saving(screen, writable)
        self._coaching = Coaching(screen, self._cache)
        self._bot_sources: dict[str, str] = {}  # This gives the `file.py:function` to load for each bot in the setup.
        self._finished: list[Match] = []
        self._upcoming: _Upcoming | None = None

    def begin(self, match: Match, greeting: Sequence[str] = ()) -> None:
        """Play a new game, and as many more as the players like."""
        self._bot_sources = {bot: bot for bot in bots_of(match.setup)}
        self._set_game(mode_of(match))
        intro = match.game.intro() if match.game.intro else None
        with self._screen_for_play(intro):
            answer = self._offer_rules(intro)
            if answer is Request.QUIT:
                return
            if answer is True:
                self._screen.say(match.setup.rules.explain())
            else:  # Somebody who hasn't read the rules is warned if they differ from the usual ones.
                greeting = [*house_note_for_newcomer(match.setup.rules), *greeting]
            self._saving.start(self._game.mode)
            self._game.show_opening(greeting)
            self._play_games()

    def resume(self, found: Record, bots: Sequence[str] = ()) -> None:
        """Go on with a saved game, and play as many more as the players like. `bots` names its bots again."""
        self._bot_sources = bot_sources_for_resuming(found.match, bots, found.path, self._cache)
        self._set_game(mode_of(self._saving.resume(found)))
        with self._screen_for_play(intro=None):
            self._game.show_opening()
            self._screen.say(self._game.mode.lines_on_resume())
            self._play_games()

    def watch(self, match: Match) -> None:
        """Show a game in which no person has to move, and the rest of its series if it has one."""
        self._bot_sources = {bot: bot for bot in bots_of(match.setup)}
        self._set_game(mode_of(match))
        with self._screen.opened(match.game.view.BANNER, None):
            self._show_whole_game()
            while self._game.mode.has_more_games():
                self._set_game(self._deal_next_game())
                self._show_whole_game()

    def replay(self, recorded: Match) -> None:
        """Show a saved game again from its deal."""
        seats = tuple(replace(seat, kind=SeatKind.RECORDED) for seat in recorded.setup.seats)
        match = Match(replace(recorded.setup, seats=seats))
        self._set_game(mode_of(match), recorded.moves)
        with self._screen.opened(match.game.view.BANNER, None):
            self._show_whole_game()

    def _set_game(self, mode: Mode, recorded_moves: Iterable[str] = ()) -> None:
        self._game = ScreenGame(
            mode,
            self._screen,
            self._coaching,
            self._cache,
            sorts_dice=self._sorts_dice,
            bot_sources=self._bot_sources,
            recorded_moves=recorded_moves,
        )

    def _warn(self, text: str) -> None:
        self._screen.note(text, urgent=True)

    def _show_whole_game(self) -> None:
        game = self._game
        game.show_opening()
        game.play_with_later_corrections()
        if game.match.result is None:
            self._screen.say(["The record stops here: this game is unfinished."])
            return
        from cardcli.cli.playing import ending  # It loads the reviews, which the first move shouldn't wait for.

        self._screen.end(game.perspective, ending.watched_ending(game.mode, game.perspective, self._cache))

    @contextlib.contextmanager
    def _screen_for_play(self, intro: Intro | None) -> Iterator[None]:
        """Open the screen for the block. However that ends, close the records and the background thread."""
        with self._screen.opened(self._game.match.game.view.BANNER, intro):
            try:
                self._coaching.use_background_if_terminal()
                self._coaching.prepare(self._game.match.snapshot(), for_review=self._game.mode.prepares_review)
                yield
            finally:
                self._saving.stop_and_tell_how_to_resume(self._bot_sources)
                if self._upcoming:
                    self._upcoming.saving.stop_and_tell_how_to_resume(self._bot_sources)
                self._coaching.close()
        if self._game.match.result is not None:
            self._game.mode.sign_off()

    def _offer_rules(self, intro: Intro | None) -> bool | Request:
        """Ask whether to show the rules, in a game that opens with that question."""
        if intro is None:
            return False
        context = self._game.context
        context.is_at_intro = True
        prompt = Prompt(intro.question, tips=("yes or no",))
        answer = questions.ask_yes_or_no(context, prompt, other_words_mean_no=True)
        context.is_at_intro = False
        return answer

    def _play_games(self) -> None:
        """Play until the players quit, or say no to another game."""
        while True:
            self._play_until_settled()
            if not self._game.context.wants_next_game:
                return
            self._start_next_game()

    def _play_until_settled(self) -> None:
        """Play one game until it is left, or it ends and nobody changes it any more.

        A yes to "play again" sets the context's `wants_next_game`, just as the `restart` command does.
        """
        game = self._game
        while True:
            game.play()
            if game.match.result is None:
                return
            self._save_upcoming_game()
            self._show_ending()
            answer = self._ask_about_another_game()
            if isinstance(answer, bool) or answer is Request.QUIT:
                break
            self._discard_upcoming_game()
            game.change_finished_game(answer)

        if game.context.changes_for_next_game:  # The next game of a series was saved with other players.
            self._discard_upcoming_game()
            self._save_upcoming_game()
        if answer is True:
            game.context.wants_next_game = True
        elif answer is False:
            self._screen.say(_FAREWELL)

    def _show_ending(self) -> None:
        from cardcli.cli.playing import ending  # It loads the reviews, which the first prompt shouldn't wait for.

        game = self._game
        shown = ending.played_ending(game.mode, game.perspective, self._finished, self._cache)
        if game_id := self._saving.game_id:
            shown = shown._replace(bests=ending.personal_bests(game.match, game_id))
        game.context.ending = shown
        self._screen.end(game.perspective, shown)
        self._saving.tell_finished(game.mode)

    def _ask_about_another_game(self) -> bool | Request | str:
        """Return whether to play again, or a Request such as an undo, or a correction such as `fix 1 fours 12`."""
        if self._game.mode.offers_another_game:
            return ask_to_play_again(self._game.context, self._game.person)
        # The prompt stays for commands such as review. Any other answer leaves.
        answer = questions.ask(self._game.context, lambda: _AFTER_THE_ONLY_GAME)
        if isinstance(answer, Request):
            return answer
        return Request.QUIT

    def _deal_next_game(self) -> Mode:
        last = self._game.match
        has_coach = self._coaching.is_on(last.public)
        return mode_of(next_game(last, has_coach, self._game.context.changes_for_next_game))

    def _save_upcoming_game(self) -> None:
        if self._game.mode.has_more_games():
            mode = self._deal_next_game()
            self._upcoming = _Upcoming(mode, Saving(self._screen, self._writable))
            self._upcoming.saving.start(mode)

    def _discard_upcoming_game(self) -> None:
        if self._upcoming:
            self._upcoming.saving.discard()
            self._upcoming = None

    def _start_next_game(self) -> None:
        last = self._game
        if last.match.result is not None:
            self._finished.append(last.match)
        self._sorts_dice = last.perspective.sorts_dice
        self._saving.stop_and_tell_how_to_resume(self._bot_sources, needs_id=True)
        if self._upcoming:
            mode = self._upcoming.mode
            self._saving = self._upcoming.saving
            self._upcoming = None
        else:
            mode = self._deal_next_game()
            self._saving.start(mode)
        self._set_game(mode)
        self._game.show_opening()
