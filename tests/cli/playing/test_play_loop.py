"""The play loop starts a game, celebrates its highlights, ends it and offers another."""

import re
from pathlib import Path

import pytest

from cardcli.games import GAMES, declaration_of
from cardcli.match.new import load_rules
from cardcli.saves import ids
from tests.support import PRESETS, in_order, report, run, saved
from tests.terminal import ENTER, ESCAPE, LEFT, RIGHT, Terminal

DOUBLE_WAR = "war --deal '7 2 3 9 2 2 A 5 / 7 4 4 9 3 3 2 4'"


@pytest.mark.parametrize(("game", "typed"), [("acey", "n\n"), ("war", "hint\n"), ("yahtzee", "\nboard\n")])
def test_a_game_left_before_its_first_move_is_not_kept(game, typed):
    assert (run(game, typed).stderr, ids.saved_ids()) == ("", [])


@pytest.mark.parametrize("game", GAMES)
def test_a_first_game_under_house_says_what_differs(game):
    note, other = (
        declaration_of(game).house_note,
        next(name for each, name in PRESETS if each == game and name != "house"),
    )
    assert run(game, "n\nrestart\n").stdout.count(note) == 1
    assert note not in run(f"{game} --rules {other}", "n\n").stdout + run(f"{game} --auto --seed 3982").stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_first_game_under_house_names_a_preset_to_use_instead(game):
    preset = re.search(r"--rules (\w+)", run(game, "n\n").stdout)[1]
    assert (game, preset) in PRESETS
    assert preset != "house"


def test_a_terminal_shows_the_house_note_only_until_a_game_has_been_played():
    for is_new in (True, False):
        with Terminal("war") as game:
            assert ("House rules" in game.shows("Flip?").text) == is_new
            game.answer("", "Round 1")


def test_pass_works_where_the_rules_allow_it_and_otherwise_says_which_do():
    refused = run("acey", "n\npass\n").stdout.partition("NO PASS")[2]
    for name in (name for game, name in PRESETS if game == "acey"):
        passes = load_rules("acey", name).zero == "passes"
        assert (name in refused, "CHICKEN!!" in run(f"acey --seed 1 --rules {name}", "n\nPass\n").stdout) == (
            passes,
            passes,
        )


def test_restart_deals_the_next_game_and_keeps_this_one():
    done = run("war --seed 5", "2\nrestart\nrestart\nauto\nrestart\n")
    in_order(done.stdout, "Seed: 5.", "Seed: 6.", "Seed: 7.", "GAME OVER", "Seed: 8.")
    listed = report("history")["games"]
    assert [(each["seed"], bool(each["result"]), each["assisted"]) for each in listed] == [(7, 1, 0), (5, 0, 0)]
    assert f"cardcli resume {listed[1]['id']}" in done.stderr


def test_a_restart_is_no_free_way_out_of_a_bet():
    run("war --wallet 50", "50\nrestart\n1\n")
    assert (saved().state.stake.wallet, saved().assisted) == (50, True)


@pytest.mark.parametrize(
    ("args", "typed", "sentence", "headline"),
    [
        ("yahtzee --players 1 --seed 2121", "", "Yahtzee! Player 1 rolls five", "Y A H T Z E E !"),
        ("yahtzee --players 1 --seed 1 --rules low.toml", "sixes\n", "Player 1 earns 35 more points.", "B O N U S !"),
        (DOUBLE_WAR, "\n", "That was a double war!", "D O U B L E   W A R !"),
        ("acey --seed 42", "n\n50\n", "A BIG WIN: FROM 100 DOLLARS TO 150!", "B I G   W I N !"),
    ],
    ids=["yahtzee", "bonus", "double war", "big win"],
)
class TestMoments:
    @pytest.fixture(autouse=True)
    def low_bonus(self):
        Path("low.toml").write_text("bonus_at = 6")

    def test_a_sentence_in_plain_mode(self, args, typed, sentence, headline):
        assert sentence in run(args, typed).stdout

    def test_a_flourish_on_a_terminal(self, args, typed, sentence, headline):
        with Terminal(f"{args} --delay 0.05") as game:
            for line in typed.splitlines():
                game.shows("? for help").type(line, ENTER)
            game.until(lambda: headline in game.raw.replace("\x1b[0m", "") and "? for help" in game.text)
            assert headline not in game.text


