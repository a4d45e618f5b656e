"""These tests check that the ssh server offers the game and nothing else, and that it keeps its limits."""

import contextlib
import errno
import itertools
import signal
import socket
import stat
import time
from pathlib import Path

import pytest

from cardcli.host import limits
from cardcli.host.addresses import ListenAddress
from cardcli.host.code_check import CodeCheck
from cardcli.system.folders import host_key_file
from tests.host.party import LISTEN, needs_ssh
from tests.support import refusal, run, saved

pytestmark = needs_ssh


def make_server(*args):
    # This file must load under wine 8, where its tests are skipped and asyncssh can't be imported.
    from cardcli.host.server import Server

    return Server(*args)


@pytest.fixture
def admitted(party):
    """Run a server in this process, whose game only greets, and yield the list of the connections that it lets in."""
    connections = []
    code_check = CodeCheck(lambda warning: None)

    def greet(connection):
        connections.append(connection)
        connection.write("Welcome.\n")
        while connection.login_name == "Flooded" and not connection.departure.is_rung:
            connection.write("x" * 10_000)
        while connection.login_name == "Staying" and not connection.departure.is_rung:
            time.sleep(0.01)
        return 0

    with make_server(ListenAddress("127.0.0.1", 0), code_check, greet) as server:
        party.port = str(server.port)
        party.code = code_check.code
        yield connections
        party.close()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_wrong_code_is_slowed_and_refused_and_the_host_is_told(party):
    host, began = party.host("war --guests 1"), time.monotonic()
    stranger = party.guest("Eve", "-T -o NumberOfPasswordPrompts=9", code="apple-apple-apple-apple")
    assert stranger.shows("The password is the table code.", "Too many authentication failures").status() == 255
    assert time.monotonic() - began >= limits.MAX_TRIES_PER_CONNECTION * limits.WRONG_CODE_DELAY_SECONDS
    assert "WAR" not in stranger.text
    assert host.shows("Somebody at 127.0.0.1 gave a wrong code.").text.count("Eve") == 0
    party.guest("Bo", code=party.code.upper().replace("-", " ")).shows("Flip?")


