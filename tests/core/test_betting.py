"""The words that settle a side bet."""

import pytest

from cardcli.core.betting import describe_settlement


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (51, "YOU WIN!!! YOU NOW HAVE 51 DOLLARS."),
        (50, "NO MONEY CHANGES HANDS. YOU NOW HAVE 50 DOLLARS."),
        (49, "SORRY, YOU LOSE. YOU NOW HAVE 49 DOLLARS."),
        (0, "SORRY, YOU LOSE. SORRY FRIEND, YOU ARE BROKE."),
    ],
)
def test_a_side_bet_is_announced_as_won_returned_or_lost(after, words):
    assert describe_settlement(50, after) == [words]
