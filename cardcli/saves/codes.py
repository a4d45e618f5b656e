"""This module turns a finished one-player game into a short code to paste into a chat, and back.

A code is a version, one large number and a checksum, all in base 32. The number holds the rules, the seed, the options,
the player's name and the moves. It holds no score: that comes from playing the moves through the engine.
docs/records.md gives the format, which every later release must still read.

A friend gives the code to `cardcli duel`, and then plays the same seed to try to beat the score. That is a duel.
"""

import json
import math
import re
import unicodedata
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from cardcli import games
from cardcli.core.declaration import Declaration
from cardcli.core.names import normalise_name, visible_name
from cardcli.core.presets import preset_names
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, SeatKind, Setup
from cardcli.drawing.words import join_list, quoted
from cardcli.errors import BadInput, IllegalMove
from cardcli.limits import MAX_CODE, MAX_CODED_MOVES, MAX_FILE
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, read_options
from cardcli.saves import base32, header
from cardcli.saves.packing import Packer, Unpacker

_VERSION = "1"
_CHECKSUM_LENGTH = 6
# A Packer puts a 1 in front of the packed values to show where they end, which may take one more character.
_END_MARK_LENGTH = 1
_MAX_BITS = base32.BITS_PER_DIGIT * (MAX_CODE - len(_VERSION) - _CHECKSUM_LENGTH - _END_MARK_LENGTH)
_MAX_PASTED = 10 * MAX_CODE  # This leaves room for whatever a chat puts around a code.
_LOOK_ALIKES = str.maketrans("ilo", "110")  # Base 32 has no i, l or o, so they are read as the digits they resemble.

_PRESET_NUMBERS = 2**16  # This is how many different numbers there are for presets to have.
_OWN_RULES = 0  # This takes the place of a preset's number when the rules are no preset.
_RAW_DEFLATE = -zlib.MAX_WBITS  # The minus sign tells zlib to leave out its header and checksum.
_BET = "bet "
_OPTION_NOT_SET = 0  # An option that is set is at least 1, so 0 is free to mean that it is not.

_TOO_LONG = f"That is too long for a code, which has at most {MAX_CODE:,} characters."
_NO_GAME = "That code holds no game that this cardcli can play. If a newer one made it, upgrade."


class Preset(NamedTuple):
    """A Preset is a built-in rule set, with the number that stands for it in a code."""

    number: int
    game: str
    name: str


class _LegalMoves:
    """_LegalMoves numbers the moves of a position: first those that are not bets, in ASCII order, then the bets."""

    def __init__(self, match: Match) -> None:
        self._plain_moves: list[str] = []
        self._bet_count = 0  # Every amount from 0 to the greatest bet gets a number, so a $5 limit makes this 6.
        for move in match.game.engine.moves(match.position):
            if move.startswith(_BET):
                self._bet_count = max(self._bet_count, int(move.removeprefix(_BET)) + 1)
            else:
                self._plain_moves.append(move)
        self._plain_moves.sort()

    @property
    def count(self) -> int:
        return len(self._plain_moves) + self._bet_count

    def number_of(self, move: str) -> int:
        if move in self._plain_moves:
            return self._plain_moves.index(move)
        return len(self._plain_moves) + int(move.removeprefix(_BET))

    def move_numbered(self, number: int) -> str:
        if number < len(self._plain_moves):
            return self._plain_moves[number]
        return f"{_BET}{number - len(self._plain_moves)}"


def can_be_shared(setup: Setup[Rules]) -> bool:
    """Tell whether a code could hold this game: it has one seat, is dealt from a seed, and can be played as a duel."""
    if len(setup.seats) != 1:
        return False
    if setup.scorepad:  # With --real-dice, the rolls were typed in and did not come from the seed.
        return False
    return _supports_duels(setup.declaration)


def _supports_duels(declaration: Declaration) -> bool:
    return games.load_game(declaration).duelling is not None


def encode(finished: Match) -> str:
    """Return the code of a finished game. Raise BadInput if no code can hold the game."""
    if not can_be_shared(finished.setup):
        titles = join_list((game.title for game in games.all_declarations() if _supports_duels(game)), "or")
        raise BadInput(f"Only {titles} that was played alone, from a seed, can be shared.")
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    if len(finished.moves) > MAX_CODED_MOVES:
        raise BadInput(f"That game is too long for a code, which holds at most {MAX_CODED_MOVES:,} moves.")
    packer = Packer()
    _put_game(packer, finished)
    if packer.bits > _MAX_BITS:
        raise BadInput(f"That game is too long for a code, which has at most {MAX_CODE:,} characters.")
    return _number_as_code(packer.finish())


def decode(pasted: str) -> Match:
    """Return the finished game that the code in a pasted text holds. Raise BadInput if there is none."""
    unpacker = Unpacker(_code_as_number(find_code(pasted)))
    try:
        return _take_game(unpacker)
    except (BadInput, IllegalMove, ValueError, RecursionError, zlib.error):
        raise BadInput(_NO_GAME) from None


def find_code(pasted: str) -> str:
    """Return the code in a pasted text, or raise BadInput if it is missing, mistyped or too new.

    The text may be the bare code, or a whole message that ends in "cardcli duel CODE". Everything after the last "duel"
    is taken for the code, except spaces and punctuation. So no other words may follow the code.
    """
    if len(pasted) > _MAX_PASTED:
        raise BadInput(_TOO_LONG)
    code = _characters_of_code(pasted)
    if len(code) > MAX_CODE:
        raise BadInput(_TOO_LONG)
    if not code:
        raise BadInput("There is no code in that. It follows the words cardcli duel.")
    for character in code:
        if character not in base32.DIGITS:
            raise BadInput(f"That is no code: none has {quoted(character)} in it.")
    body = code[:-_CHECKSUM_LENGTH]
    if not body or _checksum(body) != code[-_CHECKSUM_LENGTH:]:
        raise BadInput("That code has a slip in it, or is cut short: its checksum is wrong. Copy all of it again.")
    if not body.startswith(_VERSION):
        raise BadInput("That code is from a newer cardcli. Upgrade to play it.")
    return code.upper()


