"""All that is needed to play shows in a window of 20 columns, and `board` answers in a window of any size."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.cli.screens.terminal.frame import Frame
from cardcli.core.view import Scene
from tests.support import PRESETS, match_of
from tests.terminal import DOWN, Terminal

NARROW = (20, 24)


def words_on(game):
    return " ".join(game.text.split())


def shown(match, width, height, typed=""):
    frame = Frame()
    scene = Scene(match.public, match.position, match.events[-1], typed)
    frame.draw_boards = lambda width, typed: match.game.view.draw(scene, width)
    return " ".join("".join(text for _, text in line) for line in frame.layout(width, height, typed))


@given(
    st.sampled_from([name for game, name in PRESETS if game == "yahtzee"]),
    st.integers(1, 8),
    st.integers(20, 48),
    st.integers(1, 30),
)
def test_every_die_shows_with_its_mark(rules, people, width, height):
    match = match_of("yahtzee", rules, people=people)
    match.play("reroll 145")
    rest = shown(match, width, height, typed="45")
    if "●" in rest:
        return
    for place, face in enumerate(match.position.dice, 1):
        brackets = "()" if place in (4, 5) else "##" if place in match.position.locked else "[]"
        _, die, rest = rest.partition(f"{brackets[0]}{face}{brackets[1]}")
        assert die


def test_maxi_shows_six_dice_the_boxes_that_pay_and_the_whole_question():
    with Terminal("yahtzee --rules maxi --players 2 --seed 1 --delay 0", NARROW) as game:
        game.shows("dice?").type("56").shows("► 56", "1:[1] 2:[1] 3:[2]", "4:[4] 5:(6) 6:(6)")
        for part in ("Player 1: Reroll which dice?", "Round 1 of 20", "Two pairs +14", "Chance +20"):
            assert part in words_on(game)
        game.click("4:[4]").shows("4:(4)", "► 456")


@pytest.mark.parametrize(
    ("args", "typed", "parts"),
    [
        ("acey", "", ["DO YOU WANT TO SEE THE RULES?"]),
        ("acey --wallet 123456789", "n\r", ["YOU NOW HAVE 123456789 DOLLARS.", "[J♥] [7♠]", "WHAT IS YOUR BET?"]),
        ("acey --rules pot --player Christopher --vs kelly", "n\r", ["YOU NOW HAVE 95 DOLLARS.", "PASSES THE HAND"]),
        ("war --wallet 123456789", "", ["YOU NOW HAVE 123456789 DOLLARS.", "0 plays for nothing"]),
        ("war --seed 5", "25\r", ["Round 25", "Player Computer", "Computer takes 8 cards."]),
        ("war --players 4", "\r", ["takes 4 cards."]),
        ("yahtzee --players 2 --wallet 123456789", "", ["YOU NOW HAVE 123456789 DOLLARS."]),
        ("yahtzee --players 1 --rules official", "y\r", ["Take 0 in yahtzee, with 2 rerolls left?"]),
    ],
)
def test_money_cards_and_questions_are_not_cut_off(args, typed, parts):
    command, _, options = args.partition(" ")
    seed = "" if "--seed" in options else "--seed 1"
    with Terminal(f"{command} {seed} {options} --delay 0", NARROW) as game:
        game.shows("►").type(typed).until(lambda: all(part in words_on(game) for part in parts))


def test_a_question_is_laid_out_again_when_the_window_changes():
    with Terminal("acey --seed 1 --delay 0") as game:
        game.shows("RULES?").answer("n", "► WHAT IS YOUR BET?").type("12").shows("BET? 12")
        game.resize(*NARROW).shows("WHAT IS YOUR BET?\n► 12")


@pytest.mark.parametrize("size", [(20, 12), (45, 20), (80, 24)])
@pytest.mark.parametrize(
    ("args", "typed", "first", "last"),
    [
        ("yahtzee --real-dice --rules official --players 1", "fh\r", "has 25", "rerolls"),
        ("yahtzee --real-dice --rules official --players 2", "fh\r", "has 25", "rerolls"),
        ("yahtzee --real-dice --rules maxi --players 8", "ch 25\r", "has 25", "rerolls"),
        ("acey --players 8", "n\r", "THE WALLETS", "CARDS ARE"),
        ("war --players 6", "", "After 0 rounds", "5 has 8."),
    ],
)
def test_board_tells_the_whole_position(args, typed, first, last, size):
    with Terminal(f"{args} --seed 1 --delay 0", size) as game:
        game.shows("►").type(typed, "board\r").until(lambda: first in words_on(game))
        game.type(DOWN * 60).until(lambda: last in words_on(game))
