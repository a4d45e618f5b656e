"""These tests cover score cards as data: what their boxes pay, which are refused, and that everything follows them."""

import csv
import io
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli.core import rule_names
from cardcli.core.prompt_commands import RESERVED_WORDS
from cardcli.games.yahtzee import figures
from cardcli.games.yahtzee.input import boxes
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.view import view
from cardcli.match.new import load_rules
from cardcli.saves import record
from tests.support import in_order, lower_cards, match_of, parsed, refusal, report, rule_sets, run, saved

CUSTOM_CARD = """base = "yacht"
[labels]
ones = "Aces high"
two-words = "Großmama's"
[[boxes]]
name = "Two Words"
needs = ["aaabb", "aaaaa"]
pays = "all"
plus = 20
[[boxes]]
name = "bonus"
pays = 7
"""


def points_by_brute_force(box, dice):
    """Score a box by laying the dice under each pattern in every order. This shares no code with the engine."""
    fits = [0] if "needs" not in box else []
    for pattern in box.get("needs", ()):
        for laid in set(permutations(dice, len(pattern))):
            pairs = set(zip(pattern, laid, strict=True))
            letters = [(sign, face) for sign, face in pairs if sign.isalpha()]
            is_one_to_one = len(letters) == len({sign for sign, _ in letters}) == len({face for _, face in letters})
            if is_one_to_one and all(int(sign) == face for sign, face in pairs if sign.isdigit()):
                fits.append(sum(laid))
    return box["plus"] + {"all": sum(dice), "matched": max(fits)}.get(box["pays"], box["pays"]) if fits else 0


@given(st.data(), st.integers(5, 6))
def test_any_box_pays_what_brute_force_finds(data, dice):
    card = data.draw(lower_cards(dice, 3))
    rules = load_rules("yahtzee", {"base": "yacht", "dice": dice, "boxes": card})
    for roll in scoring.all_rolls(dice)[::5]:
        assert list(scoring.points(rules, roll).values())[6:] == [points_by_brute_force(box, roll) for box in card]


@pytest.mark.parametrize(
    ("rules", "dice", "paying"),
    [
        ("yacht", "44444", {"four-of-a-kind": 16, "choice": 20, "yacht": 50}),
        ("yacht", "26262", {"full-house": 18, "choice": 18}),
        ("yacht", "54321", {"little-straight": 30, "choice": 15}),
        ("maxi", "111555", {"one-pair": 10, "two-pairs": 12, "three-of-a-kind": 15, "full-house": 17, "castle": 18}),
        ("maxi", "224466", {"one-pair": 12, "two-pairs": 20, "three-pairs": 24}),
        ("maxi", "234566", {"one-pair": 12, "large-straight": 20}),
    ],
)
def test_the_yacht_and_maxi_cards_pay_the_right_points(rules, dice, paying):
    lower = list(report(f"score {dice} --rules {rules}")["boxes"].items())[6:]
    assert {box: paid for box, paid in lower if paid and box != "chance"} == paying


