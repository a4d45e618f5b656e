"""How long a move takes to reach every phone of a hosted game on 127.0.0.1, and how much a phone loads at first.

A phone here is a WebSocket client, so the times leave out what a browser needs to draw the page.
"""

import asyncio
import contextlib
import itertools
import json
import re
import subprocess
import time

import aiohttp
import psutil
from measure import CARDCLI, compare, in_turns, report, scratch_home

FILES = ("", "page.css", "page.js", "icon.svg")


class Table:
    def __init__(self, session, host):
        self.session = session
        self.host = host
        self.phones = []
        self.position = None
        self.bytes_received = 0
        while not (found := re.match(r"Open: (http://[^/]+)/#(\S+)", host.stdout.readline())):
            assert host.poll() is None
        self.origin, self.code = found.groups()

    async def join(self, name):
        phone = await self.session.ws_connect(f"{self.origin}/table", origin=self.origin)
        await phone.send_json({"code": self.code})
        await self.until(phone, "Your name")
        await phone.send_json({"do": "join", "value": name})
        await self.until(phone, '"token"')
        self.phones.append(phone)

    async def until(self, phone, text):
        while True:
            message = await phone.receive_str()
            self.bytes_received += len(message)
            if text in message:
                return message

    async def milliseconds_for(self, mover, move, shows):
        start = time.perf_counter()
        await mover.send_json({"do": "move", "moves": [move], "at": self.position})
        messages = [await self.until(phone, shows) for phone in self.phones]
        taken = time.perf_counter() - start
        self.position = json.loads(messages[0])["at"]
        await asyncio.sleep(0.02)
        return 1000 * taken

    async def turn(self, mover):
        """The milliseconds of a reroll, and of the move that then passes the turn on."""
        reroll = await self.milliseconds_for(mover, "reroll 12", "roll 2 of 3")
        return reroll, await self.milliseconds_for(mover, "skip", "roll 1 of 3")


@contextlib.contextmanager
def hosted(loop, options, guests, watchers=0):
    async def open_session():
        return aiohttp.ClientSession()

    command = [CARDCLI, "host", "yahtzee", *options.split(), "--guests", str(guests), "--web", "127.0.0.1:0"]
    host = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    session = loop.run(open_session())
    try:
        table = Table(session, host)
        for number in range(guests + watchers):
            loop.run(table.join(f"Friend {number}"))
        table.position = [0, 0]
        yield table
    finally:
        host.kill()
        loop.run(session.close())


def turns_at(loop, table, guests):
    return (loop.run(table.turn(mover)) for mover in itertools.cycle(table.phones[:guests]))


async def bytes_of_files(table):
    total = 0
    for path in FILES:
        async with table.session.get(f"{table.origin}/{path}") as response:
            total += len(await response.read()) + sum(
                len(name) + len(value) + 4 for name, value in response.raw_headers
            )
    return total


with scratch_home(), asyncio.Runner() as loop:
    game = "--turns 48 --seed 1 --delay 0"
    with hosted(loop, game, guests=1) as small, hosted(loop, game, guests=8, watchers=20) as large:
        few, many = turns_at(loop, small, 1), turns_at(loop, large, 8)
        taken = in_turns(40, few=lambda: next(few), many=lambda: next(many))
        for place, move in enumerate(("a reroll", "a turn's end")):
            above, below = ([each[place] for each in taken[case]] for case in ("many", "few"))
            compare(f"{move} to 28 phones / to 1", above, below, "ms", at_most=3)
        megabytes = [psutil.Process(table.host.pid).memory_info().rss / 1e6 for table in (large, small)]
        report("the host's memory with 28 phones, MB", megabytes[0], f"({megabytes[1]:.0f} with 1)", at_most=150)

    # This is the largest page there is: a button in every cell of eight Maxi cards.
    with hosted(loop, "--rules maxi --real-dice --players 7", guests=1) as table:
        report("the first load, KB", (loop.run(bytes_of_files(table)) + table.bytes_received) / 1000, at_most=100)
