"""The limits on options. They stand apart from the code that applies them, so `--help` needs none of that."""

MAX_SEED = 2**63 - 1
MAX_WALLET = 10**12
MAX_DELAY = 60
MAX_ANSWER = 10_000  # characters at a prompt
MAX_PLAYERS = 4
MAX_TURNS = 48  # for one player
# Good betting multiplies a wallet without bound. These keep it to a number that JSON readers accept, and in a
# simulation its variance to one that a float holds.
MAX_HANDS = 100_000
MAX_SIMULATED_HANDS = 5000
MAX_GAMES = 10**9
MAX_JOBS = 61  # the most that a pool can have on Windows
