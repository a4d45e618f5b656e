"""These tests play games in a real pseudo-terminal, and check what its screen shows."""

import re
import sys

import pytest

from cardcli.cli.screens.terminal.style import STYLE
from cardcli.drawing.picture import text_width
from cardcli.saves import ids
from tests.support import run, saved
from tests.terminal import CTRL_C, CTRL_D, DOWN, ENTER, ESCAPE, UP, Terminal

SIZES = [(80, 24), (120, 40), (40, 12)]
FOUR_PLAYERS = "yahtzee --seed 1 --player Ann --player '[b]Bo' --player 李小龍 --player 🎲"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize("size", SIZES)
def test_acey_ducey_can_be_played_to_the_end_at_each_window_size(size):
    with Terminal("acey --seed 42 --delay 0", size) as game:
        game.shows("*** ACEY DUCEY : PYTHON ***", "SEE THE RULES?").answer("y", "IS PLAYED IN THE", "YOUR BET?")
        game.type(ESCAPE).shows("YOU NOW HAVE 100 DOLLARS.", "2♦", "10♠", "0 ENDS THE GAME", "seed 42")
        assert "6♣" not in game.raw
        game.answer("ten", "NOT ENTER AN INTEGER.").answer("100", "6♣: YOU WIN!!!", "HAVE 200")
        game.answer("200", "YOU ARE BROKE.", "*** GAME OVER ***", "PLAY AGAIN?").answer("no", "THANKS FOR PLAYING!")
        assert game.exit_status() == 0
        assert "cardcli review" in game.raw


@pytest.mark.parametrize("size", SIZES)
def test_war_can_be_played_to_the_end_at_each_window_size(size):
    with Terminal("war --seed 5 --delay 0", size) as game:
        game.shows("Flip?", "auto").answer("", "Round 1", "J♠", "5♥", "27 █", "▒ 25")
        game.answer("24", "Round 25", "WAR! Computer takes 8 cards.", "░░░" if size[0] > 40 else "[??]")
        game.answer("auto", "Computer wins the game!", "76 rounds, 5 wars", "PLAY AGAIN?")
        assert game.answer("y", "seed 6").type(CTRL_D).exit_status() == 0


@pytest.mark.parametrize("size", SIZES)
def test_yahtzee_can_be_played_to_the_end_at_each_window_size(size):
    with Terminal("yahtzee --seed 1 --turns 1 --players 2 --delay 0", size) as game:
        game.shows("Reroll which dice?", "2 turns", "no fit" if size[0] > 40 else "Threes    -", "+14").type(
            "1232"
        ).shows("dice? 13")
        assert ("1 reroll" if size[0] > 40 else "1:(1)") in game.text
        game.answer("", "Last reroll", "2 locked" if size[0] > 40 else "2:#1#").answer("", "Which box?")
        game.shows("►Chance").type(UP).shows("►Sixes").type(DOWN).shows("►Chance", "box? chance").answer("", "1 turn")
        game.answer("yahtzee", "The dice don't fit that category.").answer("skip", "Player 1 wins", "PLAY AGAIN?")
        assert game.answer("n").exit_status() == 0
    assert list(saved().moves) == ["reroll 13", "score chance", "skip"]


def test_four_players_and_a_hint_fit_80_by_24():
    with Terminal(f"{FOUR_PLAYERS} --rules yatzy --turns 2 --delay 0") as game:
        game.shows("Reroll").answer("chance", "[b]Bo: Reroll", "●").answer("hint", "Best:", "costs", "Reroll")
        # The dice shrink to one line, to make room for the hint's reason.
        game.shows(
            "*** YAHTZEE ***",
            "1:[3] 2:[2] 3:[4] 4:[5] 5:[5]",
            "ends in",
            "[b]Bo",
            "Sum, of 63",
            "Two pairs",
            "Yatzy",
            "Total",
        )
        rows = [line for line in game.text.splitlines() if "pays" in line or "Sixes" in line]
        assert [text_width(row) for row in rows] == [79, 79]


