"""A room enforces its own rules. These clients call it directly, and many of them misbehave."""

import contextlib
import dataclasses
import threading
from collections.abc import Mapping

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.cli.hosting import hosting
from cardcli.core.cards import Card
from cardcli.core.hosted import Hosted
from cardcli.core.setup import Seat, SeatKind, Setup, seat_for
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.host import limits
from cardcli.host.client import Client
from cardcli.host.room import Permissions, Room
from cardcli.host.roster import Roster
from cardcli.host.updates import Moved, Undone, Update
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, with_hidden_seed
from cardcli.system.bell import wait_for
from tests.host.party import hosted
from tests.support import NO_CACHE, run, saved

NOTHING_ALLOWED = Permissions()
ALL_ALLOWED = Permissions(hints=True, undo=True)
SEED = 7_654_321_987_654_321


@pytest.fixture
def open_room():
    """Call it with a match in which every person is a guest. It returns the room, and then those guests."""
    rooms = []

    def open_with(match, permissions=NOTHING_ALLOWED, bots=None):
        guests = match.setup.hosted.guests
        room = Room(Roster([], len(guests)), permissions, NO_CACHE, bots or {})
        rooms.append(room)
        room.deal_when_full(lambda names, levels: match)
        return room, *map(room.enter, guests)

    yield open_with
    for room in rooms:
        room.clear_up()


def against(strategy, rules="official", best_of=None):
    """Return a one-turn game of Yahtzee between the guest Bo and a computer."""
    seats = [Seat("Bo"), seat_for("Rival", strategy)]
    setup = new_setup(load_rules("yahtzee", rules), 1, seats, {"turns": 1}, best_of)
    return Match(with_hidden_seed(setup, Hosted(("Bo",)), 1))


def messages(client):
    return list(iter(client.take, None))


def next_update(client):
    while not isinstance(message := client.take(), Update):
        if message is None:
            wait_for(client.bell, seconds=30)
            assert client.bell.is_rung
    return message


def wait_until(client, condition):
    while not condition(update := next_update(client)):
        pass
    return update


@contextlib.contextmanager
def refused(room, why, *clients):
    """Check that the block is refused, that nobody is sent anything, and that nothing is saved."""
    everybody = [room.host, *clients]
    for client in everybody:
        messages(client)
    before = saved()
    with pytest.raises((IllegalMove, BadInput), match=why):
        yield
    assert [messages(client) for client in everybody] == [[]] * len(everybody)
    assert (list(saved().moves), saved().assisted) == (list(before.moves), before.assisted)
    assert (room.is_closed, room.failure) == (False, None)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("score yahtzee", "don't fit"),
        ("reroll 9", "1 to 5"),
        ("bet 5", "no command or box"),
        ("", "no move"),
        ("undo", "no command or box"),
        ("1" * (MAX_ANSWER + 1), "at most"),
    ],
    ids=["against the rules", "no such die", "another game's", "empty", "a command", "too long"],
)
def test_an_illegal_move_is_refused_to_its_sender_and_the_game_goes_on(open_room, move, why):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1))
    opening = next_update(bo)
    with refused(room, why, bo, cy):
        room.play(bo, opening, move)
    room.play(bo, opening, "skip")
    assert next_update(cy).change == Moved("skip", by="Bo")


def test_a_move_is_saved_in_the_records_own_spelling(open_room):
    room, bo = open_room(hosted("acey", ["Bo"], 1))
    room.play(bo, next_update(bo), " $5 ")
    assert list(saved().moves) == ["bet 5"]


def test_a_move_out_of_turn_is_refused(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1))
    watcher, opening = room.enter("Di"), next_update(bo)
    for client in (cy, watcher, room.host):
        with refused(room, "It is Bo's turn.", bo, cy, watcher):
            room.play(client, opening, "skip")
    with refused(room, "It is Bo's turn.", bo, cy):
        room.play(cy, opening._replace(mover=2), "skip")


def test_a_move_that_is_sent_twice_is_played_once(open_room):
    room, bo = open_room(hosted("yahtzee", ["Bo"], 1))
    opening = next_update(bo)
    room.play(bo, opening, "reroll 1")
    with refused(room, "has moved on", bo):
        room.play(bo, opening, "reroll 1")
    assert list(saved().moves) == ["reroll 1"]


