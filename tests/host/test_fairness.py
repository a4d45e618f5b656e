"""A hosted seed cannot be guessed, and guests are told what the host knows."""

import json
import shutil
import subprocess

import pytest

from cardcli.errors import BadInput
from cardcli.host import fairness
from cardcli.match.next_game import next_game
from cardcli.saves import header
from tests.host.party import hosted


def test_a_seed_is_drawn_from_all_63_bits_and_tells_nothing_of_the_next():
    drawn = [hosted("war", ["Bo"]).setup for _ in range(64)] + [next_game(hosted("war", ["Bo"], 7)).setup]
    assert all({setup.seed >> bit & 1 for setup in drawn} == {0, 1} for bit in range(63))
    assert len({setup.hosted.salt for setup in drawn}) == len(drawn)
    assert (drawn[-1].seed != 8, drawn[-1].hosted.chosen_seed) == (True, False)


@pytest.mark.parametrize(("program", "shell"), [("sha256sum", "sh"), ("shasum", "sh"), ("Get-FileHash", "pwsh")])
def test_each_systems_command_gives_the_promised_hash(program, shell):
    if not shutil.which(shell) or (shell == "sh" and not shutil.which(program)):
        pytest.skip(f"it needs {program}")
    setup = hosted("war", ["Bo"]).setup
    [command] = [line for line in fairness.how_to_check(setup) if program in line]
    printed = subprocess.check_output([shell, "-c", command], text=True)
    assert printed.split()[0].lower() == fairness.seed_promise(setup).hash


def test_guests_are_told_what_the_host_chose():
    promise = fairness.seed_promise(hosted("war", ["Bo"], 1, deal="A 2 / 3 4").setup)
    assert "chose the seed and the deal." in promise.lines()[1]


@pytest.mark.parametrize("fault", [{"guests": ["Eve"]}, {"guests": [[]]}, {"salt": "$(ls)"}, {"hints": "yes"}])
def test_a_header_keeps_its_guests_and_refuses_a_fault(fault):
    setup = hosted("yahtzee", ["Bo", "Cy"]).setup
    fields = json.loads(json.dumps(header.write(setup, 2)))
    assert header.read(fields) == setup
    with pytest.raises(BadInput, match=next(iter(fault))):
        header.read(fields | {"hosted": fields["hosted"] | fault})
