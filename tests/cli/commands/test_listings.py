"""These tests cover `history` and `stats`."""

import csv
import io
from pathlib import Path

import pytest

from cardcli.drawing.picture import text_width
from cardcli.saves import ids
from tests.support import in_order, latest, refusal, report, run

ODD_NAMES = ["[red]x[/x]", ":smile: \"'", "李小龍", "🎲 Zoë"]


@pytest.fixture
def six_saved_games():
    run("acey --seed 42", "n\n10\n0\n")
    run("acey --seed 42", "n\nhint\n90\n0\n")
    run("acey --seed 42 --rules ahl", "n\nleave\n")
    run("yahtzee --seed 1 --turns 1 --player Ann --player Bo", "chance\nskip\n")
    run("yahtzee --seed 1 --turns 2 --player Ann --vs easy", "chance\nskip\n")
    run("war --seed 5", "\n")


@pytest.mark.parametrize(
    ("args", "games"),
    [
        ("", "war yahtzee yahtzee acey acey acey"),
        ("--limit 2", "war yahtzee"),
        ("acey", "acey acey acey"),
        ("--rules ahl", "acey"),
        ("--player bo", "yahtzee"),
        ("--unfinished", "war"),
        ("--finished --limit 1", "yahtzee"),
    ],
)
def test_history_lists_only_the_games_that_its_options_pick(six_saved_games, args, games):
    assert [entry["game"] for entry in report(f"history {args}")["games"]] == games.split()


def test_history_describes_how_each_game_stands(six_saved_games):
    in_order(run("history").stdout, "unfinished, 1 move", "Ann 14, Bo 0", "$190 after 1 hand (assisted)")


def test_history_lists_twenty_and_deletes_by_id():
    for _ in range(22):
        run("war", "\n")
    assert len(report("history")["games"]) == 20
    first, *rest = ids.saved_ids()
    assert "No saved game" in refusal(f"history --delete {first} --delete ../nothing")
    assert report(f"history --delete {first}") == {"deleted": [first]}
    assert ids.saved_ids() == rest


def test_stats_never_rank_different_rules_or_assisted_games(six_saved_games):
    groups = {(each["game"], each["rules"], each["terms"]): each for each in report("stats")["groups"]}
    assert list(groups) == [
        ("acey", "ahl", "from $100"),
        ("acey", "house", "from $100"),
        ("yahtzee", "house", "1 turn"),
        ("yahtzee", "house", "2 turns"),
    ]
    house = groups["acey", "house", "from $100"]
    assert [each["score"] for each in house["high_scores"]] == [110]
    assert house["players"] == [
        {
            "name": "Player",
            "games": 2,
            "wins": 2,
            "assisted": 1,
            "average": 150,
            "best": 110,
            "best_wallet": 110,
            "recent": [110, 190],
        }
    ]
    assert [(each["name"], each["wins"]) for each in groups["yahtzee", "house", "1 turn"]["players"]] == [
        ("Ann", 1),
        ("Bo", 0),
    ]
    assert [each["name"] for each in groups["yahtzee", "house", "2 turns"]["players"]] == ["Ann"]
    in_order(run("stats acey --rules house").stdout, "2 games", "150.0", "110", "▁█")
    assert "Ann" not in run("stats --player Bo").stdout.partition("Head to head")[0]


def test_history_and_stats_are_empty_with_no_saved_games():
    assert run("history").stdout == "No saved games yet.\n"
    assert report("stats") == {"groups": [], "pairs": []}


def test_odd_names_stay_text_and_keep_columns_aligned():
    run(["yahtzee", "--turns", 1, *(word for name in ODD_NAMES for word in ("--player", name))], "skip\n" * 4)
    assert all(name in run(args).stdout for name in ODD_NAMES for args in ("history", "stats", "replay", "review"))
    rows = run("stats").stdout.splitlines()[2:6]
    assert len({text_width(row) for row in rows}) == 1


def test_an_accent_typed_either_way_is_one_player():
    for name in ("Zo\xeb", "Zoe\u0308"):
        run(f"yahtzee --turns 1 --player {name}", "skip\n")
    (player,) = report("stats --player ZOE\u0308")["groups"][0]["players"]
    assert (player["name"], player["games"]) == ("Zo\xeb", 2)


def test_names_that_differ_only_in_case_are_one_player():
    for name in ("Ann", "ann", "A\u200dnn"):
        run(f"yahtzee --seed 1 --turns 1 --player {name}", "chance\n")
    (group,) = report("stats")["groups"]
    assert [(each["name"], each["games"]) for each in group["players"]] == [("Ann", 3)]
    assert {each["player"] for each in group["high_scores"]} == {"Ann"}
    assert "count as one player" in run("yahtzee --player Ann --player ANN").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game = "war"\ndown = 99', "down must be"),
        ("post = 0", "post must be"),
        ('base = "classic"\ndwon = 1', '"down"'),
    ],
)
def test_a_bad_rules_filter_is_explained_in_terms_of_the_game_that_it_resembles(text, cause):
    Path("my.toml").write_text(text)
    assert cause in refusal("history --rules my.toml")
    in_order(refusal("stats --rules clasic"), 'Did you mean "classic"?', "ahl", "bataille", "official")


def test_text_names_a_forgotten_rule_file_by_its_base_and_json_by_its_label(home):
    Path("my.toml").write_text('base = "official"\njoker = "none"')
    shown = [run("yahtzee --rules my.toml --turns 1 --players 1", "chance\n").stdout]
    (home / "own_rules.json").unlink()
    reports = ["rules yahtzee my.toml", "simulate yahtzee --rules my.toml --games 1", "history", "stats", "review"]
    assert all("official joker=none" in text for text in shown + [run(args).stdout for args in reports])
    assert all("free-joker joker=none" in run(f"{args} --json").stdout for args in reports)
    Path("my.toml").write_text('base = "classic"\ndown = 5')
    assert "Rules: classic down=5." in run("war --rules my.toml").stdout


def test_history_as_csv_has_a_row_for_each_seat_with_its_boxes(six_saved_games):
    run("yahtzee --seed 1 --player =Cy", "sixes\n")
    assert "Wrote 10 rows for 7 games." in run("history --csv all.csv").stderr
    text = Path("all.csv").read_text("utf-8")
    assert text == run("history --csv -").stdout
    rows = [
        [row[key] for key in ("game", "player", "finished", "score", "won", "sixes", "chance")]
        for row in csv.DictReader(io.StringIO(text))
    ]
    assert rows[0] == ["yahtzee", "'=Cy", "0", "6", "", "6", ""]
    assert rows[5:7] == [["yahtzee", "Ann", "1", "14", "1", "", "14"], ["yahtzee", "Bo", "1", "0", "0", "", ""]]
    assert len(run("history acey --limit 2 --csv -").stdout.splitlines()) == 3
    Path("my.toml").write_text("down = 1")
    assert "reads that file" in refusal("history --rules my.toml --csv my.toml")
    assert "saved game" in refusal(["history", "--csv", latest()])


@pytest.mark.parametrize("args", ["stats", "review", "simulate war --games 9"])
def test_plain_reports_draw_no_charts(home, args):
    run("war --seed 5", "auto\n")
    assert not run(args).stdout.isascii()
    assert run(f"{args} --ascii").stdout.isascii()
    drawn = [run(f"{args} --plain").stdout, run(f"--plain {args}").stdout]
    (home / "config.toml").write_text("plain = true")
    assert all(text.isascii() and "#" not in text for text in (*drawn, run(args).stdout))
    (home / "config.toml").write_text("plain = [")
    assert run("stats").stdout