def presets() -> Iterator[Preset]:
    """Yield the built-in rule sets of every game."""
    for game in games.all_declarations():
        for name in preset_names(game):
            yield Preset(_preset_number(game.name, name), game.name, name)


def _characters_of_code(pasted: str) -> str:
    """Return the letters and digits after the last "duel" in a text, or all of them if it lacks that word.

    "duel" can't occur inside a code, because base 32 has no letter u.
    """
    text = unicodedata.normalize("NFKC", pasted).lower()
    letters_and_digits = re.sub(r"[\W_]", "", text)
    _, _, after_command = letters_and_digits.rpartition("duel")
    return after_command.translate(_LOOK_ALIKES)


def _number_as_code(number: int) -> str:
    length = math.ceil(number.bit_length() / base32.BITS_PER_DIGIT)
    body = _VERSION + base32.encode(number, length)
    return (body + _checksum(body)).upper()


def _code_as_number(code: str) -> int:
    return base32.decode(code[len(_VERSION) : -_CHECKSUM_LENGTH].lower())


def _checksum(body: str) -> str:
    return base32.encode(zlib.crc32(body.encode()), _CHECKSUM_LENGTH)


def _put_game(packer: Packer, finished: Match) -> None:
    """Pack a game. `_take_game` unpacks the same parts in the same order."""
    setup = finished.setup
    duel_support = finished.game.duelling
    assert duel_support
    _put_rules(packer, setup.rules)
    packer.put_count(setup.seed)
    for option in duel_support.options:
        value = setup.get(option)
        if value:
            # `read` raises BadInput for a value that no new game may have, such as a wallet that grew past the limit.
            checked_value = option.read(value)
            packer.put_count(checked_value)
        else:
            packer.put_count(_OPTION_NOT_SET)
    packer.put_bytes(setup.name(1).encode())
    # A computer's game counts as assisted, so that nobody can pass its score off as their own.
    packer.put_flag(finished.assisted or setup.seats[0].kind is not SeatKind.PERSON)
    _put_moves(packer, finished)


def _take_game(unpacker: Unpacker) -> Match:
    """Unpack a game and play it to its end."""
    rules = _take_rules(unpacker)
    duel_support = games.load_game(rules.declaration).duelling
    if duel_support is None or rules.fewest_seats > 1:
        raise BadInput(_NO_GAME)
    seed = unpacker.take_count()
    given = {}
    for option in duel_support.options:
        value = unpacker.take_count()
        if value != _OPTION_NOT_SET:
            given[option.name] = value
    name = visible_name(normalise_name(unpacker.take_bytes().decode()))
    seat = Seat(name or "Rival")
    match = Match(new_setup(rules, seed, [seat], read_options(rules.declaration, given)))
    match.assisted = unpacker.take_flag()
    _take_moves(unpacker, match)
    if match.result is None or not unpacker.is_at_end:
        raise BadInput(_NO_GAME)
    return match


def _put_moves(packer: Packer, finished: Match) -> None:
    """Play the game again, and pack each move as its number among the legal ones."""
    match = Match(finished.setup)
    for recorded_move in finished.moves:
        legal = _LegalMoves(match)
        move = match.game.canonical_move(match.position, recorded_move)
        packer.put(legal.number_of(move), legal.count)
        match.play(move)


def _take_moves(unpacker: Unpacker, match: Match) -> None:
    """Unpack moves and play them, until the game is over or has as many as a code may hold."""
    while match.result is None and len(match.moves) < MAX_CODED_MOVES:
        legal = _LegalMoves(match)
        match.play(legal.move_numbered(unpacker.take(legal.count)))


def _put_rules(packer: Packer, rules: Rules) -> None:
    """Pack a preset as its number, and any other rules as compressed JSON."""
    for name in preset_names(rules.declaration):
        if load_rules(rules.game, name) == rules:
            packer.put(_preset_number(rules.game, name), _PRESET_NUMBERS)
            return
    packer.put(_OWN_RULES, _PRESET_NUMBERS)
    text = json.dumps({"game": rules.game, "rules": rules.recorded()}, separators=(",", ":"))
    packer.put_bytes(zlib.compress(text.encode(), level=zlib.Z_BEST_COMPRESSION, wbits=_RAW_DEFLATE))


def _take_rules(unpacker: Unpacker) -> Rules:
    number = unpacker.take(_PRESET_NUMBERS)
    if number == _OWN_RULES:
        text = zlib.decompressobj(_RAW_DEFLATE).decompress(unpacker.take_bytes(), max_length=MAX_FILE)
        return header.read_rules(json.loads(text))
    for preset in presets():
        if preset.number == number:
            return load_rules(preset.game, preset.name)
    raise BadInput(_NO_GAME)


def _preset_number(game: str, name: str) -> int:
    """Return a number made from a preset's name alone, which therefore stays the same as presets are added.

    Nothing here stops the number from being `_OWN_RULES`, or the same as another preset's. The test
    `test_no_two_presets_share_a_number` fails if a new preset's name does that.
    """
    return zlib.crc32(f"{game} {name}".encode()) % _PRESET_NUMBERS
