"""The page's files must be in the wheel, so a game is played from an install that is outside the checkout."""

import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT


def test_each_game_is_played_from_an_unpacked_wheel(table, tmp_path, monkeypatch):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    where = subprocess.check_output([sys.executable, "-c", "import cardcli; print(cardcli.__file__)"], text=True)
    assert where.startswith(str(installed))

    for game, button, outcome in (
        ("yahtzee --seed 3", "Chance: 15 points", "Ann scores 15"),
        ("acey --seed 42", "Bet $10", "$110"),
        ("war --seed 1", "Flip", "takes 2 cards"),
    ):
        table.host(f"{game} --guests 1 --delay 0")
        phone = table.phone("Ann").tap(button).shows(outcome)
        assert phone.page.evaluate("getComputedStyle(document.querySelector('header')).position") == "sticky"