def box_toml(*lines, name='"giant"'):
    return "\n".join(["[[boxes]]", f"name = {name}", *lines, ""])


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (box_toml('needs = "aaaaaa"', "pays = 1"), ['"giant"', "never fit", "6 dice"]),
        (box_toml('needs = "abcdefg"', "pays = 1"), ['"giant"', "never fit"]),
        (box_toml('needs = "1237"', "pays = 1"), ['"giant"', "needs", '"1237"']),
        (box_toml("needs = []", "pays = 1"), ['"giant"', "needs"]),
        (box_toml('needs = ""', "pays = 1"), ['"giant"', "needs"]),
        (box_toml("needs = [true]", "pays = 1"), ['"giant"', "needs", "true"]),
        (box_toml('needs = "aa"'), ['"giant"', "pays must be"]),
        (box_toml('pays = "sum"'), ['"giant"', '"all"', '"sum"']),
        (box_toml("pays = 1001"), ['"giant"', "1000"]),
        (box_toml("pays = -1"), ['"giant"', "-1"]),
        (box_toml("pays = 0"), ['"giant"', "never pay"]),
        (box_toml('pays = "matched"'), ['"giant"', "needs"]),
        (box_toml("pays = 1", "plus = 1.5"), ['"giant"', "plus"]),
        (box_toml("pays = 1", 'need = "aa"'), ['"giant"', 'Did you mean "needs"']),
        (box_toml("pays = 1", "bonus = 5"), ['"bonus"', "above the first"]),
        (box_toml("pays = 1", 'label = "Big"'), ["[labels]"]),
        (box_toml("pays = 1") + "[[boxes]]\npays = 1", ["Box 2", "a name"]),
        (box_toml("pays = 1", name='"=1+1"'), ['"=1+1"', "letters"]),
        (box_toml("pays = 1") * 2, ['"giant"', "twice"]),
        (box_toml("pays = 1", name='"a-b"') + box_toml("pays = 1", name='"AB"'), ['"ab"', "twice"]),
        (box_toml("pays = 1", name='"ones"'), ['"ones"', "always there"]),
        ("".join(box_toml("pays = 1", name=f'"b{number}"') for number in range(15)), ["1 to 14", "15"]),
        (box_toml("pays = 1", "served = -1"), ['"giant"', "served", '"wins"', "-1"]),
        (box_toml("pays = 1", 'served = "win"'), ['"giant"', "served", '"wins"']),
        (box_toml("pays = 1", 'served = "wins"'), ['"giant"', "served", "needs"]),
        ("rolls = 1\n" + box_toml("pays = 1", "served = 5"), ['"giant"', "served", "rolls = 1"]),
        ('order = "down"', ["order", '"forced"']),
        ('joker = "maximum"', ["joker", '"yacht"']),
        ("boxes = []", ["1 to 14"]),
        ('boxes = ["chance"]', ["[[boxes]]"]),
        ('[boxes]\nname = "giant"', ["[[boxes]]"]),
        ('[labels]\nones = "Same"\ntwos = "same"', ['"same"', "twice"]),
        ('[labels]\nones = "Choice"', ['"Choice"', "twice"]),
        ('[labels]\nchoise = "Luck"', ["labels", 'Did you mean "choice"']),
        ('[labels]\nones = "\\u001b[2J"', ["ones", "can be seen"]),
        ("[labels]\nones = 1", ["ones", "characters"]),
        ('labels = "German"', ["[labels]"]),
        ('scoring = "maxi"', ['"three-pairs"', "never fit"]),
        ('scoring = "poker"', ["scoring", '"maxi"']),
        ("dice = 7", ["dice", "5 to 6"]),
        ("bonus_at = 106", ["bonus_at", "105"]),
        ('rolls = 4\nreroll = "rerolled"', ["rolls = 4", '"any"']),
        ('bank_rolls = true\nreroll = "rerolled"', ["bank_rolls", '"any"']),
        ('joker = "free"', ["joker", '"yacht"']),
        ('scoring = "yahtzee"\ndice = 6\nextra_bonus = 1', ["extra_bonus", "dice = 6"]),
        ('scoring = "yahtzee"\njoker = "free"\n' + box_toml("pays = 1"), ["joker", "boxes of your own"]),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_card_is_refused_with_its_box_and_cause(text, causes):
    Path("my.toml").write_text('base = "yacht"\n' + text)
    message = refusal("score 12345 --rules my.toml")
    assert len(message.splitlines()) == 1
    assert all(cause in message for cause in ["my.toml", *causes]), message


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["aa", "all", "matched", "ones", "", "é"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "needs", "pays", "ones", 1]), inner)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(["boxes", "labels", "scoring"]), JSON, min_size=1))
def test_any_value_for_a_card_plays_or_is_refused(values):
    try:
        assert cardcli.observe(cardcli.start("yahtzee", rules={"base": "yacht", **values})).pays
    except cardcli.BadInput as error:
        message = str(error)
        assert len(message) < 400


def test_a_card_is_the_same_however_it_is_spelled():
    Path("ours.toml").write_text(CUSTOM_CARD, "utf-8")
    respelled = CUSTOM_CARD.replace('"aaabb", "aaaaa"', '"XY XY X", "zzzzz"').replace("Two Words", "two_words")
    Path("theirs.toml").write_text(respelled.replace("name =", "NAME =").replace('"all"', '"All"'), "utf-16")
    assert load_rules("yahtzee", "ours.toml") == load_rules("yahtzee", "theirs.toml")


def test_a_printed_card_can_be_changed_by_its_boxes_or_by_scoring():
    printed = run("rules yahtzee house --toml").stdout
    Path("my.toml").write_text(printed.replace("pays = 25", "pays = 26"))
    assert report("score 22333 --rules my.toml")["boxes"]["full-house"] == 26
    Path("my.toml").write_text(printed.replace('scoring = "yahtzee"', 'scoring = "yatzy"'))
    assert report("rules my.toml")["name"] == "house scoring=yatzy"


def test_labels_add_to_inherited_ones_and_are_dropped_with_their_boxes():
    rules = load_rules(
        "yahtzee", {"base": "kniffel", "scoring": "yatzy", "labels": {"chance": "Glück", "ones": "Ones"}}
    )
    assert [rules.called(box) for box in ("ones", "twos", "chance", "yatzy")] == ["ones", "Zweier", "Glück", "yatzy"]


