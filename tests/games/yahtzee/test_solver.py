"""The solver's expected points, and the tables that hold them."""

import contextlib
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

import cardcli
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import advice, endgame, exact, table
from cardcli.games.yahtzee.solver.keeps import rolls_of
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.match.new import load_rules
from cardcli.system.cache import Cache
from tests.support import NO_CACHE, PRESETS, SOLVER_ERROR, examples, match_of, refusal, report, rule_sets, run

THROWS = [Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count)) for count in range(7)]
WITH_ODDS = {"skip": st.sampled_from(["spends-turn", "never"]), "bank_rolls": st.just(False)}
THREE_BOXES = [
    {"name": "house", "needs": "aaabb", "pays": "all"},
    {"name": "run", "needs": ["12345", "23456"], "pays": 25},
    {"name": "five", "needs": "aaaaa", "pays": 50},
]
FOR_SIX_DICE = [
    {"name": "pairs", "needs": "aabbcc", "pays": 35},
    {"name": "run", "needs": "123456", "pays": 50},
    {"name": "any", "pays": "all"},
]


@pytest.mark.parametrize(
    ("rules", "turns", "expected"),
    [
        ("official", 13, 254.5877287),
        ("free-joker", 13, 254.5896095),
        ({"base": "official", "joker": "none", "extra_bonus": 0}, 13, 245.8707745),
        ("yatzy", 15, 248.4399894),
        ("kniffel", 13, 245.8708),
        ("yacht", 12, 166.9551),
        ("generala", 10, 151.8990),
        ("yatzy-forced", 15, 150.2168),
        ("kniffel-joker", 13, 250.7651),
        ({"base": "yacht", "rolls": 2, "boxes": THREE_BOXES}, 9, 79.463),
        ({"base": "yacht", "dice": 6, "bonus_at": 84, "bonus": 50, "boxes": FOR_SIX_DICE}, 9, 158.748),
    ],
)
def test_expected_scores_match_the_known_figures(cache, rules, turns, expected):
    assert advice.expected_score(load_rules("yahtzee", rules), turns, cache) == pytest.approx(
        expected, abs=SOLVER_ERROR
    )


def test_expected_scores_under_house_match_the_known_figures(cache):
    """The longest game comes first, since its table serves the others."""
    found = [advice.expected_score(load_rules("yahtzee", "house"), turns, cache) for turns in (24, 12, 1)]
    assert found == pytest.approx([305.4247, 233.3720, 28.4012], abs=SOLVER_ERROR)


@functools.cache
def keeps_within(dice, held):
    free = list((Counter(dice) - Counter(held)).elements())
    return {tuple(sorted(held + more)) for count in range(len(free)) for more in combinations(free, count)}


@functools.cache
def rolls_after(kept, dice):
    return [(tuple(sorted(kept + throw)), ways / 6 ** len(throw)) for throw, ways in THROWS[dice - len(kept)].items()]


def brute_force(rules):
    """Search every roll and move straight from the rules, over real score cards."""

    @functools.cache
    def card_of(filled):
        card = ScoreCard()
        for box, paid in filled:
            card = scoring.fill(rules, card, box, paid, ())
        return card

    @functools.cache
    def between_turns(filled, turns):
        return turn(filled, turns).after_keeping((), rules.rolls - 1) if turns and len(filled) < len(rules.boxes) else 0

    @functools.cache
    def turn(filled, turns):
        card = card_of(filled)

        @functools.cache
        def stops(dice, is_first_roll):
            found = {}
            for box, paid in scoring.pays(rules, dice, card.filled, served=is_first_roll).items():
                gained = scoring.fill(rules, card, box, paid, dice).total - card.total
                # Of a lower box, only that it is filled matters later, or that it holds a Yahtzee.
                kept = paid if box in ("yahtzee", *rules.boxes[:6]) else 0
                found[f"score {box}"] = gained + between_turns(filled | {(box, kept)}, turns - 1)
            return found | ({"skip": between_turns(filled, turns - 1)} if rules.skip != "never" else {})

        @functools.cache
        def after_keeping(kept, rolls_left):
            held = kept if rules.reroll == "rerolled" and rules.rolls == 3 and rolls_left == 1 else ()
            return sum([best(dice, rolls_left, held) * chance for dice, chance in rolls_after(kept, rules.dice)])

        @functools.cache
        def best(dice, rolls_left, held):
            keeps = keeps_within(dice, held) if rolls_left else ()
            return max(
                [
                    *stops(dice, rolls_left == rules.rolls - 1).values(),
                    *[after_keeping(keep, rolls_left - 1) for keep in keeps],
                ]
            )

        return SimpleNamespace(stops=stops, after_keeping=after_keeping)

    def options(filled, turns, dice, rolls_left, held):
        return turn(filled, turns).stops(dice, rolls_left == rules.rolls - 1) | {
            f"keep {''.join(map(str, keep)) or 'none'}": turn(filled, turns).after_keeping(keep, rolls_left - 1)
            for keep in (keeps_within(dice, held) if rolls_left else ())
        }

    return card_of, options


