"""`league` finds the codes in a chat, however it was exported, and ranks their players."""

import csv
import html
import io
import json
import re
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis import league_entries
from cardcli.analysis.first_tries import seed_of
from cardcli.analysis.league import rank, winner_of
from cardcli.analysis.league_entries import Entry
from cardcli.cli.actions import league as league_action
from cardcli.core.setup import Seat
from cardcli.limits import MAX_CHAT
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.saves import code_format, codes, ids
from cardcli.saves.chat_search import search_chat
from cardcli.system import chat_files
from tests.support import NO_CACHE, cold_process, in_order, process, refusal, report, run
from tests.terminal import ENTER, Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")


def code_of(name, *moves, seed=1, game="yahtzee", rules="official", assisted=False, **options):
    """Return a game's code. Yahtzee gets a turn for each box that is named. The first roll of seed 1 is 11246."""
    if game == "yahtzee":
        options = {"turns": len(moves)}
        moves = [f"score {box}" for box in moves]
    match = Match(new_setup(load_rules(game, rules), seed, [Seat(name)], options))
    for move in moves:
        match.play(move)
    match.assisted = assisted
    return codes.encode(match)


def whole_game(name, seed):
    match = Match(new_setup(load_rules("yahtzee", "official"), seed, [Seat(name)], {}))
    list(match.run([match.game.strategy.player("easy", NO_CACHE)]))
    return codes.encode(match)


ANN, BO, CY = code_of("Ann", "chance"), code_of("Bo", "sixes"), code_of("Cy", "ones")
RANKING = [("Ann", 14), ("Bo", 6), ("Cy", 2)]


def chat_of(*chat_codes):
    return "".join(f"[26/12/2026, 09:14] Di: cardcli duel {code}\nwell played!\n" for code in chat_codes)


def league_of(*chat_codes):
    return report("league", chat_of(*chat_codes))


def ranking(league):
    (game,) = league["games"]
    return [(player["name"], player["score"]) for player in game["players"]]


def wins(league):
    return {player["name"]: player["wins"] for player in league["standings"]}


def with_a_slip(code, place=8):
    return code[:place] + ("X" if code[place] != "X" else "Y") + code[place + 1 :]


def test_games_come_as_first_met_and_players_best_first():
    league = league_of(code_of("Bo", "chance", seed=2), CY, ANN, code_of("ann", "yahtzee", seed=2), BO)
    assert [(game["game"], game["rules"], game["seed"]) for game in league["games"]] == [
        ("yahtzee", "official", 2),
        ("yahtzee", "official", 1),
    ]
    assert [[player["name"] for player in game["players"]] for game in league["games"]] == [
        ["Bo", "ann"],
        ["Ann", "Bo", "Cy"],
    ]
    totals = {player["name"]: (player["played"], player["wins"]) for player in league["standings"]}
    assert (totals, league["unreadable"]) == ({"Ann": (2, 1), "Bo": (2, 1), "Cy": (1, 0)}, 0)


def test_the_points_given_away_are_those_of_a_review_and_the_standings_have_their_mean():
    reviewed, shared = [], []
    for seed in (1, 2):
        run(f"yahtzee --rules official --seed {seed} --turns 2 --player Ann", "keep none\nones\nchance\n")
        reviewed.append(report("review")["players"][0]["given_away"])
        shared.append(run("share").stdout)
    acey = code_of("Ann", "bet 100", game="acey", rules="house", seed=3, hands=1)
    league = report("league", "".join(shared) + acey)
    assert [game["players"][0]["given_away"] for game in league["games"][:2]] == reviewed
    assert league["games"][2]["players"][0]["given_away"] > 0  # These are dollars, and stay out of the mean.
    assert league["standings"][0]["given_away"] == pytest.approx(sum(reviewed) / 2, abs=1e-4)


def test_a_score_that_is_typed_into_the_chat_changes_nothing():
    assert ranking(report("league", f"Cy: 999 points.\ncardcli duel {CY}\n{ANN}")) == [("Ann", 14), ("Cy", 2)]


