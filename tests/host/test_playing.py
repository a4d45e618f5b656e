"""Games with guests, through the real ssh client."""

import hashlib
import random
import re
import signal
import sys

import pytest

from cardcli.saves import ids, record
from tests.host.party import needs_ssh
from tests.support import COMMAND, in_order, report, run, saved
from tests.terminal import CTRL_C, CTRL_Z, ENTER, ESCAPE, Terminal

pytestmark = needs_ssh

SHORT = "yahtzee --rules official --turns 2 --delay 0"
ASKED = "Reroll which dice?"
ENDLESS_BOT = "def move(position):\n    print('Thinking.', flush=True)\n    while True:\n        pass\n"


def two_guests(party, args=SHORT):
    host = party.host(f"{args} --guests 2")
    bo = party.guest("Bo").shows("Waiting for 1 more guest")
    return host, bo, party.guest("Cy").shows("Seed hash")


def test_a_whole_game_with_two_guests(party):
    host, bo, cy = two_guests(party, f"{SHORT} --player Ann")
    host.shows("Bo has arrived.", "Cy has arrived.")
    watcher = party.guest("Di").shows("Playing: Ann, Bo and Cy.", "Watching: Di.", "Waiting for Ann")
    watcher.stdin.close()
    players, seed = {"Ann": host, "Bo": bo, "Cy": cy}, str(saved().setup.seed)
    for box in ("chance", "ones"):
        for name, player in players.items():
            player.shows(f"{name}: {ASKED}").answer("12", f"{name}: Last reroll")
            assert not any(seed in each.text for each in (host, bo, cy, watcher))
            player.answer(box)
    assert [each.status() for each in (host, bo, cy, watcher)] == [0] * 4
    match = saved()
    assert ([seat.name for seat in match.setup.seats], match.assisted) == (["Ann", "Bo", "Cy"], False)
    for each in (host, bo, cy, watcher):
        in_order(each.text, "Ann rolls. ", "Dice: ", "Bo keeps", f"with {max(match.result['totals'])} point")
        promised, secret = re.search(r"Seed hash: (\w+).*printf (\S+) \| sha256sum", each.text, re.DOTALL).groups()
        assert hashlib.sha256(secret.encode()).hexdigest() == promised
        assert f"Seed: {seed}. Salt: {secret.partition(':')[2]}." in each.text
        assert (party.code in each.text) == (each is host)
        assert "\x1b" not in each.text
    assert "The host's machine knows the seed." in bo.text
    assert "Cy" in run("review").stdout


def test_each_terminal_has_its_own_size_and_follows_the_others(party):
    host = party.host(f"{SHORT} --guests 2 --seed 1", terminal=True).shows("Playing: Host.")
    bo = party.at_terminal("Bo").shows("Playing: Host and Bo.", "Waiting for 1 more guest")
    host.shows("Playing: Host and Bo.")
    cy = party.at_terminal("Cy", (40, 12)).shows("Waiting for Host")
    host.shows(f"Host: {ASKED}", "The host chose the seed.").answer("chance", "Waiting for Bo")
    bo.shows(f"Bo: {ASKED}", "╭───────╮").click("3  ").shows("3 reroll").type("4", ENTER).shows("Last reroll")
    host.shows("roll 2 of 3")
    assert "╭" not in cy.shows("Waiting for Bo").text
    cy.resize(100, 30).shows("╭───────╮", "roll 2 of 3").type("ru").shows("Waiting for Bo... ru")
    bo.answer("1", "Which box?")
    cy.shows("roll 3 of 3", "... ru").answer("les", "Roll five dice").type(ESCAPE, CTRL_Z)
    bo.answer("chance", "Waiting for Cy")
    cy.shows(f"Cy: {ASKED}").type(CTRL_C).shows("Your seat is kept.")
    assert cy.exit_status() == 0
    assert "Seed hash: " in cy.raw.partition("\x1b[?1049l")[2].partition("\x1b[?1049h")[0], "on the shell's page"
    host.shows("Waiting for Cy, who is away").answer("quit", "cardcli host --resume")
    assert [host.exit_status(), bo.shows("The host has closed the table.").exit_status()] == [0, 0]
    assert not re.search(r"(?i)seed:? 1\b", host.raw + bo.raw + cy.raw)