def two_open_boxes(rules):
    """Return a strategy for the last two boxes that a card may have open."""
    if rules.order == "forced":
        return st.just(list(rules.boxes[-2:]))
    return st.lists(st.sampled_from(rules.boxes), min_size=2, max_size=2, unique=True)


@examples(15)
@given(rules=rule_sets("yahtzee", **WITH_ODDS), data=st.data())
def test_small_endgames_equal_a_brute_force_search(rules, data):
    open_boxes = data.draw(two_open_boxes(rules))
    filled = {box: 0 for box in rules.boxes if box not in open_boxes}
    counts = st.integers(0, rules.dice)
    filled |= {box: face * data.draw(counts) for face, box in enumerate(rules.boxes[:6], 1) if box in filled}
    filled |= {"yahtzee": data.draw(st.sampled_from([50, 0]))} if "yahtzee" in filled else {}
    upper = sum(filled.get(box, 0) for box in rules.boxes[:6])
    rules = replace(rules, bonus_at=min(21 * rules.dice, max(1, upper + data.draw(st.integers(-2, 14)))))
    assert_advice_equals_brute_force(rules, filled)


@pytest.mark.parametrize(
    ("rules", "open_boxes", "yahtzee"),
    [
        ("generala", ("straight", "poker"), None),
        ("generala", ("fours", "generala"), None),
        ("generala", ("sixes", "full"), None),
        ("yatzy-forced", ("chance", "yatzy"), None),
        (
            {"order": "forced", "boxes": [{"name": "pair", "needs": "aa", "pays": 9, "served": 4}]},
            ("sixes", "pair"),
            None,
        ),
        ({"base": "kniffel-joker", "order": "forced"}, ("yahtzee", "chance"), None),
        ({"base": "kniffel-joker", "bonus_at": 14}, ("threes", "large-straight"), 50),
        ({"base": "kniffel-joker", "bonus_at": 14}, ("threes", "large-straight"), 0),
        ({"base": "kniffel-joker", "bonus_at": 9, "extra_bonus": 0}, ("twos", "yahtzee"), None),
    ],
    ids=str,
)
def test_served_boxes_forced_orders_and_maximum_jokers_equal_a_brute_force_search(rules, open_boxes, yahtzee):
    rules = load_rules("yahtzee", rules)
    filled = {box: 0 for box in rules.boxes if box not in open_boxes}
    if yahtzee:
        filled["yahtzee"] = yahtzee
    assert_advice_equals_brute_force(rules, filled)


def assert_advice_equals_brute_force(rules, filled):
    """Compare the worth of every move, for several dice, on a card with these entries and two turns left."""
    card_of, options = brute_force(rules)
    card, rerolls = card_of(frozenset(filled.items())), rules.rolls - 1

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table.ExactTable, "is_large", True)  # so only the states that can follow are solved
        for dice, rolls_left, held in [
            ((1, 3, 3, 4, 6, 2), rerolls, 0),
            ((5, 5, 5, 5, 2, 2), rerolls, 0),
            ((2, 2, 3, 5, 5, 5), min(1, rerolls), 2),
            ((4,) * 6, max(0, rerolls - 1), 0),
            ((6,) * 6, 0, 0),
        ]:
            dice, locked = dice[: rules.dice], tuple(range(1, held + 1)) if rules.locks else ()
            position = Position(rules, 1, dice, rolls_left, locked, (card,), len(filled) + 2, 2, 2)
            ranked, is_exact = advice.advise("perfect", position, NO_CACHE)
            wanted = options(frozenset(filled.items()), 2, tuple(sorted(dice)), rolls_left, dice[: len(locked)])
            assert {as_keep_move(position, move): worth for move, worth in ranked} == pytest.approx(wanted, abs=5e-4)
            assert is_exact


