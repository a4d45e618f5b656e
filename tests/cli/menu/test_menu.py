"""These tests go through the main menu, on a terminal and in plain mode."""

import json
import re
from pathlib import Path

import pytest

from cardcli.saves import ids
from tests.support import in_order, report, run, saved
from tests.terminal import ENTER, ESCAPE, Terminal

SIZES = [(80, 24), (120, 40), (40, 12)]
MENU = "What shall we play?"
WHOLE_CARD = "1s 2s 3s 4s 5s 6s 3k 4k fh ss ls ya ch ".replace(" ", "\n")


def lists_shown(text):
    """Return the titles of the rows of each list that the plain menu printed."""
    blocks = [re.findall(r"^\w\. ([^:\n]+)", block, re.MULTILINE) for block in text.split("\n\n")]
    return [titles for titles in blocks if titles]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("key", "rules", "asked", "to_the_end"),
    [("1", "ahl", "YOUR BET?", "pass\rleave\r"), ("2", "bataille", "Flip?", "auto\r"), ("3", "official", "Reroll", "")],
)
def test_each_game_is_played_to_its_end_and_returns_to_the_menu(home, size, key, rules, asked, to_the_end):
    (home / "config.toml").write_text("delay = 0")
    boxes = WHOLE_CARD.split()
    with Terminal("", size) as menu:
        menu.shows(MENU).type(key).shows("Which rules?", "► 1  house: ", f"2  {rules}").type("2")
        menu.shows("Who is playing?").type("3" if key == "3" else ENTER)
        menu.shows("name?").answer("Ann").shows("***")
        if key == "1":
            menu.answer("n")
        menu.shows(asked)
        menu.type(to_the_end or "".join(f"1\r1\r{box}\r" for box in boxes)).shows("GAME OVER", "PLAY AGAIN?")
        assert (saved().setup.name(1), report("history")["games"][0]["rules"]) == ("Ann", rules)
        menu.answer("n", MENU, "► a  Again").answer("", "***" if key == "1" else rules, "SEE" if key == "1" else asked)
        assert menu.answer("quit", MENU).type("q").exit_status() == 0
    assert len(ids.saved_ids()) == 1


def test_the_menu_remembers_each_answer():
    with Terminal("") as menu:
        menu.shows(MENU).type("3").shows("official: the usual game").type("3").shows("Who is").type("2")
        menu.shows("How many").type("3").shows("player 1?").answer("Ann", "player 2?").answer("ann", "seat already")
        menu.answer("Bo", "player 3?").answer("", "Ann: Reroll").answer("quit", MENU)
    with Terminal("") as menu:
        menu.shows("► a  Again: Yahtzee, yatzy, Ann, Bo and Player 3").type("3").shows("► 3  yatzy")
        menu.answer("", "► 2  Together").answer("", "► 3  3 people").answer("", "1? Ann").answer("", "2? Bo")
    assert "(Enter for Ann)" in run("--plain", "war\n\n\n").stdout


def test_escape_goes_back_one_question_and_keeps_its_answer():
    with Terminal("") as menu:
        assert "Esc" not in menu.shows(MENU).text
        menu.type("3").shows("Which rules? (Esc goes back)").type("8").shows("3  maxi-banked").type("2")
        menu.shows("Who is").type("2").shows("How many").type("3").shows("player 1?").answer("Ann", "player 2?")
        for question in (
            "1? Ann",
            "► 3  3 people",
            "► 2  Together",
            "► 2  free-skip",
            "► 8  Other rules",
            "► 3  Yahtzee",
        ):
            menu.type(ESCAPE).shows(question)


def test_a_changed_answer_replaces_the_one_before():
    run("--plain", "war\nclassic\ntogether\n2\nAnn\nann\nback\nCy\nAnn\n\n\n")
    assert [seat.name for seat in saved().setup.seats] == ["Cy", "Ann"]


@pytest.mark.parametrize("command", ["daily", "duel", "yahtzee"])
def test_escape_at_the_first_question_of_a_command_leaves_quietly(command):
    with Terminal(command) as game:
        assert game.until(lambda: game.text).type(ESCAPE).exit_status() == 0


def test_escape_steps_back_through_a_commands_own_questions():
    with Terminal("yahtzee --real-dice") as game:
        game.shows("How many").type("2").shows("player 1?").answer("Ann", "player 2?").answer("Bo", "computer join")
        game.type(ESCAPE).shows("player 2? Bo")


