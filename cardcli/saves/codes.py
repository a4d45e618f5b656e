"""This module turns a finished one-player game into a short code to paste into a chat, and back.

A code is a version, one large number and a checksum, all in base 32. The number holds the rules, the seed, the options,
the player's name and the moves. It holds no score: that comes from playing the moves through the engine.
docs/records.md gives the format, which every later release must still read.

A friend gives the code to `cardcli duel`, and then plays the same seed to try to beat the score. That is a duel.
"""

import json
import zlib

from cardcli import games
from cardcli.core.declaration import Declaration
from cardcli.core.names import normalise_name, visible_name
from cardcli.core.presets import preset_names
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, SeatKind, Setup
from cardcli.drawing.words import join_list
from cardcli.errors import BadInput, IllegalMove
from cardcli.limits import MAX_CODE, MAX_CODED_MOVES, MAX_FILE, MAX_TEXT_WITH_CODE
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, read_options
from cardcli.saves import base32, code_format, code_search, header
from cardcli.saves.code_format import CHECKSUM_LENGTH, OWN_RULES, PRESET_NUMBERS, VERSION
from cardcli.saves.packing import Packer, Unpacker

# A Packer puts a 1 in front of the packed values to show where they end, which may take one more character.
_END_MARK_LENGTH = 1
_MAX_BITS = base32.BITS_PER_DIGIT * (MAX_CODE - len(VERSION) - CHECKSUM_LENGTH - _END_MARK_LENGTH)

_RAW_DEFLATE = -zlib.MAX_WBITS  # The minus sign tells zlib to leave out its header and checksum.
_BET = "bet "
_OPTION_NOT_SET = 0  # An option that is set is at least 1, so 0 is free to mean that it is not.

_NO_GAME = "That code holds no game that this cardcli can play. If a newer one made it, upgrade."
# Every other rule is a word or a number, so only a card's boxes and their labels can make the rules large.
_CARD_TOO_LARGE = (
    "The score card in that game's rules is too large for a code. "
    "Send your friend the rule file and the seed instead, or give the card fewer patterns and labels."
)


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
    return _why_never_shared(setup) is None


def why_not_shared(match: Match) -> str | None:
    """Return the reason that a game can't be shared, or None if it is a finished one of the right kind."""
    if reason := _why_never_shared(match.setup):
        return reason
    if match.result is None:
        return "That game is not over yet. cardcli resume goes on with it."
    return None


def check_has_duels(declaration: Declaration) -> None:
    """Raise BadInput if no game of this kind can be shared, however it is played."""
    if not _has_duels(declaration):
        raise BadInput(_no_duels_message(declaration))


def encode(finished: Match) -> str:
    """Return the code of a finished game. Raise BadInput if no code can hold the game."""
    if reason := why_not_shared(finished):
        raise BadInput(reason)
    if len(finished.moves) > MAX_CODED_MOVES:
        raise BadInput(f"That game is too long for a code, which holds at most {MAX_CODED_MOVES:,} moves.")

    packer = Packer()
    _put_rules(packer, finished.setup.rules)
    rule_bits = packer.bits
    _put_game(packer, finished)
    if packer.bits <= _MAX_BITS:
        return code_format.number_as_code(packer.finish())
    if rule_bits > packer.bits / 2:
        raise BadInput(_CARD_TOO_LARGE)
    raise BadInput(f"That game is too long for a code, which has at most {MAX_CODE:,} characters.")


def decode(pasted: str) -> Match:
    """Return the finished game that the code in a pasted text holds. Raise BadInput if there is none."""
    unpacker = Unpacker(code_format.code_as_number(find_code(pasted)))
    try:
        return _take_game(_take_rules(unpacker), unpacker)
    except (BadInput, IllegalMove, ValueError, RecursionError, zlib.error):
        raise BadInput(_NO_GAME) from None


def find_code(pasted: str) -> str:
    """Return the last whole code in any text. Raise BadInput if it has none, or if that code is too new."""
    if len(pasted) > MAX_TEXT_WITH_CODE:
        raise BadInput(
            f"That text is too long to search: the limit is {MAX_TEXT_WITH_CODE:,} characters. "
            "Copy only the message with the code."
        )
    findings = code_search.search(pasted)
    if findings.codes:
        code = findings.codes[-1]
        if not code.startswith(VERSION):
            raise BadInput("That code is from a newer cardcli. Upgrade to play it.")
        return code
    if findings.damaged_count:
        raise BadInput("That code has a slip in it, or is cut short: its checksum is wrong. Copy all of it again.")
    raise BadInput("There is no code in that. It follows the words cardcli duel.")


def _why_never_shared(setup: Setup[Rules]) -> str | None:
    if not _has_duels(setup.declaration):
        return _no_duels_message(setup.declaration)
    if len(setup.seats) != 1:
        return f"That game had {len(setup.seats)} players. Only a game that was played alone can be shared."
    if setup.scorepad:
        return f"That game was played with {setup.scorepad.title}. Only a game from a seed can be shared."
    return None


def _has_duels(declaration: Declaration) -> bool:
    return games.load_game(declaration).duelling is not None


def _no_duels_message(declaration: Declaration) -> str:
    titles = join_list((game.title for game in games.all_declarations() if _has_duels(game)), "or")
    return f"{declaration.title} can't be shared. Only {titles} that was played alone can."


def _put_game(packer: Packer, finished: Match) -> None:
    """Pack all of a game but its rules. `_take_game` unpacks the same parts in the same order."""
    setup = finished.setup
    duel_support = finished.game.duelling
    assert duel_support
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


def _take_game(rules: Rules, unpacker: Unpacker) -> Match:
    """Unpack the rest of a game, and play it to its end."""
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
            packer.put(code_format.preset_number(rules.game, name), PRESET_NUMBERS)
            return
    packer.put(OWN_RULES, PRESET_NUMBERS)
    text = json.dumps({"game": rules.game, "rules": rules.recorded()}, separators=(",", ":"))
    if len(text) > MAX_FILE:  # It might compress well enough to fit, but `_take_rules` would not unpack it.
        raise BadInput(_CARD_TOO_LARGE)
    packer.put_bytes(zlib.compress(text.encode(), level=zlib.Z_BEST_COMPRESSION, wbits=_RAW_DEFLATE))


def _take_rules(unpacker: Unpacker) -> Rules:
    number = unpacker.take(PRESET_NUMBERS)
    if number == OWN_RULES:
        text = zlib.decompressobj(_RAW_DEFLATE).decompress(unpacker.take_bytes(), max_length=MAX_FILE)
        return header.read_rules(json.loads(text))
    for preset in code_format.presets():
        if preset.number == number:
            return load_rules(preset.game, preset.name)
    raise BadInput(_NO_GAME)
