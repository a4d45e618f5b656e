"""The explanation of a rule set says what its keys mean."""

import pytest

from cardcli.games.yahtzee.model import patterns
from cardcli.match.new import load_rules


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"rolls": 1}, "Roll five dice, once. Then fill an open box."),
        ({"rolls": 2}, "Roll five dice, and reroll any of them once. After any roll you may fill an open box."),
        ({"rolls": 4, "reroll": "any"}, "reroll any of them up to 3 times."),
        ("house", "A second reroll may take only dice that you have just rerolled."),
        ("house", "A box that would score 0 is refused. A skip scores nothing and spends the turn."),
        ("house", "Ones to sixes pay the sum of that face, and a total of 64 there earns a bonus of 35."),
        ("house", "48 turns: 24 each for one or two players, 16 for three, 12 for four"),
        ("house", "Full house: for three alike with a pair, 25."),
        ("house", "Chance: for any dice, the sum of all the dice."),
        ("free-skip", "A skip is free: you start the turn again with five new dice."),
        ("official", "A second reroll may take any dice."),
        ("official", "Any open box may take a 0. There is no skipping."),
        ("official", "It must go in that upper box if open;"),
        ("official", "each further Yahtzee adds 100."),
        ("official", "Each player has 13 turns, one for each box."),
        ("free-joker", "It may go in any open box."),
        ("yatzy", "Two pairs: for two pairs, the sum of those dice."),
        ({"bonus": 0}, "earns no bonus."),
        ({"labels": {"ones": "Aces"}}, "Aces, Twos, Threes, Fours, Fives and Sixes pay"),
        ({"labels": {"chance": "Luck"}}, "Luck (chance): for any dice"),
    ],
)
def test_the_explanation_follows_the_rules(rules, words):
    assert words in " ".join(load_rules("yahtzee", rules).explain())


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("1234", "1-2-3-4"),
        ("a", "any die"),
        ("abc", "three different faces"),
        ("aa", "a pair"),
        ("aab", "a pair with one other face"),
        ("aaabc", "three alike with two other faces"),
        ("aabbcc", "three pairs"),
        ("aaabbb", "two sets of three alike"),
        ("66aaa", "6-6 with three alike"),
    ],
)
def test_a_pattern_is_put_in_words(pattern, words):
    assert patterns.in_words(pattern) == words
