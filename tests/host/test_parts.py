"""What hosting does without a connection."""

import importlib.util
import json
import math
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from cardcli.cli.screens.terminal.remote import GuestKeys
from cardcli.cli.screens.typed_lines import GuestLines
from cardcli.core.hosted import Hosted
from cardcli.core.setup import Seat
from cardcli.drawing.words import is_control
from cardcli.errors import BadInput
from cardcli.host import addresses, code_check, fairness, limits
from cardcli.host.clients import Moved, Roster
from cardcli.host.connection import Connection
from cardcli.host.room import Room
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, next_game, read_options, sealed
from cardcli.saves import header
from cardcli.system.bell import wait_for
from tests.host.party import LISTEN
from tests.support import NO_CACHE, latest, refusal, run, saved


def test_the_code_has_forty_bits():
    assert code_check.LENGTH * math.log2(len(set(code_check.WORDS))) >= 40
    assert all(word.isalpha() and word.islower() for word in code_check.WORDS)
    assert not any(second.startswith(first) for first, second in pairwise(sorted(code_check.WORDS)))
    assert len({code_check.CodeCheck(print).code for _ in range(100)}) == 100


def test_wrong_codes_bar_an_address_for_a_minute_and_strangers_never_bar_a_guest():
    now, warnings = [0], []
    gate = code_check.CodeCheck(warnings.append, lambda: now[0])
    assert gate.opens("guest", gate.code)
    assert not any(gate.opens("eve", wrong) for wrong in ("", gate.code[:-1], gate.code + "x", *"abcdefg"))
    assert (gate.opens("eve", gate.code), gate.is_barred("other")) == (False, False)
    for stranger in range(limits.MAX_WRONG):
        gate.opens(str(stranger), "wrong")
    assert [gate.opens(each, gate.code) for each in ("other", "guest")] == [False, True]
    now[0] = 61
    assert (gate.opens("eve", gate.code), len(warnings)) == (True, 1)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2200", ("0.0.0.0", 2200)),
        ("127.0.0.1", ("127.0.0.1", None)),
        ("localhost:0", ("127.0.0.1", 0)),
        ("[::1]:22", ("::1", 22)),
        ("::1", ("::1", None)),
    ],
)
def test_a_place_reads_and_is_spelled_back(text, place):
    assert addresses.read_address(text) == addresses.read_address(addresses.spelled(*place)) == place


@pytest.mark.parametrize("text", ["", "65536", "example.org:22", "1.2.3:22", "-1", "127.0.0.1:", "٢٢"])
def test_anything_else_is_no_place(text):
    with pytest.raises(BadInput, match="--listen takes"):
        addresses.read_address(text)


def test_the_default_is_every_network_and_its_addresses_come_from_the_adapters(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.5"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in own])
    assert addresses.addresses(addresses.ListenAddress()) == ["192.168.1.5", "172.17.0.1"]
    assert "all of this machine's networks" in addresses.reach(addresses.ListenAddress())


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ("", "Name a game"),
        ("war", "Missing option '--guests'"),
        ("war --guests 7", "1<=x<=6"),
        ("yahtzee --guests 7 --player Ann --vs easy", "from 1 to 8, not 9"),
        ("war --guests 2 --player Ann --players 2", "too few for 3 people"),
        ("yahtzee --guests 1 --player Ann --players 0", "too few for 1 name"),
        ("war --guests 3 --rules bataille", "More than two seats need"),
        ("acey --guests 1 --vs nobody.py:move", "can't be loaded"),
        ("--resume", "no unfinished game with guests"),
    ],
)
def test_a_fault_is_found_before_anybody_is_invited(args, why):
    done = run(f"host {LISTEN} {args}", status=2)
    assert (why in done.stderr, done.stdout) == (True, "")


