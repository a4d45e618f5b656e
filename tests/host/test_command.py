"""The host command refuses what it cannot do, before it listens."""

import importlib.util

import pytest

from tests.host.party import LISTEN
from tests.support import latest, refusal, run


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


def test_without_the_host_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    for said in (refusal(f"host war --guests 1 {LISTEN}"), run("--plain", "f\nopen\n").stderr):
        assert "cardcli[host]" in said
        assert "-m pip install" in said
