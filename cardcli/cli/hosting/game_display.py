"""This module shows a room's updates on one client's screen: a new game, a move, an undo, and the ending."""

import contextlib
import time

from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.hosting.news import who_entered_it
from cardcli.cli.hosting.seat_perspective import SeatPerspective
from cardcli.cli.playing.house_note import house_note
from cardcli.cli.screens import output
from cardcli.cli.screens.shared import SharedScreen
from cardcli.host import fairness
from cardcli.host.updates import Moved, Undone, Update

_SECONDS_AN_ENDING_STAYS = 5.0  # A guest sees it for this long, even if the next game is ready.


class GameDisplay:
    """A GameDisplay never makes a move. It keeps the context's `update` and `perspective` in step with the screen."""

    def __init__(self, context: HostedContext, screen: SharedScreen, sorts_dice: bool) -> None:
        self._context = context
        self._client = context.client
        self._screen = screen
        self._sorts_dice = sorts_dice
        self._open_screen = contextlib.ExitStack()
        self._ended_at = 0.0
        self._games_ended: set[int] = set()  # A game on a shared scorepad ends again at each correction.

    def open(self) -> None:
        """Take the screen over for the game."""
        self._open_screen.enter_context(self._screen.opened(self._context.game.view.BANNER, None))

    def close(self) -> None:
        """Give the screen back to the shell."""
        self._open_screen.close()

    def show(self, update: Update, person_has_more_to_play: bool) -> None:
        """Show an update. `person_has_more_to_play` says that this client's last answer holds more moves."""
        context = self._context
        previous = context.update
        context.update = update
        context.news.clear()
        is_playing = len(self._client.seats_in(update)) > 0

        if previous is None or previous.game_number != update.game_number:
            self._show_new_game(update, is_first=previous is None)
        elif isinstance(update.change, Moved):
            perspective = context.game_on_screen()
            perspective.snapshot = update.snapshot
            if previous.is_over:  # A shared scorepad can be corrected after its end.
                self._screen.reopen()
            if is_playing:
                context.coaching.show_cost(previous.snapshot, update.change.move)
            self._screen.show(perspective, perspective.is_persons_turn and not person_has_more_to_play)
            context.news.add(who_entered_it(update))
        else:
            self._show_afresh(update)

        if is_playing:
            context.coaching.show_chances(update.snapshot)
        if update.is_over:
            self._show_ending(update)

    def _show_new_game(self, update: Update, is_first: bool) -> None:
        context = self._context
        if context.perspective:
            self._sorts_dice = context.perspective.sorts_dice
        if not is_first and not self._client.is_host:
            self._screen.rest(max(0, self._ended_at + _SECONDS_AN_ENDING_STAYS - time.monotonic()))
        if self._screen.draws_pictures:
            # Players check the seed's hash against the seed that is revealed at the end. So the hash is also printed
            # outside the game's screen, where it stays.
            self.close()
            output.say(update.seed_promise.hash_line(), wrap=False)
            self.open()

        perspective = SeatPerspective(update, self._client.seats_in(update), self._sorts_dice)
        context.perspective = perspective
        self._screen.begin(perspective)
        lines = update.seed_promise.lines()
        if is_first:
            lines += house_note(context.rules)
        context.news.add(lines)
        if not perspective.has_moves:  # The deal is played out. Somebody who joins later just sees the board.
            self._screen.show(perspective, perspective.is_persons_turn)

    def _show_afresh(self, update: Update) -> None:
        """Draw the game again after an undo, or after this screen fell so far behind that it skipped moves."""
        perspective = self._context.game_on_screen()
        perspective.snapshot = update.snapshot
        if update.mover not in self._client.seats_in(update):  # It is no longer our turn, so drop any marked dice.
            self._screen.forget_typed()
        self._screen.redraw(perspective)
        if isinstance(update.change, Undone):
            self._context.news.add([f"{update.change.by} took back {perspective.shown_move(update.change.move)}."])

    def _show_ending(self, update: Update) -> None:
        table = self._context.table
        perspective = self._context.game_on_screen()
        self._screen.end(perspective, table.ending_of(update, perspective))
        finished = table.room.finished_games()[update.game_number]
        if update.game_number not in self._games_ended:
            self._games_ended.add(update.game_number)
            for line in fairness.how_to_check(finished.setup):
                self._screen.note(line)
        self._ended_at = time.monotonic()
