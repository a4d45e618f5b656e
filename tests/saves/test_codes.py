"""A code holds a whole game, is short, survives a chat, and can do no harm."""

import itertools
import json
import random
import textwrap
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import BadInput
from cardcli.core.setup import Seat
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.saves import code_format, codes
from cardcli.saves.base32 import DIGITS
from cardcli.saves.packing import Packer
from tests.support import PRESETS, examples, match_of, play_out, rule_sets, seeds

RELEASED = json.loads((Path(__file__).parent / "codes.json").read_text("utf-8"))
CODE = RELEASED["yahtzee official"]["code"]


def random_finished_game(rules, seed, name="Ann", **options):
    match, chance = Match(new_setup(rules, seed, [Seat(name)], options)), random.Random(seed)
    while match.result is None:
        offered = match.game.engine.moves(match.position)
        rerolls = [move for move in offered if move.startswith("reroll")]
        match.play(chance.choice(rerolls or [move for move in offered if move not in ("skip", "leave")] or offered))
    return match


def with_checksum(text):
    return text + code_format.checksum(text)


@pytest.mark.parametrize("game", ["acey", "yahtzee"])
@examples(25)
@given(st.data(), seeds, st.sampled_from(["A", "李小龍", "é" * 24, "[b]$(x) 🎲"]), st.booleans())
def test_a_code_holds_the_whole_game(game, data, seed, name, assisted):
    fixed = (
        {"ante": st.just(0)} if game == "acey" else {"skip": st.sampled_from(["never", "spends-turn"]), "most_boxes": 5}
    )
    options = {"hands": 15, "wallet": 10**12} if game == "acey" else {"turns": 9}
    match = random_finished_game(data.draw(rule_sets(game, **fixed)), seed, name, **options)
    match.assisted = assisted
    again = codes.decode(codes.encode(match))
    assert (again.setup, list(again.moves), again.result, again.assisted) == (
        match.setup,
        list(match.moves),
        match.result,
        assisted,
    )


@pytest.mark.parametrize(
    ("game", "strategy", "options"), [("acey", "kelly", {"hands": 5}), ("yahtzee", "easy", {"turns": 2})]
)
def test_a_computers_game_is_shared_as_assisted(game, strategy, options):
    by_computer = match_of(game, people=0, vs=[strategy], **options)
    by_person = match_of(game, people=1, **options)
    for match in (by_computer, by_person):
        play_out(match, strategy)
        assert not match.assisted
    assert list(by_computer.moves) == list(by_person.moves)
    assert codes.decode(codes.encode(by_computer)).assisted
    assert not codes.decode(codes.encode(by_person)).assisted


@pytest.mark.parametrize("rules", [name for game, name in PRESETS if game == "yahtzee"])
def test_thirteen_turns_take_at_most_100_characters(rules):
    """With every reroll taken, and the longest seed."""
    games = (
        random_finished_game(load_rules("yahtzee", rules), 2**63 - back, "Maximilianus", turns=13)
        for back in range(1, 6)
    )
    assert max(len(codes.encode(match)) for match in games) <= 100 or rules == "free-skip"
    match = match_of("yahtzee", rules, 2**63 - 1, turns=13)
    play_out(match)
    assert len(codes.encode(match)) <= 100


def test_no_two_presets_share_a_number():
    numbers = [number for number, _, _ in code_format.presets()]
    assert len({0, *numbers}) == 1 + len(numbers) == 1 + len(PRESETS)


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_code_opens_and_its_game_still_gets_that_code(name):
    match = codes.decode(RELEASED[name]["code"])
    assert (match.result, match.setup.name(1)) == (RELEASED[name]["result"], RELEASED[name]["player"])
    assert codes.encode(match) == RELEASED[name]["code"] or "own" in name  # zlibs may deflate differently


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        lambda code: "\r\n> ".join(textwrap.wrap(code, 17)),
        lambda code: f" “{' '.join(code)}”. ",
        lambda code: f"`'{code[:9]}\u200b{code[9:20]}\u00ad-\u00a0{code[20:]}'`",
        lambda code: code.replace("0", "O").replace("1", "l"),
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),
        lambda code: f"Yahtzee (official)\nDuel: 250 points.\nCardcli Duel\n{code}\n",
        lambda code: f"cardcli du\nel {code}",
    ],
)
def test_a_code_is_found_whatever_a_chat_did_to_it(mangle):
    assert codes.find_code(mangle(CODE)) == CODE


def test_every_slip_of_one_character_is_caught():
    places = range(len(CODE))
    slips = {CODE[:at] + new + CODE[at + old :] for at in places for new in ["", *DIGITS.upper()] for old in (0, 1)}
    slips |= {CODE[:at] + CODE[at : at + 2][::-1] + CODE[at + 2 :] for at in places} | {CODE[:at] for at in places[1:]}
    for slip in slips:
        if CODE in slip:  # A character that is added at either end can't be told from a word that is glued on.
            assert codes.find_code(slip) == CODE
        else:
            with pytest.raises(BadInput, match="checksum"):
                codes.decode(slip)