def test_the_same_seed_is_another_game_under_other_rules_or_for_another_length():
    league = league_of(ANN, code_of("Bo", "chance", "ones"), code_of("Cy", "chance", rules="kniffel"))
    assert [(game["rules"], game["terms"]) for game in league["games"]] == [
        ("official", "1 turn"),
        ("official", "2 turns"),
        ("kniffel", "1 turn"),
    ]
    assert set(wins(league).values()) == {0}


def test_a_repeated_code_counts_once_and_so_does_only_a_names_first_try():
    chat = chat_of(CY, BO, BO.lower(), code_of("CY", "chance"), CY)
    league = report("league", chat)
    assert (ranking(league), league["later_tries"]) == ([("Bo", 6), ("Cy", 2)], 1)
    assert "Left out: 1 later code." in run("league", chat).stdout


def test_an_assisted_game_is_marked_and_wins_nothing():
    chat = chat_of(code_of("Ann", "chance", assisted=True), BO, CY)
    league = report("league", chat)
    assert [player["assisted"] for player in league["games"][0]["players"]] == [True, False, False]
    assert wins(league) == {"Bo": 1, "Ann": 0, "Cy": 0}
    assert [player["name"] for player in league["standings"] if player["given_away"] is None] == ["Ann"]
    in_order(run("league", chat).stdout, "1. Ann 14", "assisted", "2. Bo 6", "wins", "3. Cy 2")


def test_a_tie_is_no_win_and_shares_a_place():
    chat = chat_of(ANN, code_of("Bo", "chance"), CY)
    assert set(wins(report("league", chat)).values()) == {0}
    in_order(run("league", chat).stdout, "1. Ann", "1. Bo", "3. Cy")


entries = st.builds(
    Entry,
    game=st.just("yahtzee"),
    rules=st.just("official"),
    terms=st.just("1 turn"),
    seed=st.integers(1, 3),
    name=st.sampled_from(["Ann", "ANN", "Bo", "Cy"]),
    score=st.integers(0, 3),
    given_away=st.none() | st.floats(0, 9),
    costs_by_turn=st.just([]),
)


@given(st.lists(entries, min_size=1))
def test_every_entry_is_counted_once_and_a_winner_beats_everybody_unassisted(all_entries):
    league = rank(all_entries)
    assert sum(player.played for player in league.standings) + league.later_tries == len(all_entries)
    winners = [(winner_of(game), game) for game in league.games if winner_of(game)]
    assert sum(player.wins for player in league.standings) == len(winners)
    for winner, game in winners:
        assert all(winner.score > entry.score for entry in game if entry is not winner and not entry.assisted)


def wrapped(code):
    """A code that was copied from a narrow window has a line break in it."""
    return f"Yahtzee (official)\n⭐❌ «well» & <good>\ncardcli duel {code[:9]}\n{code[9:]}"


MESSAGES = [wrapped(code) for code in (CY, ANN, BO)]
NOISE = (
    "parcel 1Z999AA10123456784, pay GB29NWBK60161331926819, see https://youtu.be/dQw4w9WgXcQ?si=1aB2cD3eF4gH5iJ6"
    " or T024BE7LD-U0G9QF9C6-F04ABCD1EFG and 3f2a1b4c-1111-4a2b-9c3d-1234567890ab. What does cardcli duel do?"
)


def as_whatsapp(messages):
    return "".join(f"\u200e[26/12/2026, 9:14:02\u202fAM] ~ Di: {text}\r\n" for text in messages)


def as_telegram_json(messages):
    parts = [
        {"id": 1, "from_id": "user1234567890", "text": text, "text_entities": [{"text": text}]} for text in messages
    ]
    return json.dumps({"messages": parts}, indent=1, ensure_ascii=False)


def as_telegram_html(messages):
    texts = [html.escape(text).replace("\n", "<br>") for text in messages]
    return "".join(f'<div class="message" id="message12"><div class="text">\n{text}\n</div></div>' for text in texts)


def as_slack_json(messages):
    return json.dumps([{"user": "U0G9QF9C6", "ts": "1766740442.000200", "text": text} for text in messages])


def as_discord_csv(messages):
    text = io.StringIO()
    csv.writer(text).writerows([["1187654321098765432", "2026-12-26T09:14:02.123+00:00", each] for each in messages])
    return text.getvalue()


