"""This file records what each release knew of Yahtzee. Add to it, and never edit an entry."""

from cardcli.core.declaration import Release


class _AnyLabels:
    """This holds every table of labels, for `in` to ask."""

    def __contains__(self, labels: object) -> bool:
        return isinstance(labels, dict)


class _BoxesWithKeys:
    """This holds every list of boxes that uses no other keys than the given ones, for `in` to ask."""

    def __init__(self, *keys: str) -> None:
        self._keys = set(keys)

    def __contains__(self, boxes: object) -> bool:
        return isinstance(boxes, list) and all(set(box) <= self._keys for box in boxes)


RELEASES = (
    Release(
        format=1,
        presets=("house", "free-joker", "free-skip", "official", "yatzy"),
        rules={
            "scoring": ("yahtzee", "yatzy"),
            "turns": ("card", *range(4, 97)),
            "reroll": ("rerolled", "any"),
            "must_fit": (True, False),
            "skip": ("spends-turn", "free", "never"),
            "bonus_at": range(1, 106),
            "bonus": range(1001),
            "joker": ("none", "forced", "free"),
            "extra_bonus": range(1001),
        },
        seats=range(1, 5),
        options=("wallet", "turns"),
        strategies=("easy", "medium", "perfect"),
        events={
            "roll": ("seat", "dice", "rolled", "rolls_left", "locked", "table_turns_left", "pays"),
            "score": ("seat", "dice", "box", "points", "bonus", "extra_bonus", "total"),
            "skip": ("seat", "dice"),
            "passed-over": ("seat",),
            "wallet": ("wallet",),
            "bet": ("bet",),
        },
        result=("totals", "winners", "wallet"),
    ),
    Release(
        format=2,
        presets=("house", "free-joker", "free-skip", "kniffel", "maxi", "maxi-banked", "official", "yacht", "yatzy"),
        rules={
            "scoring": ("yahtzee", "yatzy", "yacht", "maxi"),
            "turns": ("card", *range(4, 97)),
            "reroll": ("rerolled", "any"),
            "must_fit": (True, False),
            "skip": ("spends-turn", "free", "never"),
            "bonus_at": range(1, 127),
            "bonus": range(1001),
            "joker": ("none", "forced", "free"),
            "extra_bonus": range(1001),
            "dice": range(5, 7),
            "rolls": range(1, 6),
            "bank_rolls": (True, False),
            "labels": _AnyLabels(),
            "boxes": _BoxesWithKeys("name", "needs", "pays", "plus"),
        },
        seats=range(1, 9),
        options=("wallet", "turns", "real_dice", "target", "coach"),
        strategies=("easy", "medium", "perfect", "champion"),
        events={
            "roll": ("seat", "dice", "rolled", "rolls_left", "locked", "table_turns_left", "pays", "banked"),
            "turn": ("seat", "table_turns_left"),
            "keep": ("seat", "kept"),
            "score": ("seat", "dice", "box", "points", "bonus", "extra_bonus", "total"),
            "skip": ("seat", "dice"),
            "passed-over": ("seat",),
            "wallet": ("wallet",),
            "bet": ("bet",),
        },
        result=("totals", "winners", "wallet"),
    ),
)
