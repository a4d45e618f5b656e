"""This module is the room in which a game with guests is played. It knows nothing of ssh, or of any screen.

A client enters, takes messages from its queue, and calls the room to move. The room judges every call. A refusal is an
IllegalMove or a BadInput that is raised to the caller alone, and the game goes on as it was. Any thread may call.

A seat is free if no guest has taken it yet, and empty if its guest has gone. A computer's strategy is either a built-in
level, such as "easy", or a bot, which is the host's own function. A stand-in is a computer that plays an empty seat.
A shared pad is a game with real dice in which anybody who has a seat may write on any card, even once it is over.
"""

import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardcli.core.game import Player, Position
from cardcli.core.setup import SeatKind
from cardcli.drawing.words import join_list, quoted
from cardcli.errors import BadInput, IllegalMove
from cardcli.host.client import Client
from cardcli.host.hosted_game import HostedGame
from cardcli.host.room_saves import RoomSaves
from cardcli.host.roster import Roster
from cardcli.host.updates import Attendance, Message, Update
from cardcli.match.computers import computer_player, names_a_bot, reporting_strategy_faults
from cardcli.match.match import Match
from cardcli.match.next_game import next_seats, with_further_change
from cardcli.saves.record import Record
from cardcli.system.background import Background
from cardcli.system.bell import Bell
from cardcli.system.cache import Cache

# A Deal makes the first game, given the guests' names and the levels of any computers that took free seats.
Deal = Callable[[Sequence[str], Sequence[str]], Match]

_CLOSED = "The host has closed the table."
_SECONDS_FOR_A_BOT_TO_FINISH = 0.5


class Permissions(NamedTuple):
    """A Permissions says what the host allows, to everybody alike."""

    hints: bool = False
    undo: bool = False
    next_game: bool = False  # Any player may deal the next game, and not only the host.
    early_start: bool = False  # Any player may start the first game without filling the free seats.