@pytest.mark.parametrize(
    ("rules", "open_boxes"),
    [
        ({"bonus": 969, "bonus_at": 10}, ("ones", "twos")),
        ({"bonus": 972, "bonus_at": 13, "reroll": "any", "rolls": 5}, ("ones", "threes")),
    ],
)
def test_advice_keeps_four_decimals_with_a_very_large_bonus_at_stake(monkeypatch, rules, open_boxes):
    monkeypatch.setattr(table.ExactTable, "is_large", True)
    rules, dice = load_rules("yahtzee", rules), (4, 4, 4, 4, 4)
    filled = frozenset((box, 0) for box in rules.boxes if box not in open_boxes)
    card_of, options = brute_force(rules)
    position = Position(rules, 1, dice, 2, (), (card_of(filled),), len(filled) + 2, 2, 2)
    ranked = advice.advise("perfect", position, NO_CACHE).options
    wanted = options(filled, 2, dice, 2, ())
    assert {as_keep_move(position, move): worth for move, worth in ranked} == pytest.approx(wanted, abs=SOLVER_ERROR)


def test_a_table_keeps_four_decimals_with_a_very_large_bonus_at_stake():
    rules = load_rules("yahtzee", {"bonus": 972, "bonus_at": 30, "reroll": "any", "rolls": 5})
    wanted = brute_force(rules)[1](frozenset(), 2, (1, 2, 3, 4, 5), 0, ())["skip"]
    assert advice.expected_score(rules, 1, NO_CACHE) == pytest.approx(wanted, abs=SOLVER_ERROR)


def test_no_preset_needs_float64():
    presets = [load_rules(game, name) for game, name in PRESETS if game == "yahtzee"]
    assert presets
    assert not any(payouts_of(rules).high_stakes for rules in presets)


@examples(6)
@given(rule_sets("yahtzee", most_boxes=6, scoring=st.sampled_from(["yahtzee", "yatzy", "yacht"]), **WITH_ODDS))
def test_a_whole_game_of_one_turn_equals_a_brute_force_search(rules):
    _, options = brute_force(rules)
    best = {roll: max(options(frozenset(), 1, roll, rules.rolls - 1, ()).values()) for roll in THROWS[rules.dice]}
    wanted = sum(best[roll] * ways for roll, ways in THROWS[rules.dice].items())
    assert advice.expected_score(rules, 1, NO_CACHE) == pytest.approx(wanted / 6**rules.dice, abs=5e-4)


@pytest.mark.parametrize(("rules", "turns"), [("official", 13), ("house", 12)])
def test_an_endgame_solved_on_the_spot_equals_the_table(cache, monkeypatch, rules, turns):
    match, compared = match_of("yahtzee", rules, turns=turns), 0
    while match.result is None:
        from_table = advice.advise("perfect", match.position, cache)
        with monkeypatch.context() as patch:
            patch.setattr(table.ExactTable, "is_large", True)
            on_the_spot = advice.advise("perfect", match.position, NO_CACHE)
        assert on_the_spot.exact == (len(match.position.card.filled) >= 13 - endgame.MOST_OPEN_BOXES)
        if on_the_spot.exact:
            assert dict(on_the_spot.options) == pytest.approx(dict(from_table.options), abs=SOLVER_ERROR)
            compared += 1
        match.play(from_table.options[0].move)
    assert compared > 15


TEN_OPEN = "--used 1s,2s,3s,4s,5s,1p,2p,3p,3k,4k --upper 60"


def test_a_large_table_is_not_built_unasked(home):
    early, late = (report(f"advise yahtzee 123356 --rules maxi {used}") for used in ("", TEN_OPEN))
    assert (early["exact"], early["options"][0]["expected"], late["exact"]) == (False, None, True)
    assert "cardcli solve --rules maxi" in early["note"]
    assert "Medium would" in run("yahtzee --rules maxi --seed 1", "hint\n").stdout
    done = run("yahtzee --auto --rules maxi --strategy perfect --seed 1 --turns 2")
    assert done.stderr.count("Perfect plays as medium") == 1
    assert not (home / "tables").exists()