def test_a_dumb_terminal_gets_whole_lines_and_an_echo(party):
    host = party.host("acey --guests 1 --seed 42 --hands 1")
    bo = party.at_terminal("Bo", TERM="dumb").shows("WHAT IS YOUR BET?").type("27\x7f5").shows("25")
    assert (bo.answer("", "YOU WIN!!!").exit_status(), host.status()) == (0, 0)
    assert "\x1b" not in bo.raw
    in_order(host.text, "Bo HAS 100 DOLLARS.", "THE CARDS ARE 2 AND 10.", "Bo BETS 25.", "Bo WINS.")


def test_only_the_seat_to_move_can_move(party):
    host, bo, cy = two_guests(party)
    watcher = party.guest("Di")
    for other in (cy, watcher, host):
        other.shows("Waiting for Bo").answer("chance", "It is Bo's turn.")
    assert not saved().moves
    bo.shows(ASKED).answer("ones", "Waiting for Cy")
    cy.shows(ASKED).answer("twos", "Waiting for Bo")
    assert list(saved().moves) == ["score ones", "score twos"]


def test_hints_and_undo_are_off_unless_allowed_and_history_always_is(party):
    run("yahtzee --player Secretive --turns 1 --rules official", "chance\n")
    _, bo, _ = two_guests(party)
    bo.shows(ASKED).answer("12", "Last reroll").answer("hint", "Hints are off").answer("undo", "Undo is off")
    for word in ("stats", "review", "restart"):
        bo.answer(word, f"There is no {word} in a game with guests.")
    bo.answer("computer", "Only the host").answer("help", "board:", "quit:").answer("who", "Playing: Bo and Cy.")
    assert (list(saved().moves), saved().assisted) == (["reroll 12"], False)
    assert not re.search(f"Secretive|hint:|undo:|{party.code}", bo.text)


def test_a_player_takes_back_only_their_own_decision(party):
    _, bo, cy = two_guests(party, f"{SHORT} --undo")
    bo.shows(ASKED).answer("undo", "nothing to undo").answer("chance", "Waiting for Cy")
    cy.shows(ASKED).answer("undo", "The last decision was Bo's")
    bo.answer("undo", "Bo took back score chance.", ASKED)
    cy.shows("Bo took back score chance.", "Waiting for Bo")
    assert (list(saved().moves), saved().assisted) == ([], True)


def test_a_hint_is_for_the_mover_and_marks_the_game(party):
    _, bo, cy = two_guests(party, "acey --hints --seed 42")
    cy.shows("Waiting for Bo").answer("hint", "A hint is for the seat that is to move.")
    assert not saved().assisted
    bo.shows("YOUR BET?").answer("hint", "%", "YOUR BET?")
    assert saved().assisted


def test_in_war_the_flip_goes_round(party):
    host, bo, cy = two_guests(party, "war --players 3 --seed 3 --rounds 9")
    bo.shows("Flip?").answer("", "Round 1", "Waiting for Cy")
    cy.shows("Round 1", "Flip?").answer("3", "Round 4", "Waiting for Bo")
    bo.shows("Flip?").answer("auto", "Round 9", "GAME OVER")
    assert [each.status() for each in (host, bo, cy)] == [0, 0, 0]
    assert {"result": saved().result} == report("war --players 3 --seed 3 --rounds 9 --auto")


def test_a_killed_guest_keeps_the_seat_and_a_connected_one_cannot_be_displaced(party):
    host, bo, cy = two_guests(party, f"{SHORT} --player Ann")
    host.shows(ASKED).answer("chance")
    bo.shows(ASKED).answer("12", "Last reroll")
    for name, why in (("bo", "Bo is connected already."), ("ann", "ann has a seat already.")):
        assert party.guest(name).shows(why).status() == 1
    bo.kill()
    cy.shows("Bo has gone. The seat is kept.", "Waiting for Bo, who is away")
    party.guest("Di").shows("Watching: Di.")
    party.guest("BO").shows("Ann has", "Bo: Last reroll").answer("chance")
    cy.shows("Bo has arrived.", f"Cy: {ASKED}")


