"""`share` and a saved duel give the true reason when they refuse."""

import pytest

from tests.support import in_order, latest, refusal, run

pytestmark = pytest.mark.usefixtures("shared_tables")


@pytest.mark.parametrize(
    ("args", "typed", "cause"),
    [
        ("war", "auto\n", "War can't be shared"),
        ("yahtzee --turns 1", "skip\nskip\n", "had 2 players"),
        ("yahtzee --players 1", "skip\n", "not over"),
        ("yahtzee --players 1 --turns 1 --real-dice", "skip\n", "real dice"),
    ],
)
def test_with_nothing_to_share_the_latest_game_is_explained(args, typed, cause):
    run(args, typed)
    in_order(refusal("share"), "no finished game for one", f"The latest game is {latest().stem}.", cause)


def test_with_no_saved_game_nothing_is_said_of_the_latest():
    assert refusal("share") == "Error: There is no finished game for one to share.\n"


def test_a_damaged_code_in_a_record_is_not_blamed_on_copying():
    code = "1292NJ1DSQC50M27488J9Z0Y"
    run(f"duel {code}", "ones\n")
    latest().write_text(latest().read_text("utf-8").replace(code, code[:-1]), "utf-8")
    assert "code in that record is damaged" in refusal("resume")