def test_a_large_table_is_used_once_the_user_has_built_it(monkeypatch):
    monkeypatch.setattr(table, "LARGE_SIZE", 0)
    advise = "advise yahtzee 12335 --rules yacht"
    assert not report(advise)["exact"]
    assert report("solve --rules yacht")["expected"] == pytest.approx(166.9551, abs=SOLVER_ERROR)
    table._shared_table.cache_clear()
    assert report(advise)["exact"]


def test_a_table_past_the_limit_and_one_for_banked_rolls_are_refused(tmp_path):
    (tmp_path / "big.toml").write_text('base = "maxi"\nskip = "spends-turn"')
    for command in ("solve", "simulate yahtzee --strategy perfect"):
        assert "none is built above 64,000,000" in refusal(f"{command} --rules big.toml")
    assert "too large" in report("advise yahtzee 123356 --rules big.toml")["note"]
    assert "Banked rolls have no table" in refusal("solve --rules maxi-banked")
    assert "Banked" in report(f"advise yahtzee 123356 --rules maxi-banked --rolls-left 9 {TEN_OPEN}")["note"]


@pytest.mark.parametrize("bonus_at", range(45, 80, 6))
def test_the_largest_tables_of_the_first_release_are_still_built_unasked(bonus_at):
    largest = table.ExactTable(load_rules("yahtzee", {"scoring": "yatzy", "bonus_at": bonus_at}), 48)
    assert table.LARGE_SIZE < largest.size <= table.SIZE_LIMIT
    assert not largest.is_large


@pytest.mark.parametrize(
    ("rules", "perfect"),
    [
        ("kniffel", 245.8708),
        ("yacht", 166.9551),
        ("maxi", 394.5575),
        ("generala", 151.8990),
        ("yatzy-forced", 150.2168),
        ("kniffel-joker", 250.7651),
    ],
)
def test_medium_scores_within_five_percent_of_perfect(rules, perfect):
    assert cardcli.simulate("yahtzee", rules=rules, seed=1, games=4096)["metrics"]["score"]["ci95"][0] > 0.95 * perfect


def test_medium_gains_by_banking_rolls():
    means = [cardcli.simulate("yahtzee", rules=rules, seed=1, games=256) for rules in ("maxi", "maxi-banked")]
    assert means[1]["metrics"]["score"]["mean"] > means[0]["metrics"]["score"]["mean"] + 50


@pytest.mark.parametrize("rules", ["official", "free-joker", "kniffel-joker", {"joker": "forced"}, {"extra_bonus": 7}])
def test_five_alike_pay_the_same_in_the_solver_as_in_the_engine(rules):
    rules = load_rules("yahtzee", rules)
    payouts, space = payouts_of(rules), space_of(rules)
    subsets = [bits for bits in range(2**13) if bits % 7 == 0 or bits.bit_count() >= 9]
    cards = [
        {box: fifty * (box == "yahtzee") for bit, box in enumerate(rules.boxes) if bits >> bit & 1}
        for bits, fifty in product(subsets, (0, 50))
        if not fifty or bits >> rules.boxes.index("yahtzee") & 1
    ]
    states = space.split(np.array([space.state_of(ScoreCard(tuple(filled.items()))) for filled in cards]))
    for dice in [(2,) * 5, (5,) * 5]:
        rows = payouts.points_for(rolls_of(5).index(dice), states)
        for filled, row in zip(cards, rows.tolist(), strict=True):
            extra = scoring.extra_bonus(rules, dice, filled.get("yahtzee"))
            solver = {box: paid for box, paid in zip(rules.boxes, row, strict=True) if box not in filled and paid >= 0}
            assert solver == {box: paid + extra for box, paid in scoring.pays(rules, dice, filled).items()}