def test_any_key_skips_a_celebration_and_is_typed():
    with Terminal("yahtzee --players 1 --seed 2121") as game:
        game.child.expect("Y A H T Z E E")
        game.type("3").shows("rolls five", "Reroll which dice? 3\n")
        assert game.raw.count("Y A H T Z E E") < 5


def test_an_ordinary_win_is_not_celebrated():
    assert "BIG WIN" not in run("acey --seed 42", "n\n49\n").stdout


def test_a_new_personal_best_is_a_players_own_and_unassisted():
    def cheered(name, typed):
        return [line for line in run(f"{args} --player {name}", typed).stderr.splitlines() if "best" in line]

    args = "yahtzee --seed 1 --turns 1"
    assert cheered("Ann", "ones\n") == cheered("Bo", "fours\n") == cheered("Ann", "twos\n") == []
    assert cheered("Ann", "fours\n") == ["A new personal best for Ann: score 4, after 2."]
    assert cheered("Ann", "skip\nundo\nchance\n") == []
    with Terminal(f"{args} --player ann --delay 0.01") as game:
        assert "P E R S O N A L" in game.shows("Reroll").answer("sixes", "best for ann: score 6", "AGAIN?").raw


def test_the_end_marks_the_winner_and_counts_the_wins_so_far():
    with Terminal("yahtzee --seed 1 --turns 1 --player Ann --player Bo --delay 0") as game:
        game.shows("Reroll").type("skip\rchance\r").shows("★ Bo", "Wins this sitting: Ann 0, Bo 1.")
        game.type("undo\rskip\r").shows("★ Ann", "Ann 0, Bo 0, 1 drawn.")
        game.type("y\rchance\rskip\r").shows("Ann 1, Bo 0, 1 drawn.")
    assert "This sitting, 2 games: 110, 100." in run("acey --seed 42", "n\n10\n0\ny\n0\n").stdout


def test_luck_is_told_only_if_the_table_is_ready_and_never_on_a_pipes_output(home):
    args, typed = "yahtzee --seed 1 --turns 12 --player Ann --vs easy", "skip\n" * 12
    before = run(args, typed)
    assert ("luck" in before.stderr, (home / "tables").exists()) == (False, False)
    run("solve --turns 12")
    after = run(args, typed)
    assert ("Ann: 0 = 233.4 expected" in after.stderr, after.stdout) == (True, before.stdout)


def test_review_and_stats_work_at_play_again_in_plain_mode():
    shown = run("yahtzee --seed 1 --turns 2 --players 1", "review\nchance\nskip\nreview\nstats\nn\n").stdout
    in_order(shown, "game that is over", "GAME OVER", "given away", "Open: all but chance.", "Mean score", "THANKS")
    in_order(run("review").stdout, "Turn 1, 11246: score chance", "2 rerolls left. Open: every box.")
    assert run("war --seed 5", "auto\nreview\nstats\n").stdout.isascii()


def test_a_review_is_stepped_through_on_the_board():
    with Terminal("yahtzee --seed 1 --turns 2 --players 1 --rules official --delay 0") as game:
        game.shows("Reroll").type("chance\rsixes\r").shows("AGAIN?").answer("review", "Mistake 1 of 2")
        first = game.shows("Round 2 of 2", "used", "score sixes cost", " reroll ").text
        game.type(RIGHT).shows("Mistake 2 of 2", "Round 1 of 2").type(LEFT).until(lambda: game.text == first)
        game.type(ESCAPE).shows("GAME OVER", "AGAIN?").answer("stats", "Mean score", "AGAIN?")
    with Terminal("review --step") as game:
        assert game.shows("Mistake 1").type(ENTER, ENTER).exit_status() == 0
        assert "Best moves: 0 of 2" in game.text


def test_plain_mode_says_what_pays_after_each_roll():
    shown = run("yahtzee --seed 1 --rules official", "keep 11\n").stdout
    in_order(
        shown, "Round 1 of 13.", "The boxes pay: ones 2, twos 2, fours 4, sixes 6, chance 14.", "keeps 1 1", "pay:"
    )
    assert " 0," not in shown


def test_with_the_dice_in_order_every_position_counts_as_shown(shared_tables):
    args = "yahtzee --seed 7 --turns 2 --players 1"
    shown = run(args, "sort\nhint\n123\n45\nundo\n").stdout
    in_order(shown, "2 2 3 6 6", "reroll 123 (keep 66)", "keeps 6 6", "locked: only", "Took back reroll 123.")
    run(args, "sort\nkeep 66\n")
    assert list(saved().moves) == ["reroll 235"]
