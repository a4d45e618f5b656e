"""What a guest's paste and a guest's flood cost the host, through real ssh clients on 127.0.0.1."""

import contextlib
import itertools
import os
import re
import subprocess
import time
from statistics import median

import pexpect
import psutil
from measure import CARDCLI, compare, in_turns, report, scratch_home

from cardcli.host import limits

GAME = "yahtzee --rules official --seed 1 --delay 0"
SSH = "ssh -F /dev/null -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no"
CHAT = "".join(f"[19:{line % 60:02}] Ann: is anybody up for game {line} after dinner?\r" for line in range(500))
FLOOD_SECONDS = 300


def spawn(command):
    screen = pexpect.spawn(command, dimensions=(24, 80), env=os.environ | {"TERM": "xterm-256color"}, timeout=60)
    screen.delaybeforesend = None
    return contextlib.closing(screen)


def drain(screen, seconds=0.0):
    """Read the screen until it has been at rest for this long."""
    with contextlib.suppress(pexpect.TIMEOUT):
        while True:
            screen.read_nonblocking(1 << 16, seconds)


@contextlib.contextmanager
def table():
    """Yield the host's screen, and a function that gives the command by which a guest joins."""
    with spawn(f"{CARDCLI} host {GAME} --players 0 --guests 1 --plain --listen 127.0.0.1:0") as host:
        host.expect(re.compile(rb"ssh -p (\d+).*?Table code: (\S+)\s", re.DOTALL))
        port, code = map(bytes.decode, host.match.groups())
        os.environ["TABLE_CODE"] = code
        yield host, lambda options="": f"{SSH} {options} -p {port} Bo@127.0.0.1"


def processor_seconds(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def cost_of_the_paste(screen, process):
    screen.expect("Reroll")
    drain(screen, 1)
    before = processor_seconds(process)
    screen.send(f"\x1b[200~{CHAT}END\x1b[201~")
    screen.expect("END")
    drain(screen, 0.2)
    return processor_seconds(process) - before


def paste_at_home():
    with spawn(f"{CARDCLI} {GAME} --player Bo") as screen:
        return cost_of_the_paste(screen, screen)


def paste_as_a_guest():
    with table() as (host, command), spawn(command()) as screen:
        return cost_of_the_paste(screen, host)


def reconnecting(command):
    """Pipe `yes` to the host, with and without a terminal in turn, and come back after each drop."""
    for options in itertools.cycle(["-T", "-tt"]):
        flood = f"yes nonsense | TERM=xterm {command(options)}"
        shown = subprocess.run(flood, shell=True, capture_output=True).stdout
        assert b"You were dropped" in shown, shown[-500:]
        yield


def under_the_limit(command):
    """Send nine tenths of what is allowed. Each second brings new reports of the mouse, keys and a paste."""
    bytes_a_second = int(0.9 * limits.MAX_BYTES_A_MINUTE / 60)
    places = itertools.cycle(itertools.product(range(1, 1000), range(1, 200)))
    with spawn(command()) as screen:
        screen.expect("Reroll")
        began = time.monotonic()
        for second in itertools.count(1):
            mouse = "".join(f"\x1b[<35;{column};{row}M" for column, row in itertools.islice(places, 100))
            keys = "nonsense\x7f\x15"
            chat = (CHAT[:500] + "and so on " * bytes_a_second)[: bytes_a_second - len(mouse + keys)]
            screen.send(f"{mouse}{keys}\x1b[200~{chat}\r\x1b[201~")
            time.sleep(max(0, began + second - time.monotonic()))
            drain(screen)  # This raises an error if the guest has been dropped.
            yield


def measure_flood(name, flood):
    """Compare the host's memory in the last minute of a flood with that in the second, when it has warmed up."""
    megabytes = [[] for _ in range(FLOOD_SECONDS // 60)]
    with table() as (host, command), contextlib.closing(flood(command)) as steps:
        began, work_before = time.monotonic(), processor_seconds(host)
        for _ in steps:
            drain(host)
            seconds = time.monotonic() - began
            if seconds >= FLOOD_SECONDS:
                break
            megabytes[int(seconds // 60)].append(psutil.Process(host.pid).memory_info().rss / 1e6)
        share = (processor_seconds(host) - work_before) / FLOOD_SECONDS
    by_minute = [median(minute) for minute in megabytes]
    shown = " ".join(f"{each:.1f}" for each in by_minute)
    detail = f"(MB by minute: {shown}; {sum(map(len, megabytes))} steps; {share:.0%} of a processor)"
    report(f"memory, minute 5 / minute 2, {name}", by_minute[-1] / by_minute[1], detail, at_most=1.05)


with scratch_home() as home:
    askpass = home / "askpass"
    askpass.write_text('#!/bin/sh\necho "$TABLE_CODE"\n')
    askpass.chmod(0o700)
    os.environ.update(SSH_ASKPASS=str(askpass), SSH_ASKPASS_REQUIRE="force")

    # A game at home would otherwise build this table while the paste is being timed.
    subprocess.run([CARDCLI, "solve", "--rules", "official"], check=True, capture_output=True)
    taken = in_turns(9, guest=paste_as_a_guest, home=paste_at_home)
    compare("processor time of a paste, guest / at home", taken["guest"], taken["home"], at_most=3)
    measure_flood("reconnecting", reconnecting)
    measure_flood("under the limit", under_the_limit)
