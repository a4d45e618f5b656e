"""This is the table of the commands that a prompt takes in place of a move."""

# What every prompt takes, besides help.
COMMANDS = {
    "hint": "the best move; the game then counts as assisted",
    "undo": "take back the last decision; assisted too",
    "board": "show the position again",
    "rules": "the rules of this game",
    "restart": "deal the next game; this one stays saved",
    "quit": "stop for now; cardcli resume goes on",
}
COMMAND_WORDS = ("help", *COMMANDS, "review", "stats")
RESERVED_WORDS = frozenset([*COMMAND_WORDS, "q", "exit", "sort"])