def test_a_move_for_an_earlier_game_is_refused_in_the_next(open_room):
    room, bo = open_room(hosted("yahtzee", ["Bo"], 1, turns=1))
    opening = next_update(bo)
    room.play(bo, opening, "skip")
    with refused(room, "The game is over.", bo):
        room.play(bo, opening, "skip")
    room.start_next_game(room.host)
    with refused(room, "has moved on", bo):
        room.play(bo, opening, "skip")


def test_only_the_client_that_holds_a_seat_can_move_for_it(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1), ALL_ALLOWED)
    opening = next_update(bo)
    room.leave(bo)
    bo_again = room.enter("bo")
    for impostor in (bo, Client("Bo", has_seat=True), Client("", is_host=True)):
        with refused(room, "You have left", bo_again, cy):
            room.play(impostor, opening, "skip")
    room.leave(bo)
    room.play(bo_again, opening, "skip")
    assert list(saved().moves) == ["skip"]


def test_undo_and_hints_are_refused_unless_the_host_allows_them(open_room):
    room, bo = open_room(hosted("yahtzee", ["Bo"], 1))
    room.play(bo, next_update(bo), "reroll 1")
    for client in (bo, room.host):
        with refused(room, "Undo is off", bo):
            room.undo(client)
        with refused(room, "Hints are off", bo):
            room.note_hint(client)


def test_only_the_player_who_took_a_move_back_can_redo_it(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1), ALL_ALLOWED)
    opening = next_update(bo)
    with refused(room, "nothing to redo", bo, cy):
        room.redo(bo)
    room.play(bo, opening, "score chance")
    room.undo(bo)
    with refused(room, "Bo", bo, cy):
        room.redo(cy)
    room.redo(bo)
    assert list(saved().moves) == ["score chance"]


def test_guests_with_real_dice_may_fix_an_entry_but_not_change_the_seats(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1, real_dice=True))
    room.play(bo, next_update(bo), "score fours 8")
    update = wait_until(cy, cy.is_to_move)
    for move in ("join Di", "rename 1 Di"):
        with refused(room, "seats and their names stay", bo, cy):
            room.play(cy, update, move)
    room.play(cy, update, "fix 1 fours 12")
    assert saved().position.cards[0].total == 12


def test_an_undo_takes_back_only_the_senders_own_last_decision(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1, turns=1), ALL_ALLOWED)
    watcher, opening = room.enter("Di"), next_update(bo)
    with refused(room, "nothing to undo", bo, cy):
        room.undo(bo)
    room.play(bo, opening, "skip")
    for client in (cy, watcher, room.host):
        with refused(room, "The last decision was Bo's", bo, cy, watcher):
            room.undo(client)
    room.undo(bo)
    undone = next_update(cy)
    assert (undone.change, undone.mover, saved().assisted) == (Undone("skip", by="Bo"), 1, True)
    room.play(bo, undone, "skip")
    room.play(cy, next_update(cy), "skip")
    with refused(room, "The game is over", bo, cy):
        room.undo(cy)


def test_a_hint_is_only_for_the_mover_and_marks_the_game(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1), ALL_ALLOWED)
    with refused(room, "for the seat that is to move", bo, cy):
        room.note_hint(cy)
    room.note_hint(bo)
    assert saved().assisted


def test_only_the_host_deals_again_or_seats_a_computer(open_room):
    room, bo, cy = open_room(hosted("yahtzee", ["Bo", "Cy"], 1))
    room.leave(cy)
    with refused(room, "Only the host", bo):
        room.start_next_game(bo)
    with refused(room, "Only the host", bo):
        room.hand_to_computer(bo, "Cy", None)
    with refused(room, "not over yet", bo):
        room.start_next_game(room.host)


def test_nothing_is_played_before_the_guests_are_there_or_after_the_room_has_closed(open_room):
    waiting = Room(Roster([], 2), ALL_ALLOWED, NO_CACHE, {})
    with pytest.raises(IllegalMove, match="not begun"):
        waiting.undo(waiting.enter("Bo"))
    room, bo = open_room(hosted("yahtzee", ["Bo"], 1))
    opening = next_update(bo)
    room.close()
    with pytest.raises(IllegalMove, match="closed the table"):
        room.play(bo, opening, "skip")
    assert not saved().moves