def test_a_used_box_is_labelled_and_the_arrows_skip_it():
    with Terminal("yahtzee --seed 1 --players 1 --rules official --delay 0") as game:
        game.shows("Reroll").answer("ones", "used").type("twos").shows("►Twos").type(UP).shows("►Chance")


def test_resizing_in_mid_game_redraws_cleanly():
    with Terminal("yahtzee --seed 1 --players 2 --rules official") as game:
        large = game.shows("Reroll").type("12").shows("dice? 12", "2 reroll").text
        game.resize(40, 12).shows("1:(1) 2:(1) 3:[2]", "Chance", "dice? 12")
        assert "●" not in game.text
        game.resize(14, 4).shows("(1)(1)[2]").resize(80, 24).until(lambda: game.text == large)


def test_a_small_window_scrolls_long_text_and_describes_the_board_in_sentences():
    with Terminal("yahtzee --seed 1 --players 2", (40, 12)) as game:
        game.shows("Reroll").answer("rules", "Roll five dice", "more").type(DOWN * 6).shows("highest total", "wins.")
        game.answer("board", "Player 1 has 0 points.").type(DOWN).shows("Player 2 has 0 points.")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("args", "ending"),
    [
        ("war --seed 3982", "wins the game!"),
        ("acey --seed 42 --hands 5", "YOU LEAVE WITH"),
        ("yahtzee --turns 1 --seed 1", "wins"),
    ],
)
def test_a_watched_game_leaves_its_result_on_the_screen_once(args, ending, size):
    with Terminal(f"{args} --auto --delay 0.002", size) as game:
        assert game.exit_status() == 0
        assert game.text.count(ending) == game.text.count("GAME OVER") == 1


def test_a_watched_game_pauses_on_a_war_and_a_key_skips_to_the_end():
    with Terminal("war --auto --deal '7 2 3 A 9 / 7 4 4 K 2' --delay 0.1") as game:
        game.shows("WAR!", "░░░")
        assert "takes" not in game.text
        assert game.type(" ").shows("Player wins the game!").exit_status() == 0


@pytest.mark.parametrize(("key", "status"), [(CTRL_C, 130), (CTRL_D, 0)], ids=["ctrl-c", "ctrl-d"])
@pytest.mark.parametrize(
    ("args", "typed", "question"),
    [
        ("", "", "What shall we play?"),
        ("yahtzee", "", "Who is playing?"),
        ("acey", "", "SEE THE RULES?"),
        ("acey", "n\r", "YOUR BET?"),
        ("acey", "n\r0\r", "END IT?"),
        ("acey", "n\r0\ry\r", "PLAY AGAIN?"),
        ("war", "", "Flip?"),
        ("yahtzee --players 2", "", "Reroll"),
        ("yahtzee --players 2", "\r", "Which box?"),
        ("war --plain", "", "Flip?"),
    ],
)
def test_ctrl_c_and_ctrl_d_exit_cleanly_at_every_kind_of_prompt(args, typed, question, key, status):
    with Terminal(args) as game:
        game.shows("?").type(typed).shows(question)
        assert game.type(key).exit_status() == status
        assert game.raw.count("\x1b[?1049h") == game.raw.count("\x1b[?1049l")


@pytest.mark.parametrize(
    ("stop", "status"), [(lambda game: game.type(CTRL_C), 130), (lambda game: game.child.kill(15), 143)]
)
def test_stopping_a_watched_game_restores_the_terminal(stop, status):
    with Terminal("war --auto --seed 1") as game:
        stop(game.shows("Round 2"))
        assert game.exit_status() == status
        assert "\x1b[?1049l" in game.raw


def test_ctrl_c_at_the_progress_bar_returns_to_the_game(home):
    with Terminal("yahtzee --seed 1 --vs perfect --turns 48 --delay 0") as game:
        game.shows("Reroll").type("skip", ENTER).child.expect("Solving")
        game.type(CTRL_C).shows("plays this game as medium", "94 turns", "Reroll")
        assert game.type(CTRL_D).exit_status() == 0
    assert saved().assisted
    assert {path.suffix for path in home.glob("tables/*")} <= {".zip"}


