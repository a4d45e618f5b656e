import functools
import os
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.games.yahtzee import scoring
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.games.yahtzee.solver import advice, exact
from cardcli.games.yahtzee.solver.lattice import ROLLS
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.strategy import by_face
from cardcli.match.new import load_rules
from cardcli.system.cache import Cache
from tests.support import NO_CACHE, SOLVER_ERROR, examples, rule_sets

THROWS = [Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count)) for count in range(6)]


@pytest.mark.parametrize(
    ("rules", "turns", "expected"),
    [
        ("official", 13, 254.5877287),
        ("free-joker", 13, 254.5896095),
        ({"base": "official", "joker": "none", "extra_bonus": 0}, 13, 245.8707745),
        ("yatzy", 15, 248.4399894),
    ],
)
def test_published_expected_scores(cache, rules, turns, expected):
    assert advice.expected_score(load_rules("yahtzee", rules), turns, cache) == pytest.approx(
        expected, abs=SOLVER_ERROR
    )


def test_published_expected_scores_under_house(cache):
    """The longest first, since its table serves the others."""
    found = [advice.expected_score(load_rules("yahtzee", "house"), turns, cache) for turns in (24, 12, 1)]
    assert found == pytest.approx([305.4247, 233.3720, 28.4012], abs=SOLVER_ERROR)


@functools.cache
def keeps_within(dice, held):
    free = list((Counter(dice) - Counter(held)).elements())
    return {tuple(sorted(held + more)) for count in range(len(free)) for more in combinations(free, count)}


@functools.cache
def rolls_after(kept):
    return [(tuple(sorted(kept + throw)), ways / 6 ** len(throw)) for throw, ways in THROWS[5 - len(kept)].items()]


def brute_force(rules):
    """Expectimax straight from the rules, over real score cards."""

    @functools.cache
    def card_of(filled):
        card = ScoreCard()
        for box, paid in filled:
            card = scoring.fill(rules, card, box, paid, ())
        return card

    @functools.cache
    def between_turns(filled, turns):
        return turn(filled, turns).after_keeping((), 2) if turns and len(filled) < len(rules.boxes) else 0

    @functools.cache
    def turn(filled, turns):
        card = card_of(filled)

        @functools.cache
        def stops(dice):
            found = {}
            for box, paid in scoring.pays(rules, dice, card.filled).items():
                gained = scoring.fill(rules, card, box, paid, dice).total - card.total
                # Of a lower box, only that it is filled matters later, or that it holds a Yahtzee.
                kept = paid if box in ("yahtzee", *rules.boxes[:6]) else 0
                found[f"score {box}"] = gained + between_turns(filled | {(box, kept)}, turns - 1)
            return found | ({"skip": between_turns(filled, turns - 1)} if rules.skip != "never" else {})

        @functools.cache
        def after_keeping(kept, rolls_left):
            held = kept if rules.reroll == "rerolled" and rolls_left == 1 else ()
            return sum([best(dice, rolls_left, held) * chance for dice, chance in rolls_after(kept)])

        @functools.cache
        def best(dice, rolls_left, held):
            keeps = keeps_within(dice, held) if rolls_left else ()
            return max([*stops(dice).values(), *[after_keeping(keep, rolls_left - 1) for keep in keeps]])

        return SimpleNamespace(stops=stops, after_keeping=after_keeping)

    def options(filled, turns, dice, rolls_left, held):
        return turn(filled, turns).stops(dice) | {
            f"keep {''.join(map(str, keep)) or 'none'}": turn(filled, turns).after_keeping(keep, rolls_left - 1)
            for keep in (keeps_within(dice, held) if rolls_left else ())
        }

    return card_of, options


@examples(12)
@given(rules=rule_sets("yahtzee", skip=st.sampled_from(["spends-turn", "never"])), data=st.data())
def test_small_endgames_equal_a_brute_force_search(rules, data):
    open_boxes = data.draw(st.lists(st.sampled_from(rules.boxes), min_size=2, max_size=2, unique=True))
    filled = {box: 0 for box in rules.boxes if box not in open_boxes}
    filled |= {box: face * data.draw(st.integers(0, 5)) for face, box in enumerate(rules.boxes[:6], 1) if box in filled}
    filled |= {"yahtzee": data.draw(st.sampled_from([50, 0]))} if "yahtzee" in filled else {}
    upper = sum(filled.get(box, 0) for box in rules.boxes[:6])
    rules = replace(rules, bonus_at=min(105, max(1, upper + data.draw(st.integers(-2, 14)))))
    card_of, options = brute_force(rules)
    card, space = card_of(frozenset(filled.items())), space_of(rules)

    # Only the last layers are solved, and of those only the states with at most two open boxes.
    layer, states = np.zeros(space.shape, np.float32), space.with_open(1, 2)
    layer.put(states, exact.solve_states(rules, np.zeros_like(layer), states))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact.ExactTable, "layer", lambda self, left: layer)
        for dice, rolls_left, held in [
            ((1, 3, 3, 4, 6), 2, 0),
            ((2, 2, 3, 5, 5), 1, 2),
            ((4,) * 5, 1, 0),
            ((6,) * 5, 0, 0),
        ]:
            locked = tuple(range(1, held + 1)) if rules.reroll == "rerolled" else ()
            position = Position(rules, 1, dice, rolls_left, locked, (card,), len(filled) + 2, 2, 2)
            solved = {by_face(position, move): worth for move, worth in advice.options("perfect", position, NO_CACHE)}
            wanted = options(frozenset(filled.items()), 2, dice, rolls_left, dice[: len(locked)])
            assert solved == pytest.approx(wanted, abs=5e-4)


