"""Acey Ducey as released. Add to this, and never edit it."""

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
)