CALLS = st.tuples(
    st.integers(0, 3),
    st.sampled_from(["skip", "reroll 1", "reroll 25", "chance", "ones", "flip", "5", "leave", "undo", "x"]),
    st.integers(1, 2),
)


@pytest.mark.parametrize("game", ["acey", "war", "yahtzee"])
@given(calls=st.lists(CALLS, max_size=30))
def test_whatever_clients_send_the_record_holds_just_what_everybody_was_told(open_room, game, calls):
    room, bo, cy = open_room(hosted(game, ["Bo", "Cy"], 1), ALL_ALLOWED)
    clients = [bo, cy, room.enter("Di"), room.host]
    updates, moves = [next_update(bo)], []
    for sender, move, age in calls:
        try:
            if move == "undo":
                room.undo(clients[sender])
                moves.pop()
            else:
                assert room.play(clients[sender], updates[-age:][0], move) is None
                assert clients[sender].name == updates[-1].seat_to_move.name
        except IllegalMove:
            assert not any(isinstance(message, Update) for message in messages(bo))
            continue
        updates.append(next_update(bo))
        if move != "undo":
            moves.append(updates[-1].change.move)
    assert [message for message in messages(clients[2]) if isinstance(message, Update)] == updates
    room.clear_up()
    assert (list(saved().moves), saved().position) == (moves, updates[-1].snapshot.position)


def everything_in(value):
    """Yield a value, and every value that can be reached from it."""
    yield value
    if dataclasses.is_dataclass(value):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, tuple | list):
        parts = value
    else:
        assert isinstance(value, int | float | str | SeatKind | None), type(value)
        parts = ()
    for part in parts:
        yield from everything_in(part)


@pytest.mark.parametrize(
    ("game", "options", "move"),
    [
        ("acey", {"hands": 3}, "bet 1"),
        ("war", {"rounds": 30}, "flip"),
        ("war", {"deal": "A 2 3 4 9 / A 5 6 7 8"}, "flip"),
        ("yahtzee", {"turns": 2}, "skip"),
    ],
)
def test_no_update_holds_the_seed_or_a_hidden_card(open_room, game, options, move):
    match = hosted(game, ["Bo"], SEED, **options)
    room, bo = open_room(match)
    updates = [next_update(bo)]
    while not updates[-1].is_over:
        room.play(bo, updates[-1], move)
        updates.append(next_update(bo))
    assert not any(isinstance(value, Card | Setup) for value in everything_in(updates))
    assert str(SEED) not in repr(updates)
    assert match.setup.hosted.salt not in repr(updates)
    assert "deal" not in dict(updates[0].snapshot.setup.options)


def test_an_update_stays_as_it_was_sent_while_the_game_goes_on(open_room):
    room, bo = open_room(against("easy", best_of=3))
    room.play(bo, next_update(bo), "score chance")
    wait_until(bo, lambda update: update.is_over)
    room.start_next_game(room.host)
    wait_until(bo, bo.is_to_move)
    first, *later = [each for each in messages(room.host) if isinstance(each, Update) and each.game_number == 1]
    assert (first.seat_to_move.name, first.snapshot.moves_made, first.change) == ("Rival", 0, None)
    assert list(first.snapshot.events) == saved().opening
    assert [update.snapshot.moves_made for update in later] == list(range(1, len(saved().moves) + 1))


def test_a_client_that_scribbles_on_an_update_changes_nothing_in_the_game(open_room):
    match = hosted("yahtzee", ["Bo"], 1)
    _, bo = open_room(match)
    next_update(bo).snapshot.events[0]["dice"][:] = [6, 6, 6, 6, 6]
    assert match.events == saved().opening