@pytest.mark.parametrize("whole", [False, True], ids=["sent in rows", "sent whole"])
def test_processes_do_not_change_the_table(monkeypatch, whole):
    monkeypatch.setattr(exact, "_FEWEST_STATES_FOR_PROCESSES", 0)
    rules = load_rules("yahtzee", "house")
    monkeypatch.setattr(space_of(rules), "is_small", whole)
    assert np.allclose(exact.solve(rules, 5, jobs=1), exact.solve(rules, 5, jobs=2), rtol=0, atol=2e-5)


@pytest.fixture
def builds(monkeypatch):
    """List the turns of each table that is solved during a test."""
    turns_solved = []
    real_solve = exact.solve

    def solve(rules, turns, **options):
        turns_solved.append(turns)
        return real_solve(rules, turns, **options)

    monkeypatch.setattr(exact, "solve", solve)
    return turns_solved


def largest_value(folder, turns=3, rules="house"):
    """Return the table's largest value, as a new process would find it."""
    fresh = table.ExactTable(load_rules("yahtzee", rules), turns)
    return max(float(fresh.layer(left, Cache(folder)).max()) for left in range(turns + 1))


def test_a_table_is_built_once_and_keyed_by_what_affects_it(home, builds):
    assert (
        largest_value(home)
        == largest_value(home)
        == largest_value(home, rules={"turns": 6, "labels": {"ones": "Aces"}})
    )
    assert largest_value(home, 2) < largest_value(home)
    assert builds == [3]
    assert largest_value(home, rules={"bonus_at": 20}) > largest_value(home)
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
    sound = largest_value(home)
    (path,) = home.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert largest_value(home) == largest_value(home) == sound
    assert builds == [3, 3]


def test_a_stale_or_renamed_table_is_not_used(home, builds, monkeypatch):
    sound = largest_value(home)
    (old,) = home.iterdir()
    monkeypatch.setattr(table, "_TABLE_VERSION", -1)
    largest_value(home)
    old.replace(next(path for path in home.iterdir() if path != old))
    assert largest_value(home) == sound
    assert builds == [3, 3, 3]


def test_a_table_that_cannot_be_saved_is_still_used(home):
    (home / "file").touch()
    assert largest_value(home / "file" / "tables") == largest_value(home / "tables")


@pytest.mark.parametrize(("rules", "turns"), [("house", 4), ("yacht", 12)])
def test_an_interrupted_build_resumes_where_it_stopped(home, rules, turns):
    def progress_of_a_build(stopping_at):
        reported = []

        def report(share):
            reported.append(share)
            if share > stopping_at:
                raise KeyboardInterrupt

        with contextlib.suppress(KeyboardInterrupt):
            cache = Cache(home, progress=lambda label: contextlib.nullcontext(report))
            table.ExactTable(load_rules("yahtzee", rules), turns).layer(turns, cache)
        return [share for share in reported if share]

    stopped_at = progress_of_a_build(0.6)[-1]
    assert (stopped_at < 1, progress_of_a_build(1)[0], progress_of_a_build(1)) == (True, stopped_at, [])
    assert len(os.listdir(home)) == 1
    assert largest_value(home, turns, rules) == largest_value(home / "afresh", turns, rules)


def medium_moves_under_banked_rolls(**changes):
    """Return what medium does with each of 40 first rolls of a game for two, after these changes to the position."""
    medium = cardcli.player("yahtzee", "medium")
    states = [cardcli.start("yahtzee", rules="maxi-banked", seed=seed, players=2) for seed in range(40)]
    return [medium(replace(cardcli.observe(state), **changes)) for state in states]


def test_medium_prices_a_reroll_by_the_movers_own_bank():
    saving = medium_moves_under_banked_rolls(banked=(0, 0))
    spending = medium_moves_under_banked_rolls(banked=(30, 0))
    assert saving != spending
    assert medium_moves_under_banked_rolls(banked=(0, 30)) == saving
    assert medium_moves_under_banked_rolls(banked=(30, 0), seat=2) == saving
    assert medium_moves_under_banked_rolls(banked=(0, 30), seat=2) == spending


def test_medium_saves_no_roll_in_its_last_turn():
    last_turn = {"turns_left": 1, "table_turns_left": 2}
    without_a_bank = medium_moves_under_banked_rolls(rules=load_rules("yahtzee", "maxi"), **last_turn)
    assert medium_moves_under_banked_rolls(**last_turn) == without_a_bank
