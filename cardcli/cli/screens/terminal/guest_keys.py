"""This module reads the keys, clicks and pastes of a guest, who has joined a hosted game over ssh.

prompt_toolkit's parser reads them, as in a local game. But it trusts its terminal, so two things are added here. Only
the keys that a game uses get through, so that no guest can open an editor or a shell on the host, or send it a signal.
And prompt_toolkit's caches, undo history and unfinished input are limited in size.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import asyncio
import contextlib
import re
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit.application import get_app_or_none
from prompt_toolkit.input import Input, vt100_parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from cardcli.drawing.words import is_control
from cardcli.host import limits
from cardcli.host.connection import Connection
from cardcli.host.flooding import Throttle
from cardcli.system.bell import Bell, wait_for

# Input is taken in small pieces, so that a backlog stays in the connection, which limits it.
_CHARACTERS_IN_A_READ = 1024

# No key or mouse report has more characters than this.
_LONGEST_SEQUENCE = 32

# The network may split a key after its Esc. The rest is awaited for this long.
_SECONDS_FOR_THE_REST_OF_A_KEY = 0.25

_PASTE_MARKERS = "\x1b[200~\x1b[201~"
_MAX_CACHED_SEQUENCES = 5000

# This matches a press or a release of the left button, at a column and a row that a guest's window could have.
# prompt_toolkit raises an error at some other reports, and keeps a note of every place that it is told of.
_LEFT_CLICK = re.compile(
    r"""
    \x1b \[ <0 ; [0-9]{1,3} ; 1?[0-9]{1,2} [Mm]     # Most terminals use this form, which is called SGR.
    | \x1b \[ 3[25] ; [0-9]{1,3} ; 1?[0-9]{1,2} M   # This is urxvt's form.
    | \x1b \[ M [ \#] [!-\x7f]{2}                   # The oldest form, X10, has one character for each number.
    """,
    re.VERBOSE,
)

_ALLOWED_SPECIAL_KEYS = {
    # These answer a question, or leave it.
    Keys.Enter,
    Keys.ControlJ,
    Keys.Escape,
    Keys.ControlD,
    # These move among the choices, or scroll.
    Keys.Tab,
    Keys.BackTab,
    Keys.Up,
    Keys.Down,
    Keys.Left,
    Keys.Right,
    Keys.PageUp,
    Keys.PageDown,
    # These edit the line.
    Keys.BracketedPaste,
    Keys.Backspace,
    Keys.Delete,
    Keys.Home,
    Keys.End,
    Keys.ControlLeft,
    Keys.ControlRight,
    Keys.ControlA,
    Keys.ControlB,
    Keys.ControlE,
    Keys.ControlF,
    Keys.ControlK,
    Keys.ControlU,
    Keys.ControlW,
}


class GuestKeys(Input):
    """GuestKeys are prompt_toolkit's source of key presses for one guest."""

    def __init__(self, connection: Connection, bell: Bell) -> None:
        """Take the guest's connection, and the bell that rings when there is news to show."""
        self._connection = connection
        self._bell = bell
        self._throttle = Throttle()
        self._parser = vt100_parser.Vt100Parser(self._on_key)
        self._presses: list[KeyPress] = []
        self._held_characters = 0  # The parser holds this many characters of an unfinished key or paste.

    def read_keys(self) -> list[KeyPress]:
        """Return the next batch of allowed keys. An incomplete key or paste is held until the remainder arrives."""
        self._throttle.rest(self._bell)  # This pauses a guest who uses too much of the processor, until there is news.
        self._parse(self._connection.take(_CHARACTERS_IN_A_READ))
        _forget_edits()
        return self._take_presses()

    def flush_keys(self) -> list[KeyPress]:
        """Wait briefly if the parser holds an Esc, which may begin a longer key. If nothing follows, return the Esc."""
        if not self._held_characters:
            return []
        wait_for(self._connection.arrival, seconds=_SECONDS_FOR_THE_REST_OF_A_KEY)
        if not self._connection.arrival.is_rung:
            self._parser.flush()
        return self._take_presses()

    def drop_unread(self) -> None:
        """Drop all the input that has come so far. It is still parsed, so that no half of a key is left over."""
        self._parse(self._connection.take())
        self._presses.clear()

    def _parse(self, text: str) -> None:
        for start in range(0, len(text), _LONGEST_SEQUENCE):
            piece = text[start : start + _LONGEST_SEQUENCE]
            self._held_characters += len(piece)
            self._parser.feed(piece)
            if self._held_characters > _LONGEST_SEQUENCE:
                self._parser.flush()  # This cuts off an overlong escape sequence. A paste is not affected.
            _trim_parsers_cache()
        if self._held_characters > limits.MAX_UNREAD:
            self._connection.drop_for_flooding()

    def _on_key(self, press: KeyPress) -> None:
        self._held_characters -= len(press.data)
        if press.key == Keys.BracketedPaste:
            self._held_characters -= len(_PASTE_MARKERS)
        if _is_allowed(press):
            self._presses.append(press)

    def _take_presses(self) -> list[KeyPress]:
        presses = self._presses
        self._presses = []
        return presses

    @property
    def closed(self) -> bool:
        """Tell whether the guest's input has ended and all of it has been read."""
        return self._connection.is_exhausted

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        """Have the running event loop call the function whenever input arrives, for as long as the block lasts."""
        loop = asyncio.get_running_loop()
        is_call_due = False

        def call_back() -> None:
            nonlocal is_call_due
            is_call_due = False
            input_ready_callback()

        def on_arrival() -> None:
            # One call at a time is enough, and a call for each packet of a flood would pile up.
            nonlocal is_call_due
            if not is_call_due:
                is_call_due = True
                loop.call_soon_threadsafe(call_back)

        return self._connection.arrival.listening(on_arrival)

    def detach(self) -> AbstractContextManager[None]:
        """Do nothing, because no other program ever borrows a guest's input."""
        return contextlib.nullcontext()

    def raw_mode(self) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh sets the mode of their terminal."""
        return contextlib.nullcontext()

    def cooked_mode(self) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh sets the mode of their terminal."""
        return contextlib.nullcontext()

    def fileno(self) -> int:
        """Raise NotImplementedError, because a guest's input is no file."""
        raise NotImplementedError

    def typeahead_hash(self) -> str:
        """Return the name under which prompt_toolkit keeps this guest's typeahead apart from everybody else's.

        prompt_toolkit stores these names for ever. Each guest has a thread, whose id is reused once the guest has gone,
        so the store stays small.
        """
        return f"guest-{threading.get_ident()}"


def _is_allowed(press: KeyPress) -> bool:
    if press.key == Keys.Vt100MouseEvent:
        return _LEFT_CLICK.fullmatch(press.data) is not None
    if isinstance(press.key, Keys):
        return press.key in _ALLOWED_SPECIAL_KEYS
    return not is_control(press.key)


def _trim_parsers_cache() -> None:
    """Empty the cache in which prompt_toolkit keeps every sequence that it has ever seen, once that is large."""
    cache = vt100_parser._IS_PREFIX_OF_LONGER_MATCH_CACHE
    if len(cache) > _MAX_CACHED_SEQUENCES:
        cache.clear()


def _forget_edits() -> None:
    """Drop the copies of the typed line that a prompt keeps after each edit. A guest has no key to undo an edit."""
    if prompt := get_app_or_none():
        prompt.current_buffer.reset(prompt.current_buffer.document)
