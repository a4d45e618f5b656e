"""The limits that hold for every game. A game declares its own."""

MAX_SEED = 2**63 - 1
MAX_WALLET = 10**12
MAX_DELAY = 60
MAX_ANSWER = 10_000  # characters at a prompt
MAX_FILE = 64 * 1024  # bytes of a file that a person writes
MAX_IDLE_MOVES = 100_000  # by a computer in one turn; waiting for one exact roll of five dice takes 7,776 on average
MAX_GAMES = 10**9
MAX_ROWS = 10**7  # of a simulation, kept in memory
MAX_JOBS = 61  # Windows can wait on only so many pipes at once
MAX_BEST_OF = 99
MAX_CODE = 2000  # characters of a code to share, which is what chats take
MAX_CODED_MOVES = 5000
