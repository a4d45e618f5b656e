"""This module runs one text screen at a hosted table. The host's screen runs it just as each ssh guest's does.

The loop shows whatever the room has sent, and then asks the person something. A new message from the room interrupts
the question, by raising Woken, and the loop goes round again.
"""

import contextlib

from cardcli.cli.hosting.game_display import GameDisplay
from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.modes.choose import mode_of
from cardcli.cli.playing import questions
from cardcli.cli.playing.person import Person
from cardcli.cli.playing.prompt_context import NOT_BEGUN
from cardcli.cli.screens.shared import SharedScreen
from cardcli.core.setup import SeatKind
from cardcli.core.view import Prompt
from cardcli.drawing.words import counted
from cardcli.errors import IllegalMove
from cardcli.host.client import Client
from cardcli.host.hosted_game import out_of_turn_message
from cardcli.host.updates import Moved, Update
from cardcli.match.match import Request
from cardcli.match.snapshot import Snapshot
from cardcli.system.bell import Woken, wait_for

_SECONDS_A_COMPUTER_MAY_THINK = 0.3  # Only after this is anybody told to wait for it.


class _Quit(Exception):
    """The person has asked to leave the table."""


class ClientLoop:
    """A ClientLoop follows the game on one screen, and sends the room that screen's moves."""

    def __init__(self, table: HostedTable, client: Client, screen: SharedScreen, sorts_dice: bool = False) -> None:
        self._table = table
        self._room = table.room
        self._client = client
        self._screen = screen
        self._context = HostedContext(table, client, screen)
        self._display = GameDisplay(self._context, screen, sorts_dice)
        self._person = Person(self._context)
        # What somebody types while they wait must not be played as a move when their turn comes.
        self._should_drop_typed_ahead = False
        self._is_at_first_position = False  # Nobody has moved since the table opened, and it may lack some guests.

    def run(self, expected: Snapshot | None = None) -> None:
        """Run until the person quits or the room dismisses them.

        `expected` is a sample of the game to come. While the guests arrive, the solver prepares for its computers.
        """
        coaching = self._context.coaching
        with contextlib.closing(self._display), contextlib.closing(coaching), contextlib.suppress(_Quit):
            self._display.open()
            coaching.use_background()
            if expected:
                coaching.prepare(expected)
            if not self._screen.draws_pictures:
                self._screen.say(self._table.attendance_lines())
            while True:
                was_dismissed = self._client.is_dismissed  # This is read first, so that no last message is missed.
                self._show_messages()
                if was_dismissed:
                    return
                if not self._client.is_dismissed:
                    with contextlib.suppress(Woken):
                        self._ask()

    def _show_messages(self) -> None:
        while (message := self._client.take()) is not None:
            if isinstance(message, str):
                self._context.news.add([message])
                self._invite_absent_guests()
                continue
            # One answer can hold several moves, as "10" does in War. An undo or a new game cancels those that are left.
            if not isinstance(message.change, Moved):
                self._person.forget_rest_of_answer()
            self._display.show(message, self._person.has_more_to_play)
            if message.snapshot.is_persons_turn and not self._is_asked(message):
                self._should_drop_typed_ahead = True
            self._is_at_first_position = message.change is None and message.game_number == 0
            self._invite_absent_guests()

    def _invite_absent_guests(self) -> None:
        """After `host --resume`, show the QR code until all the guests are back or somebody moves."""
        if not self._is_at_first_position:
            return
        if self._room.attendance().away:
            self._context.show_qr_code()
        else:
            self._screen.take_poster_down()
            self._is_at_first_position = False

    def _is_asked(self, update: Update) -> bool:
        """Tell whether this screen is to ask for the next move.

        On a shared scorepad, every keyboard is asked for every person's move. A script is asked only for its own, and
        once it has run out the phones carry on without it.
        """
        if not update.is_shared_pad:
            return self._client.is_to_move(update)
        if self._screen.has_keyboard:
            return self._client.may_move(update)
        return self._client.is_to_move(update) and not self._screen.has_input_ended

    def _ask(self) -> None:
        """Put the question that suits the state of the table, and act on the answer."""
        update = self._context.update
        if update is None:
            self._wait_for_guests()
        elif update.is_over and self._client.is_host:
            self._offer_next_game(update)
        elif self._is_asked(update):
            self._make_move(update)
        else:
            self._wait_for_turn(update)

    def _make_move(self, update: Update) -> None:
        if self._should_drop_typed_ahead and self._screen.forget_typed():
            self._context.show_command_refusal("What was typed before your turn is not played.")
        self._should_drop_typed_ahead = False
        move = self._person.decide(update.snapshot.position)
        if isinstance(move, str):
            self._play(update, move)
        elif not (update.is_shared_pad and self._screen.has_input_ended):
            raise _Quit

    def _play(self, update: Update, move: str) -> None:
        try:
            self._room.play(self._client, update, move, keeps_turn=self._person.has_more_to_play)
        except IllegalMove as refusal:  # The game changed after the move was checked, as by somebody's undo.
            self._person.forget_rest_of_answer()
            self._context.show_command_refusal(str(refusal))

    def _offer_next_game(self, update: Update) -> None:
        """Ask the host about another game. On a pipe, finish a series unasked, or leave the choice to the phones."""
        finished = self._room.finished_games()[update.game_number]
        has_more_games = mode_of(finished).has_more_games()
        if self._screen.has_keyboard:
            self._ask_about_next_game(update, has_more_games)
        elif self._room.permissions.next_game:
            self._ask_while_waiting("Waiting for another game...", "The game is over.", has_empty_seat=False)
        elif has_more_games:
            self._room.start_next_game(self._client)
        else:
            raise _Quit

    def _ask_about_next_game(self, update: Update, has_more_games: bool) -> None:
        """Ask once, and act on the answer. On a shared scorepad, that may be a correction of the finished game."""
        prompt = questions.play_again_prompt(has_more_games, tip="yes, or no to close the table")
        line = questions.ask(self._context, lambda: prompt)
        if isinstance(line, Request):
            raise _Quit
        scorekeeping = self._context.game.scorekeeping
        if update.is_shared_pad and scorekeeping and scorekeeping.is_correction(line):
            correction = self._person.move_meant_by(line)
            if isinstance(correction, str):
                self._play(update, correction)
            return

        goes_on = questions.read_yes_or_no(self._context, line)
        if goes_on is False:
            raise _Quit
        if goes_on:
            # A phone may have dealt the next game, or reopened this one, a moment ago.
            with contextlib.suppress(IllegalMove):
                self._room.start_next_game(self._client)

    def _wait_for_guests(self) -> None:
        if self._screen.draws_pictures:
            self._context.news.show_below(self._table.describe_for(self._client))
            self._context.show_qr_code()
        if self._room.permissions.early_start:
            self._ask_while_waiting("Type start when everybody is in.", NOT_BEGUN, has_empty_seat=False)
            return
        guests = counted(self._room.attendance().free_seats, "more guest")
        self._ask_while_waiting(f"Waiting for {guests}...", NOT_BEGUN, has_empty_seat=True)

    def _wait_for_turn(self, update: Update) -> None:
        seat = update.seat_to_move
        attendance = self._room.attendance()
        if seat.kind is SeatKind.COMPUTER or seat.name in attendance.replaced:
            # If its move arrives within this time, the question below is interrupted before it is shown.
            wait_for(self._client.bell, seconds=_SECONDS_A_COMPUTER_MAY_THINK)
        refusal = out_of_turn_message(update)
        if update.is_over:
            self._ask_while_waiting("Waiting for the host...", refusal, has_empty_seat=False)
        elif seat.name in attendance.away:
            self._ask_while_waiting(f"Waiting for {seat.name}, who is away...", refusal, has_empty_seat=True)
        else:
            self._ask_while_waiting(f"Waiting for {seat.name}...", refusal, has_empty_seat=False)

    def _ask_while_waiting(self, status: str, refusal: str, has_empty_seat: bool) -> None:
        """Say what is awaited, and carry out commands meanwhile. Any other line gets the refusal."""
        self._should_drop_typed_ahead = True
        # A terminal shows the first of the tips that fits its width.
        if not self._client.is_host:
            tips = ["quit leaves"]
        elif has_empty_seat:
            tips = ["computer fills the empty seats · quit closes the table", "quit closes the table"]
        else:
            tips = ["quit closes the table"]
        prompt = Prompt(status, tips=tuple(tips), is_idle=True)
        if isinstance(questions.ask(self._context, lambda: prompt), Request):
            raise _Quit
        self._context.show_command_refusal(refusal)
