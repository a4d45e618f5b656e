"""This module runs a server's asyncio loop in a thread of its own, and opens the server's port.

The ssh server and the web server both use it.
"""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import TypeVar

from cardcli.errors import BadInput
from cardcli.host.addresses import ListenAddress

Value = TypeVar("Value")

_ANY_FREE_PORT = 0


class LoopThread:
    """A LoopThread runs an asyncio loop from `start` until `stop`. Any other thread may give it work."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def start(self, setting_up: Coroutine[None, None, Value]) -> Value:
        """Start the loop, and return what the coroutine returns. If that fails, stop the loop again."""
        # asyncio would warn of each write to a client that has died.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        self._thread.start()
        try:
            return self.run_and_wait(setting_up)
        except BaseException:
            self.stop()
            raise

    def call_soon(self, function: Callable[..., object], *args: object) -> None:
        """Have the loop's thread call the function. Do nothing if the loop has stopped."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function, *args)

    def run_and_wait(self, coroutine: Coroutine[None, None, Value]) -> Value:
        """Run the coroutine in the loop's thread, and return its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def stop(self) -> None:
        """Stop the loop, and wait for its thread to end."""
        self.call_soon(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def open_port(
    listen_on: Callable[[str, int], Awaitable[Value]], wanted: ListenAddress, usual_port: int, option: str
) -> Value:
    """Call `listen_on` with the address and port that were asked for. With no port, try the usual one and then any.

    Raise BadInput if that fails. The message tells the host to give another with this `option`.
    """
    address, port = wanted
    if port is None:
        with contextlib.suppress(OSError):
            return await listen_on(address, usual_port)
        port = _ANY_FREE_PORT
    try:
        return await listen_on(address, port)
    except OSError as error:
        # asyncio puts the address and a colon before the cause, and this message names the address itself.
        cause = str(error.strerror or error).rpartition(": ")[2]
        if port == _ANY_FREE_PORT:
            raise BadInput(f"Can't listen on {address}: {cause}. Give another with {option}.") from None
        raise BadInput(f"Can't listen on port {port} of {address}: {cause}. Give another with {option}.") from None
