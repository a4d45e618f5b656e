"""These tests cover reading a given deal of War, and the cards in it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import BadInput
from cardcli.core.cards import DECK, Card, rank_name, read_cards
from cardcli.drawing.card_faces import card_tag
from cardcli.games.war import DEAL
from cardcli.system.files import read_text_or_file
from tests.support import refusal, report


@pytest.mark.parametrize(
    "text",
    [
        "10 QS / A 2",
        "T,q♠/a,2",
        "ten, Queen of Spades\nace 2\n",
        "# mine\n10 ♠️Q  # a/b\n\n# theirs\n14; two\n",
        "10\nqs /\nA\n2",
        "[10, 'QS'] / [14, '2']",
        '[[10, "QS"], [14, 2]]',
        "(10 Q♠) (A 2)",
        '"10","QS",,\n,,,\n"A","2",,',
        "“10 – Q ♠” / ‘A - 2’.",
        "10-QS/A-2",
        "10.0,QS\n14.0,2.0",
        "- 10 and 🂭\n- A | 2",
        "[10][Q♠] / [A][2]",
        "2\n10\nQS\n2\nA\n2\n",
        "2\n10\nQS\n\n2\nA\n2\n",
        "2\n10 QS\n2\nA 2",
        "10\n# a queen\nQS\n\nA\n2",
        "Player 1:\n10\nQS\n\nPlayer 2:\n14\n2",
        "Ann: 10 QS / Zoë: A 2",
        "10 QS #N/A's gone\n####\nA,2,#mine,all mine",
    ],
)
def test_a_deal_is_read_however_people_write_it(text):
    assert DEAL.read(text) == ((Card(10), Card(12, "S")), (Card(14), Card(2)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_deal_file_is_read_in_any_common_encoding(tmp_path, encoding):
    (tmp_path / "deal").write_bytes("Q♠ 2\r\n3\r\n".encode(encoding))
    assert read_text_or_file("deal", DEAL.read) == ((Card(12, "S"), Card(2)), (Card(3),))


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ("2 3 4", "1 pile"),
        ("2/3/4/5/6/7/8", "7 piles"),
        ("2 3 /", "at least one card"),
        ("2 1 / 3", '"1" is not a card'),
        ("QX / 3", '"QX" is not a card'),
        ("2 " * 600 + "/" + "3 " * 401, "limit of 1,000 cards"),
        ("2 " * 40_000 + "/ 3", "64 KiB"),
        ("deals/missing.txt", "No such file"),
        ("decks/mine", "decks/mine: No such file"),
        ("mine", "mine: No such file"),
        ("2 1H / 3", "Aces are high"),
        ("2 -3 / 4", '"-3" is not a card'),
        ("2-9 / A", "could be 2 and 9, or 2 to 9"),
        ("A: 2 / 3", '"A:" is not a card'),
        *((f"A,10,{cell},QS\nKS,2H", cell.strip('"?')) for cell in ("#N/A", '"#REF!"', "#NAME?", "####", "#WERT!")),
        ("#DIV/0! 2\n3 4\n5 6", "#DIV/0!"),
        ("2\nAD\n9C\n3\nKH\n3S", "Pile 2 begins with a count of 3, but has 2 cards"),
        ("1\nAD\n9C\n\n2\nKH\n3S", '"9C" stands where a count should be'),
        ("A,K\n3,4\n" * 13, "26 piles"),
        ("A,K\n3,4\nTotal,6", '"Total" is not a card'),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_deal_is_refused_with_the_cause(deal, cause):
    with pytest.raises(BadInput, match=cause):
        read_text_or_file(deal, DEAL.read)
    assert cause in refusal(["war", "--deal", deal])


@given(st.lists(st.sampled_from(DECK), max_size=6), st.sampled_from([" ", ", ", ";", " - ", " AND ", "\t"]))
def test_every_way_that_a_screen_shows_a_card_can_be_typed(cards, between):
    for shown in (str, lambda card: card.label, lambda card: "".join(text for _, text in card_tag(card))):
        assert read_cards(between.join(map(shown, cards))) == tuple(cards)
    assert read_cards(between.join(rank_name(card.rank) for card in cards)) == tuple(Card(rank) for rank, _ in cards)


@pytest.mark.parametrize("cards", ["4-K", "'[4, 13]'", "4 AND KING.", "4 ♥ K ♣"])
def test_advice_reads_cards_in_the_same_way(cards):
    assert report(f"advise acey {cards}") == report("advise acey 4 K")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("A\nK", [1, 1]),
        ("2\nA K", [1, 2]),
        ("A / K / Q", [1, 1, 1]),
        ("A 2\nK 3\nQ 4", [2, 2, 2]),
        ("2 " * 600 + "/" + "3 " * 400, [600, 400]),
    ],
    ids=["a card on each line", "a lone number", "three cards with slashes", "three lines", "the most cards"],
)
def test_the_smallest_and_largest_deals_are_accepted(text, sizes):
    assert [len(pile) for pile in DEAL.read(text)] == sizes


@pytest.mark.parametrize(
    ("text", "cause"),
    [("A\nK\nQ", "3 piles of one card"), ("2 3 4", "or up to 6, with a slash"), ("2 3 /", "or up to 6, each of")],
)
def test_a_deal_with_doubtful_piles_is_refused_with_what_is_allowed(text, cause):
    with pytest.raises(BadInput, match=cause):
        DEAL.read(text)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("9\nKS\nQH\n\n9\n2C\n3D\n\n4\n5\n", [3, 3, 2]),
        ("3\nK\n\n4\nQ", [2, 2]),
        ("3\n\n4\nQS", [1, 2]),
        ("1\nK\n\n1\nQ", [1, 1]),
    ],
    ids=["one pile has no count", "no suits and no right count", "a number alone", "counts that are right"],
)
def test_a_piles_first_number_is_a_card_unless_every_pile_begins_with_a_count(text, sizes):
    assert [len(pile) for pile in DEAL.read(text)] == sizes


@pytest.mark.parametrize("text", ["3\nKS\n\n2\nQS\nJS", "1\nKS\n\n3\nQS"])
def test_a_wrong_count_before_cards_with_suits_is_refused_and_not_read_as_a_card(text):
    with pytest.raises(BadInput, match="count"):
        DEAL.read(text)
