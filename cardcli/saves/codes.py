"""A finished game for one, as a short code to paste into a chat. docs/records.md gives the format, which is promised.

A code holds no score: that comes from playing its moves through the engine.
"""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterator

from cardcli import games
from cardcli.core.names import legible, normal
from cardcli.core.presets import preset_names
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, SeatKind, Setup
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput, IllegalMove
from cardcli.limits import MAX_CODE, MAX_CODED_MOVES, MAX_FILE
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, read_options
from cardcli.saves import header
from cardcli.saves.ids import DIGITS

_VERSION = "1"
_CHECK = 6  # characters
_PRESETS = 1 << 16  # a preset goes by so much of a checksum of its name, and rules of one's own by 0
_MISREAD = str.maketrans("ilo", "110")
_UNSOUND = "That code holds no game that this cardcli can play. If a newer one made it, upgrade."


class _Number:
    """Values of any sizes as one whole number, the first of them lowest. A 1 above them all marks the end."""

    def __init__(self, value: int = 0) -> None:
        self.value, self.size = value, 1

    def put(self, value: int, choices: int) -> None:
        self.value, self.size = self.value + value * self.size, self.size * choices
        if self.size.bit_length() > 5 * (MAX_CODE - _CHECK - 2):
            raise BadInput(f"That game is too long for a code, which has at most {MAX_CODE:,} characters.")

    def take(self, choices: int) -> int:
        self.value, value = divmod(self.value, choices)
        if not self.value:
            raise BadInput(_UNSOUND)
        return value

    def put_count(self, count: int) -> None:
        self.put(count.bit_length(), 64)
        self.put(count, 1 << count.bit_length())

    def take_count(self) -> int:
        return self.take(1 << self.take(64))

    def put_bytes(self, data: bytes) -> None:
        self.put_count(len(data))
        self.put(int.from_bytes(data), 256 ** len(data))

    def take_bytes(self) -> bytes:
        return bytes([self.take(256) for _ in range(self.take_count())])[::-1]


def _in_digits(number: int, places: int) -> str:
    return "".join(DIGITS[number >> 5 * place & 31] for place in reversed(range(places)))


def _checksum(text: str) -> str:
    return _in_digits(zlib.crc32(text.encode()), _CHECK)


def _preset_number(game: str, name: str) -> int:
    return zlib.crc32(f"{game} {name}".encode()) % _PRESETS


def presets() -> Iterator[tuple[int, str, str]]:
    for game in games.all_declared():
        yield from ((_preset_number(game.name, name), game.name, name) for name in preset_names(game))


def _put_rules(number: _Number, rules: Rules) -> None:
    names = (name for name in preset_names(rules.declared) if load_rules(rules.game, name) == rules)
    if name := next(names, None):
        number.put(_preset_number(rules.game, name), _PRESETS)
    else:
        number.put(0, _PRESETS)
        spelled = json.dumps({"game": rules.game, "rules": rules.recorded()}, separators=(",", ":"))
        number.put_bytes(zlib.compress(spelled.encode(), 9, -zlib.MAX_WBITS))


def _take_rules(number: _Number) -> Rules:
    if not (preset := number.take(_PRESETS)):
        return header.rules_of(
            json.loads(zlib.decompressobj(-zlib.MAX_WBITS).decompress(number.take_bytes(), MAX_FILE))
        )
    for known, game, name in presets():
        if known == preset:
            return load_rules(game, name)
    raise BadInput(_UNSOUND)


def _choices(match: Match) -> tuple[list[str], int]:
    """The legal moves but bets, in the order of the alphabet; and how many amounts can be bet, from 0."""
    moves = match.game.engine.moves(match.position)
    bets = [int(move.removeprefix("bet ")) + 1 for move in moves if move.startswith("bet ")]
    return sorted(move for move in moves if not move.startswith("bet ")), max(bets, default=0)


def can_be_shared(setup: Setup[Rules]) -> bool:
    return len(setup.seats) == 1 and not setup.scorepad and games.parts(setup.declared).duelling is not None


def encode(finished: Match) -> str:
    setup, duelling, number = finished.setup, finished.game.duelling, _Number()
    if not duelling or not can_be_shared(setup):
        titles = listing((game.title for game in games.all_declared() if games.parts(game).duelling), "or")
        raise BadInput(f"Only {titles} that was played alone, from a seed, can be shared.")
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    if len(finished.moves) > MAX_CODED_MOVES:
        raise BadInput(f"That game is too long for a code, which holds at most {MAX_CODED_MOVES:,} moves.")
    _put_rules(number, setup.rules)
    for count in (
        setup.seed,
        *(option.given(setup.get(option)) if setup.get(option) else 0 for option in duelling.options),
    ):
        number.put_count(count)
    number.put_bytes(setup.name(1).encode())
    number.put(finished.assisted or setup.seats[0].kind is not SeatKind.PERSON, 2)
    match = Match(setup)
    for move in finished.moves:
        (words, bets), move = _choices(match), match.game.canonical_move(match.position, move)
        number.put(
            words.index(move) if move in words else len(words) + int(move.removeprefix("bet ")), len(words) + bets
        )
        match.play(move)
    whole = number.value + number.size
    text = _VERSION + _in_digits(whole, -(-whole.bit_length() // 5))
    return (text + _checksum(text)).upper()


def found_in(pasted: str) -> str:
    """The code, whatever a chat has put in or around it."""
    if len(pasted) > 10 * MAX_CODE:
        raise BadInput(f"That is too long for a code, which has at most {MAX_CODE:,} characters.")
    letters = "".join(re.findall(r"[^\W_]", unicodedata.normalize("NFKC", pasted).lower()))
    text = letters.rpartition("duel")[2].translate(_MISREAD)
    if len(text) > MAX_CODE:
        raise BadInput(f"That is too long for a code, which has at most {MAX_CODE:,} characters.")
    if not text:
        raise BadInput("There is no code in that. It follows the words cardcli duel.")
    if stray := [char for char in text if char not in DIGITS]:
        raise BadInput(f"That is no code: none has {quoted(stray[0])} in it.")
    if len(text) <= _CHECK or _checksum(text[:-_CHECK]) != text[-_CHECK:]:
        raise BadInput("That code has a slip in it, or is cut short: its checksum is wrong. Copy all of it again.")
    if text[0] != _VERSION:
        raise BadInput("That code is from a newer cardcli. Upgrade to play it.")
    return text.upper()


def decode(pasted: str) -> Match:
    """The finished game. Raises BadInput."""
    number = _Number()
    for digit in found_in(pasted).lower()[1:-_CHECK]:
        number.value = number.value << 5 | DIGITS.index(digit)
    try:
        return _played(number)
    except (BadInput, IllegalMove, ValueError, RecursionError, zlib.error):
        raise BadInput(_UNSOUND) from None


def _played(number: _Number) -> Match:
    rules, seed = _take_rules(number), number.take_count()
    if not (duelling := games.parts(rules.declared).duelling) or rules.fewest_seats > 1:
        raise BadInput(_UNSOUND)
    options = read_options(rules.declared, {option.name: number.take_count() or None for option in duelling.options})
    name = legible(normal(number.take_bytes().decode())) or "Rival"
    match = Match(new_setup(rules, seed, [Seat(name)], options))
    match.assisted = bool(number.take(2))
    while match.result is None and len(match.moves) < MAX_CODED_MOVES:
        words, bets = _choices(match)
        choice = number.take(len(words) + bets)
        match.play(words[choice] if choice < len(words) else f"bet {choice - len(words)}")
    if match.result is None or number.value != 1:
        raise BadInput(_UNSOUND)
    return match