def test_a_computer_stands_in_until_the_guest_is_back(party):
    host, bo, cy = two_guests(party)
    host.shows("Waiting for Bo").answer("computer", "No seat is empty.")
    assert bo.shows(ASKED).answer("quit", "Your seat is kept.").status() == 0
    host.shows("Bo has gone.").answer("computer Cy", "has no empty seat").answer("computer bo easy", "stands in for Bo")
    cy.shows("Bo scores", f"Cy: {ASKED}")
    bo = party.guest("Bo").shows("Waiting for Cy")
    cy.answer("chance")
    bo.shows(f"Bo: {ASKED}")
    assert saved().assisted


def test_a_stand_in_leaves_a_game_that_only_people_can_end(party):
    host, bo, cy = two_guests(party, "acey --seed 42")
    cy.kill()
    host.shows("Cy has gone.").answer("computer", "stands in")
    bo.shows("YOUR BET?").answer("1", "Cy BETS", "YOUR BET?").answer("leave", "Cy LEAVES THE GAME.", "GAME OVER")
    assert host.status() == 0


def test_a_seat_is_free_again_before_the_game_and_a_computer_can_have_it(party):
    host = party.host(f"{SHORT} --guests 2")
    party.guest("Wrong name").shows("Waiting for 1 more").answer("quit")
    host.shows("Wrong name has gone.")
    bo = party.guest("Bo").shows("Waiting for 1 more").answer("12", "has not begun").answer("rules", "Roll five")
    host.shows("Bo has arrived.").answer("computer easy")
    bo.shows(ASKED).answer("chance", "Easy scores", ASKED)
    assert [(seat.name, seat.strategy) for seat in saved().setup.seats] == [("Bo", ""), ("Easy", "easy")]


@pytest.mark.parametrize("number", [getattr(signal, name, None) for name in ("SIGKILL", "SIGTERM", "SIGINT")])
def test_a_killed_host_goes_on(party, number):
    host, bo, cy = two_guests(party, f"{SHORT} --undo")
    bo.shows(ASKED).answer("chance")
    cy.shows(ASKED).answer("12", "Last reroll")
    host.send_signal(number)
    assert host.status() == (-number if number == signal.SIGKILL else 128 + number)
    assert cy.status() == (255 if number == signal.SIGKILL else 0)
    assert report("history")["games"][0]["seed"] is None
    assert str(saved().setup.seed) not in run("replay").stdout + run("resume").stdout + run("history --csv -").stdout

    again = party.host("--resume").shows("Waiting for Cy, who is away")
    assert re.findall(r"SHA256:\S+|Seed hash: \w+", again.text) == re.findall(r"SHA256:\S+|Seed hash: \w+", host.text)
    cy = party.guest("Cy").shows("Cy: Last reroll").answer("undo", ASKED).answer("chance", "Bo, who is away")
    party.guest("Bo").shows(ASKED).answer("ones")
    cy.shows(ASKED).answer("ones", "GAME OVER")
    assert again.status() == 0
    assert [game["seed"] for game in report("history")["games"]] == [saved().setup.seed]


def test_a_client_that_stops_reading_holds_up_nobody(party):
    """The game is long enough to fill every buffer on the way to them."""
    ranks = [str(2 + place % 9) for place in range(160)]
    deal = " / ".join(" ".join(random.Random(seat).sample(ranks, len(ranks))) for seat in range(6))
    players = " ".join(f"--player {chr(0x1F0A1 + seat) * 24}" for seat in range(5))
    host = party.host(f"war --guests 1 {players} --deal '{deal}' --seed 1 --rounds 2500")
    stopped = party.guest("B" * 24).shows("Waiting for")
    unread = party.guest("Unread", reads=False)
    host.shows("Unread is watching.")
    watcher = party.guest("Di").shows("Waiting for")
    stopped.send_signal(signal.SIGSTOP)
    host.answer("auto", "Round 2500", "GAME OVER")
    assert (watcher.shows("GAME OVER").status(), host.status()) == (0, 0)
    assert (len(host.text.encode()) > 2_300_000, unread.text) == (True, "")


def test_each_game_of_a_match_has_a_seed_of_its_own(party):
    host = party.host("yahtzee --guests 1 --vs easy --best-of 3 --turns 1 --rules official --seed 5")
    bo = party.guest("Bo").shows("The host chose the seed.", ASKED).answer("yahtzee", "Seed: 5.")
    bo.shows("Game 2, best of 3", "The host's machine knows the seed.", ASKED).answer("quit")
    assert host.shows("Bo has gone").answer("quit", "To go on: cardcli host --resume").status() == 0
    second, first = (record.read(ids.path_of(each)).match.setup for each in ids.saved_ids())
    assert (second.seed > 10**6, second.hosted.salt != first.hosted.salt, second.name(2)) == (True, True, "Bo")


