"""This module packs a sequence of values into one whole number, and unpacks them again.

Each value is one digit of the number, in a base of its own: a choice among 13 moves is a digit in base 13. So no bit
is wasted. The first value is the lowest digit, and a 1 above the last value marks the end. Values must be taken out
in the order and with the bases that they were put in with.
"""

_BYTE_VALUES = 256
_COUNT_LENGTHS = 64  # A count is from 0 to 63 bits long.
_END_MARK = 1


class Packer:
    """A Packer builds up a number from the values that are put into it."""

    def __init__(self) -> None:
        self._number = 0
        self._next_place = 1  # The next value is multiplied by this, which is the product of all the bases so far.

    @property
    def bits(self) -> int:
        """The values so far take up this many bits."""
        return self._next_place.bit_length()

    def put(self, value: int, base: int) -> None:
        """Add a value that is at least 0 and less than `base`."""
        self._number += value * self._next_place
        self._next_place *= base

    def put_flag(self, flag: bool) -> None:
        """Add a value that is true or false."""
        self.put(int(flag), base=2)

    def put_count(self, count: int) -> None:
        """Add a number that may be small or large: first its length in bits, and then the number itself."""
        length = count.bit_length()
        self.put(length, _COUNT_LENGTHS)
        self.put(count, 2**length)

    def put_bytes(self, data: bytes) -> None:
        """Add some bytes: first how many there are, and then each of them, from the last to the first."""
        self.put_count(len(data))
        self.put(int.from_bytes(data), _BYTE_VALUES ** len(data))

    def finish(self) -> int:
        """Return the number that holds all the values and the end mark."""
        return self._number + _END_MARK * self._next_place


class Unpacker:
    """An Unpacker takes the values back out of a Packer's number. It raises ValueError if they run out."""

    def __init__(self, number: int) -> None:
        self._rest = number

    @property
    def is_at_end(self) -> bool:
        """This is true when nothing but the end mark is left."""
        return self._rest == _END_MARK

    def take(self, base: int) -> int:
        """Remove and return a value that `Packer.put` added."""
        self._rest, value = divmod(self._rest, base)
        if self._rest == 0:
            raise ValueError("The number holds no more values.")
        return value

    def take_flag(self) -> bool:
        """Remove and return a value that `Packer.put_flag` added."""
        return self.take(base=2) == 1

    def take_count(self) -> int:
        """Remove and return a number that `Packer.put_count` added."""
        length = self.take(_COUNT_LENGTHS)
        return self.take(2**length)

    def take_bytes(self) -> bytes:
        """Remove and return the bytes that `Packer.put_bytes` added."""
        length = self.take_count()
        last_first = [self.take(_BYTE_VALUES) for _ in range(length)]
        return bytes(reversed(last_first))
