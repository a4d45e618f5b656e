"""The limits on options. They are apart from the code that applies them so that `--help` needs none of it."""

MAX_WALLET = 10**12
MAX_DELAY = 60
MAX_GAMES = 10**9
MAX_JOBS = 256
MAX_SIMULATED_HANDS = 5000  # more, and a well-bet wallet's variance outgrows a float