def test_a_guest_sees_a_computers_first_roll_in_every_game(party):
    party.host("yahtzee --guests 1 --vs easy --best-of 3 --turns 1 --rules official --seed 5")
    bo = party.guest("Bo").shows(ASKED).answer("yahtzee", "Game 2, best of 3", ASKED)
    second_game = bo.text.partition("Game 2, best of 3")[2]
    first_roll = record.read(ids.path_of(ids.saved_ids()[0])).match.opening[0]
    in_order(second_game, "Easy rolls.", "Dice: " + " ".join(map(str, first_roll["dice"])), "Easy scores")


def test_the_host_deals_again_on_a_terminal(party):
    host = party.host("war --guests 1 --rounds 1 --delay 0", terminal=True)
    bo = party.at_terminal("Bo").shows("Waiting for Host")
    host.shows("Flip?").answer("", "PLAY AGAIN?", "Salt: ")
    bo.shows("GAME OVER", "Wins this sitting", "Waiting for the host")
    host.answer("yes", "Flip?").answer("", "PLAY AGAIN?").answer("no")
    assert (host.exit_status(), bo.exit_status(), len(ids.saved_ids())) == (0, 0, 2)


# The menu has no --listen, so here its default is narrowed.
ON_LOOPBACK = """
from cardcli.cli import main
from cardcli.host import addresses
addresses.ListenAddress.__new__.__defaults__ = ("127.0.0.1", 0)
assert not addresses.ListenAddress().is_everywhere
main()
"""


def test_the_menu_hosts_and_comes_back(party):
    with Terminal("", program=[sys.executable, "-c", ON_LOOPBACK]) as menu:
        menu.shows("What shall").type("f").shows("4  Open a table").type("4").shows("Which game?").type("1")
        menu.shows("Which rules?").answer("", "How many guests?").type("1").shows("name?").answer("Ann", "How long?")
        party.invited_by(menu.answer("", "With hints").answer(""))
        bo = party.guest("Bo").shows("Waiting for Ann")
        menu.shows("Ann: WHAT IS YOUR BET?").answer("quit", "► c  Continue with guests")
        assert bo.status() == 0
        party.invited_by(menu.answer("", "Ann: WHAT IS YOUR BET?").answer("who", "Bo (away)"))
        party.guest("Bo").shows("Waiting for Ann")


@pytest.mark.parametrize(("how", "status"), [("quit", 0), ("SIGINT", 130), ("SIGTERM", 143)])
def test_the_host_can_quit_while_a_bot_loops_for_ever(party, tmp_path, how, status):
    (tmp_path / "bot.py").write_text(ENDLESS_BOT)
    host = party.host(f"{SHORT} --guests 1 --vs bot.py:move")
    bo = party.guest("Bo").shows(ASKED).answer("chance")
    host.shows("Thinking.")
    if how == "quit":
        host.answer("quit")
    else:
        host.send_signal(getattr(signal, how))
    assert host.shows("To go on: cardcli host --resume").status() == status
    assert (bo.shows("The game is saved there.").status(), list(saved().moves)) == (0, ["score chance"])


def test_ctrl_c_ends_a_game_at_home_while_a_bot_loops_for_ever(tmp_path):
    (tmp_path / "bot.py").write_text(ENDLESS_BOT)
    with Terminal(f"{SHORT} --vs bot.py:move", program=COMMAND) as game:
        game.shows(ASKED).answer("chance", "Thinking.").type(CTRL_C).shows("To go on:")
        assert game.exit_status() == 130


def test_a_bot_that_fails_closes_the_table_and_keeps_the_seed_to_itself(party, tmp_path):
    (tmp_path / "bot.py").write_text("def move(position):\n    return 1 / 0\n")
    host = party.host(f"{SHORT} --guests 1 --vs bot.py:move")
    bo = party.guest("Bo").shows(ASKED).answer("chance", "The host has closed the table. The game is saved there.")
    assert host.shows("--vs bot.py:move", "ZeroDivisionError").status() == 2
    assert str(saved().setup.seed) not in host.text
    assert "bot.py" not in bo.text
