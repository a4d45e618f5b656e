"""These limits bound what a guest, or a stranger, can ask of a host. docs/hosting.md states them too.

The table code is the password, five random words, that the host gives to the guests.
"""

# These bound the number of people and connections. A watcher is a guest who has no seat.
MAX_WATCHERS = 24
MAX_CONNECTIONS = 100
MAX_LOGGING_IN = 64
MAX_LOGGING_IN_FROM_ONE_ADDRESS = 32

# This is enough time to compare a fingerprint, and to type the five words of the table code.
LOGIN_SECONDS = 120

# A wrong table code is answered only after this delay, and a connection gets only this many tries.
WRONG_CODE_DELAY_SECONDS = 1.0
MAX_TRIES_PER_CONNECTION = 3

# This many wrong codes are allowed in a minute, from all addresses together and from any one.
MAX_WRONG_CODES = 100
MAX_WRONG_FROM_ONE_ADDRESS = 10

# A guest's window is drawn at a size within these ranges, whatever size it claims.
WINDOW_COLUMNS = range(20, 301)
WINDOW_ROWS = range(5, 101)

# A guest is dropped, and keeps their seat, if they send more bytes than this in a minute. Every kind of message counts.
MAX_BYTES_A_MINUTE = 1_000_000

# So is a guest who has more characters than this waiting to be read, or in one paste.
MAX_UNREAD = 250_000

# A phone is cut off, and keeps its seat, if one message has more bytes than this, or it sends more than this many.
MAX_MESSAGE_BYTES = 2000
MAX_MESSAGES_A_MINUTE = 600

# Once a screen has worked at full speed for this long, its input waits so that it uses only this share of a processor.
SECONDS_AT_FULL_SPEED = 1.0
PROCESSOR_SHARE = 0.25

# A silent client is pinged this often, and is dropped when this many pings have gone unanswered.
PING_SECONDS = 5
MAX_UNANSWERED_PINGS = 3

# A client that answers pings but takes no output is dropped after this long, or once this much output waits for it.
STUCK_SECONDS = 30
MAX_UNSENT_BYTES = 8_000_000

# A screen may have this many moves yet to show. Beyond that, it jumps to the present.
MAX_MOVES_BEHIND = 1000
