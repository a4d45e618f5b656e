"""This module enforces the rules of one game with guests: who may move, who may undo, and who may have a hint.

A shared pad is a game with real dice at a table for phones. There, anybody who has a seat may make any person's move.
They may also make a correction, such as `fix` or `join`, at any time.
"""

import copy
from collections.abc import Collection, Sequence

from cardcli.errors import IllegalMove
from cardcli.host.client import Client
from cardcli.host.fairness import seed_promise
from cardcli.host.updates import BY_A_COMPUTER, Moved, Undone, Update
from cardcli.match.match import Match, TurnLimit
from cardcli.match.next_game import guests_now
from cardcli.match.snapshot import Snapshot


def out_of_turn_message(update: Update) -> str:
    """Return the refusal for somebody who moves when the game doesn't wait for them."""
    if update.is_over:
        return "The game is over."
    return f"It is {update.seat_to_move.name}'s turn."


def next_seat_after(seat: int, seats: Sequence[int]) -> int:
    """Return the first of these seats that comes after `seat`, going round the table."""
    for candidate in seats:
        if candidate > seat:
            return candidate
    return seats[0]


class HostedGame:
    """A HostedGame wraps a match, and trusts no client. To refuse, it raises IllegalMove and changes nothing.

    `latest` always describes the game as it stands. This class is not safe for threads, so the room locks it.
    """

    def __init__(self, match: Match, game_number: int, *, is_shared_pad: bool = False) -> None:
        assert match.setup.hosted
        self.match = match
        self._turn_limit = TurnLimit()
        # War has no decisions: its one move, the flip, plays a round for all, and the engine takes it from seat 1.
        # So that all the people have a part, they take turns to flip.
        self._flip_goes_round = not match.setup.declaration.has_decisions
        self._flipper = 1
        self.latest = Update(
            game_number=game_number,
            version=0,
            snapshot=self._detached_snapshot(),
            mover=self._mover(),
            guests=guests_now(match),
            series=match.setup.series,
            seed_promise=seed_promise(match.setup),
            change=None,
            is_shared_pad=is_shared_pad,
        )

    def legal_move(self, client: Client, answering: Update, text: str) -> str:
        """Return a client's move as a record spells it. `answering` is the update that they chose it for."""
        if not client.may_move(self.latest) and not self.may_correct(client, text):
            raise IllegalMove(out_of_turn_message(self.latest))
        self.check_is_latest(answering)
        move = self.match.legal_move(text)
        if not self.latest.is_shared_pad and self.match.is_correction(move) and self._would_change_the_seats(move):
            raise IllegalMove("At a table with guests, the seats and their names stay as they are.")
        return move

    def may_correct(self, client: Client, text: str) -> bool:
        """Tell whether the text is a correction that this client may make out of turn. A watcher may only join."""
        if not self.latest.is_shared_pad or not self.match.is_correction(text):
            return False
        return client.shares_the_pad(self.latest) or text == f"join {client.name}"

    def check_is_latest(self, answering: Update) -> None:
        """Refuse something that was chosen on seeing an earlier update, as the second half of a double tap is."""
        if answering.game_number != self.latest.game_number or answering.version != self.latest.version:
            raise IllegalMove("The game has moved on, so that move was not played.")

    def check_entry(self, client: Client, answering: Update, texts: Sequence[str]) -> None:
        """Refuse a series of moves unless all of them are legal. Only on a shared pad can there be more than one."""
        self.legal_move(client, answering, texts[0])
        if len(texts) > 1 and not client.shares_the_pad(self.latest):
            raise IllegalMove("Make one move at a time.")
        game = self.match.game
        state = self.match.state
        for text in texts:
            position = game.engine.observe(state)
            if len(texts) > 1 and position.seat not in state.setup.people_seats:
                raise IllegalMove("A computer makes its own moves.")
            state, _ = game.engine.play(state, game.canonical_move(position, text))

    def _would_change_the_seats(self, move: str) -> bool:
        state, _ = self.match.game.engine.play(self.match.state, move)
        return state.setup.seats != self.match.public.seats

    def play(self, client: Client, answering: Update, text: str, keeps_turn: bool) -> None:
        """Make a client's move. With `keeps_turn`, they asked for several rounds of War and will send another."""
        move = self.legal_move(client, answering, text)
        is_own_move = client.is_to_move(self.latest) and not self.match.is_correction(move)
        change = Moved(move, by=_name_of(client), is_on_behalf=self.latest.is_shared_pad and not is_own_move)
        self.match.play(move)
        if not keeps_turn:
            self._pass_flip_on()
        self._note_change(change)

    def play_for_computer(self, move: str) -> None:
        """Make a computer's move. Raise StrategyError if its turn never ends."""
        self._turn_limit.count_move(self.match)
        self.match.play(move)
        self._pass_flip_on()
        self._note_change(Moved(move, by=BY_A_COMPUTER))

    def undo(self, client: Client) -> None:
        """Take back the last decision, if it was this client's. In War any player may, and then has the flip."""
        if self.latest.is_over:  # With the seed revealed, everybody could work out the dice or cards to come.
            raise IllegalMove("The game is over, and everybody has its seed.")
        self.match.check_undo()
        own_seats = client.seats_in(self.latest)
        last_seat = self.match.moves.last_person_seat
        if self._flip_goes_round:
            may_undo = len(own_seats) > 0
        else:
            may_undo = last_seat in own_seats or client.shares_the_pad(self.latest)
        if not may_undo:
            last_name = self.match.setup.name(last_seat)
            raise IllegalMove(f"The last decision was {last_name}'s, and only they can take it back.")
        undo = self.match.undo()
        if self._flip_goes_round:
            self._flipper = own_seats[0]
        self._note_change(Undone(undo.decision, by=_name_of(client)))

    def check_hint(self, client: Client) -> None:
        """Refuse a hint to anybody but the client who is to move."""
        if not client.may_move(self.latest):
            raise IllegalMove("A hint is for the seat that is to move.")

    def note_stand_in_move(self) -> None:
        """Mark the game as assisted, because a computer is about to decide for a guest who has gone."""
        if self.match.setup.declaration.has_decisions:
            self.match.mark_assisted()

    def move_that_ends_the_game(self, replaced: Collection[str]) -> str | None:
        """Return the move by which a computer that plays for one of the `replaced` guests should stop, if it should.

        Acey Ducey goes on until its players walk away. A computer does so once all the real people have.
        """
        match = self.match
        if match.game.leaving_move is None:
            return None
        present = [seat for seat in match.setup.people_seats if match.setup.name(seat) not in replaced]
        return match.game.leaving_move(match.public, match.position, present)

    def _mover(self) -> int:
        # War may open with a side bet, which is seat 1's to make. So the turns go round only after the first move.
        if self._flip_goes_round and len(self.match.moves) > 0:
            return self._flipper
        return self.match.position.seat

    def _pass_flip_on(self) -> None:
        """Give the flip to the next person who still has cards, or to the next person at all if none has."""
        match = self.match
        if not self._flip_goes_round:
            return
        seats = match.setup.people_seats or list(range(1, len(match.setup.seats) + 1))
        is_out = match.game.is_out
        still_in = [seat for seat in seats if is_out is None or not is_out(match.position, seat)]
        self._flipper = next_seat_after(self._flipper, still_in or seats)

    def _note_change(self, change: Moved | Undone) -> None:
        self.latest = self.latest._replace(
            version=self.latest.version + 1,
            snapshot=self._detached_snapshot(),
            mover=self._mover(),
            guests=guests_now(self.match),
            change=change,
        )

    def finished_match(self) -> Match:
        """Return the game, which is over, in a form that never changes. A shared pad's own can still be corrected."""
        if not self.latest.is_shared_pad:
            return self.match
        frozen = Match(self.match.setup)
        for move in self.match.moves:
            frozen.play(move)
        frozen.assisted = self.match.assisted
        return frozen

    def _detached_snapshot(self) -> Snapshot:
        """Return a snapshot with its own copy of the events and the result, which are dicts that the match keeps."""
        snapshot = self.match.snapshot()
        return snapshot._replace(events=copy.deepcopy(snapshot.events), result=copy.deepcopy(snapshot.result))


def _name_of(client: Client) -> str:
    return "The host" if client.is_host else client.name
