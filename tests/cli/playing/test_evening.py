"""These tests cover an evening of keeping score: who starts each game, who is in it, and the table of wins."""

from tests.games.yahtzee.test_typing_corrections import typed
from tests.support import in_order, report, saved
from tests.terminal import Terminal

EVENING = "yahtzee --real-dice --rules official --turns 1 --player Ann --player Bo --player Cy"
ANN_WINS = ["chance 30", "chance 20", "chance 10"]


def players_by_game():
    return [game["players"] for game in reversed(report("history")["games"])]


def test_the_next_player_starts_and_a_table_adds_up_the_evening():
    shown = typed(*ANN_WINS, "yes", *ANN_WINS, "yes", "chance 5", "chance 6", "chance 7", "no", args=EVENING)
    assert players_by_game() == [["Ann", "Bo", "Cy"], ["Bo", "Cy", "Ann"], ["Cy", "Ann", "Bo"]]
    assert shown.count("This evening") == 2
    in_order(shown, "Bo 1 50 2 Ann 1 40 2 Cy 0 30 2", "Bo 2 57 3 Ann 1 46 3 Cy 0 35 3")


def test_the_next_game_has_those_who_are_still_there_in_their_new_order():
    first = ["join Di", "leave Bo", "rename Cy Cyd", "order Di Cyd Ann", *ANN_WINS]
    shown = typed(*first, "yes", *ANN_WINS, args=EVENING)
    assert players_by_game()[1] == ["Cyd", "Ann", "Di"]
    assert "Bo" not in shown.partition("This evening")[2]


def test_a_renamed_player_keeps_their_evening_and_a_fix_is_counted_once():
    shown = typed(*ANN_WINS, "yes", *ANN_WINS, "rename Ann Anna", "fix Bo chance 9", args=EVENING)
    in_order(shown.rpartition("This evening")[2], "Anna 1 40 2 Cy 1 30 2 Bo 0 29 2")


def test_with_a_side_bet_the_seats_stay():
    typed("5", *ANN_WINS, "yes", "5", args=f"{EVENING} --wallet 20")
    assert players_by_game() == [["Ann", "Bo", "Cy"]] * 2


def test_with_the_programs_dice_the_seats_stay_so_that_a_seed_deals_the_same_games():
    typed("chance", "chance", "yes", "chance", args="yahtzee --rules official --turns 1 --player Ann --player Bo")
    assert players_by_game() == [["Ann", "Bo"]] * 2


def test_a_match_goes_on_after_the_winner_of_a_game_has_left():
    typed(*ANN_WINS, "yes", "leave Ann", "chance 5", "chance 6", "yes", "chance 7", args=f"{EVENING} --best-of 5")
    assert saved().setup.series.winners == ("Ann", "Cy")
    assert players_by_game()[2] == ["Cy", "Bo"]


def test_between_games_people_are_asked_which_game_somebody_joins_or_leaves():
    with Terminal(f"{EVENING} --delay 0") as game:
        game.shows("Ann: Which dice?").answer("chance 30").answer("chance 20").answer("chance 10", "Ann wins", "AGAIN")
        game.answer("leave Ann", "Starting with the next game?").answer("yes", "In the next game: Bo, Cy.")
        game.answer("join Di", "Starting with the next game?").answer("no", "Di: Which dice?").answer(
            "chance 5", "Ann wins"
        )
        game.answer("yes", "Bo: Which dice?").answer("chance 5", "Cy: Which dice?")
    assert players_by_game() == [["Ann", "Bo", "Cy", "Di"], ["Bo", "Cy", "Di"]]