def test_no_list_has_more_than_nine_rows_whatever_has_been_played(shared_tables):
    for number in range(12):
        Path(f"ours{number}.toml").write_text(f"bonus = {number + 1}")
        run(f"yahtzee --rules ours{number}.toml --turns 1 --players 1", "chance\n")
    run("--plain", "war\n\n\n\n\nquit\n")
    walks = ["yahtzee\nmore\nmore", "k\nmore\nmore", "f\nsend\nmore", "g\nlook\nmore", "m\nmore\n1"]
    lists = [titles for walk in walks for titles in lists_shown(run("--plain", f"{walk}\n").stdout)]
    assert (len(lists), max(map(len, lists))) == (20, 9)
    assert lists[0] == [
        *("Continue", "Acey Ducey", "War", "Yahtzee"),
        *("Keep score", "With friends", "Get better", "My games", "Quit"),
    ]
    assert lists[3] == ["ours2", "ours1", "ours0", "Other rules"]


def test_a_saved_game_is_picked_to_continue_watch_review_or_share():
    run("war --seed 5", "\n")
    run("acey --seed 42", "n\n11\n22\n1\n0\n")
    with Terminal("") as menu:
        menu.shows(MENU).type("m").shows("1  Acey Ducey, today: ", "2  War, today: not finished").type("h")
        menu.shows("Mean wallet", "Any key").type("x").shows("► h  High scores").type("1").shows("what now?")
        menu.answer("", "Mistake 1 of 1", "YOU NOW HAVE 111", "bet 22").answer("", "Against the odds", "Any key")
        menu.type("x").shows("► 1  Look back").type("3").shows("cardcli duel", "Any key").type("x")
        menu.shows("► 3  Send a challenge").type(ESCAPE).shows("► 1  Acey Ducey, today").type("2")
        assert "challenge" not in menu.shows("► 1  Continue").text.partition("what now?")[2]
        menu.answer("", "Round 1", "Flip?")
    in_order(run("--plain", "m\n1\nwatch\n").stdout, "Watch it again", "YOU BET 11", "YOU BET 22", "what now?")


@pytest.mark.parametrize("columns", [20, 45, 80])
def test_no_row_of_saved_games_wraps(columns):
    run(f"war --seed 1 --player {'A' * 24} --player {'B' * 24}", "auto\n")
    with Terminal("", (columns, 20)) as menu:
        rows = menu.shows("q  Quit").type("m").shows("1  War").text.splitlines()
        assert [row[:6] for row in rows[-2:]] == [" ► h  ", "   1  "]


def test_getting_better_opens_the_usual_mistakes_and_drills(shared_tables):
    run("yahtzee --seed 1 --rules official --turns 1 --players 1", "chance\n")
    with Terminal("") as menu:
        menu.shows(MENU).type("g").shows("usual mistakes").type("3").shows("gave away", "Any key")
        menu.answer("", "► 3  My usual").type("4").shows("Position 1 of 1").answer("quit", "No position was answered")


def test_a_row_with_nothing_to_show_says_why_and_stays_in_its_list():
    done = run("--plain", "g\nlook\nback\nf\nsend\n")
    in_order(done.stderr, "First finish a game.", "First finish a game of Yahtzee or Acey Ducey alone.")
    assert [titles[0] for titles in lists_shown(done.stdout)] == [
        *("Acey Ducey", "Play with the coach", "Play with the coach"),
        *("Acey Ducey", "Today's game", "Today's game"),
    ]


def test_the_menu_switches_the_coach_on_and_again_keeps_it(shared_tables):
    shown = run("--plain", "g\nplay\nofficial\nalone\nAnn\nquit\nagain\nchance\nquit\n").stdout
    in_order(shown, "Expected total", "Again: Yahtzee, official, Ann, with the coach", "Expected total")
    assert saved().assisted
    run("--plain", "yahtzee\n\n\n\nchance\n")
    assert not saved().assisted


def test_keeping_score_offers_the_boxed_games_first():
    shown = run("--plain", "k\n\n1\nAnn\nno\nfh\n").stdout
    assert lists_shown(shown)[1] == ["Yahtzee", "Yatzy", "Kniffel", "Maxi Yatzy", "Yacht", "Generala", "Other rules"]
    assert report("history")["games"][0]["rules"] == "official"
    run("--plain", "k\nother\nhouse\n\n\n\nfh\n")
    run("--plain", "k\n\n\n\n\n\nfh\n")
    assert [game["rules"] for game in report("history")["games"]] == ["house", "house", "official"]


def test_keeping_score_has_its_own_remembered_lineup():
    run("--plain", "3\nyatzy\nalone\nCy\nquit\n")
    with Terminal("") as menu:
        menu.shows("k  Keep score").type("k").shows("Which game are").type("3").shows("How many").type("2")
        menu.shows("player 1?").answer("Ann", "player 2?").answer("Bo", "computer join").type("2")
        menu.shows("kniffel · real dice · seed", "Ann: Which dice?").answer("fh", "Bo: Which dice?")
        menu.answer("quit", MENU).type("3").shows("► 3  yatzy").type(ESCAPE).shows(MENU)
        menu.type("k").shows("► 3  Kniffel")
    assert [seat.name for seat in saved().setup.seats] == ["Ann", "Bo", "Easy"]


