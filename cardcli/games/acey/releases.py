"""This file records what each release knew of Acey Ducey. Add to it, and never edit an entry."""

from cardcli.core.declaration import Release

RELEASES = (
    Release(
        format=1,
        presets=("house", "ahl", "in-between"),
        rules={"deck": ("distinct", "independent", "standard"), "zero": ("ends", "passes"), "post": range(1, 11)},
        seats=range(1, 2),
        options=("wallet", "hands"),
        strategies=("kelly", "flat", "all-in"),
        events={
            "deal": ("cards", "ranks", "wallet"),
            "hand": ("cards", "bet", "won", "wallet"),
            "pass": ("cards",),
            "leave": ("cards",),
            "shuffle": (),
        },
        result=("wallet", "hands"),
    ),
    Release(
        format=2,
        presets=("house", "ahl", "in-between", "pot"),
        rules={
            "deck": ("distinct", "independent", "standard"),
            "zero": ("ends", "passes"),
            "post": range(1, 11),
            "ante": range(1001),
            "ace": ("high", "choose"),
        },
        seats=range(1, 9),
        options=("wallet", "hands"),
        strategies=("kelly", "flat", "all-in"),
        events={
            "ace": ("seat", "pot", "cards", "wallet"),
            "deal": ("seat", "pot", "cards", "ranks", "wallet"),
            "hand": ("seat", "pot", "cards", "bet", "won", "wallet"),
            "pass": ("seat", "pot", "cards"),
            "leave": ("seat", "pot", "cards"),
            "shuffle": (),
            "ante": ("paid", "wallets", "pot"),
            "split": ("shares", "wallets"),
        },
        result=("wallet", "wallets", "winners", "hands"),
    ),
)