def as_quoted(messages):
    return "".join("> " + text.replace("\n", "\n> ") + " (edited)\n" for text in messages)


@pytest.mark.parametrize(
    "export", [as_whatsapp, as_telegram_json, as_telegram_html, as_slack_json, as_discord_csv, as_quoted]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_export_reads_the_same_and_its_ids_are_no_damaged_codes(export, encoding):
    damaged = f"cardcli duel {with_a_slip(code_of('Ed', 'twos'))}"
    Path("chat").write_bytes(export([NOISE, MESSAGES[0], damaged, *MESSAGES[1:], damaged]).encode(encoding))
    league = report("league chat")
    assert (ranking(league), league["unreadable"]) == (RANKING, 1)


def test_a_pipe_in_utf_16_reads_the_same():
    done = process("league - --json", as_whatsapp(MESSAGES).encode("utf-16"))
    assert ranking(json.loads(done.stdout)) == RANKING


def files_of_an_export():
    later_try = code_of("Cy", "chance")
    return {
        "chat/messages10.html": as_telegram_html([later_try, BO]).encode(),
        "chat/messages2.html": as_telegram_html([CY]).encode(),
        "chat/general/2026-12-26.JSON": as_slack_json([ANN]).encode("utf-16"),
        "chat/photo.jpg": code_of("Photo", "ones").encode(),
    }


def test_a_folder_is_read_in_order_without_its_pictures():
    for name, data in files_of_an_export().items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)
    assert ranking(report("league chat")) == RANKING


