"""Yahtzee as released. Add to this, and never edit it."""

from cardcli.core.declaration import Release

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
)
