"""A guest who sends too much is slowed or dropped, and keeps their seat."""

import subprocess
from unittest import mock

import pytest

from cardcli.host import limits
from cardcli.host.flooding import Allowance, Throttle
from cardcli.host.meter import Meter
from tests.host.party import needs_ssh
from tests.support import saved

DROPPED = "You were dropped, because you sent more than a host takes at once."
GAME = "yahtzee --rules official --turns 2 --delay 0"


class Clock:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


def test_the_allowance_is_for_one_minute():
    clock = Clock()
    allowance = Allowance(limits.MAX_BYTES_A_MINUTE, clock)
    assert allowance.spend(limits.MAX_BYTES_A_MINUTE)
    clock.seconds = 60
    assert allowance.spend(limits.MAX_BYTES_A_MINUTE)
    clock.seconds = 119
    assert not allowance.spend(1)


def test_a_screen_that_keeps_working_is_held_to_its_share():
    clock, work = Clock(), Clock()
    throttle = Throttle(clock, work)
    clock.seconds = 3600  # An idle hour earns nothing.
    rests = []
    for _ in range(10_000):
        rests.append(throttle.seconds_to_rest())
        work.seconds += 0.05
        clock.seconds += 0.05 + rests[-1]
    assert not any(rests[:20])
    assert work.seconds / (clock.seconds - 3600) == pytest.approx(limits.PROCESSOR_SHARE, rel=0.01)


def test_after_long_work_the_next_key_waits_only_a_second():
    clock, work = Clock(), Clock()
    throttle = Throttle(clock, work)
    clock.seconds = work.seconds = 600
    assert throttle.seconds_to_rest() == 1
    clock.seconds += 1
    assert throttle.seconds_to_rest() == 0


def test_a_peer_for_whom_too_much_output_waits_is_cut_off():
    transport = mock.Mock()
    Meter(transport, mock.Mock(), on_flood=mock.Mock()).pause_writing()
    transport.set_write_buffer_limits.assert_called_once_with(high=limits.MAX_UNSENT_BYTES)
    transport.abort.assert_called_once_with()


def flood(party, guest, command):
    source = subprocess.Popen(["sh", "-c", command], stdout=guest.stdin)
    party.callback(source.wait)
    party.callback(source.kill)


@needs_ssh
@pytest.mark.parametrize(
    ("options", "command"),
    [
        ("-T", "exec yes nonsense"),
        ("-T", "exec cat /dev/zero"),
        ("-tt", "exec yes nonsense"),
        ("-tt", r"printf '\033[200~'; exec yes"),
    ],
    ids=["lines", "one line", "keys", "a paste"],
)
def test_a_flooding_guest_is_dropped_and_comes_back_to_their_seat(party, options, command):
    host = party.host(f"{GAME} --guests 1")
    bo = party.guest("Bo", options, TERM="xterm").shows("Reroll")
    flood(party, bo, command)
    assert bo.shows(DROPPED, "Your seat is kept.").status() == 1
    host.shows("Bo has gone. The seat is kept.", "Bo was dropped for sending too much.")
    party.guest("Bo").shows("Reroll").answer("chance", "Bo scores")
    assert list(saved().moves) == ["score chance"]


@needs_ssh
@pytest.mark.parametrize(("name", "waits_at"), [("Cy", "Waiting for Bo"), ("Di", "Waiting for Bo"), ("join", "name?")])
def test_a_flood_out_of_turn_or_from_no_player_is_dropped_too(party, name, waits_at):
    party.host(f"{GAME} --guests 2")
    bo = party.guest("Bo").shows("Waiting for 1 more")
    cy = party.guest("Cy").shows("Seed hash")
    flooder = cy if name == "Cy" else party.guest(name)
    flood(party, flooder.shows(waits_at), "exec yes ''")
    assert flooder.shows(DROPPED).status() == 1
    assert ("Your seat is kept." in flooder.text) == (name == "Cy")
    bo.shows("Reroll").answer("chance", "Waiting for Cy")
