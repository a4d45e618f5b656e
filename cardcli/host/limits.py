"""What a guest, or a stranger, can ask of a host. docs/hosting.md states these."""

MAX_WATCHERS = 24
MAX_CONNECTIONS = 100
MAX_LOGGING_IN, MAX_LOGGING_IN_FROM_ONE = 64, 32
LOGIN_SECONDS = 120  # enough to compare a fingerprint, and to type five words
TRIES_A_CONNECTION = 3
WRONG_SECONDS = 1.0  # before a wrong code is answered
MAX_WRONG_FROM_ONE, MAX_WRONG = 10, 100  # in a minute
COLUMNS, ROWS = range(20, 301), range(5, 101)
MAX_UNREAD, FLOOD_SECONDS = 4096, 0.25  # past so many characters from one guest, the rest wait in the network so long
PING_SECONDS, PINGS = 5, 3
STUCK_SECONDS = 30  # for a client that answers pings and takes no output
MAX_BEHIND = 1000  # moves that a screen has yet to show; beyond that, it jumps to the present
