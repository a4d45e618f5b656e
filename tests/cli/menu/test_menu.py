"""These tests go through the main menu, on a terminal and in plain mode."""

import pytest

from cardcli.saves import ids
from tests.support import in_order, report, run, saved
from tests.terminal import ENTER, ESCAPE, Terminal

SIZES = [(80, 24), (120, 40), (40, 12)]
MENU = "What shall we play?"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("key", "rules", "asked", "to_the_end"),
    [("1", "ahl", "YOUR BET?", "pass\rleave\r"), ("2", "bataille", "Flip?", "auto\r"), ("3", "official", "Reroll", "")],
)
def test_each_game_is_played_to_its_end_and_returns_to_the_menu(home, size, key, rules, asked, to_the_end):
    (home / "config.toml").write_text("delay = 0")
    boxes = ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "ya", "ch"]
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
        menu.shows(MENU).type("3").shows("official: the rules in the box").type("3").shows("Who is").type("2")
        menu.shows("How many").type("3").shows("player 1?").answer("Ann", "player 2?").answer("ann", "seat already")
        menu.answer("Bo", "player 3?").answer("", "Ann: Reroll").answer("quit", MENU)
    with Terminal("") as menu:
        menu.shows("► a  Again: Yahtzee, yatzy, Ann, Bo and Player 3").type("3").shows("► 3  yatzy")
        menu.answer("", "► 2  Together").answer("", "► 3  3 people").answer("", "1? Ann").answer("", "2? Bo")
        menu.type(ESCAPE).shows(MENU).type("2").shows("rules?").answer("", "Who is").answer("", "name? Ann")


def test_the_menu_opens_the_unfinished_game_history_statistics_and_reviews():
    run("acey --seed 42", "n\n11\n22\n1\n0\n")
    run("war --seed 5", "\n")
    with Terminal("") as menu:
        menu.shows("► c  Continue: War").type("4").shows("unfinished, 1 move", "Any key").type("x").shows(MENU)
        menu.type("5").shows("Mean wallet", "Any key").type("x").shows(MENU).type("6").shows("Which game?")
        menu.answer("", "Mistake 1 of 1", "YOU NOW HAVE 111", "bet 22").answer("", "Against the odds", "Any key")
        menu.type("x").shows(MENU).type(ENTER).shows("Round 1", "Flip?")


def test_the_menu_opens_leaks_and_drills(shared_tables):
    run("yahtzee --seed 1 --rules official --turns 1 --players 1", "chance\n")
    with Terminal("") as menu:
        menu.shows(MENU).type("l").shows("gave away", "Any key").answer("", MENU)
        menu.type("d").shows("Position 1 of 1").answer("quit", "first try: 0 of 0")


def test_keeping_score_has_its_own_remembered_lineup():
    run("--plain", "3\nyatzy\nalone\nCy\nquit\n")
    with Terminal("") as menu:
        menu.shows("k  Keep score").type("k").shows("Which rules?").type("2").shows("How many").type("2")
        menu.shows("player 1?").answer("Ann", "player 2?").answer("Bo", "computer join").type("3")
        menu.shows("official · real dice · seed", "Ann: Which dice?").answer("fh", "Bo: Which dice?")
        menu.answer("quit", "Again: Yahtzee with real dice, official, Ann and Bo against Easy")
        menu.type("3").shows("► 3  yatzy").type(ESCAPE).shows(MENU).type("k").shows("► 2  official")
    assert [seat.name for seat in saved().setup.seats] == ["Ann", "Bo", "Easy"]


def test_the_menu_seats_a_group_and_remembers_the_length_of_its_game():
    shown = run("--plain", "war\n\npeople\n2\n3\nAnn\nBo\n25\n\nquit\nquit\n").stdout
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
    assert "Game 1, best of 5." in run("--plain", "f\nmatch\nyahtzee\n\n\n\n\n5\n").stdout
    assert "The daily game." in run("--plain", "t\n").stdout
    run("acey --seed 42", "n\n25\nleave\n")
    command = next(
        line for line in run("--plain", "f\nshare\n\n").stdout.splitlines() if line.startswith("cardcli duel")
    )
    assert "A duel with Player." in run("--plain", f"f\nduel\n{command}\nn\n").stdout


def test_plain_mode_offers_the_same_menu_in_ascii_lines():
    typed = "nope\nyah\noff\nback\n3\nofficial\n1\neasy\nAnn\nchance\nquit\n\nquit\nhistory\nq\n"
    shown = run("--plain", typed).stdout
    in_order(shown, MENU, "No such choice", "1. house: ", "2. official: the rules in the box", "Who is playing?", MENU)
    in_order(shown, "What is your name?", "Ann: Reroll", "Again: Yahtzee", "Enter for Continue", "Ann is to move")
    in_order(shown, "Ann is to move", MENU, "official unfinished", MENU)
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
