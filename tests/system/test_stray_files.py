"""No Python file is run unless it was named, whatever it is called and wherever cardcli is started."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardcli
from tests.running import WINDOWS
from tests.support import ROOT

# Some of these exist on every system. Libraries try to import the others, and do without them.
MODULES = ["signal", "select", "struct", "typing", "random", "numpy", "click", "msvcrt", "fcntl", "org", "pip", "venv"]
SIMULATE = ["simulate", "war", "--games", "500", "--rounds", "5", "--jobs", "2"]
COMMAND_SCRIPT = "from cardcli.cli import main\nif __name__ == '__main__': main()"
API_SCRIPT = "import cardcli\nif __name__ == '__main__': cardcli.simulate('war', games=500, rounds=5, jobs=2)"
BOT = """
import early
def move(position):
    import late
    return early.BET + late.AMOUNT
"""


def scatter_files(folder):
    folder.mkdir(exist_ok=True)
    for name in MODULES:
        (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()")


def files_that_ran():
    return sorted(path.name for path in Path().rglob("*.ran"))


def script(text):
    """Return a script in a folder of its own, as an installed command is."""
    path = Path("bin/program.py")
    path.parent.mkdir()
    path.write_text(f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{text}")
    return path


def python(*args):
    done = subprocess.run([sys.executable, *args], capture_output=True, text=True)
    assert (files_that_ran(), done.returncode, done.stderr) == ([], 0, "")
    return done.stdout


@pytest.mark.parametrize("flags", [[], ["-E"]], ids=["usual", "ignoring the environment"])
@pytest.mark.parametrize("program", [COMMAND_SCRIPT, API_SCRIPT], ids=["command", "api"])
def test_workers_ignore_the_current_folder(program, flags):
    scatter_files(Path())
    python(*flags, script(program), *SIMULATE)


def test_running_the_package_ignores_the_current_folder():
    scatter_files(Path())
    assert "500 games" in python("-m", "cardcli", *SIMULATE)


def test_workers_use_the_copy_of_cardcli_that_is_run_from_the_current_folder():
    shutil.copytree(ROOT / "cardcli", "cardcli")
    with Path("cardcli/system/workers.py").open("a") as file:
        file.write("open(f'{os.getpid()}.loaded', 'w').close()\n")
    python("-m", "cardcli", *SIMULATE)
    assert len(list(Path().glob("*.loaded"))) == 3


def write_bot(folder):
    (folder / "bot.py").write_text(BOT)
    (folder / "early.py").write_text("BET = 'bet '")
    (folder / "late.py").write_text("AMOUNT = '1'")


@pytest.mark.parametrize("folder", [".", "bots"])
def test_only_a_bot_imports_the_files_beside_it(folder):
    scatter_files(Path(folder))
    write_bot(Path(folder))
    strategies = ["--strategy", f"{folder}/bot.py:move", "--strategy", "flat"]
    shown = python("-m", "cardcli", "simulate", "acey", "--games", "500", "--hands", "2", "--jobs", "2", *strategies)
    assert "on the same seeds: +0.0 (95% interval +0.0 to +0.0)" in shown


@pytest.mark.parametrize("is_on_path", [False, True])
def test_the_api_leaves_its_callers_settings_as_they_were(tmp_path, monkeypatch, is_on_path):
    from multiprocessing import spawn

    write_bot(tmp_path)
    if is_on_path:
        monkeypatch.syspath_prepend(tmp_path)
    before = dict(os.environ), list(sys.path), os.getcwd(), spawn.get_command_line()
    cardcli.simulate("acey", f"{tmp_path / 'bot.py'}:move", games=500, hands=1, jobs=2)
    assert (dict(os.environ), sys.path, os.getcwd(), spawn.get_command_line()) == before


@pytest.mark.skipif(WINDOWS, reason="needs a POSIX shell")
def test_the_play_script_keeps_python_from_the_current_folder():
    shutil.copytree(ROOT / "scripts", "project/scripts")
    Path("project/pyproject.toml").touch()
    # This stands in for Python. It notes its first argument, and copies itself when it is asked to make a venv.
    fake = Path("python").absolute()
    fake.write_text(
        f'#!/bin/sh\necho "$1" >>"{fake}.log"\n'
        'case "$*" in *"-m venv"*) mkdir -p project/.venv/bin && cp "$0" project/.venv/bin/python;; esac\n'
    )
    fake.chmod(0o755)
    for _ in range(2):  # The second time, there is a venv whose pip is tried.
        subprocess.run(["sh", "project/scripts/play"], env=os.environ | {"PYTHON": str(fake)}, check=True)
        Path("project/.venv/installed-play").unlink()
    assert set(Path("python.log").read_text().split()) == {"-I", "-P"}
