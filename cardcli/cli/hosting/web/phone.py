"""This module serves one connection of a phone that has given the table code, which is the game's password.

First the guest gets their old seat back, or is asked their name. After that, one task shows the page what happens in
the room, and another carries out what the guest taps. A token is a random text by which a page proves whose it is.
"""

import asyncio

from cardcli.cli.hosting.web.display import Display
from cardcli.cli.hosting.web.guests import Guest
from cardcli.cli.hosting.web.requests import Requests
from cardcli.cli.hosting.web.web_table import WebTable
from cardcli.core.figures import Json
from cardcli.errors import BadInput
from cardcli.host.web_server import PhoneSocket

# A tab may still show an earlier table, so the question of the name replaces all of that.
_EMPTY_PAGE: Json = {"status": "Welcome", "title": "", "tools": "", "ending": "", "whole_log": [], "is_own_turn": False}


async def serve_phone(web_table: WebTable, socket: PhoneSocket, greeting: Json) -> None:
    """Serve a page until it disconnects. Its `greeting` has any token and name that it remembers."""
    guest = web_table.guests.with_token(greeting.get("token"))
    if guest is None:
        guest = await _seat_newcomer(web_table, socket, greeting)
    if guest is None:
        if web_table.room.is_closed:
            await socket.send({"ended": "The host has closed the table."})
        return

    replaced = web_table.guests.note_connection(guest)
    try:
        await _play(web_table, socket, guest, replaced)
    finally:
        if not replaced.is_set():
            web_table.guests.note_disconnection(guest)
    await _say_goodbye(web_table, socket, guest, was_replaced=replaced.is_set())


async def _seat_newcomer(web_table: WebTable, socket: PhoneSocket, greeting: Json) -> Guest | None:
    """Ask for a name until the room takes one. Return None if the page disconnects first, or the room closes."""
    name = str(greeting.get("name") or "")
    # Two kinds of guest have no valid token, and yet needn't be asked their name. One has a seat waiting under it, as
    # after `host --resume`. The other was in this game before and lost their connection, as a watcher may.
    was_here_before = greeting.get("is_returning") is True and web_table.room.latest is not None
    has_name_to_try = web_table.room.is_away(name) or (bool(name) and was_here_before)
    refusal: list[str] = []
    while True:
        if has_name_to_try:
            try:
                return web_table.guests.enter(name)
            except BadInput as error:
                refusal = [str(error)]
        await socket.send(_EMPTY_PAGE | {"board": web_table.pages.join_form(name), "reply": refusal, "answered": True})
        request = await _receive_unless_closed(web_table, socket)
        if request is None:
            return None
        name = str(request.get("value") or "")
        has_name_to_try = True


async def _receive_unless_closed(web_table: WebTable, socket: PhoneSocket) -> Json | None:
    """Return the page's next message, or None if it disconnects or the room closes first."""
    loop = asyncio.get_running_loop()
    receiving = asyncio.create_task(socket.receive())
    with web_table.room.closing.listening(lambda: loop.call_soon_threadsafe(receiving.cancel)):
        await asyncio.wait([receiving])
    return None if receiving.cancelled() else receiving.result()


async def _play(web_table: WebTable, socket: PhoneSocket, guest: Guest, replaced: asyncio.Event) -> None:
    """Run until the page disconnects, the guest is dismissed from the room, or another page takes this one's place."""
    display = Display(web_table, guest, socket)
    requests = Requests(web_table, guest, display)

    async def answer_requests() -> None:
        while (request := await socket.receive()) is not None:
            await requests.carry_out(request)

    tasks = [asyncio.create_task(work) for work in (display.follow(), answer_requests(), replaced.wait())]
    try:
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()  # This passes on any error.
    finally:
        requests.stop()
        for task in tasks:
            task.cancel()


async def _say_goodbye(web_table: WebTable, socket: PhoneSocket, guest: Guest, *, was_replaced: bool) -> None:
    """Tell the page why it must not connect again by itself. After a mere loss of the connection, it should."""
    room = web_table.room
    if room.is_closed and room.has_unfinished_game:
        await socket.send({"ended": "The host has closed the table. The game is saved on the host's computer."})
    elif room.is_closed:
        await socket.send({"ended": "The host has closed the table."})
    elif was_replaced:
        await socket.send({"ended": "Your seat is open in another tab.", "can_return": True})
    elif socket.has_flooded:
        room.tell_host(f"{guest.client.name} was dropped for sending too much.")
        await socket.send({"ended": "Your phone sent too much, so it was disconnected.", "can_return": True})
    elif guest.client.is_dismissed:
        await socket.send({"ended": "You have left the table.", "can_return": True})
