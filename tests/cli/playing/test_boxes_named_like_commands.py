"""A box may have the name of a prompt's command. The arrows and the mouse still take the box."""

from pathlib import Path

import pytest

from cardcli.core.prompt_commands import PROMPT_COMMANDS, RESERVED_WORDS
from cardcli.games.yahtzee.input.boxes import as_typed
from tests.host.party import Party, needs_ssh
from tests.support import match_of, run
from tests.terminal import DOWN, Terminal

CARD = """
game = "yahtzee"
boxes = [{name = "who", pays = 41}, {name = "undo", pays = 42}, {name = "computer-says", pays = 43}]
labels = {computer-says = "Computer wins"}
"""


@pytest.mark.parametrize("label", [*sorted(RESERVED_WORDS), *(f"{word} me" for word in sorted(RESERVED_WORDS))])
def test_no_choice_at_a_prompt_is_a_command(label):
    name = label.replace("?", "what").replace(" ", "-")
    for labels in ({}, {name: label.upper()}):
        match = match_of("yahtzee", {"boxes": [{"name": name, "pays": 9}], "labels": labels})
        choice = as_typed(match.setup.rules, name)
        assert choice in match.game.view.prompt(match.position, True).choices
        assert not any(command.is_called_by(choice.split()) for command in PROMPT_COMMANDS)
        assert match.game.view.understand(match.position, choice, True, ()).move == f"score {name}"


def test_a_box_called_odds_is_still_filled_by_its_name():
    Path("card.toml").write_text('game = "yahtzee"\nboxes = [{name = "odds", needs = ["135", "111"], pays = "all"}]')
    game = "yahtzee --rules card.toml --players 1 --turns 1 --no-save"
    assert "scores 15 in odds" in run(f"{game} --real-dice", "odds 15\n").stdout


def test_the_mouse_takes_such_a_box_at_home():
    Path("card.toml").write_text(CARD)
    with Terminal("yahtzee --rules card.toml --players 1 --seed 1 --delay 0") as game:
        game.shows("Reroll").click("Undo").shows("►Undo").click("Undo").shows("scores 42 in undo")


@needs_ssh
def test_the_arrows_and_the_mouse_take_such_a_box_at_a_hosted_table():
    Path("card.toml").write_text(CARD)
    with Party() as party:
        host = party.host("yahtzee --rules card.toml --player Ann --guests 1 --delay 0", terminal=True)
        guest = party.at_terminal("Bo")
        host.shows("Ann: Reroll").type(DOWN).shows("►Computer wins").answer("", "scores 43 in Computer wins")
        guest.shows("Bo: Reroll").click("Who").shows("►Who").click("Who").shows("scores 41 in who")
