"""This module runs the ssh server of a hosted game. It takes the table code as a password, and offers only the game.

asyncssh calls the methods of the two handler classes here, always in the server's own thread. Each guest who gets in
is served in a further thread, which talks to the server's through a Connection.

The table code is the password, five random words, that the host gives to the guests.
"""

import asyncio
import contextlib
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Self, cast

from cardcli.host import limits
from cardcli.host.addresses import USUAL_PORT, ListenAddress
from cardcli.host.code_check import CodeCheck
from cardcli.host.connection import Connection
from cardcli.host.loop_thread import LoopThread, open_port
from cardcli.host.meter import Meter

# Importing asyncssh may warn of old ciphers, which are no concern of a player's.
with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from cardcli.host.key import host_key

# Such a function shows the game to one guest until they leave, and returns the exit status for their ssh.
Serve = Callable[[Connection], int]

_SECONDS_TO_OPEN_A_SHELL = 10  # A client that has logged in must ask for the game within this time.
_SECONDS_TO_HANG_UP = 3  # A client whose game is over must hang up within this time.
_RECEIVE_WINDOW_BYTES = 64 * 1024  # A client may send this much before it hears from the server.
_FAILURE_STATUS = 1

# Programs that type a password for ssh wait for these last two words, with which ssh's own prompt ends.
_CODE_PROMPT = "The table's password: "


class Server:
    """A Server listens for guests, in a thread of its own, for as long as its `with` block lasts.

    `fingerprint` identifies its host key. Inside the block, `port` is the port on which it listens.
    """

    def __init__(self, listen_address: ListenAddress, code_check: CodeCheck, serve: Serve) -> None:
        """Take the address to listen on, the check of the table code, and the function that serves each guest."""
        self._listen_address = listen_address
        self.code_check = code_check
        self.serve = serve
        self._key = host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.clients: set[_ClientHandler] = set()
        self._guest_threads: list[threading.Thread] = []
        self._thread = LoopThread()

    def __enter__(self) -> Self:
        self._listener = self._thread.start(open_port(self._listen_on, self._listen_address, USUAL_PORT, "--listen"))
        self.port = self._listener.get_port()
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._thread.run_and_wait(self._disconnect_everybody())
            for thread in self._guest_threads:
                thread.join(_SECONDS_TO_HANG_UP)
        finally:
            self._thread.stop()

    def call_soon(self, function: Callable[..., object], *args: object) -> None:
        """Have the server's thread call the function. Do nothing if the server has stopped."""
        self._thread.call_soon(function, *args)

    def start_guest_thread(self, target: Callable[[], None]) -> None:
        """Run the function in a new thread, which the server will wait for when it closes."""
        new_thread = threading.Thread(target=target, daemon=True)
        new_thread.start()
        running_threads = [thread for thread in self._guest_threads if thread.is_alive()]
        self._guest_threads = [*running_threads, new_thread]

    async def _listen_on(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address,
            port,
            server_factory=lambda: _ClientHandler(self),
            server_host_keys=[self._key],
            server_version="cardcli",
            # The table code is the only way in, and nothing is forwarded.
            public_key_auth=False,
            host_based_auth=False,
            gss_host=None,  # Otherwise asyncssh would look up this machine's name.
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            # Bytes pass through as they are.
            compression_algs=["none"],
            encoding=None,
            line_editor=False,
            # The rest bounds what a client can ask of this machine.
            accept_env=["NO_COLOR"],
            window=_RECEIVE_WINDOW_BYTES,
            max_startups=limits.MAX_LOGGING_IN,
            per_source_max_startups=limits.MAX_LOGGING_IN_FROM_ONE_ADDRESS,
            max_auth_tries=limits.MAX_TRIES_PER_CONNECTION,
            max_sessions=1,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.PING_SECONDS,
            keepalive_count_max=limits.MAX_UNANSWERED_PINGS,
        )

    async def _disconnect_everybody(self) -> None:
        """Stop listening, let the guests who have joined see the end, and then drop whoever is left."""
        self._listener.close()
        guests = [client for client in self.clients if client.has_opened_a_shell]
        if guests:
            hang_ups = [asyncio.create_task(guest.ssh_connection.wait_closed()) for guest in guests]
            await asyncio.wait(hang_ups, timeout=_SECONDS_TO_HANG_UP)
        for client in list(self.clients):
            client.ssh_connection.abort()
            await client.ssh_connection.wait_closed()


