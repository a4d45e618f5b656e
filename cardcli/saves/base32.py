"""This module writes and reads whole numbers in Crockford's base 32, which game ids and shared codes both use."""

DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # The letters i, l, o and u are left out, because people misread them.
BITS_PER_DIGIT = 5


def encode(number: int, length: int) -> str:
    """Return the lowest `length` digits of a number, with zeros in front if it has fewer."""
    digits = []
    for _ in range(length):
        number, value = divmod(number, len(DIGITS))
        digits.append(DIGITS[value])
    return "".join(reversed(digits))


def decode(digits: str) -> int:
    """Return the number that these lower-case digits stand for."""
    number = 0
    for digit in digits:
        number = number * len(DIGITS) + DIGITS.index(digit)
    return number
