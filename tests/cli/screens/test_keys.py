"""These tests cover keys that could be lost, or could act by accident: during a pause, after help, and on a 0."""

import pytest

from tests.support import match_of, run, saved
from tests.terminal import CTRL_D, ENTER, ESCAPE, Terminal

BIG_WIN = "acey --seed 42 --delay 30"  # Betting 100 on the first hand wins.
CHEER = "B I G   W I N !"


def moves_after_quitting(game):
    assert game.type(CTRL_D).exit_status() == 0
    return list(saved().moves)


def test_a_key_that_ends_a_celebration_is_typed():
    with Terminal(BIG_WIN) as game:
        game.shows("RULES?").answer("n", "YOUR BET?").answer("100", CHEER).type("2").shows("YOUR BET? 2")
        game.type("5\rleave\r").shows("PLAY AGAIN?")
    assert list(saved().moves) == ["bet 100", "bet 25", "leave"]


@pytest.mark.parametrize("key", [ENTER, " ", ESCAPE], ids=["enter", "space", "escape"])
def test_a_key_that_only_skips_does_not_answer_the_question_to_play_again(key):
    with Terminal(f"{BIG_WIN} --hands 1") as game:
        game.shows("RULES?").answer("n", "YOUR BET?").answer("100", CHEER).type(key).shows("PLAY AGAIN?")
        assert "PLEASE" not in game.type("n").shows("PLAY AGAIN? n").raw


def test_enter_during_a_war_does_not_flip_again():
    with Terminal("war --deal '7 2 3 A 9 5 / 7 4 4 K 2 3' --delay 30") as game:
        game.shows("Flip?").answer("", "WAR!").answer("", "takes 8 cards", "Flip?")
        assert moves_after_quitting(game) == ["flip"]


@pytest.mark.parametrize(
    ("args", "typed", "question"),
    [
        ("acey", "", "RULES?"),
        ("acey", "n\r", "YOUR BET?"),
        ("acey", "n\r0\r", "END IT?"),
        ("acey", "n\rleave\r", "PLAY AGAIN?"),
        ("war", "", "Flip?"),
        ("war --wallet 9", "", "YOUR BET?"),
        ("yahtzee --players 1", "", "Reroll which dice?"),
        ("yahtzee --players 1", "\r", "Which box?"),
        ("yahtzee --players 1 --real-dice", "", "Which dice?"),
    ],
)
def test_enter_after_the_help_key_keeps_the_help_and_answers_nothing(args, typed, question):
    with Terminal(f"{args} --seed 1 --delay 0", (80, 50)) as game:
        helped = game.shows("?").type(typed).shows(question).type("?").shows("quit:", question).text
        game.type(ENTER, "z").shows(f"{question} z")
        assert game.text.replace("►", " ").partition(question)[0] == helped.replace("►", " ").partition(question)[0]


@pytest.mark.parametrize("plain", ["", "--plain"])
def test_a_bet_of_0_asks_before_it_ends_the_game(plain):
    with Terminal(f"acey --seed 42 --delay 0 {plain}") as game:
        game.shows("RULES?").answer("n", "YOUR BET?").answer("0", "A BET OF 0 ENDS THE GAME. END IT?")
        game.type("\r5\r0\ry\r").shows("PLAY AGAIN?")
    assert list(saved().moves) == ["bet 5", "bet 0"]


def test_a_bet_of_0_is_not_questioned_on_a_pipe_or_where_it_passes():
    assert "END IT?" not in run("acey --seed 42", "n\n0\nn\n").stdout
    assert saved().result
    passing = match_of("acey", "ahl")
    assert passing.game.view.understand(passing.position, "0", False, ()).confirmation == ""


@pytest.mark.parametrize("typed", ["all", "ALL IN", "all-in", "bet all"])
@pytest.mark.parametrize(
    ("game", "rules", "people", "bet"),
    [("acey", "house", 1, 70), ("acey", "pot", 2, 10), ("war", "house", 1, 70), ("yahtzee", "house", 2, 70)],
)
def test_all_bets_the_most_that_the_rules_allow(typed, game, rules, people, bet):
    match = match_of(game, rules, people=people, wallet=70)
    assert match.game.view.understand(match.position, typed, False, ()).move == f"bet {bet}"
