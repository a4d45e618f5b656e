"""This module runs the web server of a hosted game. It serves a few fixed files, and one WebSocket for each phone.

The files say nothing of the table, and fetching them takes no seat. All of the game goes over the WebSocket, whose
first message must hold the table code: the five random words that the host gives to the guests.

All the code here runs in the server's own thread, apart from `__enter__` and `__exit__`.
"""

import asyncio
import contextlib
import ipaddress
import json
import logging
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Self, cast

from aiohttp import WebSocketError, WSCloseCode, WSMsgType, web

from cardcli.core.figures import Json
from cardcli.host import limits
from cardcli.host.addresses import USUAL_WEB_PORT, ListenAddress
from cardcli.host.code_check import CodeCheck
from cardcli.host.flooding import Allowance
from cardcli.host.loop_thread import LoopThread, open_port
from cardcli.host.meter import Meter

_FOLDER = Path(__file__).with_name("static")
# These are all the files that can be fetched, by their paths. Each has its name in the folder, and its type.
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_SOCKET_PATH = "/table"
_SECONDS_TO_HANG_UP = 3  # When the table closes, the phones have this long to take their last message.


class PhoneSocket:
    """A PhoneSocket carries JSON objects to and from one page, and holds the page to the limits on its messages."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._allowance = Allowance(limits.MAX_MESSAGES_A_MINUTE)
        self.has_flooded = False  # This is true once the page has been cut off for sending too much.

    async def receive(self) -> Json | None:
        """Return the next message. Return None once the page has disconnected, or has sent too much or nonsense."""
        message = await self._socket.receive()
        is_too_large = isinstance(message.data, WebSocketError) and message.data.code == WSCloseCode.MESSAGE_TOO_BIG
        if is_too_large or not self._allowance.spend(1):
            self.has_flooded = True
            return None
        if message.type is not WSMsgType.TEXT:
            return None
        try:
            fields = json.loads(message.data)
        except (ValueError, RecursionError):
            return None
        return fields if isinstance(fields, dict) else None

    async def send(self, fields: Json) -> None:
        """Send a message, unless the page has disconnected. This never waits for a slow page."""
        with contextlib.suppress(ConnectionError):
            await self._socket.send_str(json.dumps(fields))


# Such a function shows the table to one page until it disconnects. It is given the page's first message too.
Serve = Callable[[PhoneSocket, Json], Awaitable[None]]


class WebServer:
    """A WebServer listens for phones for as long as its `with` block lasts. Inside the block, `port` is its port."""

    def __init__(self, listen_address: ListenAddress, code_check: CodeCheck, serve: Serve) -> None:
        """Take the address to listen on, the check of the table code, and the function that serves each page."""
        self._listen_address = listen_address
        self._code_check = code_check
        self._serve = serve
        self._connections = _Connections()
        self._sessions: set[asyncio.Task[object]] = set()
        self._thread = LoopThread()

    def __enter__(self) -> Self:
        self._listener = self._thread.start(self._start_listening())
        self.port: int = self._listener.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._thread.run_and_wait(self._disconnect_everybody())
        finally:
            self._thread.stop()

    async def _start_listening(self) -> asyncio.Server:
        # aiohttp would print a traceback on the host's screen for each malformed request.
        silent_log = logging.Logger("cardcli.web")
        silent_log.disabled = True
        http = web.Server(self._answer, access_log=None, logger=silent_log)

        async def listen_on(address: str, port: int) -> asyncio.Server:
            loop = asyncio.get_running_loop()
            return await loop.create_server(lambda: _NewConnection(self._connections, http), address, port)

        return await open_port(listen_on, self._listen_address, USUAL_WEB_PORT, option="--web")

    async def _disconnect_everybody(self) -> None:
        """Stop listening, let the pages take their last message, and then drop whoever is left."""
        self._listener.close()
        if self._sessions:
            await asyncio.wait(self._sessions, timeout=_SECONDS_TO_HANG_UP)
        self._connections.drop_all()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        """Answer one HTTP request."""
        if not _is_an_address(request):
            return _response(request, 403, "Open this table by its address, as the host's screen shows it.")
        if request.method not in ("GET", "HEAD"):
            return _response(request, 405, "This table takes no such request.")
        if request.path in _FILES:
            name, content_type = _FILES[request.path]
            return _response(request, 200, (_FOLDER / name).read_text("utf-8"), content_type)
        if request.path != _SOCKET_PATH:
            return _response(request, 404, "There is no such page.")
        # Any site that a guest has open may ask for a WebSocket, and the browser then names that site here.
        if request.headers.get("Origin") != f"http://{request.host}":
            return _response(request, 403, "Only this table's own page may connect.")
        return await self._run_socket(request)

    async def _run_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=_SECONDS_TO_HANG_UP,
            heartbeat=limits.PING_SECONDS,
            max_msg_size=limits.MAX_MESSAGE_BYTES,
            compress=False,
        )
        await socket.prepare(request)
        phone = PhoneSocket(socket)
        greeting = await phone.receive()
        if greeting is not None and await self._admits(request, phone, greeting):
            session = cast("asyncio.Task[object]", asyncio.current_task())
            self._sessions.add(session)
            session.add_done_callback(self._sessions.discard)
            try:
                await self._serve(phone, greeting)
            except Exception:  # This is a fault of cardcli's own, which aiohttp's silenced log must not swallow.
                traceback.print_exc()
        await socket.close()
        return socket

    async def _admits(self, request: web.BaseRequest, phone: PhoneSocket, greeting: Json) -> bool:
        """Tell whether a page has given the table code. A refusal is delayed, to slow down guessing."""
        address = request.remote or ""
        was_barred = self._code_check.is_barred(address)
        if self._code_check.try_code(address, str(greeting.get("code"))):
            self._connections.note_login(request.transport)
            return True
        await asyncio.sleep(limits.WRONG_CODE_DELAY_SECONDS)
        if was_barred:
            await phone.send({"refused": "There have been too many wrong codes. Try again in a minute."})
        else:
            await phone.send({"refused": "That is not this table's code. Scan the code on the host's screen."})
        return False


def _is_an_address(request: web.BaseRequest) -> bool:
    """Tell whether a request calls this machine by an IP address, or as localhost.

    Any other name could be that of a hostile site, which has pointed the name here so as to pass for this table's page.
    """
    try:
        name = request.url.host or ""
        if name != "localhost":
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _response(request: web.BaseRequest, status: int, text: str, content_type: str = "text/plain") -> web.Response:
    policy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    if status == 200:
        # Older Safari doesn't count a WebSocket as 'self', so its address is given too.
        policy += f"; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{request.host}"
    headers = {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Server": "cardcli",
    }
    response = web.Response(status=status, text=text, content_type=content_type, headers=headers)
    # A browser would otherwise keep several idle connections open, and a full table would run out of them.
    response.force_close()
    return response


class _Connections:
    """_Connections holds the open network connections to the limits on their number, and on the time to log in."""

    def __init__(self) -> None:
        self._open: set[asyncio.Transport] = set()
        # Each of these has yet to give the table code. It has its peer's address, and a timer that will drop it.
        self._logging_in: dict[asyncio.Transport | None, tuple[str, asyncio.TimerHandle]] = {}

    def accept(self, transport: asyncio.Transport) -> bool:
        """Count a new connection, unless there are too many. Tell whether it was counted."""
        self._forget_closed()
        address, *_ = transport.get_extra_info("peername") or ("",)
        from_same_address = [peer for peer, _ in self._logging_in.values() if peer == address]
        if len(self._open) >= limits.MAX_CONNECTIONS or len(self._logging_in) >= limits.MAX_LOGGING_IN:
            return False
        if len(from_same_address) >= limits.MAX_LOGGING_IN_FROM_ONE_ADDRESS:
            return False
        self._open.add(transport)
        timer = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, transport.abort)
        self._logging_in[transport] = (address, timer)
        return True

    def note_login(self, transport: asyncio.Transport | None) -> None:
        """Let a connection stay for as long as it likes."""
        if transport in self._logging_in:
            _, timer = self._logging_in.pop(transport)
            timer.cancel()

    def drop_all(self) -> None:
        for transport in self._open:
            transport.abort()

    def _forget_closed(self) -> None:
        for transport in list(self._open):
            if transport.is_closing():
                self._open.remove(transport)
                self.note_login(transport)


class _NewConnection(asyncio.Protocol):
    """A _NewConnection hands its connection on to aiohttp behind a Meter, or drops it if there are too many."""

    def __init__(self, connections: _Connections, http: web.Server) -> None:
        self._connections = connections
        self._http = http

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast("asyncio.Transport", transport)
        if not self._connections.accept(transport):
            transport.abort()
            return
        handler = self._http()
        handler.connection_made(transport)
        Meter(transport, handler, on_flood=transport.abort)
