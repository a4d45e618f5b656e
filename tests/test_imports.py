"""Imports point down."""

import ast
import subprocess
import sys

import pytest

from cardcli.games import GAMES
from tests.support import ROOT

# Bottom first. A module imports only from its own layer and those before it.
LAYERS = ["errors limits drawing system core games", "config match saves analysis", "api __init__", "cli __main__"]
LAYER_OF = {name: number for number, layer in enumerate(LAYERS) for name in layer.split()}
SOURCES = {
    ".".join(path.relative_to(ROOT / "cardcli").with_suffix("").parts): path
    for path in (ROOT / "cardcli").rglob("*.py")
}


def imports_of(module):
    found = set()
    for node in ast.walk(ast.parse(SOURCES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


@pytest.mark.parametrize("module", sorted(SOURCES))
def test_the_import_rule(module):
    part, imported = module.split(".")[0], imports_of(module)
    ours = {name.split(".")[1] for name in imported if name.startswith("cardcli.")}
    libraries = {name.split(".")[0] for name in imported}
    assert all(LAYER_OF[other] <= LAYER_OF[part] for other in ours)
    assert part in (*GAMES, "cli") or not ours & set(GAMES), "only games.py may lead to a game"
    assert part not in GAMES or ours & set(GAMES) <= {part}
    assert part == "cli" or not libraries & {"click", "questionary", "prompt_toolkit", "rich"}
    assert "numpy" not in libraries or ".solver." in module or module.endswith(".batch")
    if module.endswith(".engine"):
        assert libraries <= {"cardcli", "collections", "dataclasses", "itertools", "re", "typing"}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import cardcli; cardcli.simulate('war', games=2); cardcli.start('yahtzee')", "click questionary rich"),
        (
            "from cardcli.cli import cli; cli(['yahtzee', '--help'], standalone_mode=False)",
            "questionary rich numpy cardcli.core.game",
        ),
        (
            "from cardcli.cli import cli; cli(['yahtzee', '--vs', 'perfect'], standalone_mode=False)",
            "questionary rich numpy",
        ),
    ],
    ids=["api", "help", "first prompt"],
)
def test_what_is_not_needed_is_not_loaded(code, unwanted):
    check = f"{code}\nimport sys\nassert not set({unwanted.split()}) & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], input=b"", capture_output=True).returncode == 0