def test_of_several_whole_codes_the_last_is_taken():
    other = RELEASED["acey house"]["code"]
    assert codes.find_code(f"> cardcli duel {other}\ncardcli duel {CODE}\ncardcli duel {other[:-1]}") == CODE


def test_a_code_of_a_later_version_says_to_upgrade():
    with pytest.raises(BadInput, match="Upgrade"):
        codes.decode(with_checksum("2" + CODE[1:-6].lower()))


@examples(300)
@given(st.integers(1, len(CODE) - 7), st.text(DIGITS, max_size=60), st.sampled_from(list(RELEASED.values())))
def test_a_forged_code_is_refused_or_is_a_legal_game(cut, forged, released):
    """Its checksum is right, and its lowest digits, which hold the rules, may be."""
    body = released["code"][1:-6].lower()
    try:
        outcome = codes.decode(with_checksum("1" + forged + body[cut:])).result
    except BadInput as error:
        outcome = str(error)
    assert isinstance(outcome, dict) or "no game" in outcome


def forged_code(rules=None, name=b"Ann", seed=1, trailing=b""):
    """Return the code of a game of Acey Ducey that is left at once, with any trailing bytes after that move."""
    packer = Packer()
    packer.put(0 if rules else code_format.preset_number("acey", "house"), code_format.PRESET_NUMBERS)
    packer.put_bytes(zlib.compress(rules, 9, -15)) if rules else None
    for count in (seed, 100, 0):
        packer.put_count(count)
    packer.put_bytes(name)
    packer.put(0, 2)
    packer.put(0, 102)  # leave
    for byte in trailing:
        packer.put(byte, 256)
    return code_format.number_as_code(packer.finish())


@pytest.mark.parametrize("trailing", [b"\0", b"\1", b"more than a game"])
def test_a_code_with_data_after_the_last_move_is_refused(trailing):
    assert list(codes.decode(forged_code()).moves) == ["leave"]
    with pytest.raises(BadInput, match="no game"):
        codes.decode(forged_code(trailing=trailing))


def test_a_name_in_a_code_is_plain_text_and_is_made_legible():
    assert [
        codes.decode(forged_code(name=name.encode())).setup.name(1) for name in ("[red]{0}%s", "\u200b", "A\u200fB")
    ] == ["[red]{0}%s", "Rival", "AB"]


@pytest.mark.parametrize(
    "parts",
    [
        {"name": b"\x1b[2J"},
        {"name": "\u202eAnn".encode()},
        {"name": b"\xff"},
        {"name": b"x" * 25},
        {"rules": b"[" * 900_000},
        {"rules": b"[]"},
        {"rules": b'{"game": "war", "rules": {"down": 1, "pickup": "shuffled", "short": "lose"}}'},
        {"rules": b'{"game": "acey", "rules": {"deck": "standard", "zero": "ends", "post": 1, "ante": 5}}'},
        {"rules": b'{"game": "acey", "rules": "bot.py:move"}'},
    ],
    ids=range(9),
)
def test_a_code_with_an_impossible_name_or_rules_is_refused(parts):
    with pytest.raises(BadInput, match="no game"):
        codes.decode(forged_code(**parts))


def test_the_text_around_a_code_is_limited():
    assert codes.find_code(CODE.rjust(200_000)) == CODE
    with pytest.raises(BadInput, match="limit is 200,000"):
        codes.find_code(CODE.rjust(200_001))


def card_of_patterns(boxes, patterns, choose):
    """Return rules whose boxes each need one of so many patterns, which `choose` picks from all the rolls."""
    rolls = ["".join(roll) for roll in itertools.combinations_with_replacement("123456", 5)]
    card = [{"name": f"box-{number}", "needs": choose(rolls, patterns), "pays": "all"} for number in range(boxes)]
    return load_rules("yahtzee", {"base": "yatzy", "boxes": card})


def test_a_card_that_is_too_large_is_named_as_the_cause():
    rules = card_of_patterns(boxes=14, patterns=200, choose=random.Random(1).sample)
    with pytest.raises(BadInput, match="score card"):
        codes.encode(random_finished_game(rules, seed=1, turns=1))


def test_a_card_that_compresses_well_but_could_not_be_unpacked_is_named_as_the_cause(monkeypatch):
    match = random_finished_game(card_of_patterns(2, 100, lambda rolls, count: rolls[:count]), seed=1, turns=1)
    assert codes.decode(codes.encode(match)).setup == match.setup
    monkeypatch.setattr(codes, "MAX_FILE", 1000)
    with pytest.raises(BadInput, match="score card"):
        codes.encode(match)


def test_a_code_is_limited_in_characters_and_in_moves(monkeypatch):
    with pytest.raises(BadInput, match="checksum"):
        codes.decode(with_checksum("1" * 2000 + CODE[-9:-6].lower()))
    long_game = match_of("acey", hands=400, wallet=10**6)
    play_out(long_game)
    with pytest.raises(BadInput, match="That game is too long"):
        codes.encode(long_game)
    monkeypatch.setattr(codes, "MAX_CODED_MOVES", 5)
    with pytest.raises(BadInput, match="no game"):
        codes.decode(CODE)