@examples(6)
@given(rule_sets("yahtzee", skip=st.sampled_from(["spends-turn", "never"])))
def test_a_whole_game_of_one_turn_equals_a_brute_force_search(rules):
    _, options = brute_force(rules)
    wanted = sum(max(options(frozenset(), 1, roll, 2, ()).values()) * ways for roll, ways in THROWS[5].items())
    assert advice.expected_score(rules, 1, NO_CACHE) == pytest.approx(wanted / 6**5, abs=5e-4)


@pytest.mark.parametrize("rules", ["official", "free-joker", {"joker": "forced"}, {"extra_bonus": 7}])
def test_the_joker_situations_cover_every_card(rules):
    rules = load_rules("yahtzee", rules)
    payouts, space = payouts_of(rules), space_of(rules)
    subsets = [bits for bits in range(2**13) if bits % 7 == 0 or bits.bit_count() >= 9]
    cards = [
        {box: fifty * (box == "yahtzee") for bit, box in enumerate(rules.boxes) if bits >> bit & 1}
        for bits, fifty in product(subsets, (0, 50))
        if not fifty or bits >> rules.boxes.index("yahtzee") & 1
    ]
    states = np.array([space.locate(ScoreCard(tuple(filled.items()))) for filled in cards]).T
    for dice in [(2,) * 5, (5,) * 5]:
        rows = payouts.points[payouts.situation(ROLLS.index(dice), *states), ROLLS.index(dice)]
        for filled, row in zip(cards, rows.tolist(), strict=True):
            extra = scoring.extra_bonus(rules, dice, filled.get("yahtzee"))
            solver = {box: paid for box, paid in zip(rules.boxes, row, strict=True) if box not in filled and paid >= 0}
            assert solver == {box: paid + extra for box, paid in scoring.pays(rules, dice, filled).items()}


def test_processes_do_not_change_the_table(monkeypatch):
    monkeypatch.setattr(exact, "_WORTH_PROCESSES", 0)
    rules = load_rules("yahtzee", "house")
    assert np.allclose(exact.solve(rules, 5, jobs=1), exact.solve(rules, 5, jobs=2), rtol=0, atol=2e-5)


@pytest.fixture
def builds(monkeypatch):
    counted, solve = [], exact.solve
    monkeypatch.setattr(exact, "solve", lambda rules, turns, *more: counted.append(turns) or solve(rules, turns, *more))
    return counted


def worth(folder, turns=3, rules="house"):
    """The table's largest value, as a new process would find it."""
    table = exact.ExactTable(load_rules("yahtzee", rules), turns, Cache(folder))
    return max(float(table.layer(left).max()) for left in range(turns + 1))


def test_a_table_is_built_once_and_keyed_by_what_affects_it(home, builds):
    assert worth(home) == worth(home) == worth(home, rules={"turns": 6})
    assert worth(home, 2) < worth(home)
    assert builds == [3]
    assert worth(home, rules={"bonus_at": 20}) > worth(home)
    assert builds == [3, 3]
    assert [name[-6:] for name in os.listdir(home)] == ["-3.zip"] * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[: len(data) // 2] + b"\x7f" + data[len(data) // 2 + 1 :],
    ],
    ids=["empty", "cut", "one byte"],
)
def test_a_damaged_table_is_rebuilt(home, builds, damage):
    sound = worth(home)
    (path,) = home.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert worth(home) == worth(home) == sound
    assert builds == [3, 3]


def test_a_stale_or_renamed_table_is_not_used(home, builds, monkeypatch):
    sound = worth(home)
    (old,) = home.iterdir()
    monkeypatch.setattr(exact, "_METHOD", -1)
    worth(home)
    old.replace(next(path for path in home.iterdir() if path != old))
    assert worth(home) == sound
    assert builds == [3, 3, 3]


def test_a_table_that_cannot_be_kept_still_serves(home):
    (home / "file").touch()
    assert worth(home / "file" / "tables") == worth(home / "tables")