def test_a_game_without_guests_is_not_opened_to_any():
    run("war --seed 1", "\n")
    assert "That game has no guests" in refusal(["host", *LISTEN.split(), "--resume", latest()])


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    for said in (refusal(f"host war --guests 1 {LISTEN}"), run("--plain", "f\nhost\n").stderr):
        assert "cardcli[host]" in said
        assert "-m pip install" in said


def hosted(game, names, seed=None, **options):
    rules = load_rules(game, "house")
    setup = new_setup(rules, seed, [Seat(name) for name in names], read_options(rules.declared, options))
    return Match(sealed(setup, Hosted(tuple(names)), seed))


def test_a_seed_is_drawn_from_all_63_bits_and_tells_nothing_of_the_next():
    drawn = [hosted("war", ["Bo"]).setup for _ in range(64)] + [next_game(hosted("war", ["Bo"], 7)).setup]
    assert all({setup.seed >> bit & 1 for setup in drawn} == {0, 1} for bit in range(63))
    assert len({setup.hosted.salt for setup in drawn}) == len(drawn)
    assert (drawn[-1].seed != 8, drawn[-1].hosted.chosen_seed) == (True, False)


def test_guests_are_told_what_the_host_chose():
    assert "chose the seed and the deal." in fairness.promise(hosted("war", ["Bo"], 1, deal="A 2 / 3 4").setup)[1]


@pytest.mark.parametrize("fault", [{"guests": ["Eve"]}, {"guests": [[]]}, {"salt": "$(ls)"}, {"hints": "yes"}])
def test_a_header_keeps_its_guests_and_refuses_a_fault(fault):
    setup = hosted("yahtzee", ["Bo", "Cy"]).setup
    fields = json.loads(json.dumps(header.written(setup, 2)))
    assert header.read(fields) == setup
    with pytest.raises(BadInput, match=next(iter(fault))):
        header.read(fields | {"hosted": fields["hosted"] | fault})


@pytest.fixture
def seated():
    """A room, and its guests."""
    rooms = []

    def seat(game, names, **options):
        rooms.append(room := Room(Roster([], len(names)), NO_CACHE, {}))
        room.await_guests(lambda guests, levels: hosted(game, guests, 1, **options))
        return room, *map(room.enter, names)

    yield seat
    for room in rooms:
        room.clear_up()


def next_move(client):
    while not isinstance(news := client.take(), Moved):
        if news is None:
            wait_for(client.bell, seconds=30)
            assert client.bell.is_rung
    return news


def test_the_room_drops_a_move_that_is_out_of_turn_or_stale(seated):
    room, bo, cy = seated("yahtzee", ["Bo", "Cy"])
    watcher, opening = room.enter("Di"), next_move(bo).match
    for client in (cy, watcher, room.roster.host):
        room.decide(client, opening, "skip", False)
    room.decide(bo, opening, "reroll 1", False)
    room.decide(bo, opening, "skip", False)
    room.decide(bo, next_move(bo).match, "reroll 1", False)
    next_move(bo)
    assert list(saved().moves) == ["reroll 1", "reroll 1"]


def test_the_flip_passes_over_somebody_who_is_out(seated):
    room, *guests = seated("war", ["Bo", "Cy", "Di"], deal="A 2 A 2 / 3 / 4 5 4 5")
    movers = []
    for _ in range(4):
        movers.append((now := next_move(room.roster.host)).mover)
        room.decide(guests[now.mover - 1], now.match, "flip", False)
    assert movers == [1, 3, 1, 3]


def test_a_bet_that_is_taken_back_is_seat_ones_again(seated):
    room, bo, cy = seated("war", ["Bo", "Cy"], wallet=100)
    room.decide(bo, next_move(bo).match, "bet 5", False)
    assert next_move(bo).mover == 2
    room.undo(cy)
    assert next_move(bo).mover == 1


