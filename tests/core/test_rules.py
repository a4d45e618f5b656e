from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.core import rule_names, rule_template
from cardcli.games import GAMES
from cardcli.match.new import load_rules
from tests.support import PRESETS, refusal, report, rule_sets, run

PRESET_VALUES = {
    "acey": {
        "house": "distinct ends 1 0 high",
        "ahl": "independent passes 1 0 high",
        "in-between": "standard passes 2 0 high",
        "pot": "standard passes 2 5 choose",
    },
    "war": {
        "house": "2 shuffled lose",
        "classic": "1 shuffled lose",
        "three-down": "3 shuffled last-card",
        "bataille": "0 natural lose",
    },
    "yahtzee": {
        "house": "yahtzee 48 rerolled True spends-turn 64 35 none 0 5 3 False free",
        "free-skip": "yahtzee 48 rerolled True free 64 35 none 0 5 3 False free",
        "official": "yahtzee card any False never 63 35 forced 100 5 3 False free",
        "free-joker": "yahtzee card any False never 63 35 free 100 5 3 False free",
        "yatzy": "yatzy card any False never 63 50 none 0 5 3 False free",
        "kniffel": "yahtzee card any False never 63 35 none 0 5 3 False free",
        "yacht": "yacht card any False never 63 0 none 0 5 3 False free",
        "maxi": "maxi card any False never 84 100 none 0 6 3 False free",
        "maxi-banked": "maxi card any False never 84 100 none 0 6 3 True free",
        "generala": "generala card any False never 63 0 none 0 5 3 False free",
        "yatzy-forced": "yatzy card any False never 42 50 none 0 5 3 False forced",
        "kniffel-joker": "yahtzee card any False never 63 35 maximum 50 5 3 False free",
    },
}
# A label that is the same in English, such as Chance or Full, is not counted.
LABEL_COUNTS = {"kniffel": 12, "kniffel-joker": 12, "generala": 8}
RULE_FILE = '# Grandma’s\ngame = "yahtzee"\nbase = "official"\nskip = "free"\nmust_fit = true\n'


@pytest.mark.parametrize(("game", "name"), PRESETS)
def test_each_preset_has_its_values_is_listed_and_round_trips_through_toml(game, name):
    values = report(f"rules {game} {name}")["rules"]
    assert load_rules(game, values) == load_rules(game, name)
    assert len(values.pop("labels", ())) == LABEL_COUNTS.get(name, 0)
    assert " ".join(map(str, values.values())) == PRESET_VALUES[game][name]
    assert name in run("rules").stdout
    assert name in report(f"rules {game}")["presets"][game]
    Path("my.toml").write_text(run(f"rules {game} {name} --toml").stdout, "utf-8")
    assert report("rules my.toml")["name"] == name


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_rule_set_round_trips_through_toml_and_has_a_unique_label(game, data):
    first, second = data.draw(rule_sets(game)), data.draw(rule_sets(game))
    Path("my.toml").write_text(rule_template.to_toml(first), "utf-8")
    assert load_rules(game, "my.toml") == first
    assert (rule_names.label(first) == rule_names.label(second)) == (first == second)


@pytest.mark.parametrize("game", ["war", "yahtzee"])
@given(data=st.data())
def test_different_rules_are_explained_differently(game, data):
    first, second = data.draw(rule_sets(game)), data.draw(rule_sets(game))
    assert (first.explain() == second.explain()) == (first == second)


def test_the_rules_shown_are_those_in_use():
    assert "lays 2 cards face down" in " ".join(run("war --rules").stdout.split())
    assert "lays 3 cards face down" in " ".join(run("war --rules three-down", "rules\n").stdout.split())
    assert "2 TIMES THE BET" in " ".join(run("acey --rules in-between", "y\n").stdout.split())


@pytest.mark.parametrize(
    "data",
    [
        *(RULE_FILE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *(RULE_FILE.replace(*change).encode() for change in (("\n", "\r\n"), ("\n", "\r"), ("_", "-"), (" ", "\xa0"))),
        RULE_FILE.upper().encode(),
        RULE_FILE.title().encode(),
        RULE_FILE.replace('game = "yahtzee"', "").strip().encode(),
    ],
    ids=lambda data: repr(data[:24]),
)
def test_a_rule_file_loads_whatever_its_encoding_line_endings_or_case(data):
    Path("my.toml").write_bytes(data)
    assert rule_names.label(load_rules("yahtzee", "my.toml")) == rule_names.label(
        load_rules("yahtzee", {"base": "official", "skip": "free", "must_fit": True})
    )


@pytest.mark.parametrize(
    ("game", "text", "causes"),
    [
        ("war", "dwon = 3", ['"dwon"', 'Did you mean "down"']),
        ("war", 'base = "clasic"', ["base", 'Did you mean "classic"']),
        ("war", 'base = "../presets/house"', ["base"]),
        ("war", "# nothing", ["sets no key"]),
        ("war", "down = 11", ["down", "0 to 10", "11"]),
        ("war", 'down = "2"', ["down", "whole number"]),
        ("war", "down = true", ["down", "not true"]),
        ("war", "down = 2.0", ["down", "not 2.0"]),
        ("war", "down = [2]", ["down", "a list"]),
        ("war", "down = 1\nDOWN = 2", ["twice"]),
        ("war", 'pickup = "random"', ["pickup", '"shuffled"', '"high-first"']),
        ("war", 'game = "acey"', ['game must be "war"']),
        ("war", "pickup = natural", ["not TOML", "line 1"]),
        ("war", "pickup = \"__import__('os').remove('my.toml')\"", ["pickup"]),
        ("yahtzee", "must_fit = 1", ["must_fit", "true or false"]),
        ("yahtzee", 'skip = "never"', ["must_fit", "skip"]),
        ("yahtzee", 'base = "official"\nscoring = "yatzy"', ["joker", '"none"']),
        ("yahtzee", 'base = "yatzy"\nextra_bonus = 5', ["extra_bonus"]),
        ("yahtzee", "turns = 3", ["turns", '4 to 96 or "card"']),
        ("war", "#" * 70_000, ["64 KiB"]),
        ("war", "a = " + "[\n" * 20_000, ["nested too deeply"]),
        ("war", "a." * 20_000 + "a = 1", ["1,000 characters"]),
        ("war", "down = " + "9" * 900, ["down", "0 to 10"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_rule_file_is_refused_with_its_cause(game, text, causes):
    Path("my.toml").write_text(text)
    message = refusal(f"{game} --rules my.toml")
    assert len(message.splitlines()) == 1
    assert all(cause in message for cause in ["my.toml", *causes]), message


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("yahtzee --rules offical", 'Did you mean "official"'),
        ("war --rules gone.toml", "gone.toml: No such file"),
        ("war --rules .", "directory"),
        ("rules yatzee", 'Did you mean "yahtzee"'),
        ("rules --toml", "needs a game"),
    ],
)
def test_a_bad_preset_name_or_path_is_refused_with_its_cause(args, cause):
    assert cause in refusal(args)
