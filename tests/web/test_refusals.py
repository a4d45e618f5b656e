"""There is no way in but the game. Most of these tests speak to the host directly, as no honest page would."""

import http.client
import re
import socket
import time

import pytest

from cardcli.cli.actions import host as host_action
from cardcli.host import addresses, limits
from tests.cli.commands.test_loading import run_in_new_interpreter
from tests.support import refusal, run, saved
from tests.web.bare_socket import BareSocket

GAME = "yahtzee --rules official --seed 3 --guests 2 --delay 0"


def fetch(table, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", table.web_port, timeout=30)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def seated_pair(table, game=GAME):
    table.host(game)
    ann = table.socket("Ann")
    ben = table.socket("Ben")
    return ann.at_turn(), ben


def test_the_files_say_nothing_of_the_table_and_take_no_seat(bare_table):
    bare_table.host("war --guests 1 --player Zelda")
    for path in ("/", "/page.js", "/page.css", "/icon.svg"):
        status, text, headers = fetch(bare_table, path)
        assert (status, "Zelda" in text, bare_table.code in text) == (200, False, False)
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
    assert bare_table.socket("Ann").state["seats"] == [2]


def test_nothing_else_is_served(bare_table):
    bare_table.host(GAME)
    paths = ["/index.html", "/../web_server.py", "/static/../words.txt", "/%2e%2e/limits.py", "/page.js/"]
    assert {fetch(bare_table, path)[0] for path in paths} == {404}
    assert fetch(bare_table, "/", "POST")[0] == 405


def test_another_site_is_refused_whether_it_shows_in_the_origin_or_the_host(bare_table):
    bare_table.host(GAME)
    port = bare_table.web_port
    strangers = [
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None},
        {"Origin": f"http://other.invalid:{port}", "Host": f"other.invalid:{port}"},
    ]
    for headers in strangers:
        with BareSocket(port, **headers) as stranger:
            assert stranger.status == 403, headers
    assert fetch(bare_table, "/", Host="other.invalid")[0] == 403


def test_a_wrong_code_is_answered_late_and_shows_nothing_and_too_many_bar_the_address(bare_table):
    host = bare_table.host("war --guests 1 --player Zelda")
    started = time.monotonic()
    tries = [bare_table.socket(code="wrong") for _ in range(limits.MAX_WRONG_FROM_ONE_ADDRESS)]
    assert {tuple(each.until_closed().state) for each in tries} == {("refused",)}
    assert time.monotonic() - started >= limits.WRONG_CODE_DELAY_SECONDS
    host.shows("Somebody at 127.0.0.1 gave a wrong code.")
    assert "too many wrong codes" in bare_table.socket().until_closed().state["refused"]


def test_a_page_without_the_right_code_says_so_and_takes_a_typed_one(table):
    table.host("war --guests 1")
    phone = table.phone(url=f"{table.url}-wrong").shows("That is not this table's code.")
    assert "War" not in phone.text
    phone.type("The table code", table.code.replace("-", " ").upper()).tap("Open").join("Ann").shows("26 cards")


def test_a_made_up_token_gets_no_seat(bare_table):
    ann, _ = seated_pair(bare_table)
    assert "token" not in bare_table.socket(token="x" * len(ann.state["token"])).until("Your name").state


def test_a_token_without_the_code_gets_nothing(bare_table):
    ann, _ = seated_pair(bare_table)
    assert list(bare_table.socket(code="wrong", token=ann.state["token"]).until_closed().state) == ["refused"]


def test_nobody_moves_out_of_turn_or_asks_for_what_the_host_has_not_allowed(bare_table):
    ann, ben = seated_pair(bare_table)
    wes = bare_table.socket("Wes")
    for intruder in (ben, wes):
        assert "Ann" in intruder.move("score chance").reply
        assert intruder.ask("again").reply
    assert ann.ask("hint").reply == "Hints are off at this table."
    assert ann.ask("undo").reply == "Undo is off at this table."
    assert ann.move("score chance", "score chance").reply
    assert ann.ask("repeat", move="score chance", times=2).reply
    assert "real dice" in ann.move("fix 2 chance 30").reply
    assert list(saved().moves) == []


def test_a_watcher_cannot_write_on_a_shared_pad(bare_table):
    ann, _ = seated_pair(bare_table, f"{GAME} --real-dice")
    ann.move("score chance 20")
    wes = bare_table.socket("Wes")
    for move in ("score chance 20", "fix 1 chance 5", "leave 1", "rename 1 Wes", "join Somebody"):
        assert wes.move(move).reply, move
    assert list(saved().moves) == ["score chance 20"]


