"""The ssh server. It takes the table code, and offers one thing: a line to the game."""

import asyncio
import contextlib
import logging
import threading
import warnings
from collections.abc import Callable, Coroutine, Mapping
from typing import Self, TypeVar

from cardcli.errors import BadInput
from cardcli.host import limits
from cardcli.host.addresses import USUAL_PORT, ListenAddress
from cardcli.host.code_check import CodeCheck
from cardcli.host.connection import Connection

with warnings.catch_warnings(action="ignore"):  # of old ciphers, which are no concern of a player's
    import asyncssh

    from cardcli.host.key import host_key

Value = TypeVar("Value")
Serve = Callable[[Connection], int]  # runs in a thread of its own, and gives an exit status

_TO_BEGIN, _TO_HANG_UP = 10, 3  # seconds for a client that is in, and for one whose visit is over


class _Session(asyncssh.SSHServerSession[bytes]):
    """What it doesn't accept here is refused: commands, and subsystems such as sftp."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, server: "Server", caller: "_Caller", name: str) -> None:
        self._server, self._caller = server, caller
        self._line = Connection(name, lambda data: server.soon(self._write, data), lambda: server.soon(self._read_on))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._line.terminal = term_type
        self._line.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resize(width, height)

    def shell_requested(self) -> bool:
        """This is how plain ssh asks for whatever the server has."""
        return self._caller.begins()

    def session_started(self) -> None:
        self._server.start_visit(self._visit)

    def _visit(self) -> None:
        status = 1
        try:
            status = self._server.serve(self._line)
        finally:
            self._server.soon(self._end, status)

    def _end(self, status: int) -> None:
        self._channel.exit(status)
        self._caller.cut_off_in(_TO_HANG_UP)

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._channel.write(data)

    def _read_on(self) -> None:
        asyncio.get_running_loop().call_later(limits.FLOOD_SECONDS, self._channel.resume_reading)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._line.feed(data):
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._line.end_input()
        return True  # they can still watch

    def pause_writing(self) -> None:
        self._line.has_room.clear()
        self._caller.cut_off_in(limits.STUCK_SECONDS)

    def resume_writing(self) -> None:
        self._line.has_room.set()
        self._caller.cut_off_in(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.cut()


class _Caller(asyncssh.SSHServer):
    """One connection. What it doesn't accept here is refused: keys, and every kind of forwarding."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, server: "Server") -> None:
        self._server, self._address, self.has_begun = server, "", False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._address = conn, (conn.get_extra_info("peername") or [""])[0]
        self._server.callers.add(self)
        if len(self._server.callers) > limits.MAX_CONNECTIONS:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.cut_off_in(None)
        self._server.callers.discard(self)

    def cut_off_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.connection.abort) if seconds else None

    def begin_auth(self, username: str) -> bool:
        barred = "There have been too many wrong codes. Try again in a minute."
        told = barred if self._server.door.is_barred(self._address) else "The password is the table code."
        self.connection.send_auth_banner(f"This is cardcli. {told}\n")
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        if self._server.door.opens(self._address, password):
            return True
        await asyncio.sleep(limits.WRONG_SECONDS)
        return False

    def auth_completed(self) -> None:
        self.cut_off_in(_TO_BEGIN)

    def session_requested(self) -> _Session:
        return _Session(self._server, self, self.connection.get_extra_info("username"))

    def begins(self) -> bool:
        """A connection has one visit."""
        if self.has_begun:
            return False
        self.has_begun = True
        self.cut_off_in(None)
        return True


class Server:
    """It runs in a thread of its own for as long as its block lasts."""

    def __init__(self, place: ListenAddress, door: CodeCheck, serve: Serve) -> None:
        self.door, self.serve, self._place, self._key = door, serve, place, host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.callers: set[_Caller] = set()
        self._visits: list[threading.Thread] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of each write to a client that has died
        self._thread.start()
        try:
            self._listener = self._run(self._open())
        except BaseException:
            self._stop()
            raise
        self.port = self._listener.get_port()
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._run(self._close())
            for visit in self._visits:
                visit.join(_TO_HANG_UP)
        finally:
            self._stop()

    def soon(self, call: Callable[..., object], *given: object) -> None:
        with contextlib.suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call, *given)

    def start_visit(self, visit: Callable[[], None]) -> None:
        thread = threading.Thread(target=visit, daemon=True)
        thread.start()
        self._visits = [*(each for each in self._visits if each.is_alive()), thread]

    def _run(self, work: Coroutine[None, None, Value]) -> Value:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _stop(self) -> None:
        self.soon(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _open(self) -> asyncssh.SSHAcceptor:
        address, port = self._place
        if port is None:
            with contextlib.suppress(OSError):
                return await self._listen(address, USUAL_PORT)
        try:
            return await self._listen(address, port or 0)
        except OSError as error:
            cause = str(error.strerror or error).rpartition(": ")[2]
            where = f"port {port} of {address}" if port else address
            raise BadInput(f"Can't listen on {where}: {cause}. Give another with --listen.") from None

    async def _listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address,
            port,
            server_factory=lambda: _Caller(self),
            server_host_keys=[self._key],
            server_version="cardcli",
            public_key_auth=False,
            kbdint_auth=False,
            host_based_auth=False,
            gss_host=None,  # or it would look this machine's name up
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=["none"],
            encoding=None,
            line_editor=False,
            window=16 * limits.MAX_UNREAD,
            max_pktsize=limits.MAX_UNREAD,
            max_startups=limits.MAX_LOGGING_IN,
            per_source_max_startups=limits.MAX_LOGGING_IN_FROM_ONE,
            max_auth_tries=limits.TRIES_A_CONNECTION,
            max_sessions=1,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.PING_SECONDS,
            keepalive_count_max=limits.PINGS,
        )

    async def _close(self) -> None:
        """Those who are in get a moment to see the end."""
        self._listener.close()
        inside = [each.connection for each in self.callers if each.has_begun]
        if inside:
            await asyncio.wait([asyncio.create_task(each.wait_closed()) for each in inside], timeout=_TO_HANG_UP)
        for caller in list(self.callers):
            caller.connection.abort()
            await caller.connection.wait_closed()