class _ClientHandler(asyncssh.SSHServer):
    """A _ClientHandler looks after one client's ssh connection, from the login on.

    asyncssh refuses whatever no method here accepts. That covers keys, and every kind of forwarding.
    """

    ssh_connection: asyncssh.SSHServerConnection

    def __init__(self, server: Server) -> None:
        self._server = server
        self._address = ""
        self._has_given_a_wrong_code = False
        self._guest: Connection | None = None
        self._drop_timer: asyncio.TimerHandle | None = None

    @property
    def has_opened_a_shell(self) -> bool:
        """Tell whether the client has asked for the game, and got it."""
        return self._guest is not None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        """Register a new client, and drop it at once if there are too many."""
        self.ssh_connection = conn
        if peer := conn.get_extra_info("peername"):
            self._address = peer[0]
        self._server.clients.add(self)
        if len(self._server.clients) > limits.MAX_CONNECTIONS:
            conn.abort()
            return
        # asyncssh limits neither how much a client sends nor how much waits to be sent, and has no hook for that.
        Meter(cast("asyncio.Transport", conn._transport), conn, self._drop_for_flooding)

    def _drop_for_flooding(self) -> None:
        if self._guest:
            self._guest.drop_for_flooding()
        else:
            self.ssh_connection.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_drop()
        self._server.clients.discard(self)

    def begin_auth(self, username: str) -> bool:
        """Greet the client, and return True, which tells asyncssh that the client must authenticate."""
        if self._server.code_check.is_barred(self._address):
            banner = "This is cardcli. There have been too many wrong codes. Try again in a minute.\n"
        else:
            banner = "This is cardcli. The password is the table code.\n"
        self.ssh_connection.send_auth_banner(banner)
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        """Tell whether the password lets the client in. A refusal is delayed, to slow down guessing."""
        if self._server.code_check.try_code(self._address, password):
            return True
        self._has_given_a_wrong_code = True
        await asyncio.sleep(limits.WRONG_CODE_DELAY_SECONDS)
        return False

    def kbdint_auth_supported(self) -> bool:
        """Offer to ask for the code as a question too, which ssh prefers. Its name for that is keyboard-interactive.

        The answer may hold any character, whereas asyncssh hangs up on a password with a Tab or an emoji in it.
        """
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        """Return a title, an instruction, a language, and the question with whether its answer is shown."""
        instruction = ""
        if self._has_given_a_wrong_code:
            instruction = "That code was not accepted. Try again."
        return "", instruction, "", [(_CODE_PROMPT, False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self.validate_password(username, "".join(responses))

    def auth_completed(self) -> None:
        self.drop_after(_SECONDS_TO_OPEN_A_SHELL)

    def session_requested(self) -> "_SessionHandler":
        login_name = self.ssh_connection.get_extra_info("username")
        return _SessionHandler(self._server, self, login_name)

    def grant_shell(self, guest: Connection) -> bool:
        """Grant the client's first request for a shell and refuse any later one. Tell whether this one was granted."""
        if self.has_opened_a_shell:
            return False
        self._guest = guest
        self.cancel_drop()
        return True

    def drop_after(self, seconds: float) -> None:
        """Drop the client after this many seconds, unless that is cancelled. This replaces any earlier deadline."""
        self.cancel_drop()
        self._drop_timer = asyncio.get_running_loop().call_later(seconds, self.ssh_connection.abort)

    def cancel_drop(self) -> None:
        if self._drop_timer:
            self._drop_timer.cancel()
            self._drop_timer = None


class _SessionHandler(asyncssh.SSHServerSession[bytes]):
    """A _SessionHandler joins the ssh channel of a client that has logged in to that guest's Connection.

    asyncssh refuses whatever no method here accepts. That covers commands, and subsystems such as sftp.
    """

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, server: Server, client: _ClientHandler, login_name: str) -> None:
        self._server = server
        self._client = client
        self._connection = Connection(login_name, on_output=lambda: server.call_soon(self._send_output))
        self._has_ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.disconnect()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        """Accept the guest's terminal, and record its type and size."""
        columns, rows, _, _ = term_size
        self._connection.terminal = term_type
        self._connection.resize(columns, rows)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._connection.resize(width, height)

    def shell_requested(self) -> bool:
        """Accept a request for a shell, which is how plain ssh asks for whatever the server has. It gets the game."""
        return self._client.grant_shell(self._connection)

    def session_started(self) -> None:
        self._connection.wants_no_color = bool(self._channel.get_environment().get("NO_COLOR"))
        self._server.start_guest_thread(self._serve_guest)

    def _serve_guest(self) -> None:
        """Serve the guest until they leave, and then end the session. This alone runs in the guest's thread."""
        status = _FAILURE_STATUS
        try:
            status = self._server.serve(self._connection)
        finally:
            self._server.call_soon(self._end_session, status)

    def _end_session(self, status: int) -> None:
        self._has_ended = True
        self._channel.exit(status)
        self._client.drop_after(_SECONDS_TO_HANG_UP)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        """Pass the guest's input on. Reading is never paused, because asyncssh would keep the backlog without limit."""
        self._connection.feed(data)

    def eof_received(self) -> bool:
        """End the guest's input, and return True, which keeps the channel open so that they can still watch."""
        self._connection.end_input()
        return True

    def _send_output(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._channel.write(self._connection.take_output())

    def pause_writing(self) -> None:
        """Hold up the guest's screen because the client is behind with its output, and drop it if that lasts."""
        self._connection.can_send.clear()
        self._client.drop_after(limits.STUCK_SECONDS)

    def resume_writing(self) -> None:
        self._connection.can_send.set()
        if not self._has_ended:
            self._client.cancel_drop()
