"""Hints that don't keep anybody waiting, `--coach` and `--target`."""

import contextlib
import json
import re
import signal
import zipfile
from pathlib import Path

import pytest

from tests.support import in_order, latest, process, refusal, report, run, saved
from tests.terminal import CTRL_C, CTRL_D, Terminal

OFFICIAL = "yahtzee --rules official --seed 1 --delay 0"


def test_a_hint_on_a_terminal_begins_as_an_estimate_and_gets_better_by_itself():
    with Terminal(f"{OFFICIAL} --vs easy") as game:
        game.shows("Reroll").type("hint\r").child.expect("An estimate for now: medium would")
        game.type("13").shows("dice? 13", "Best: reroll", "estimated chance to win")
        assert "being worked out" not in game.text
        game.answer("", "Last reroll")
    assert saved().assisted


def test_in_plain_mode_on_a_terminal_a_hint_is_asked_for_again(home):
    with Terminal(f"{OFFICIAL} --players 1 --plain") as game:
        game.shows("Reroll").answer("hint", "An estimate for now", "Ask again")
        game.until(lambda: list(home.glob("tables/*.zip"))).answer("hint", "Best: reroll")


def test_a_pipe_waits_and_gets_the_same_words_with_or_without_tables():
    first, second = (process(f"{OFFICIAL} --vs easy --turns 4 --coach", b"hint\nchance\n").stdout for _ in "12")
    assert first == second
    assert b"an expected total of" in first
    assert b"for now" not in first


def test_a_computers_tables_are_built_during_the_first_turn(home):
    with Terminal(f"{OFFICIAL} --vs champion") as game:
        game.shows("Reroll").until(lambda: len(list(home.glob("tables/*.zip"))) == 3)
        game.answer("chance", "Round 2", "Reroll")
        assert "Solving" not in game.raw
    assert not saved().assisted


def processes_of(session):
    """Those that live, where the system lists them so."""
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, _, its_session, *_ = path.read_text().rpartition(")")[2].split()
            yield from [path] * (int(its_session) == session and state != "Z")


@pytest.mark.parametrize("way_out", [CTRL_D, CTRL_C, signal.SIGTERM], ids=["quit", "Ctrl-C", "SIGTERM"])
def test_quitting_while_a_table_is_built_keeps_the_finished_part_and_no_draft(home, way_out):
    with Terminal("yahtzee --seed 1 --players 1 --turns 48") as game:
        game.shows("Reroll").answer("hint").until(lambda: re.search(r"once: ([5-9]|\d\d)%", game.text))
        (game.type if isinstance(way_out, str) else game.child.kill)(way_out)
        assert game.exit_status() in (0, 130, 143)
    (table,) = (home / "tables").iterdir()
    with zipfile.ZipFile(table) as kept:
        assert (kept.testzip(), 1 < len(kept.namelist()) < 49) == (None, True)
    assert list(processes_of(game.child.pid)) == []


@pytest.mark.usefixtures("shared_tables")
class TestWithTables:
    def test_the_coach_tells_the_chances_and_each_cost(self):
        shown = run(f"{OFFICIAL} --player Ann --vs easy --turns 2 --coach", "chance\n5\n").stdout
        in_order(
            shown, "Chance to win, estimated: Ann", "%, Easy", "11246: score chance cost 12.70, and", "Better: keep"
        )
        in_order(shown, "Round 2", "Chance to win: Ann", "36421: keep 2346")
        assert (saved().assisted, json.loads(latest().read_text().splitlines()[0])["format"]) == (True, 2)
        assert "Chance to win" in run("resume").stdout

    def test_the_coach_changes_no_dice_and_no_record(self):
        plain, coached = (run(f"{OFFICIAL} --auto --turns 2 --json {flag}").stdout for flag in ("", "--coach"))
        assert plain.splitlines()[1:] == coached.splitlines()[1:]

    def test_the_coach_on_a_terminal(self):
        with Terminal(f"{OFFICIAL} --player Ann --player Bo --vs easy --turns 1 --coach") as game:
            game.shows("Chance to win, estimated: Ann", "Bo", "Easy").answer(
                "chance", "score chance cost", "Bo: Reroll"
            )
            assert sum(map(int, re.findall(r"(\d+)%", game.text.partition("Chance to win")[2]))) in range(99, 103)

    def test_alone_the_coach_gives_the_expected_total(self):
        in_order(run(f"{OFFICIAL} --players 1 --turns 1 --coach").stdout, "Expected total: 2")

    def test_a_target_is_what_hints_aim_at(self):
        shown = run(f"{OFFICIAL} --turns 1 --target 50", "hint\n345\n").stdout
        in_order(shown, "To reach 50: reroll 345 (keep 11). The chance is then 2.9%.", "For points:")
        assert (saved().position.target, len(saved().setup.seats)) == (50, 1)
        assert "alone" in refusal("yahtzee --target 200 --vs easy")

    def test_advice_where_a_game_stands_is_its_hints(self):
        hint = run(f"{OFFICIAL} --vs easy --turns 2", "chance\nhint\n").stdout
        before, advice = latest().read_bytes(), report("advise yahtzee --from yahtzee")
        chances = [each["chance"] for each in advice["options"]]
        assert (advice["exact"], chances, latest().read_bytes()) == (True, sorted(chances, reverse=True), before)
        assert f"({advice['options'][0]['move']})" in hint
        assert f"{chances[0]:.1%}" in hint

    def test_early_chances_are_marked_as_estimates(self):
        assert not report("advise yahtzee 33456 --rules official --need 250")["exact"]
        assert "250 more points, estimated:" in run("advise yahtzee 33456 --rules official --need 250").stdout

    def test_a_need_counts_an_unearned_bonus(self):
        used = "--rules official --used twos,threes,fours,fives,sixes,3k,4k,fh,ss,ls,yahtzee,chance --upper 60"
        advice = report(f"advise yahtzee 11245 {used} --rolls-left 1 --need 38")
        assert (advice["exact"], advice["options"][0]["move"]) == (True, "keep 11")
        assert advice["options"][0]["chance"] == pytest.approx(1 - (5 / 6) ** 3, abs=1e-4)


@pytest.mark.parametrize(
    ("played", "typed", "args", "cause"),
    [
        ("war", "\n", "--from war", "not of Yahtzee"),
        ("yahtzee --real-dice", "chance 20\n", "--from yahtzee", "waits for dice"),
        ("yahtzee", "skip\n", "12345 --from yahtzee", "--from gives the dice"),
        ("yahtzee", "", "", "Give the dice"),
    ],
)
def test_advice_with_no_position_is_refused(played, typed, args, cause):
    run(played, typed)
    assert cause in refusal(f"advise yahtzee {args}")
