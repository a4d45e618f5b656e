"""A review of a game for one gives its first few findings as headlines, which a duel shows."""

from cardcli.analysis.review import review
from tests.support import NO_CACHE, match_of, play_out


def review_of(rules, cache, **options):
    match = match_of("yahtzee", rules, **options)
    play_out(match, "easy")
    return review(match, cache, 0)


def test_headlines_leave_out_the_name_and_the_circumstances_of_each_mistake(cache):
    report = review_of("official", cache)
    summary, tally, first_mistake, _, _, second_mistake, *_ = report.lines
    assert summary.startswith("P1: ")
    assert report.headlines == [summary.removeprefix("P1: "), tally, first_mistake, second_mistake]


def test_headlines_begin_with_the_reason_why_the_figures_are_not_exact():
    reason, summary, *_ = review_of("maxi-banked", NO_CACHE, turns=2).headlines
    assert reason == "Banked rolls have no table, so there are no exact odds."
    assert summary.startswith("medium agrees with ")


def test_a_game_for_two_has_no_headlines():
    assert not review_of("maxi-banked", NO_CACHE, people=2, turns=1).headlines
