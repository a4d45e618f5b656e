"""This module sets the limits that hold for every game. Each game declares any limits of its own."""

MAX_SEED = 2**63 - 1
MAX_WALLET = 10**12  # A player may start with this many dollars.
MAX_DELAY = 60  # One beat of animation may last this many seconds.
MAX_BEST_OF = 99  # A series may have this many games.

MAX_ANSWER = 10_000  # A line typed at a prompt may have this many characters.
MAX_FILE = 64 * 1024  # A file that a person writes, such as a rule file, may have this many bytes.

# A computer may make this many moves in one turn. Waiting for one exact roll of five dice takes 7,776 on average.
MAX_IDLE_MOVES = 100_000

MAX_GAMES = 10**9  # A simulation may play this many games.
MAX_ROWS = 10**7  # A simulation may keep this many rows in memory.
MAX_JOBS = 61  # A simulation may use this many processes. Windows can wait on no more pipes at once.

MAX_CODE = 2000  # A code for sharing a game may have this many characters, which is what a chat message can hold.
MAX_CODED_MOVES = 5000  # Such a code may hold this many moves.
MAX_TEXT_WITH_CODE = 200_000  # The text in which `duel` looks for a code may have this many characters.

MAX_CHAT = 50_000_000  # A chat for `league` may have this many bytes of text.
MAX_CHAT_FILES = 100_000  # A chat that was exported as a folder may have this many files, pictures included.
MAX_CHAT_CODES = 20_000  # A chat may hold this many different codes.
