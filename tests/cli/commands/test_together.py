"""These tests cover `daily`, `share` and `duel`."""

import json
import re
from datetime import date, datetime, timedelta

import pytest

from cardcli.analysis.first_tries import seed_of
from cardcli.saves import base32, ids
from tests.support import in_order, latest, refusal, report, run, saved
from tests.terminal import ENTER, Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")

BOXES = ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "ya", "ch"]
WHOLE_CARD = "".join(f"{box}\n" for box in BOXES * 2)  # twice over, in case a joker is refused
ANNS_GAME = "yahtzee --rules official --seed 1 --turns 3 --player Ann", "chance\nkeep 1234\nones\nsixes\n"
DAY = "daily --date 2026-01-02 --player Ann"


@pytest.fixture
def code():
    """Return the code of Ann's game, and delete the game, as if it had been played elsewhere."""
    run(*ANNS_GAME)
    shared = report("share")
    latest().unlink()
    return shared["code"]


def test_share_gives_the_score_and_hides_the_dice():
    run(*ANNS_GAME)
    run("yahtzee --seed 1 --turns 1", "chance\nchance\n")
    run("war", "auto\n")
    shared, (reviewed,) = report("share"), report(f"review {ids.saved_ids()[-1]}")["players"]
    assert (shared["score"], shared["given_away"], shared["assisted"]) == (
        reviewed["score"],
        reviewed["given_away"],
        False,
    )
    assert run("share").stdout.splitlines() == [
        "Yahtzee (official)",
        f"Ann: {shared['score']} points, with {shared['given_away']:.1f} given away.",
        shared["strip"],
        "Turns without a mistake: 0 of 3.",
        "Can you do better with the same dice?",
        f"cardcli duel {shared['code']}",
    ]
    assert (len(shared["strip"]), shared["streak"]) == (3, None)
    assert run("share --ascii").stdout.isascii()


@pytest.mark.parametrize("helped", ["hint\n", "ones\nundo\n"])
def test_an_assisted_game_says_so_to_the_friend(helped):
    run(ANNS_GAME[0], helped + ANNS_GAME[1])
    assert ", assisted." in run("share").stdout
    assert "Ann, assisted" in run(f"duel {report('share')['code']}", ANNS_GAME[1]).stdout


@pytest.mark.parametrize(
    ("args", "typed", "cause"),
    [
        ("war", "auto\n", "War can't be shared"),
        ("yahtzee --turns 1", "skip\nskip\n", "had 2 players"),
        ("yahtzee --players 1", "skip\n", "not over"),
        ("yahtzee --players 1 --turns 1 --real-dice", "skip\n", "played with real dice"),
    ],
)
def test_what_cannot_be_shared_is_refused(args, typed, cause):
    run(args, typed)
    assert cause in refusal(f"share {latest().stem}")
    assert "no finished game for one" in refusal("share")


def test_share_says_that_war_is_never_shared_even_if_none_was_played():
    assert "War can't be shared" in refusal("share War")


def test_a_duel_has_the_same_dice_and_shows_each_turn_only_after_ones_own(code):
    shown = run(f"duel {code[:20]} {code[20:].lower()} --player Bo", "ones\nboard\nchance\nrestart\nfives\n").stdout
    in_order(
        shown,
        *("Dice: 1 1 2 4 6.", "Bo scores 2 in ones", "Ann scores 14 in chance with 1 1 2 4 6. Total: 14."),
        *("Dice: 3 6 4 2 1.", "Ann has 14 points.", "Filled: chance 14.", "Bo scores 16 in chance", "in ones with"),
        *("no other follows", "Bo scores", "in sixes", "Bo has", "Ann has", "wins with"),
        *("Bo", "expected", "Best moves", "Ann", "expected", "Best moves", "GAME OVER"),
    )
    assert "Ann scores" not in shown.partition("Bo scores")[0]
    assert (saved().setup.duel, saved().assisted, report("share")["player"]) == (code, False, "Bo")


def test_a_duel_is_resumed_with_its_rival(code):
    run(f"duel {code}", "ones\n")
    in_order(run("resume", "chance\nfives\n").stdout, "A duel.", "Ann has 14 points", "Ann scores", "GAME OVER")
    assert "Ann scores 14" in run("replay").stdout


def test_a_second_try_is_assisted_and_prints_the_same(code):
    first, second = (run(f"duel {code}", ANNS_GAME[1]) for _ in "12")
    assert (second.stdout, saved().assisted, "played this seed before" in second.stderr) == (first.stdout, True, True)


def test_a_duel_with_json_prints_its_record(code):
    header, *_, last = map(json.loads, run(f"duel {code} --json", ANNS_GAME[1]).stdout.splitlines())
    assert (header["duel"], last) == (code, report(ANNS_GAME[0], ANNS_GAME[1]))


