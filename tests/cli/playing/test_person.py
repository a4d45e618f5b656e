import pytest

from cardcli.games import GAMES
from tests.support import in_order, match_of, run


def reply_to(game, command):
    """All that a command adds to a sitting, which goes on to the end of its input."""
    args, before = f"{game} --seed 1", "n\n" * (game == "acey")
    return " ".join(run(args, f"{before}{command}\n").stdout.removeprefix(run(args, before).stdout).split())


@pytest.mark.parametrize(
    ("game", "board"),
    [
        ("acey", "YOU NOW HAVE 100 DOLLARS. YOUR CARDS ARE"),
        ("war", "After 0 rounds, Player has 26, Computer 26."),
        ("yahtzee", "Player 1 has 0 points. Upper total 0 of 64."),
    ],
)
def test_every_command_works_at_a_plain_prompt(game, board):
    in_order(reply_to(game, "help"), "hint:", "quit:")
    assert reply_to(game, "rules").startswith(" ".join(map(str.strip, match_of(game).setup.rules.explain())))
    assert reply_to(game, "board").startswith(board)
    assert reply_to(game, "undo").startswith("There is nothing to undo.")
    assert reply_to(game, "Quit\nboard") == ""


@pytest.mark.parametrize("game", GAMES)
def test_plain_mode_is_ascii(game):
    assert run(f"{game} --seed 1", "n\n" * (game == "acey") + "help\nrules\nboard\nundo\n").stdout.isascii()


@pytest.mark.parametrize("command", ["undo", "board", "hint"])
def test_commands_that_need_a_game_are_refused_at_the_intro(command):
    in_order(run("acey", f"{command}\n").stdout, "SEE THE RULES?", "The game has not begun yet.", "SEE THE RULES?")


def test_board_tells_the_scores_in_plain_mode():
    shown = run("yahtzee --seed 1 --player Ann --player Bo", "chance\nboard\n").stdout
    in_order(
        shown, "Ann has 14 points.", "Filled: chance 14.", "Bo has 0 points.", "Open: ones", "Bo is to move", "Dice:"
    )


@pytest.mark.parametrize(
    ("game", "typed", "reply"),
    [
        ("yahtzee", "h", 'There is no command or box "h". Did you mean "help", "hint" or "hold"?'),
        ("yahtzee", "udno", 'Did you mean "undo"?'),
        ("yahtzee", "ful hose", 'Did you mean "full-house"?'),
        ("yahtzee", "dice", "Dice: 1 1 2 4 6. Player 1: Reroll"),
        ("yahtzee", "Pays", "The boxes pay: ones 2, twos 2, fours 4, sixes 6, chance 14. Player 1: Reroll"),
        ("acey", "hnit", 'YOU DID NOT ENTER AN INTEGER. Did you mean "hint"? WHAT'),
        ("acey", "leav", 'Did you mean "leave"?'),
        ("acey", "ten", "YOU DID NOT ENTER AN INTEGER. WHAT"),
        ("acey", "0\nqiut", 'OR "NO" Did you mean "quit"?'),
        ("war", "atuo", 'Did you mean "auto"?'),
        ("war", "1,000", "GAME OVER"),
        ("war --wallet 5", "rule", 'Did you mean "rules"?'),
        ("yahtzee --wallet 5", "rule", 'Did you mean "rules"?'),
    ],
)
def test_a_mistyped_word_gets_the_nearest_as_a_suggestion(game, typed, reply):
    assert reply in reply_to(game, typed)
