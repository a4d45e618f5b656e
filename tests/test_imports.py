"""Imports point down and form no circle, engines are pure, and shared code knows of no game."""

import ast
import functools
import graphlib
import subprocess
import sys

import pytest

from cardcli.games import GAMES
from tests.support import ROOT

# Bottom first. A module imports only from its own layer and those before it.
LAYERS = ["errors", "limits", "drawing", "system", "core", "games", "config", "match", "saves", "host", "analysis"]
LAYERS += ["api", "", "cli", "__main__"]
# These packages are split into folders, bottom first. The empty name stands for the files beside the folders.
PARTS = {
    "cardcli.games.yahtzee": ["model", "input", "view", "solver", "coach", ""],
    "cardcli.cli": [
        "screens",
        "",
        "modes",
        "playing",
        "study",
        "hosting",
        "prompt_commands",
        "menu",
        "actions",
        "commands",
    ],
}
# The coach's commands are about particular games, and the API names their types.
MAY_NAME_A_GAME = {"cardcli.games", "cardcli.cli.commands.coach", "cardcli.cli.commands.odds", "cardcli.api"} | {
    f"cardcli.cli.actions.coach.{name}"
    for name in ("advise_acey", "advise_yahtzee", "box_lists", "odds_acey", "odds_yahtzee", "score", "solve")
}
PURE_LIBRARIES = {"__future__", "abc", "collections", "dataclasses", "difflib", "enum", "functools", "itertools"}
PURE_LIBRARIES |= {"math", "operator", "re", "typing", "unicodedata"}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "cardcli").rglob("*.py")
}


@functools.cache
def nodes_of(module):
    return list(ast.walk(ast.parse(SOURCES[module].read_text("utf-8"))))


def imports_of(module):
    """The modules that it imports anywhere, be it in a function or only for types."""
    found = set()
    for node in nodes_of(module):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in SOURCES else node.module for name in names}
    return found


def layer_of(module):
    return LAYERS.index([*module.split("."), ""][1])


def game_of(module):
    return next((name for name, package in GAMES.items() if f"{module}.".startswith(f"{package}.")), None)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_what_it_may(layer):
    for module in (each for each in SOURCES if LAYERS[layer_of(each)] == layer):
        imported = imports_of(module)
        ours, libraries = imported & SOURCES.keys(), {name.split(".")[0] for name in imported}
        assert all(layer_of(other) <= layer_of(module) for other in ours), module
        assert layer == "cli" or not libraries & {"click", "questionary", "prompt_toolkit", "rich"}, module
        assert layer == "host" or not libraries & {"aiohttp", "asyncssh", "ifaddr"}, module
        assert "numpy" not in libraries or ".solver." in module or module.endswith(".batch"), module
        assert module in MAY_NAME_A_GAME or set(map(game_of, ours)) <= {None, game_of(module)}, module


def test_shared_code_spells_out_no_game_nor_its_options():
    words = {*GAMES, "hands", "turns", "medium"}
    for module in SOURCES.keys() - MAY_NAME_A_GAME:
        constants = {node.value for node in nodes_of(module) if isinstance(node, ast.Constant)}
        assert game_of(module) or not constants & words, module


@pytest.mark.parametrize("package", GAMES.values())
def test_nothing_that_an_engine_reaches_does_io(package):
    reached, waiting = set(), [next(name for name in SOURCES if name.startswith(package) and name.endswith(".engine"))]
    while waiting:
        reached.add(module := waiting.pop())
        waiting += imports_of(module) - reached if module in SOURCES else ()
    assert {name.split(".")[0] for name in reached - SOURCES.keys()} <= PURE_LIBRARIES
    used = {node.id for module in reached & SOURCES.keys() for node in nodes_of(module) if isinstance(node, ast.Name)}
    assert not used & {"open", "print", "input"}


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imports_of(module) & SOURCES.keys() for module in SOURCES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES)  # It raises at a circle.


@pytest.mark.parametrize("package", PARTS)
def test_the_parts_of_a_package_import_only_those_below_them(package):
    def rank(module):
        part = module.removeprefix(f"{package}.").partition(".")[0]
        is_folder = SOURCES[f"{package}.{part}"].name == "__init__.py"
        return PARTS[package].index(part if is_folder else "")

    inside = {module for module in SOURCES if module.startswith(f"{package}.")}
    for module in inside:
        upward = [other for other in imports_of(module) & inside if rank(other) > rank(module)]
        assert upward == [], module


def test_nothing_swaps_the_import_function():
    assert [module for module, path in SOURCES.items() if "__import__" in path.read_text("utf-8")] == []


HEAVY = "asyncssh questionary rich numpy wcwidth cardcli.core.game"
TAB = "import os; os.environ.update(_CARDCLI_COMPLETE='bash_complete', COMP_WORDS='cardcli {} ', COMP_CWORD='9')"
CLI = "from cardcli.cli import cli; cli({}, 'cardcli', standalone_mode=False)"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "import cardcli; cardcli.simulate('war', games=2); cardcli.start('yahtzee')",
            "asyncssh click questionary rich",
        ),
        (f"{CLI.format(['--help'])}; {CLI.format(['yahtzee', '--help'])}", HEAVY),
        *((f"{TAB.format(line)}; {CLI.format([])}", HEAVY) for line in ("war --rules", "resume")),
        (CLI.format(["yahtzee", "--vs", "perfect"]), "asyncssh questionary rich numpy"),
        (CLI.format(["host", "war", "--help"]), HEAVY),
        (f"import io; sys.stdin = io.StringIO('q'); {CLI.format(['--plain'])}", "asyncssh ifaddr"),
    ],
    ids=["api", "help", "tab for a rule set", "tab for an id", "first prompt", "help for host", "menu"],
)
def test_what_is_not_needed_is_not_loaded(code, unwanted):
    at_exit = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    done = subprocess.run([sys.executable, "-c", f"{at_exit}\n{code}"], input="", capture_output=True, encoding="utf-8")
    loaded = set(done.stdout.splitlines()[-1].split())
    assert (done.returncode, "cardcli.games" in loaded, loaded & set(unwanted.split())) == (0, True, set())