class Room:
    """A Room seats the guests, has their moves judged and saved, and tells every client what happened."""

    def __init__(self, roster: Roster, permissions: Permissions, cache: Cache, bot_sources: Mapping[str, str]) -> None:
        """Make an empty room. `bot_sources` gives the `file.py:function` to load for each bot in the setup."""
        self.host = roster.host
        self.permissions = permissions
        self.saves = RoomSaves(self.tell_host)
        self.closing = Bell()  # This rings when the room closes, for the sake of those who have yet to enter.
        self.failure: Exception | None = None  # This is the fault of a computer player that closed the room, if any.
        self._lock = threading.RLock()
        self._roster = roster
        self._deal: Deal | None = None
        self._levels_in_free_seats: list[str] = []
        self._game: HostedGame | None = None
        self._finished: dict[int, Match] = {}  # The key is the game's number.
        self._changes_for_next_game: list[str] = []  # These are moves such as `join Cy`, made between two games.
        # Computers think in a thread of their own, because they may have to build a table while people come and go.
        self._computer_thread = Background(cache)
        # Bots have another thread, because a bot may never return, and then it can't be waited for.
        self._bot_thread = Background(cache)
        self._bot_sources = bot_sources
        self._computers: dict[str, Player[Position]] = {}

    # Opening and closing

    def deal_when_full(self, deal: Deal) -> None:
        """Arrange for `deal` to be called once no seat is free. This returns at once."""
        self._deal = deal

    def resume(self, found: Record) -> None:
        """Go on with a saved game. Its guests' seats are empty until they come back."""
        with self._lock:
            self._start(self.saves.resume(found))

    @property
    def is_closed(self) -> bool:
        """Tell whether the room has closed."""
        return self.closing.is_rung

    def close(self) -> None:
        """Refuse every further move, and dismiss the clients."""
        with self._lock:
            self.closing.ring()
            for client in self._roster.clients:
                client.dismiss()

    def clear_up(self) -> str | None:
        """Close the room and its record, and return the id of the game that is left unfinished, if one was saved."""
        self.close()
        self._computer_thread.stop()
        self._bot_thread.stop(_SECONDS_FOR_A_BOT_TO_FINISH)
        if self._game and self._game.latest.is_over and self._roster.is_shared_pad:
            self.saves.finish(self._game.match)
        return self.saves.close()

    # Coming and going

    def enter(self, name: str) -> Client:
        """Let a guest or a watcher in, and send them the game as it stands."""
        with self._lock:
            if self.is_closed:
                raise BadInput(_CLOSED)
            client = self._roster.admit(name)
            if self._game:
                self._send(client, self._game.latest.afresh())
            if client.has_seat:
                self._send_to_all(f"{client.name} has arrived.", except_for=client)
            else:
                self.tell_host(f"{client.name} is watching.")
            self._deal_if_full()
            return client

    def leave(self, client: Client) -> None:
        """Let a guest or a watcher go. It does no harm to call this twice."""
        with self._lock:
            client.drop_messages()
            client.dismiss()
            if client not in self._roster.clients:
                return
            self._roster.remove(client)
            if self.is_closed or not client.has_seat:
                return
            if self._game:
                self._send_to_all(f"{client.name} has gone. The seat is kept.")
            else:
                self._send_to_all(f"{client.name} has gone.")

    def wake(self, client: Client) -> None:
        """Note that a sleeping phone has its connection back. If a computer stood in for it, that ends."""
        with self._lock:
            client.is_asleep = False
            if not client.is_dismissed and client.name in self._roster.stand_ins:
                del self._roster.stand_ins[client.name]
                self._send_to_all(f"{client.name} is back.", except_for=client)

    def attendance(self) -> Attendance:
        """Return who is here and who is away."""
        with self._lock:
            return self._roster.attendance()

    def is_away(self, name: str) -> bool:
        """Tell whether this is the name of a guest who has gone, and for whom no computer plays."""
        with self._lock:
            return self._roster.is_away(name)

    def tell_host(self, text: str) -> None:
        """Send a line to the host's screen alone."""
        with self._lock:
            self._send(self.host, text)

    # What players may ask

    def check_move(self, client: Client, answering: Update, move: str) -> None:
        """Refuse a move that `play` would refuse, and play nothing."""
        with self._lock:
            self._game_for(client).legal_move(client, answering, move)

    def play(self, client: Client, answering: Update, move: str, keeps_turn: bool = False) -> None:
        """Make the move that a client chose on seeing the update `answering`.

        In War, people take turns to play a round. `keeps_turn` says that this one asked for several in a row.
        """
        with self._lock:
            game = self._game_for(client)
            game.play(client, answering, move, keeps_turn)
            self._publish(game)

    def play_entry(self, client: Client, answering: Update, moves: Sequence[str]) -> None:
        """Make all of a few moves that belong together, such as `turn 2` and then a score, or else none of them."""
        with self._lock:
            game = self._game_for(client)
            game.check_entry(client, answering, moves)
            for move in moves:
                game.play(client, game.latest, move, keeps_turn=False)
                self._publish(game)

    def undo(self, client: Client, answering: Update | None = None) -> None:
        """Take back a client's last decision. If they name the update that they saw, it must be the latest."""
        if not self.permissions.undo:
            raise IllegalMove("Undo is off at this table.")
        with self._lock:
            game = self._game_for(client)
            game.check_is_latest(answering or game.latest)
            game.undo(client)
            self._publish(game)

    def redo(self, client: Client) -> None:
        """Make again the decision that a client has taken back."""
        if not self.permissions.undo:
            raise IllegalMove("Undo is off at this table.")
        with self._lock:
            game = self._game_for(client)
            game.play(client, game.latest, game.match.move_to_redo(), keeps_turn=False)
            self._publish(game)

    def check_hint(self, client: Client) -> None:
        """Refuse unless the client may have a hint now."""
        if not self.permissions.hints:
            raise IllegalMove("Hints are off at this table.")
        with self._lock:
            self._game_for(client).check_hint(client)

    def note_hint(self, client: Client) -> None:
        """Mark the game as assisted, because the client is about to see a hint."""
        with self._lock:
            self.check_hint(client)
            self._game_for(client).match.mark_assisted()

    @property
    def latest(self) -> Update | None:
        """Return the game as it stands, or None before the first is dealt."""
        return self._game.latest if self._game else None

    @property
    def has_unfinished_game(self) -> bool:
        """Tell whether a game has begun and is not over."""
        return self._game is not None and not self._game.latest.is_over

    def finished_games(self) -> list[Match]:
        """Return the games that are over, by their number. Their seeds are no secret any more."""
        with self._lock:
            return list(self._finished.values())

    # Starting games, and who plays in them

    def start_early(self, client: Client) -> None:
        """Deal the first game to those who are here, and leave the free seats out of it."""
        with self._lock:
            if self._game is not None:
                raise IllegalMove("The game has begun already.")
            if not self.permissions.early_start:
                raise IllegalMove("This game begins when its seats are full. The host can give them to a computer.")
            if client not in self._roster.clients or not self._roster.attendance().players:
                raise IllegalMove("Nobody has a seat yet.")
            self._fill_free_seats(level=None)

    def start_next_game(self, client: Client) -> None:
        """Deal another game to the same players."""
        if not client.is_host and not (client.has_seat and self.permissions.next_game):
            raise IllegalMove("Only the host can start the next game.")
        with self._lock:
            game = self._game_for(client)
            if not game.latest.is_over:
                raise IllegalMove("This game is not over yet.")
            self._start(self.saves.game_after(game.match, self._changes_for_next_game))

    def change_next_game(self, client: Client, move: str) -> None:
        """Note a move such as `join Cy` or `leave 2` for the next game on a shared pad, and leave the last as it is."""
        with self._lock:
            game = self._game_for(client)
            if not game.latest.is_over or not game.may_correct(client, move):
                raise IllegalMove("That is for a scorepad, between two games.")
            self._changes_for_next_game = with_further_change(game.match, self._changes_for_next_game, move)
            names = [seat.name for seat in next_seats(game.match, self._changes_for_next_game)]
            self._send_to_all(f"In the next game: {join_list(names)}.")

    def hand_to_computer(self, client: Client, name: str, level: str | None) -> None:
        """Let a computer play for a guest who is away or asleep, or for all of them if `name` is empty.

        Before the first game, computers take all the free seats instead, and keep them for good.
        """
        if not client.is_host:
            raise BadInput("Only the host can hand a seat to a computer.")
        with self._lock:
            if self._game is None and not name:
                self._fill_free_seats(level)
                return
            names = self._guests_to_replace(name)
            game = self._game_for(client)
            setup = game.match.setup
            if setup.scorepad:
                raise BadInput(f"A computer can't stand in for somebody with {setup.scorepad.title}.")
            for guest in names:
                self._roster.stand_ins[guest] = level or setup.declaration.default_strategy
            self._send_to_all(f"A computer stands in for {join_list(names)}, until they are back.")
            self._wake_computer_if_due(game)

    def _fill_free_seats(self, level: str | None) -> None:
        if level:  # Otherwise the deal seats computers of the default level.
            self._levels_in_free_seats = [level] * self._roster.free_seats
        self._roster.free_seats = 0
        self._deal_if_full()

    def _guests_to_replace(self, name: str) -> Sequence[str]:
        away = self._roster.absent_guests
        if not name:
            if not away:
                raise BadInput("No seat is empty.")
            return away
        guest = self._roster.guest_called(name)
        if guest is None or guest not in away:
            # The caller has already tried the word as a computer's level.
            raise BadInput(f"{quoted(name)} is no level, and has no empty seat.")
        return [guest]

    # Running the game. All of these but the last are called with the lock held.

    def _game_for(self, client: Client) -> HostedGame:
        """Return the game in progress, or refuse a client that has no business with it."""
        if self.is_closed:
            raise IllegalMove(_CLOSED)
        if client not in self._roster.clients:
            raise IllegalMove("You have left the table.")
        if self._game is None:
            raise IllegalMove("The game has not begun yet.")
        return self._game

    def _deal_if_full(self) -> None:
        if self._deal and self._game is None and self._roster.free_seats == 0:
            match = self._deal(self._roster.new_guests, self._levels_in_free_seats)
            self.saves.begin(match)
            self._start(match)

    def _start(self, match: Match) -> None:
        game_number = len(self._finished)
        self._game = HostedGame(match, game_number, is_shared_pad=self._roster.is_shared_pad)
        self._changes_for_next_game = []
        self._roster.fix_seats(match.setup)
        self._publish(self._game)

    def _publish(self, game: HostedGame) -> None:
        """Follow up on a change to the game: tell everybody, and let a computer move if it is next."""
        self._roster.follow(game.match.public)
        if game.latest.is_over:
            self._finished[game.latest.game_number] = game.finished_match()
            if not self._roster.is_shared_pad:
                self.saves.finish(game.match)
        self._send_to_all(game.latest)
        self._wake_computer_if_due(game)

    def _send(self, client: Client, message: Message) -> None:
        client.post(message, self.latest)

    def _send_to_all(self, message: Message, except_for: Client | None = None) -> None:
        for client in self._roster.clients:
            if client is not except_for:
                self._send(client, message)

    def _wake_computer_if_due(self, game: HostedGame) -> None:
        update = game.latest
        if update.is_over:
            return
        seat = update.seat_to_move
        if seat.kind is SeatKind.COMPUTER:
            strategy = self._bot_sources.get(seat.strategy, seat.strategy)  # A built-in level is its own name.
            leaving_move = None
        elif seat.name in self._roster.stand_ins:
            strategy = self._roster.stand_ins[seat.name]
            game.note_stand_in_move()
            leaving_move = game.move_that_ends_the_game(self._roster.stand_ins)
        else:
            return
        thread = self._bot_thread if names_a_bot(strategy) else self._computer_thread
        thread.submit(functools.partial(self._move_for_computer, game, update, strategy, leaving_move))

    def _move_for_computer(
        self, game: HostedGame, answering: Update, strategy: str, leaving_move: str | None, cache: Cache
    ) -> None:
        """Choose a move without holding the lock, and make it unless a person has changed the game meanwhile.

        If there is a `leaving_move`, it is made and the strategy is not asked.
        """
        if game.latest is not answering:
            return
        try:
            with reporting_strategy_faults(game.match):
                if strategy not in self._computers:
                    self._computers[strategy] = computer_player(game.match.game, strategy, cache)
                move = leaving_move or self._computers[strategy](answering.snapshot.position)
                with self._lock:
                    if game.latest is answering and not self.is_closed:
                        game.play_for_computer(move)
                        self._publish(game)
        except Exception as error:  # The game can't go on without this seat. The host's thread reports the fault.
            if not self.is_closed:
                self.failure = error
            self.close()