def test_again_is_what_was_played(shared_tables):
    with Terminal("daily") as game:
        game.shows("name?").answer("Ann", "Reroll").answer("quit").exit_status()
    run("resume", WHOLE_CARD * 2)
    in_order(run("--plain", "again\n").stdout, "a. Again: today's game", "The daily game.")


def test_a_name_given_for_a_duel_is_remembered_and_invents_no_game():
    run("acey --seed 42", "n\n25\nleave\n")
    code = report("share")["code"]
    with Terminal(f"duel {code}") as game:
        game.shows("name?").answer("Bo", "SEE").answer("n", "BET?")
        game.answer("1").answer("leave", "That was the game.").answer("").exit_status()
    shown = run("--plain", "war\n\n\n").stdout
    assert ("Again:" in shown, "(Enter for Bo)" in shown) == (False, True)


def test_the_menu_seats_a_group_and_remembers_the_length_of_its_game():
    shown = run("--plain", "war\n\npeople\n2\n3\nAnn\nBo\n25\nauto\nno\nquit\n").stdout
    in_order(
        shown,
        "How many of you?",
        "how many computers?",
        "How long?",
        "Again: War, house, Ann and Bo against 3 computers",
    )
    assert (len(saved().setup.seats), dict(saved().setup.options)) == (5, {"rounds": 25})
    run("--plain", "acey\npot\ntog\n3\n\n\nCy\n10\nn\nleave\n")
    assert ([seat.name for seat in saved().setup.seats], dict(saved().setup.options)["hands"]) == (
        ["Ann", "Bo", "Cy"],
        10,
    )


def test_the_menu_opens_matches_the_daily_game_shares_and_duels(shared_tables):
    assert "Game 1, best of 5." in run("--plain", "f\nplay a match\nyahtzee\n\n\n\n\n5\n").stdout
    assert "The daily game." in run("--plain", "f\nt\n").stdout
    run("acey --seed 42", "n\n25\nleave\n")
    command = next(
        line for line in run("--plain", "f\nsend\n\n").stdout.splitlines() if line.startswith("cardcli duel")
    )
    assert "A duel with Player." in run("--plain", f"f\ntake\n{command}\nn\n").stdout


def test_plain_mode_offers_the_same_menu_in_ascii_lines():
    typed = "nope\nyah\noff\nback\nofficial\n1\neasy\nAnn\nchance\nquit\n\nquit\nmy\nquit\n"
    shown = run("--plain", typed).stdout
    in_order(
        shown, MENU, "No such choice", "1. house: ", "2. official: the usual game", "Who is playing?", "Which rules?"
    )
    in_order(shown, "What is your name?", "Ann: Reroll", "Enter for Continue", "Ann is to move")
    in_order(shown, "Ann is to move", MENU, "Yahtzee, today: not finished, Ann and Easy, official")
    assert shown.isascii()


def test_plain_in_the_config_gives_a_terminal_the_plain_menu(home):
    (home / "config.toml").write_text("plain = true")
    with Terminal("") as menu:
        menu.shows("2. War").answer("2", "Which rules?").answer("", "Who is playing?").answer("", "name?")
        menu.answer("", "Flip?").answer("quit", MENU)
        assert (menu.answer("q").exit_status(), "\x1b" in menu.raw) == (0, False)
    assert "Usage:" in run("").stdout


def test_the_configs_rule_file_and_names_are_offered_first(home):
    (home / "ours.toml").write_text("down = 7")
    (home / "config.toml").write_text('names = ["Cy"]\n[war]\nrules = "ours.toml"')
    run("--plain", "war\n\n\n\n\n")
    assert (saved().setup.name(1), saved().setup.rules.down) == ("Cy", 7)


@pytest.mark.parametrize(
    "text",
    ["", "7", '[{"game": "war"}]', '[{"game": "war", "rules": "gone", "names": ["A"], "levels": []}]', "[" * 9999],
    ids=lambda text: text[:30],
)
def test_a_damaged_menu_file_does_not_stop_the_menu(home, text):
    (home / "menu.json").write_text(text)
    assert "Flip?" in run("--plain", "again\nwar\n\n\n\n").stdout


def test_the_menu_file_of_a_release_still_opens(home):
    entry = {"game": "war", "rules": "classic", "names": ["Ann"], "levels": ["flip"]}
    entry |= {"keeps_score": False, "length": 25, "best_of": None}
    (home / "menu.json").write_text(json.dumps([entry]))
    assert "Again: War, classic, Ann against 1 computer" in run("--plain", "again\n\n").stdout
    assert dict(saved().setup.options) == {"rounds": 25}
