"""These tests cover what `daily` asks on a terminal."""

import pytest

from cardcli.saves import ids
from tests.support import report, run, saved
from tests.terminal import ENTER, Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")

BOXES = ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "ya", "ch"]
WHOLE_CARD = "".join(f"{box}\n" for box in BOXES)
FIRST_DAY = "daily --date 2026-01-02"
SECOND_DAY = "daily --date 2026-01-03"


@pytest.mark.parametrize(("typed", "name"), [("Cy", "Cy"), ("", "Ann")])
def test_the_name_is_asked_for_once_although_several_are_known(home, typed, name):
    (home / "config.toml").write_text('names = ["Ann", "Bo"]')
    with Terminal(FIRST_DAY) as game:
        game.shows("name? Ann").answer(typed, "Reroll")
    with Terminal(SECOND_DAY) as game:
        game.shows("Reroll")
    assert [game["players"] for game in report("history")["games"]] == [[name], [name]]


def test_people_who_share_the_daily_game_pick_their_name():
    run(f"{FIRST_DAY} --player Ann")
    run(f"{FIRST_DAY} --player Bo")
    with Terminal(SECOND_DAY) as game:
        game.shows("► 1  Bo", "2  Ann", "3  Somebody else").type("2").shows("Reroll")
    assert saved().setup.name(1) == "Ann"


def test_a_finished_day_shows_its_result_and_starts_nothing_unasked():
    run(f"{FIRST_DAY} --player Ann", WHOLE_CARD)
    with Terminal(FIRST_DAY) as game:
        game.shows("Ann, you have played", "streak", *run("share").stdout.splitlines()[:2], "► 1  Done")
        assert game.type(ENTER).exit_status() == 0
    assert len(ids.saved_ids()) == 1


def test_a_finished_day_offers_practice_or_a_try_for_somebody_else():
    run(f"{FIRST_DAY} --player Ann", WHOLE_CARD)
    with Terminal(FIRST_DAY) as game:
        game.shows("2  Practise").type("2").shows("This is practice", "Reroll")
    with Terminal(FIRST_DAY) as game:
        game.shows("3  Somebody else").type("3").shows("name?").answer("Bo", "Your first try counts")
    games = [(game["players"], game["assisted"]) for game in report("history")["games"]]
    assert games == [(["Bo"], False), (["Ann"], True), (["Ann"], False)]