def test_after_ten_wrong_codes_even_the_right_one_is_refused(party, admitted, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODE_DELAY_SECONDS", 0)
    assert [party.guest("Eve", code="no").status() for _ in range(4)] == [255] * 4
    assert party.guest("Bo").shows("too many wrong codes").status() == 255
    assert not admitted


@pytest.mark.parametrize("method", ["none", "publickey", "hostbased", "gssapi-with-mic"])
def test_every_login_method_that_asks_for_no_code_is_refused(party, admitted, method):
    stranger = party.guest("Eve", f"-T -o PreferredAuthentications={method}")
    assert stranger.shows("denied (keyboard-interactive,password)").status() == 255
    assert not admitted


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
def test_the_code_is_checked_however_it_is_asked_for(party, admitted, monkeypatch, method):
    monkeypatch.setattr(limits, "WRONG_CODE_DELAY_SECONDS", 0)
    options = f"-T -o PreferredAuthentications={method}"
    assert (party.guest("Eve", options, code="no").status(), admitted) == (255, [])
    assert party.guest("Bo", options).shows("Welcome.").status() == 0


@pytest.mark.parametrize("between", ["\t", " 🎲 ", "\u200f", "\u05d0", "\x01"])
def test_odd_characters_in_the_code_do_not_matter(party, admitted, between):
    assert party.guest("Bo", code=party.code.replace("-", between)).shows("Welcome.").status() == 0


@pytest.fixture
def private_port():
    """Yield a port that the test listens on, and check afterwards that nobody reached it through the host."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening.getsockname()[1]
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.mark.parametrize(
    ("options", "command", "refused"),
    [
        ("-T", ["touch", "made"], "exec request failed"),
        ("-tt", ["sh"], "exec request failed"),
        ("-s", ["sftp"], "subsystem request failed"),
        ("-W 127.0.0.1:{port}", [], "stdio forwarding failed"),
        ("-N -o ExitOnForwardFailure=yes -R 127.0.0.1:0:127.0.0.1:{port}", [], "remote port forwarding failed"),
        ("-N -o ExitOnForwardFailure=yes -R {here}/made:127.0.0.1:{port}", [], "remote port forwarding failed"),
    ],
    ids=["command", "shell", "sftp", "to a port", "from a port", "from a socket"],
)
def test_commands_sftp_and_port_forwarding_are_refused(party, admitted, private_port, options, command, refused):
    guest = party.guest("Bo", options.format(port=private_port, here=Path.cwd()), command)
    assert guest.shows(refused).status() == 255
    assert not admitted
    assert not (Path("made").exists())


def test_forwarding_to_a_unix_socket_of_the_host_is_refused(party, admitted):
    with socket.create_server("private", family=socket.AF_UNIX) as private, socket.socket(socket.AF_UNIX) as caller:
        guest = party.guest("Bo", "-N -L ./way-in:./private")
        eventually(lambda: caller.connect_ex("way-in") == 0)
        guest.shows("open failed")
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()


@pytest.mark.parametrize("words", [["scp"], ["scp", "-O"], ["sftp"]], ids=" ".join)
def test_scp_and_sftp_copy_no_file(party, admitted, words):
    Path("secret").write_text("text")
    assert party.copier(*words, f"Bo@127.0.0.1:{Path('secret').absolute()}", "copy").shows("request failed").status()
    assert not admitted
    assert not (Path("copy").exists())


def test_x11_forwarding_is_refused(party, admitted, tmp_path):
    guest = party.guest("Bo", "-T -Y -o XAuthLocation=none", DISPLAY=str(tmp_path / "display:0"))
    assert guest.shows("X11 forwarding request failed").status() == 0


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_CONNECTIONS", 2), ("MAX_LOGGING_IN", 2), ("MAX_LOGGING_IN_FROM_ONE_ADDRESS", 2)]
)
def test_connections_are_limited(party, monkeypatch, request, limit, value):
    monkeypatch.setattr(limits, limit, value)
    request.getfixturevalue("admitted")
    with contextlib.ExitStack() as stack:
        for _ in range(value):
            idle = stack.enter_context(socket.create_connection(("127.0.0.1", party.port), 30))
            assert idle.recv(15) == b"SSH-2.0-cardcli"
        assert party.guest("Bo").status() == 255
    eventually(lambda: party.guest("Bo").status() == 0)


def test_the_time_to_log_in_is_limited(party, monkeypatch, request):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.2)
    request.getfixturevalue("admitted")
    with socket.create_connection(("127.0.0.1", party.port), 30) as idle:
        assert idle.makefile("rb").read().startswith(b"SSH-2.0")


def test_a_client_that_takes_no_output_is_cut_off(party, admitted, monkeypatch):
    monkeypatch.setattr(limits, "STUCK_SECONDS", 0.2)
    party.guest("Flooded", reads=False)
    eventually(lambda: admitted and admitted[0].departure.is_rung)


def test_a_client_that_answers_no_ping_is_cut_off(party, monkeypatch, request):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.1)
    admitted = request.getfixturevalue("admitted")
    party.guest("Staying").shows("Welcome.").send_signal(signal.SIGSTOP)
    eventually(lambda: admitted[0].departure.is_rung)


def test_a_flood_of_window_changes_counts_as_sending_too_much(party, monkeypatch, request):
    monkeypatch.setattr(limits, "MAX_BYTES_A_MINUTE", 8000)
    admitted = request.getfixturevalue("admitted")
    guest = party.at_terminal("Staying").shows("Welcome.")
    widths = itertools.cycle(range(40, 80))

    def is_dropped_after_a_change():
        guest.child.setwinsize(24, next(widths))
        return admitted[0].has_flooded

    eventually(is_dropped_after_a_change)


def test_a_client_that_sends_too_much_before_it_has_logged_in_is_cut_off(party, monkeypatch, request):
    monkeypatch.setattr(limits, "MAX_BYTES_A_MINUTE", 100)
    admitted = request.getfixturevalue("admitted")
    assert (party.guest("Bo").status(), admitted) == (255, [])


def test_markup_and_escapes_in_names_and_answers_have_no_effect(party):
    host = party.host("yahtzee --guests 1 --rules official")
    assert party.guest("x" * 25).shows("A name has 1 to 24 characters").status() == 1
    assert party.guest("a\x1b[2Jb").status() == 255
    guest = party.guest("[b]=1+1 ..#Zoë").shows("#Zoë rolls", "Reroll")
    guest.answer("\x1b]0;title\x07", "There is no").answer("x" * 50_000, "longer than the limit of 10,000")
    guest.answer("/etc/passwd", "There is no").answer("chance")
    host.shows("[b]=1+1 ..#Zoë scores")
    assert "\x1b" not in host.text + guest.text
    assert saved().setup.name(1) == "[b]=1+1 ..#Zoë"


@pytest.mark.parametrize("size", [(1, 1), (3000, 2000)])
def test_extreme_window_sizes_and_odd_keys_do_not_break_a_guests_screen(party, size):
    host, guest = party.host("yahtzee --guests 1 --rules official"), party.at_terminal("Bo")
    guest.shows("Reroll").child.setwinsize(*size)
    guest.type("\x18\x05", "\x1a", "\x1b[M\x7f\x7f\x7f", "\x1b[<0;999;999m", "\x1b[99;99R")
    guest.type("\x1b[200~\x1b[2J\x1a\x1b[201~", "\x15")
    guest.type("chance\r").until(lambda: "Bo scores" in host.text)
    guest.resize(80, 24).shows("Round 2 of 13", "Reroll which")
    assert "Traceback" not in host.text


def test_the_key_is_made_once_and_kept_private(party):
    first, path = party.host("war --guests 1"), host_key_file()
    assert (stat.S_IMODE(path.stat().st_mode), first.answer("quit").status()) == (0o600, 0)
    key = path.read_bytes()
    path.chmod(0o644)
    host = party.host("war --guests 1")
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o600, key)
    seen = party.guest("Bo", "-T -v").shows("Flip?").text.partition("Server host key: ssh-ed25519 ")[2].split()[0]
    assert seen in host.text
    path.write_text("not a key")
    assert "host key is damaged" in refusal(f"host war --guests 1 {LISTEN}")


def test_a_folder_that_cannot_hold_the_key_is_named_with_the_cause_and_a_cure(monkeypatch):
    def refuse(path, *args, **kwargs):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(Path, "touch", refuse)
    error = run(f"host war --guests 1 {LISTEN}", status=1).stderr
    assert f"in the folder {host_key_file().parent}, which can't be written to (Read-only file system)" in error
    assert ("CARDCLI_HOME" in error, ".part" in error) == (True, False)


def test_a_port_in_use_is_named_in_the_error(private_port):
    assert f"port {private_port} of 127.0.0.1" in refusal(f"host war --guests 1 --listen 127.0.0.1:{private_port}")


def test_a_free_port_is_used_if_none_is_given_and_the_usual_one_is_taken(private_port, monkeypatch):
    monkeypatch.setattr("cardcli.host.server.USUAL_PORT", private_port)
    with make_server(ListenAddress("127.0.0.1"), CodeCheck(print), lambda connection: 0) as server:
        assert server.port not in (0, private_port)
