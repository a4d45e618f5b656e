"""This file records what each release knew of War. Add to it, and never edit an entry."""

from cardcli.core.declaration import Release

RELEASES = (
    Release(
        format=1,
        presets=("house", "bataille", "classic", "three-down"),
        rules={
            "down": range(11),
            "pickup": ("shuffled", "winner-first", "player-first", "natural", "high-first"),
            "short": ("lose", "draw", "last-card"),
        },
        seats=range(2, 3),
        options=("wallet", "deal"),
        strategies=("flip",),
        events={
            "deal": ("piles",),
            "round": ("round", "laid", "wars", "short", "winner", "pot", "piles"),
            "wallet": ("wallet",),
            "bet": ("bet",),
        },
        result=("outcome", "winner", "rounds", "wallet"),
    ),
    Release(
        format=2,
        presets=("house", "bataille", "classic", "three-down"),
        rules={
            "down": range(11),
            "pickup": ("shuffled", "winner-first", "player-first", "natural", "high-first"),
            "short": ("lose", "draw", "last-card"),
        },
        seats=range(2, 7),
        options=("wallet", "deal", "rounds"),
        strategies=("flip",),
        events={
            "deal": ("piles", "aside"),
            "round": ("round", "laid", "wars", "short", "too_few", "winner", "pot", "piles"),
            "wallet": ("wallet",),
            "bet": ("bet",),
        },
        result=("outcome", "winner", "rounds", "piles", "wallet"),
    ),
)