def test_a_zip_file_is_read_as_its_folder_would_be_and_a_damaged_one_is_named():
    with zipfile.ZipFile("export", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files_of_an_export().items():
            archive.writestr(name, data)
    assert ranking(report("league export")) == RANKING
    Path("export").write_bytes(Path("export").read_bytes()[:200])
    assert "export: The zip file is damaged" in refusal("league export")


@pytest.mark.parametrize(
    "damage",
    [with_a_slip(BO), with_a_slip(BO, 0), with_a_slip(BO, len(BO) - 1), BO[:-3], BO[1:], f"cardcli duel {BO[:8]}"],
)
def test_a_damaged_code_is_counted_and_stops_nothing(damage):
    chat = f"{ANN}\nand mine: {damage}\nand mine: {CY}\n"
    league = report("league", chat)
    assert (ranking(league), league["unreadable"]) == ([("Ann", 14), ("Cy", 2)], 1)
    assert "newer cardcli: 1 code." in run("league", chat).stdout


def test_damaged_codes_in_a_row_are_counted_apart():
    assert search_chat("\n".join([ANN, with_a_slip(BO), with_a_slip(CY), with_a_slip(BO)])) == ([ANN], 2)


def test_a_code_with_a_right_checksum_and_no_playable_game_is_counted_too():
    bodies = ["2" + BO[1:-6].lower(), "1zzzz" + BO[1:-6].lower()]
    league = league_of(ANN, *(body + code_format.checksum(body) for body in bodies))
    assert (ranking(league), league["unreadable"]) == ([("Ann", 14)], 2)


def test_a_code_in_angle_brackets_is_no_tag():
    assert search_chat(f"<cardcli duel {ANN}> <{BO.lower()}> <a href='x'>{CY}</a>").codes == [ANN, BO, CY]


@pytest.mark.parametrize(
    ("args", "typed", "cause"),
    [
        ("league", "", "no code in that chat"),
        ("league --json", NOISE, "no code in that chat"),
        ("league", with_a_slip(ANN), "No code in that chat can be played"),
        ("league nowhere.txt", "", "nowhere.txt: No such file"),
    ],
)
def test_a_chat_without_a_code_is_refused(args, typed, cause):
    assert cause in refusal(args, typed)


def test_a_chat_past_the_limit_is_refused_in_every_form(monkeypatch):
    with Path("big.txt").open("wb") as file:
        file.truncate(MAX_CHAT + 1)
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write("big.txt")
    for args in ("league big.txt", "league big.zip", "league ."):
        assert "limit of 50 MB" in refusal(args)
    assert "limit of 50 MB" in refusal("league", "x" * (MAX_CHAT + 1))
    monkeypatch.setattr(chat_files, "MAX_CHAT_FILES", 1)
    assert "limit of 1 files" in refusal("league .")
    monkeypatch.setattr(league_action, "MAX_CHAT_CODES", 2)
    assert "limit of 2 codes" in refusal("league", chat_of(ANN, BO, CY))


def test_a_game_that_is_yet_to_be_played_shows_no_dice_and_says_how_to_play_it():
    chat = chat_of(CY, ANN)
    shown = run("league", chat).stdout
    assert not re.search(r"1 ?1 ?2 ?4 ?6|chance|ones", shown)
    (command,) = re.findall("To play it: cardcli (.*)", shown)
    assert (command, ids.saved_ids()) == (f"duel {ANN}", [])
    run(command, "keep 6\n")
    assert f"To finish it: cardcli resume {ids.saved_ids()[0]}" in run("league", chat).stdout
    run("resume", "chance\n")
    assert "cardcli" not in run("league", chat).stdout


def test_a_daily_game_is_named_and_played_by_its_date():
    shown = run("league", chat_of(whole_game("Ann", 20260102), whole_game("Ann", seed_of(date.today())))).stdout
    assert "the daily game of 2026-01-02" in shown
    assert re.findall("To play it: (.*)", shown) == ["cardcli daily --date 2026-01-02", "cardcli daily"]
    assert "daily" not in run("league", chat_of(whole_game("Ann", 10102), code_of("Bo", "ones", seed=20260102))).stdout


@pytest.mark.parametrize("name", ["[bold]Cy[/bold]", "=1+1", "<b>&amp;", "{0} %s", "美咲"])
def test_a_name_stays_text(name):
    assert run("league", code_of(name, "ones")).stdout.count(f"1. {name} ") == 2


def test_the_report_can_be_ascii_alone():
    chat = chat_of(ANN, BO)
    assert run("league --ascii", chat).stdout.isascii()
    assert b"?" not in cold_process("league", chat.encode(), PYTHONIOENCODING="ascii").stdout


def test_a_second_reading_plays_no_code_again_and_says_the_same(monkeypatch):
    chat = chat_of(ANN, BO, code_of("Cy", "bet 5", "leave", game="acey", rules="house"))
    first = run("league", chat).stdout
    monkeypatch.delattr(codes, "decode")
    assert run("league", chat).stdout == first


def test_tables_are_built_for_only_so_many_kinds_of_game(monkeypatch):
    monkeypatch.setattr(league_entries, "_MOST_KINDS_TO_WAIT_FOR", 1)
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes", "chance"]
    league = league_of(ANN, code_of("Bo", *boxes, rules={"base": "official", "bonus": 36}), CY)
    known = [[player["given_away"] is not None for player in game["players"]] for game in league["games"]]
    assert known == [[True, True], [False]]


def test_talk_between_angle_brackets_hides_no_code():
    assert search_chat(f"Di: <sigh I lost\n++=x\ncardcli duel {ANN}\n> well played").codes == [ANN]


@pytest.mark.parametrize("line_break", ["<br>", "<BR>", "<br />", '<br class="x">'])
def test_a_tag_may_break_a_code(line_break):
    assert search_chat(ANN[:9] + line_break + ANN[9:]).codes == [ANN]


@pytest.mark.parametrize("paste", ["\x1b[200~{}\x1b[201~" + ENTER, "{}"], ids=["bracketed", "as if typed"])
def test_the_menu_takes_a_pasted_chat(paste):
    with Terminal("") as menu:
        menu.shows("With friends").type("f").shows("League").type("g").shows("Paste the chat")
        menu.type(paste.format(chat_of(CY, ANN, BO).replace("\n", "\r"))).shows("Standings", "Any key")
        in_order(menu.text, "1. Ann 14", "2. Bo 6", "3. Cy 2")


@pytest.mark.parametrize("dragged", ["Bo's chat.txt", "'Bo'\\''s chat.txt' ", '"Bo\'s chat.txt"', "Bo\\'s\\ chat.txt"])
def test_a_file_can_be_dragged_to_the_question(dragged):
    Path("Bo's chat.txt").write_text(chat_of(ANN))
    with Terminal("league") as league:
        assert league.shows("drag its file").answer(dragged, "Standings").exit_status() == 0
