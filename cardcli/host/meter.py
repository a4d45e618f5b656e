"""This module limits the traffic of one network connection, whatever protocol is spoken over it."""

import asyncio
from collections.abc import Callable

from cardcli.host import limits
from cardcli.host.flooding import Allowance


class Meter(asyncio.Protocol):
    """A Meter stands between an asyncio transport and its protocol, and passes everything on until a limit is reached.

    It counts bytes before they are decoded. So keys, changes of the window's size and pings all count alike.
    """

    def __init__(self, transport: asyncio.Transport, protocol: asyncio.Protocol, on_flood: Callable[[], None]) -> None:
        """Take the protocol's place at the transport. `on_flood` is called if the peer sends too much."""
        self._transport = transport
        self._protocol = protocol
        self._on_flood = on_flood
        self._allowance = Allowance(limits.MAX_BYTES_A_MINUTE)
        transport.set_write_buffer_limits(high=limits.MAX_UNSENT_BYTES)
        transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        """Pass the data on, or stop reading for good if there is too much. The peer can then still be told why."""
        if self._allowance.spend(len(data)):
            self._protocol.data_received(data)
        else:
            self._transport.pause_reading()
            self._on_flood()

    def pause_writing(self) -> None:
        """Drop the peer. asyncio calls this when more output waits for the peer than the limit allows."""
        self._transport.abort()

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.connection_lost(exc)