@pytest.mark.parametrize("options", ["", "--real-dice --hints --undo"])
def test_nonsense_is_refused_and_the_game_goes_on(bare_table, options):
    host = bare_table.host(f"{GAME} {options}")
    ann = bare_table.socket("Ann")
    bare_table.socket("Ben")
    ann.at_turn()
    for junk in (None, True, -1, 1e400, "", "\ud800", "\x1b[2J", [], [[]], ["fix", "9", ""], ["seat", "٢"], {"a": 1}):
        for do in ("move", "repeat", "change", "sheet", "undo", "again", "start", junk):
            ann.ask(do, moves=junk, move=junk, words=junk, times=junk, value=junk)
        ann.ask("move", moves=["score chance"], at=junk)
    assert list(saved().moves) == []
    ann.move("dice 12345" if options else "score chance")
    assert len(saved().moves) == 1
    assert (host.answer("quit").status(), "\x1b" in host.text) == (0, False)


@pytest.mark.parametrize("text", ["not JSON", "[1]", "[" * 1500])
def test_a_message_that_is_no_object_ends_the_connection_and_keeps_the_seat(bare_table, text):
    ann, _ = seated_pair(bare_table)
    ann.send(text).until_closed()
    assert bare_table.socket(token=ann.state["token"]).at_turn().state["name"] == "Ann"


def test_a_message_that_is_too_large_ends_the_connection_and_keeps_the_seat(bare_table):
    host = bare_table.host(GAME)
    ann = bare_table.socket("Ann")
    ann.send({"do": "sheet", "words": ["x" * limits.MAX_MESSAGE_BYTES]}).until_closed()
    host.shows("Ann was dropped for sending too much.")
    assert bare_table.socket(token=ann.state["token"]).until('"token"').state["name"] == "Ann"


def test_too_many_messages_end_the_connection(bare_table):
    bare_table.host(GAME)
    ann = bare_table.socket("Ann")
    for _ in range(limits.MAX_MESSAGES_A_MINUTE + 50):
        ann.send({"do": "sheet", "words": []})
    assert ann.until_closed().state["ended"] == "Your phone sent too much, so it was disconnected."


def test_the_watchers_are_limited(bare_table):
    seated_pair(bare_table)
    for number in range(limits.MAX_WATCHERS):
        bare_table.socket(f"Watcher {number}")
    assert "which is the limit" in bare_table.socket().until("Your name").ask("join", value="One more").reply


@pytest.mark.parametrize(
    ("game", "move"), [("war", "flip"), ("acey --hands 2", "bet 1"), ("yahtzee --rules official --turns 2", "")]
)
def test_no_seed_reaches_a_browser_before_the_end(bare_table, game, move):
    seed = "987654321"
    bare_table.host(f"{game} --seed {seed} --guests 1 --delay 0")
    ann = bare_table.socket("Ann").at_turn()
    ann.move(move or "score chance").at_turn().ask("sheet", words=["about"])
    assert "Seed hash" in ann.text
    assert seed not in ann.text
    assert saved().setup.hosted.salt not in ann.text

    if game == "war":
        ann.ask("repeat", move="flip", times=None).until("Game over")
    else:
        ann.move(move or "score ones")
    assert seed in ann.ask("sheet", words=["about"]).state["sheet"]


def test_no_card_that_lies_face_down_in_a_war_is_sent(bare_table):
    bare_table.host("war --seed 1 --guests 1 --delay 0")
    ann = bare_table.socket("Ann").at_turn()
    while "War!" not in ann.state["board"]:
        ann.move("flip")
    cards = re.findall('class="card[^>]*aria-label="([^"]*)"', ann.state["board"])
    # Each side has laid the card that tied, some face down, and the one that decided.
    assert len([name for name in cards if name != "a card face down"]) == 4 < len(cards)


def test_a_port_in_use_gets_an_error_that_says_what_to_do():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        error = refusal(f"host war --web 127.0.0.1:{port}")
    assert f"Can't listen on port {port} of 127.0.0.1" in error
    assert "Give another with --web." in error


def test_an_address_that_is_none_is_named():
    assert "--web takes a port, an IP address or both" in refusal("host war --web kitchen")


@pytest.mark.parametrize("library", ["aiohttp", "jinja2", "segno"])
def test_a_missing_library_gets_an_error_that_says_what_to_install(library):
    done = run_in_new_interpreter("host war --web 127.0.0.1:0", setup=f"sys.modules.update({library}=None)")
    assert (done.returncode, "cardcli[host]" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("options", "ssh_address", "web_address"),
    [
        ("", None, addresses.ListenAddress()),
        ("--listen 127.0.0.1:1", ("127.0.0.1", 1), None),
        ("--web 127.0.0.1:2", None, ("127.0.0.1", 2)),
        ("--web 127.0.0.1:2 --listen 127.0.0.1:1", ("127.0.0.1", 1), ("127.0.0.1", 2)),
    ],
)
def test_a_resumed_game_opens_the_ways_that_are_named_or_else_the_one_it_had(
    bare_table, monkeypatch, options, ssh_address, web_address
):
    host = bare_table.host("war --guests 1")
    bare_table.socket("Ann").at_turn().move("flip")
    assert "ssh" not in host.text
    host.answer("quit").status()

    opened = []
    monkeypatch.setattr(host_action.Hosting, "resume", lambda hosting, found: opened.append(hosting._table.terms))
    run(f"host --resume {options}")
    assert [(terms.ssh_address, terms.web_address) for terms in opened] == [(ssh_address, web_address)]
