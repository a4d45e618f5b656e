"""Files are kept where the manual says, and never in the current folder."""

import sys

import pytest

from cardcli.system import folders
from tests.running import WINDOWS

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows has no XDG variables")


def set_variables(monkeypatch, home, prefix):
    monkeypatch.delenv("CARDCLI_HOME")
    monkeypatch.setenv("HOME", str(home))
    for kind in ("data", "config", "cache"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", f"{prefix}/{kind}")


def test_an_absolute_xdg_variable_moves_its_folder(monkeypatch, home):
    set_variables(monkeypatch, home, home)
    assert folders.games_folder() == home / "data/cardcli/games"
    assert folders.config_file() == home / "config/cardcli/config.toml"
    assert folders.tables_folder() == home / "cache/cardcli/tables"


@pytest.mark.parametrize("prefix", ["here", ".", "~"])
def test_a_relative_xdg_variable_is_ignored(monkeypatch, home, prefix):
    set_variables(monkeypatch, home, prefix)
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    assert folders.games_folder() == home / usual / "cardcli/games"
    assert folders.config_file().is_relative_to(home)
    assert folders.tables_folder().is_relative_to(home)
