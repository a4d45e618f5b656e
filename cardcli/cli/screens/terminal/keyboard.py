"""This module watches the keyboard between prompts, while pictures are being shown.

A key that is pressed then skips the pauses. The key is kept in prompt_toolkit's typeahead store for the next prompt.

In a hosted game, a wait can also be ended by news, such as another player's move, which rings a bell. A Bell is a flag
that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from cardcli.cli.screens.terminal import tty
from cardcli.system.bell import Bell

_MOUSE_EVENTS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)


class Keyboard:
    """A Keyboard reads this process's own keys. `remote.py` has a subclass for the keys of a guest."""

    def __init__(self, source: Input | None = None, bell: Bell | None = None) -> None:
        """Read from `source`, or from standard input. In a hosted game, `bell` rings when news must end a prompt."""
        self._source = source or get_app_session().input
        self.bell = bell

    def captured(self, *, discard_unread: bool, while_suspended: tty.WhileSuspended) -> AbstractContextManager[None]:
        """Hide typed keys and handle Ctrl-Z for as long as the block lasts, as `tty.capture_keys` describes."""
        return tty.capture_keys(discard_unread, while_suspended)

    def suspend_process(self) -> None:
        """Return to the shell, as Ctrl-Z asks."""
        tty.suspend_process()

    def has_typed_ahead(self) -> bool:
        """Tell, without waiting, whether a key has been pressed since the last prompt or the input has ended."""
        return self.wait_for_key(seconds=0)

    def wait_for_key(self, seconds: float, *, stop_at_bell: bool = False) -> bool:
        """Wait up to this many seconds for a key, and tell whether there is one or the input has ended.

        The keys are kept for the next prompt. With `stop_at_bell`, the wait also ends when the bell rings.
        """
        bells = []
        if stop_at_bell and self.bell:
            bells.append(self.bell)

        # get_typeahead takes the keys out of the store, so they have to be put back.
        keys = get_typeahead(self._source)
        if not keys and self._wait_for_input(seconds, bells):
            keys = self._read_keys_without_clicks()
        store_typeahead(self._source, keys)
        return bool(keys) or self._source.closed

    def drop_all_keys(self) -> None:
        """Drop whatever has been typed since the last prompt."""
        if self._wait_for_input(seconds=0, bells=()):
            self._source.read_keys()
        get_typeahead(self._source)  # This empties the store.

    def drop_leading_keys(self, unwanted: Collection[str]) -> None:
        """Drop the keys that were typed ahead, up to the first that is not one of the unwanted characters."""
        keys = get_typeahead(self._source)
        if self._wait_for_input(seconds=0, bells=()):
            keys += self._read_keys_without_clicks()
        while keys and keys[0].data in unwanted:
            del keys[0]
        store_typeahead(self._source, keys)

    def _wait_for_input(self, seconds: float, bells: Sequence[Bell]) -> bool:
        """Wait until there is input, one of the bells rings or the time is up. Tell whether there is input to read."""
        return tty.wait_for_key(seconds, bells)

    def _read_keys_without_clicks(self) -> list[KeyPress]:
        presses = self._source.read_keys()
        if not presses:
            # The parser holds Esc back, in case it is the start of another key.
            presses = self._source.flush_keys()
        return [press for press in presses if press.key not in _MOUSE_EVENTS]