@pytest.mark.parametrize("deliver", [pasted, str], ids=["pasted", "typed ahead"])
def test_several_answers_sent_at_once_are_played_in_order(deliver):
    with Terminal("acey --seed 42 --delay 30") as game:
        game.shows("RULES?").type(deliver("n\r5\r6\r7\rleave\rn")).shows("PLAY AGAIN? n")
    assert list(saved().moves) == ["bet 5", "bet 6", "bet 7", "leave"]


def test_answers_typed_before_the_first_prompt_are_played():
    with Terminal("yahtzee --seed 1 --vs easy --turns 2") as game:
        assert game.type("12\rkeep 2 4 6\rchance\rskip\rn\r").exit_status() == 0
    assert saved().result


def test_a_huge_paste_is_refused():
    with Terminal("war --seed 1") as game:
        game.shows("Flip?").answer(pasted("9" * 50_000), "longer than the limit")
    assert ids.saved_ids() == []


def test_with_no_color_the_text_alone_shows_marked_dice_and_whose_turn_it_is():
    with Terminal("yahtzee --seed 1 --players 2 --delay 0", NO_COLOR="1") as game:
        game.shows("Reroll").answer("1", "2 locked").type("1").shows("1 reroll", "► Player 1")
        assert {cell.fg for row in game.screen.buffer.values() for cell in row.values()} == {"default"}


def test_colours_have_enough_contrast_on_light_and_dark_backgrounds():
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (0, 2, 4)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    on_the_terminals_background = [rule for _, rule in STYLE.style_rules if "bg:" not in rule]
    allowed = set(re.findall("#(\\w{6})", str(on_the_terminals_background)))
    assert all(min(1.05 / (luminance(each) + 0.05), (luminance(each) + 0.05) / 0.05) >= 3.5 for each in allowed)
    for args, question in (("", "play?"), ("war", "Flip?"), ("yahtzee --players 2", "Reroll")):
        with Terminal(args) as game:
            used = [
                cell
                for row in game.shows(question).type("1").shows("1").screen.buffer.values()
                for cell in row.values()
            ]
            assert {cell.fg for cell in used if cell.data.strip()} <= allowed | {"default"}
            assert {cell.bg for cell in used} == {"default"}


@pytest.mark.parametrize(("encoding", "corner"), [("ascii", "+-------+"), ("cp850", "┌───────┐")])
def test_characters_that_an_encoding_lacks_are_replaced(encoding, corner):
    with Terminal(FOUR_PLAYERS, encoding=encoding) as game:
        game.shows(corner, " o ", "> Ann", "??????", "Reroll")
    with Terminal("war --seed 5", encoding=encoding) as game:
        game.shows("Flip?").answer("", "JS", "5H")


@pytest.mark.parametrize(
    ("line", "env"),
    [("{} --plain", {}), ("{}", {"TERM": "dumb"}), ("{} | cat", {}), ("printf '\\nquit\\n' | {}", {})],
    ids=["--plain", "dumb", "output redirected", "input redirected"],
)
def test_the_option_a_dumb_terminal_or_a_redirection_gives_plain_mode(line, env):
    command = line.format(f"'{sys.executable}' -m cardcli war --seed 5")
    with Terminal("", program=["sh", "-c", command], **env) as game:
        game.shows("Flip?").type("" if "printf" in line else "\rquit\r").shows("Round 1: JACK against 5.")
        assert game.exit_status() == 0
        assert "\x1b" not in game.raw


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("args", "part"),
    [
        ("history", "won in 76"),
        ("stats", "76.0"),
        ("review", "biggest pot"),
        ("replay --delay 0", "Computer wins"),
        ("rules war", "three-down"),
        ("score 33345", "chance"),
        ("simulate war --games 50 --seed 1", "Highest"),
    ],
)
def test_reports_break_between_words_in_any_window(args, part, size):
    run("war --seed 5", "auto\n")
    with Terminal(args, size) as command:
        assert command.exit_status() == 0
        assert part in " ".join(command.raw.split())
        shown = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", command.raw.rpartition("\x1b[?1049l")[2]).splitlines()
        assert all(text_width(line) <= size[0] for line in shown if "cardcli war" not in line), shown
