"""A duel shows in `history`, and in the record between its two players in `stats`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.saves.duels import score_of
from tests.cli.commands.test_league import ANN, BO, CY, code_of, with_a_slip
from tests.support import in_order, latest, match_of, play_out, report, run, seeds

pytestmark = pytest.mark.usefixtures("shared_tables")


def records(args="stats"):
    return [(pair["players"], pair["wins"], pair["level"]) for pair in report(args)["pairs"]]


@pytest.mark.parametrize(
    ("box", "winners", "words", "record"),
    [
        ("chance", ["Di"], "Duel won by Di: Di 14, Bo 6", ([0, 1], 0)),
        ("ones", ["Bo"], "Duel won by Bo: Di 2, Bo 6", ([1, 0], 0)),
        ("sixes", ["Di", "Bo"], "Duel tied: Di 6, Bo 6", ([0, 0], 1)),
    ],
)
def test_history_and_stats_say_who_won(box, winners, words, record):
    run(f"duel {BO} --player Di", f"{box}\n")
    (game,) = report("history")["games"]
    assert (game["players"], game["duel"]) == (["Di"], {"rival": "Bo", "rival_score": 6, "winners": winners})
    assert words in run("history").stdout
    assert records() == [(["Bo", "Di"], *record)]
    assert [player["name"] for group in report("stats")["groups"] for player in group["players"]] == ["Di"]


def test_an_unfinished_duel_names_its_rival_and_counts_for_nothing_yet():
    run(f"duel {ANN} --player Di", "keep 6\n")
    assert report("history")["games"][0]["duel"] == {"rival": "Ann", "rival_score": None, "winners": None}
    assert "unfinished duel with Ann, 1 move" in run("history").stdout
    assert records() == []


def test_a_duel_adds_to_the_games_of_the_same_pair_at_a_table():
    run("yahtzee --rules official --turns 1 --seed 9 --player Bo --player Di", "chance\nyahtzee\n")
    run(f"duel {BO} --player di", "ones\n")
    assert records() == [(["Bo", "Di"], [2, 0], 0)]
    assert [game["duel"] is None for game in report("history")["games"]] == [False, True]


def test_only_a_pairs_first_duel_with_a_seed_counts():
    run(f"duel {BO} --player Cy", "ones\n")
    run(f"duel {BO} --player Cy", "chance\n")
    run(f"duel {CY} --player Bo", "chance\n")
    assert records() == [(["Bo", "Cy"], [1, 0], 0)]


def test_asking_for_the_rival_finds_the_duel_but_uses_up_no_try_of_theirs():
    run(f"duel {BO} --player Di", "ones\n")
    assert len(report("history --player bo")["games"]) == 1
    assert (records("stats --player bo"), records("stats --player Ann")) == ([(["Bo", "Di"], [1, 0], 0)], [])
    assert run("stats --player bo").stdout == "Head to head\n  Yahtzee: Bo against Di, 1 to 0\n"
    assert "played this seed before" not in run(f"duel {ANN} --player Bo", "ones\n").stderr


def test_a_duel_with_ones_own_code_is_in_no_record():
    run(f"duel {BO} --player Bo", "chance\n")
    assert ("Duel won by Bo: Bo 14, Rival Bo 6" in run("history").stdout, records()) == (True, [])


def test_a_duel_of_acey_ducey_counts_by_the_wallets():
    run(f"duel {code_of('Ann', 'bet 0', game='acey', rules='house', seed=3, hands=1)} --player Di", "n\n10\n")
    in_order(run("history").stdout, "Duel won by Di: Di $110, Ann $100")
    assert records() == [(["Ann", "Di"], [0, 1], 0)]


def test_a_duel_whose_code_is_damaged_is_listed_as_a_game_for_one():
    run(f"duel {BO} --player Di", "ones\n")
    latest().write_text(latest().read_text().replace(BO, with_a_slip(BO)))
    assert ([game["duel"] for game in report("history")["games"]], records()) == ([None], [])


def winners_by_score(ours, theirs):
    scores = [score_of(ours), score_of(theirs)]
    return [seat for seat, score in enumerate(scores, 1) if score == max(scores)]


@given(seeds, seeds, st.sampled_from([("yahtzee", "generala", {"turns": 2}), ("acey", "house", {"hands": 3})]))
def test_the_higher_score_is_the_one_that_wins_on_the_screen(our_seed, their_seed, kind):
    game, rules, options = kind
    ours, theirs = (match_of(game, rules, seed, **options) for seed in (our_seed, their_seed))
    for match in (ours, theirs):
        play_out(match, "easy" if game == "yahtzee" else "flat")
    _, result = ours.game.duelling.side_by_side(ours.position, theirs.position)
    assert result["winners"] == winners_by_score(ours, theirs)


def test_a_roll_that_would_win_at_once_at_a_table_is_only_points_in_a_duel():
    seed = next(seed for seed in range(10_000) if len(set(match_of("yahtzee", "generala", seed).position.dice)) == 1)
    ours, theirs = match_of("yahtzee", "generala", seed), match_of("yahtzee", "generala", seed=1)
    ours.play("score generala")
    for match in (ours, theirs):
        play_out(match, "medium")
    _, result = ours.game.duelling.side_by_side(ours.position, theirs.position)
    assert ("served" in result, result["winners"]) == (False, winners_by_score(ours, theirs))