def test_a_computers_move_is_dropped_if_a_person_undoes_while_it_thinks(open_room, monkeypatch):
    is_thinking, may_answer = threading.Event(), threading.Event()

    def slow(position):
        is_thinking.set()
        may_answer.wait(30)
        return "score ones"

    monkeypatch.setattr("cardcli.host.room.computer_player", lambda game, strategy, cache: slow)
    room, bo = open_room(against("easy"), ALL_ALLOWED)
    room.play(bo, next_update(bo), "score chance")
    assert is_thinking.wait(30)
    room.undo(bo)
    may_answer.set()
    room.play(bo, wait_until(bo, bo.is_to_move), "score twos")
    wait_until(bo, lambda update: update.is_over)
    assert list(saved().moves) == ["score twos", "score ones"]


def test_a_computer_that_never_ends_its_turn_closes_the_room(open_room, monkeypatch, tmp_path):
    monkeypatch.setattr("cardcli.match.match.MAX_IDLE_MOVES", 20)
    (tmp_path / "idle.py").write_text("def move(position):\n    return 'skip'\n")
    room, bo = open_room(against("idle.py:move", rules="free-skip"))
    room.play(bo, next_update(bo), "score chance")
    while not bo.is_dismissed:
        messages(bo)
        wait_for(bo.bell, seconds=0.1)
    assert isinstance(room.failure, StrategyError)
    assert "limit of 20 moves" in str(room.failure)


def test_the_flip_passes_over_somebody_who_is_out(open_room):
    room, *guests = open_room(hosted("war", ["Bo", "Cy", "Di"], 1, deal="A 2 A 2 / 3 / 4 5 4 5"))
    movers = []
    for _ in range(4):
        update = next_update(room.host)
        movers.append(update.mover)
        room.play(guests[update.mover - 1], update, "flip")
    assert movers == [1, 3, 1, 3]


def test_a_bet_that_is_taken_back_is_seat_ones_again(open_room):
    room, bo, cy = open_room(hosted("war", ["Bo", "Cy"], 1, wallet=100), ALL_ALLOWED)
    room.play(bo, next_update(bo), "bet 5")
    assert next_update(bo).mover == 2
    with refused(room, "only they can take it back", bo, cy, watcher := room.enter("Di")):
        room.undo(watcher)
    room.undo(cy)
    assert next_update(bo).mover == 1


def test_a_full_disk_is_told_to_the_host_alone_and_play_goes_on(open_room, full_disk):
    full_disk(10)
    room, bo = open_room(hosted("yahtzee", ["Bo"], 1))
    room.play(bo, bo.take(), "skip")
    assert bo.take().change.move == "skip"
    assert ["can't be saved" in warning for warning in room.saves.warnings] == [True]
    assert room.saves.warnings[0] in messages(room.host)


def test_a_screen_that_falls_far_behind_jumps_to_the_present(open_room, monkeypatch):
    monkeypatch.setattr("cardcli.host.client.MAX_MOVES_BEHIND", 10)
    room, bo, frozen = open_room(hosted("war", ["Bo", "Cy"], 1))
    for _ in range(25):
        room.play(bo, next_update(bo), "flip", keeps_turn=True)
    kept = messages(frozen)
    assert (len(kept) <= 10, kept[0].change, kept[-1].snapshot.position.rounds) == (True, None, 25)


def test_watchers_are_limited(open_room):
    room, _ = open_room(hosted("war", ["Bo"], 1))
    watchers = [room.enter("Di") for _ in range(limits.MAX_WATCHERS)]
    with pytest.raises(BadInput, match="which is the limit"):
        room.enter("Di")
    room.leave(watchers[0])
    assert not room.enter("Di").has_seat


def test_a_new_kind_of_client_takes_one_function_and_one_entry(monkeypatch):
    def take_chance(room):
        client = room.enter("Bo")
        room.play(client, next_update(client), "chance")

    @contextlib.contextmanager
    def scripted_guest(table):
        thread = threading.Thread(target=take_chance, args=[table.room])
        thread.start()
        yield ["Bo joins by himself."]
        thread.join()

    monkeypatch.setattr(hosting, "CLIENT_KINDS", [scripted_guest])
    shown = run("host yahtzee --guests 1 --turns 1 --seed 1 --listen 127.0.0.1:0").stdout
    assert shown.startswith("Bo joins by himself.")
    assert "GAME OVER" in shown
    assert list(saved().moves) == ["score chance"]