def test_rules_that_play_like_kniffel_keep_their_released_name():
    rules = load_rules("yahtzee", {"base": "official", "joker": "none", "extra_bonus": 0})
    assert rule_names.label(rules) == "free-joker joker=none extra_bonus=0"


def test_every_command_uses_a_custom_cards_boxes_and_labels():
    Path("ours.toml").write_text(CUSTOM_CARD, "utf-8")
    assert (
        "Großmama's (two-words): for three alike with a pair or five alike, the sum of all the dice plus 20."
        in " ".join(run("rules yahtzee ours.toml").stdout.split())
    )
    in_order(run("score 22333 --rules ours.toml").stdout, "Aces high 0", "Großmama's 33", "bonus 7")
    assert (
        report("advise yahtzee 22333 --rules ours.toml --used aces,bonus --rolls-left 0")["options"][0]["move"]
        == "score two-words"
    )
    played = run("yahtzee --rules ours.toml --players 1 --seed 1 --turns 2", "aces\nGROSS\n").stdout
    in_order(played, "Aces high 2", "scores 2 in Aces high", "scores 0 in Großmama's", "finishes with 2 points")
    Path("ours.toml").unlink()
    assert list(saved().moves) == ["score ones", "score two-words"]
    assert "Aces high" in run("review").stdout
    (row,) = csv.DictReader(io.StringIO(run("history --csv -").stdout))
    assert (row["ones"], row["bonus"], row["bonus box"]) == ("2", "0", "")


@pytest.mark.parametrize("strategy", ["easy", "medium"])
def test_a_box_may_be_named_like_a_column(strategy):
    card = [{"name": name, "pays": 7} for name in ("score", "bonus")]
    summary = cardcli.simulate("yahtzee", strategy, rules={"base": "yacht", "boxes": card}, games=5, seed=1)
    assert (summary["boxes"]["score"], summary["bonus_rate"], summary["yahtzee_rate"]) == (7, 0, None)
    assert summary["metrics"]["score"]["mean"] == pytest.approx(sum(summary["boxes"].values()))


@pytest.mark.parametrize("command", ["history", "simulate yahtzee --rules yacht --games 1"])
def test_the_columns_that_a_box_must_avoid_are_all_known(command):
    run("yahtzee --rules yacht", "choice\n")
    headings = next(csv.reader(io.StringIO(run(f"{command} --csv -").stdout)))
    assert set(headings) - set(figures._NON_BOX_COLUMNS) == set(load_rules("yahtzee", "yacht").boxes)


def test_the_fullest_card_fits_a_record():
    patterns = ["".join(map(str, roll)) for roll in scoring.all_rolls(6)[:252]]
    card = [{"name": "五" * 22 + str(number), "needs": patterns, "pays": 1000, "plus": 1000} for number in range(14)]
    rules = load_rules(
        "yahtzee", {"base": "maxi", "boxes": card, "labels": {each["name"]: "六" + each["name"][1:] for each in card}}
    )
    match = match_of("yahtzee", rules, people=8)
    assert parsed(record.Writer(match).header().encode()).setup == match.setup


@given(rule_sets("yahtzee"))
def test_every_choice_at_a_prompt_takes_its_box(rules):
    position = match_of("yahtzee", rules, turns=3).position
    offered = [choice for choice in view.prompt(position, True).choices if choice != "skip"]
    assert [view.understand(position, choice, True, ()).move for choice in offered] == [
        f"score {box}" for box in position.pays
    ]
    assert not {*offered} & {*RESERVED_WORDS}
    waiting = match_of("yahtzee", rules, turns=3, real_dice=True).position
    for box in scoring.boxes_in_turn(rules, ()):
        most = max(scoring.possible_points(rules, {})[box])
        for line in (f"{boxes.as_typed(rules, box)} {most}", f"score {box} {most}"):
            assert view.understand(waiting, line, False, ()).move == f"score {box} {most}"


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        *(("kniffel", typed, "large-straight") for typed in ("GROSSE STRASSE", "große", "gs", "large straight")),
        *(("kniffel", typed, "fives") for typed in ("fünfer", "funfer", "fuenfer", "fu\u0308nfer", "5s")),
        ("kniffel", "dreier", "threes"),
        ("kniffel", "dreierp", "three-of-a-kind"),
        ("yacht", "large straight", "big-straight"),
        ("maxi", "5k", "five-of-a-kind"),
        ("maxi", "3p", "three-pairs"),
        ("maxi", "yahtzee", "maxi-yatzy"),
    ],
)
def test_short_names_are_made_from_the_cards_own_names(rules, typed, meant):
    assert boxes.read_box(load_rules("yahtzee", rules), typed) == meant


