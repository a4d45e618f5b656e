"""How long a move takes to reach every phone of a hosted game on 127.0.0.1, and how much a phone loads at first.

A phone here is a WebSocket client, so the times leave out what a browser needs to draw the page.
"""

import asyncio
import contextlib
import itertools
import json
import re
import subprocess
import threading
import time

import aiohttp
import psutil
from measure import CARDCLI, compare, in_turns, memory_of, report, scratch_home

FILES = ("", "page.css", "page.js", "icon.svg")


class Table:
    def __init__(self, session, host):
        self.session = session
        self.host = host
        self.phones = []
        self.first_shown = {}
        self.position = [0, 0]
        self.bytes_received = 0
        while not (found := re.match(r"Open: (http://[^/]+)/#(\S+)", host.stdout.readline())):
            assert host.poll() is None
        self.origin, self.code = found.groups()
        # The host's own screen must be read too, or it would fall behind and keep every move.
        threading.Thread(target=host.stdout.read, daemon=True).start()

    async def join(self, name):
        phone = await self.session.ws_connect(f"{self.origin}/table", origin=self.origin)
        await phone.send_json({"code": self.code})
        await self.until(phone, "Your name")
        await phone.send_json({"do": "join", "value": name})
        self.first_shown[phone] = json.loads(await self.until(phone, '"token"'))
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

    async def peak_megabytes_of_a_game(self):
        """The most memory that the host and its workers hold, until every phone has the review of a whole game."""
        host = psutil.Process(self.host.pid)
        playing = asyncio.gather(*map(self.play_to_the_end, self.phones))
        peak = 0
        while not playing.done():
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(map(memory_of, [host, *host.children()])))
            await asyncio.sleep(0.02)
        playing.result()
        return peak / 1e6

    async def play_to_the_end(self, phone):
        """Make the first move that the page offers, until the ending is there."""
        shown = self.first_shown[phone]
        answered = None
        while "given away" not in shown["ending"]:
            # A box that pays nothing is offered by way of a question, whose answer is the same move.
            offered = re.search(r'"(score [a-z-]+|skip)"', shown["board"].replace('"strike", "', '"score '))
            if offered and shown["at"] != answered:
                answered = shown["at"]
                await phone.send_json({"do": "move", "moves": [offered[1]], "at": answered})
            shown |= await phone.receive_json()


@contextlib.contextmanager
def hosted(loop, options, guests, watchers=0):
    async def open_session():
        return aiohttp.ClientSession()

    command = [CARDCLI, "host", "yahtzee", *options.split(), "--guests", str(guests), "--web", "127.0.0.1:0"]
    host = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    session = loop.run(open_session())
    try:
        table = Table(session, host)
        for number in range(guests + watchers):
            loop.run(table.join(f"Friend {number}"))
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

    # The ending tells each player's luck, for which the host must first build the solver's table.
    for rules in ("official", "house"):
        with hosted(loop, f"--rules {rules} --seed 1 --delay 0", guests=8, watchers=20) as table:
            peak = loop.run(table.peak_megabytes_of_a_game())
            report(f"the host's peak memory, {rules}, MB", peak, at_most=150)

    # This is the largest page there is: a button in every cell of eight Maxi cards.
    with hosted(loop, "--rules maxi --real-dice --players 7", guests=1) as table:
        report("the first load, KB", (loop.run(bytes_of_files(table)) + table.bytes_received) / 1000, at_most=100)