def test_a_full_disk_is_told_to_the_host_alone_and_play_goes_on(seated, full_disk):
    full_disk(10)
    room, bo = seated("yahtzee", ["Bo"])
    opening = bo.take()
    room.decide(bo, opening.match, "skip", False)
    assert next_move(bo).entry.move == "skip"
    assert ["can't be saved" in warning for warning in room.warnings] == [True]
    assert room.warnings[0] in iter(room.roster.host.take, None)


def test_a_screen_that_falls_far_behind_jumps_to_the_present(seated, monkeypatch):
    monkeypatch.setattr("cardcli.host.clients.MAX_BEHIND", 10)
    room, bo, frozen = seated("war", ["Bo", "Cy"])
    for _ in range(25):
        room.decide(bo, next_move(bo).match, "flip", True)
    next_move(bo)
    room.close()
    kept = list(iter(frozen.take, None))
    assert (len(kept) <= 10, kept[0].entry, kept[-1].match.position.rounds) == (True, None, 25)


def test_watchers_are_limited(seated):
    room, _ = seated("war", ["Bo"])
    watchers = [room.enter("Di") for _ in range(limits.MAX_WATCHERS)]
    with pytest.raises(BadInput, match="which is the limit"):
        room.enter("Di")
    room.leave(watchers[0])
    assert not room.enter("Di").has_seat


def line_with(terminal):
    line = Connection("Bo", lambda data: None, lambda: None)
    line.terminal = terminal
    return line


PIECES = st.sampled_from([b"\x1b", b"[", b"<0;", b"1;", b"M", b"A", b"200~", b"\r", b"\n", b"\x18", b"\xe2\x99"])
TYPED = st.lists(st.lists(PIECES | st.binary(max_size=4)).map(b"".join))


@given(TYPED)
def test_any_bytes_give_only_letters_and_the_games_keys(packets):
    keys = GuestKeys(line := line_with("xterm"))
    for packet in packets:
        line.feed(packet)
        for press in keys.read_keys():
            assert press.key not in (Keys.ControlX, Keys.ControlZ, Keys.ControlC, Keys.BracketedPaste, Keys.CPRResponse)
            assert isinstance(press.key, Keys) or not is_control(press.data)


def test_a_key_may_be_split_between_packets():
    keys, pressed = GuestKeys(line := line_with("xterm")), []
    for packet in (b"a\x1b[", b"A\xc3", b"\xab\x1b[<0;3", b";4m\x1b"):
        line.feed(packet)
        pressed += [press.key for press in keys.read_keys()]
    assert pressed == ["a", Keys.Up, "ë", Keys.Vt100MouseEvent, Keys.Escape]


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "Zs"]))), st.integers(1, 9), st.sampled_from([None, "dumb"])
)
def test_lines_read_the_same_however_they_are_cut(wanted, size, terminal):
    lines, read = GuestLines(line := line_with(terminal)), []
    data = b"\xef\xbb\xbf" + "".join(each + ("\r" if terminal else "\r\n") for each in wanted).encode()
    for start in range(0, len(data), size):
        line.feed(data[start : start + size])
        while lines.is_ready():
            read.append(lines.read())
    line.end_input()
    assert (read, lines.is_ready(), lines.read()) == (wanted, True, None)


@pytest.mark.parametrize("terminal", [None, "dumb"])
def test_of_an_endless_line_only_enough_is_kept_to_refuse_it(terminal):
    lines = GuestLines(line := line_with(terminal))
    for packet in [b"x" * 30_000] * 5 + [b"\n"]:
        line.feed(packet)
        is_ready = lines.is_ready()
    assert is_ready
    assert MAX_ANSWER < len(lines.read()) <= MAX_ANSWER + 2


@pytest.mark.parametrize(("asked", "size"), [((0, 0), (80, 24)), ((1, 1), (20, 5)), ((2**32 - 1,) * 2, (300, 100))])
def test_a_window_is_held_within_limits(asked, size):
    (line := line_with("xterm")).resize(*asked)
    assert line.size == size
