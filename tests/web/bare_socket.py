"""A WebSocket client with no browser around it, which can send what the page never would, or stop reading."""

import contextlib
import json
import socket
import struct
import time

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_LAST_FRAME = _MASKED = 0x80
_PATIENCE_SECONDS = 30


class BareSocket:
    """`state` is what a page would show by now, and `text` is all that has come. Most methods return the socket."""

    def __init__(self, port, **headers):
        """Ask for a WebSocket as the table's own page does, but for these headers. One that is None is left out."""
        self.state = {}
        self._messages = []
        self._connection = socket.create_connection(("127.0.0.1", int(port)), timeout=_PATIENCE_SECONDS)
        self._incoming = self._connection.makefile("rb")
        usual = {
            "Host": f"127.0.0.1:{port}",
            "Origin": f"http://127.0.0.1:{port}",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        }
        lines = [f"{name}: {value}" for name, value in (usual | headers).items() if value is not None]
        self._connection.sendall("\r\n".join(["GET /table HTTP/1.1", *lines, "", ""]).encode())
        self.status = int(self._incoming.readline().split()[1])
        while self._incoming.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._incoming.close()
        self._connection.close()

    def send(self, message):
        """Send a text as it is, or anything else as JSON."""
        self._send_frame(_TEXT, (message if isinstance(message, str) else json.dumps(message)).encode())
        return self

    def _send_frame(self, kind, data):
        if len(data) < 126:
            length = bytes([_MASKED | len(data)])
        else:
            length = struct.pack("!BH", _MASKED | 126, len(data))
        # A mask of zeros leaves the data as it is.
        self._connection.sendall(bytes([_LAST_FRAME | kind]) + length + bytes(4) + data)

    def receive(self, deadline=None):
        """Return the text of the next message, or None once the host has hung up."""
        deadline = deadline or time.monotonic() + _PATIENCE_SECONDS
        with contextlib.suppress(ConnectionError):
            while head := self._incoming.read(2):
                assert time.monotonic() < deadline, f"Gave up waiting:\n{self.text[-2000:]}"
                kind, length = head[0] & 0x0F, head[1]
                if length >= 126:
                    length = int.from_bytes(self._incoming.read(2 if length == 126 else 8))
                data = self._incoming.read(length)
                if kind == _CLOSE:
                    return None
                if kind == _PING:
                    self._send_frame(_PONG, data)
                    continue
                self.state |= json.loads(data)
                self._messages.append(data.decode())
                return data.decode()
        return None

    def until(self, part):
        """Read until a message has this text in it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            message = self.receive(deadline)
            assert message is not None, f"{part!r} never came:\n{self.text[-2000:]}"
            if part in message:
                return self

    def until_closed(self):
        while self.receive() is not None:
            pass
        return self

    def ask(self, do, **fields):
        """Send a request about the position that is shown, and wait for its answer."""
        return self.send({"do": do, "at": self.state.get("at")} | fields).until('"answered"')

    def move(self, *moves):
        return self.ask("move", moves=moves)

    def at_turn(self):
        while not self.state.get("is_own_turn"):
            assert self.receive() is not None, self.text[-2000:]
        return self

    @property
    def text(self):
        return "".join(self._messages)

    @property
    def reply(self):
        return " ".join(self.state["reply"])
