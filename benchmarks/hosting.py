"""How long a move takes to reach every screen of a hosted game, through real ssh clients on 127.0.0.1."""

import contextlib
import itertools
import os
import re
import select
import time

import pexpect
import psutil
from measure import CARDCLI, compare, in_turns, report, scratch_home

SIZES = [(24, 80), (24, 80), (30, 100), (30, 120), (43, 132), (50, 160), (26, 90)]  # rows and columns, in turn
SSH = "-F /dev/null -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no"


def spawn(command, size):
    screen = pexpect.spawn(command, dimensions=size, env=os.environ | {"TERM": "xterm-256color"}, timeout=60)
    screen.delaybeforesend = None
    return screen


def drain(screens, until=None):
    """Read every screen until each has shown some text, or else until all are at rest."""
    shown = {screen.child_fd: b"" for screen in screens}
    while not until or any(until not in text for text in shown.values()):
        if not (ready := select.select(list(shown), [], [], 10 if until else 0.15)[0]):
            assert not until, "a screen never showed the move"
            return
        for each in ready:
            shown[each] += os.read(each, 1 << 16)


@contextlib.contextmanager
def table(guests, watchers):
    """The host's screen, the guests' and the watchers'."""
    options = f"--player Ann --guests {guests} --turns 48 --seed 1 --delay 0 --listen 127.0.0.1:0"
    screens, sizes = [spawn(f"{CARDCLI} host yahtzee {options}", SIZES[0])], itertools.cycle(SIZES)
    try:
        screens[0].expect(re.compile(rb"ssh -p (\d+).*?Table code: (\S+)", re.DOTALL))
        port, code = map(bytes.decode, screens[0].match.groups())
        for number in range(guests + watchers):
            screens.append(spawn(f"ssh {SSH} -p {port} Friend{number}@127.0.0.1", next(sizes)))
            screens[-1].expect("password: ")
            screens[-1].sendline(code)
            screens[-1].expect("Waiting for")
            drain(screens)
        yield screens
    finally:
        for screen in screens:
            screen.close(force=True)


def seconds_for(line, mover, screens, shows):
    mover.send(line)
    drain(screens)
    start = time.perf_counter()
    mover.send("\r")
    drain(screens, shows)
    taken = time.perf_counter() - start
    drain(screens)
    return taken


def turn_by_turn(screens, seats):
    """The milliseconds of a guest's reroll, and of the move that then passes the turn on."""
    for mover in itertools.cycle(screens[:seats]):
        taken = [seconds_for("12", mover, screens, b"roll 2 of 3"), seconds_for("skip", mover, screens, b"roll 1 of 3")]
        if mover is not screens[0]:
            yield [1000 * each for each in taken]


with scratch_home(), table(1, 0) as small, table(7, 20) as large:
    few, many = turn_by_turn(small, 2), turn_by_turn(large, 8)
    taken = in_turns(28, few=lambda: next(few), many=lambda: next(many))
    for place, move in enumerate(("a reroll", "a turn's end")):
        above, below = ([each[place] for each in taken[case]] for case in ("many", "few"))
        compare(f"{move} to 28 screens / to 2", above, below, "ms", at_most=5)
    megabytes = [psutil.Process(screens[0].pid).memory_info().rss / 1e6 for screens in (large, small)]
    report("the host's memory with 28 screens, MB", megabytes[0], f"({megabytes[1]:.0f} with 2)", at_most=200)