def rolls_left_after(rules, *moves):
    match = match_of("yahtzee", rules)
    return [match.play(move) and match.position.rolls_left for move in moves]


def test_a_turn_may_have_from_one_to_five_rolls():
    assert match_of("yahtzee", {"rolls": 1}).position.rolls_left == 0
    assert rolls_left_after({"base": "official", "rolls": 5}, *["reroll 1"] * 4, "score ones") == [3, 2, 1, 0, 4]


def test_unused_rolls_are_banked_for_their_own_seat():
    assert rolls_left_after(
        "maxi-banked", "score ones", "reroll 6", "score twos", *["reroll 1"] * 5, "score threes"
    ) == [
        *(4, 3, 5),
        *(4, 3, 2, 1, 0, 2),
    ]
    match = match_of("yahtzee", "maxi-banked", people=2)
    assert [match.play("score ones") and match.position.rolls_left for _ in range(2)] == [2, 4]


def test_a_free_skip_banks_nothing():
    rules = {"base": "official", "bank_rolls": True, "skip": "free"}
    assert rolls_left_after(rules, "skip", "score ones", "skip", *["reroll 1"] * 3, "skip") == [2, 4, 4, 3, 2, 1, 3]


def test_a_die_depends_on_neither_the_card_nor_the_bank():
    thrown = []
    for rules in ("official", "maxi", "maxi-banked"):
        match = match_of("yahtzee", rules, 7)
        thrown.append(
            [match.play(move) and match.position.dice[:5] for move in ("score ones", "reroll 12", "reroll 5")]
        )
    assert thrown[0] == thrown[1] == thrown[2]


def test_rules_that_leave_a_seat_no_turn_are_refused():
    Path("my.toml").write_text("turns = 7")
    assert "none each for 8" in refusal("yahtzee --rules my.toml --players 8")
    assert len(report("yahtzee --auto --rules my.toml --players 8 --turns 1")["result"]["totals"]) == 8


def test_a_review_without_a_table_is_exact_from_ten_open_boxes():
    Path("game.jsonl").write_text(run("yahtzee --auto --rules maxi --strategy easy --players 1 --seed 2 --json").stdout)
    reviewed = report("review game.jsonl")
    (player,) = reviewed["players"]
    assert not reviewed["exact"]
    assert min(each["turn"] for each in player["mistakes"]) >= 11 > max(each["turn"] for each in player["differences"])
    assert player["given_away"] == pytest.approx(sum(each["cost"] for each in player["mistakes"]), abs=0.05)


def test_four_rolls_are_refused_where_dice_lock():
    with pytest.raises(cardcli.BadInput, match='rolls = 4 needs reroll = "any"'):
        load_rules("yahtzee", {"rolls": 4})


def test_a_box_may_pay_the_greatest_number_of_points():
    rules = load_rules("yahtzee", {"boxes": [{"name": "jackpot", "pays": 1000}]})
    assert scoring.points(rules, (1, 2, 3, 4, 6))["jackpot"] == 1000


def test_a_turns_rolls_are_numbered_by_the_movers_own_bank():
    match = match_of("yahtzee", "maxi-banked", people=2)
    match.play("score chance")
    assert (match.position.roll, match.position.rolls) == (1, 3)
    match.play("reroll 1")
    match.play("score chance")
    assert (match.position.roll, match.position.rolls) == (1, 3 + 2)


def test_a_free_skip_keeps_the_movers_own_bank():
    match = match_of("yahtzee", {"skip": "free", "reroll": "any", "bank_rolls": True}, people=2)
    match.play("score chance")
    match.play("reroll 1")
    match.play("score chance")
    roll = match.play("skip").events[-1]
    assert (match.position.banked, roll["banked"]) == ((2, 1), 2)


def test_a_box_name_may_have_24_characters_and_the_bonus_may_need_every_die():
    rules = load_rules("yahtzee", {"bonus_at": 105, "boxes": [{"name": "x" * 24, "pays": 1}]})
    assert (rules.bonus_at, rules.boxes[-1]) == (105, "x" * 24)


@pytest.mark.parametrize("name", ["x" * 25, "wow!"])
def test_a_box_name_that_is_too_long_or_has_other_signs_is_refused(name):
    with pytest.raises(cardcli.BadInput, match="A name is up to 24 letters"):
        load_rules("yahtzee", {"boxes": [{"name": name, "pays": 1}]})