def test_a_duel_of_acey_ducey_shows_none_of_the_rivals_cards():
    run("acey --seed 42 --rules in-between --wallet 50", "n\n5\n7\nleave\n")
    assert "$50 to $" in run("share").stdout
    shown = run(f"duel {report('share')['code']}", "n\npass\npass\npass\nleave\n").stdout
    in_order(
        shown,
        "YOU NOW HAVE 50",
        "CHICKEN",
        "Rival Player BET 5 AND",
        "BET 7 AND",
        "no further",
        "THE WALLETS: Player 50",
    )
    assert "THIRD CARD" not in shown


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("1ABC", "checksum"),
        ("what?!", "no code"),
        ("you", "no code"),
        ("'...'", "no code"),
        ("--json", "Give the code"),
    ],
)
def test_text_that_is_not_a_code_is_refused(args, cause):
    assert cause in refusal(f"duel {args}")


def test_a_terminal_plays_a_duel_from_a_pasted_message_and_compares_it_afterwards(code):
    pasted = f"\x1b[200~Yahtzee (official)\nAnn: 3 points.\ncardcli duel {code[:30]}\n{code[30:]}\n\x1b[201~"
    with Terminal("duel") as game:
        game.shows("Paste").answer(pasted, "your name?").answer("Bo", "a duel", "Reroll")
        assert re.search(r"Ann +0\n", game.text)
        game.answer("ones", "Ann scores 14 in chance").answer("chance", "Round 3").answer("ones", "used")
        game.answer("sixes", "GAME OVER", "Total")
        assert re.search(r"^Bo +Ann\n.*expected.*expected", game.text, re.MULTILINE)
        assert game.type(ENTER).exit_status() == 0
    with Terminal(f"duel {code}") as game:
        assert game.shows("You have played this game").type(ENTER).shows("GAME OVER", "Best moves").exit_status() == 0
    assert len(ids.saved_ids()) == 1


def test_the_daily_game_is_official_with_the_date_as_its_seed():
    shown = run(DAY, WHOLE_CARD).stdout
    assert (
        saved().result
        == report("yahtzee --rules official --seed 20260102 --players 1", "\n".join(saved().moves))["result"]
    )
    assert shown.splitlines()[-6:] == run("share").stdout.splitlines()
    in_order(shown, "first try counts", "GAME OVER", "streak is 0 days", "daily game of 2026-01-02")
    assert "PLAY AGAIN" not in shown


def test_the_first_try_counts_and_is_resumed_if_left():
    run(DAY, "hint\n")
    run(DAY, "1s\n")
    first = run(DAY, WHOLE_CARD[3:]).stdout
    assert (len(ids.saved_ids()), ", assisted." in first) == (1, True)
    practice = run(DAY, f"ch\n{WHOLE_CARD}").stdout
    in_order(practice, "This is practice", "from your first try")
    assert practice.splitlines()[-6:] == first.splitlines()[-6:]
    run("daily --date 2026-01-02 --player Bo", WHOLE_CARD)
    assert [game["assisted"] for game in report("history")["games"]] == [False, True, True]


def play_daily_game_as_if_begun_on(day, began):
    run(f"daily --date {day} --player Ann", WHOLE_CARD)
    moment = int(datetime.combine(began, datetime.min.time()).timestamp() * 1000) + 12 * 3_600_000 + day.day
    latest().rename(ids.path_of("".join(base32.DIGITS[moment >> 5 * place & 31] for place in reversed(range(9)))))


def test_only_a_game_that_adds_nothing_to_the_streak_says_so():
    assert "Only a game that is begun on its day" in run(f"{DAY} --player Ann", WHOLE_CARD).stdout
    yesterday = date.today() - timedelta(1)
    play_daily_game_as_if_begun_on(yesterday, yesterday)
    assert "Your streak is 1 day.\n" in run(f"daily --date {yesterday} --player Ann", WHOLE_CARD).stdout


def test_a_streak_is_the_days_in_a_row_that_were_played_on_the_day():
    days = [date.today() - timedelta(back) for back in range(5)]
    for day, began in ((4, 4), (3, 1), (2, 2), (1, 1)):
        play_daily_game_as_if_begun_on(days[day], days[began])
    shown = run("daily --player Ann", WHOLE_CARD).stdout
    assert (saved().setup.seed, "streak is 3 days." in shown) == (seed_of(days[0]), True)
    in_order(shown, "To paste into a chat", "Streak: 3 days.", "cardcli duel")
    # An earlier game is shared with the streak as it stood then, and one that was played late with none.
    assert [report(f"share {game_id}")["streak"] for game_id in ids.saved_ids()] == [3, 2, None, 1, 1]
