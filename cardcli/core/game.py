"""This module is the contract that every game keeps. Start with `Game`, at the end, which gathers all the parts.

A game is a few plain functions over immutable values. Each game has its own type for each of these five:

- Its rules are the settings of one variant of the game.
- A state is everything about a game in progress, including the seed and any hidden cards.
- A position is the part of a state that the player to move may see.
- An event is a dict that records one thing that happened. Its "type" key says what kind of thing.
- A result is a dict that says how a game ended.

A move is always a string, such as "bet 25". A seat is a player's place in the game, numbered from 1.

The solver works out the best play, and keeps its results in files called tables, which can be slow to build. A function
that may need one takes a `Cache`, and raises WouldWait if building it would exceed the cache's `max_wait_seconds`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardcli.core.figures import Figures, Json
from cardcli.core.options import Number
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, Setup
from cardcli.core.view import Highlight, Intro, View
from cardcli.system.cache import Cache

# Shared code knows no more than this of events and results. Each game describes its own with TypedDicts.
Event = Mapping[str, object]
Result = Mapping[str, object]


class State(Protocol):
    """A State is everything about a game in progress. Only the game's own code looks further into it than this."""

    @property
    def setup(self) -> Setup[Rules]:
        """Return the setup that the game was started from, with any seats that have since joined or been renamed."""


class Position(Protocol):
    """A Position is what the player to move may see. It holds no seed and no hidden card."""

    @property
    def seat(self) -> int:
        """Return the seat whose turn it is."""


RulesT = TypeVar("RulesT", bound=Rules)
StateT = TypeVar("StateT", bound=State)
PositionT = TypeVar("PositionT", bound=Position)
EventT = TypeVar("EventT", bound=Event)
ResultT = TypeVar("ResultT", bound=Result)

# A protocol must mark the types that it only takes as contravariant, and those that it only returns as covariant.
RulesT_contra = TypeVar("RulesT_contra", bound=Rules, contravariant=True)
PositionT_contra = TypeVar("PositionT_contra", bound=Position, contravariant=True)
ResultT_co = TypeVar("ResultT_co", bound=Result, covariant=True)

# A player is a function that takes a position and returns a move.
Player = Callable[[PositionT], str]


class Engine(Protocol[RulesT_contra, StateT, PositionT, EventT, ResultT_co]):
    """An Engine applies the rules of play. It does no I/O, reads no clock and keeps no global state."""

    def start(self, setup: Setup[RulesT_contra], /) -> tuple[StateT, list[EventT]]:
        """Deal a new game, and return its first state with the events of the deal.

        Raise BadInput if the game can't be played with this setup.
        """

    def play(self, state: StateT, move: str, /) -> tuple[StateT, list[EventT]]:
        """Make a move, given in its canonical spelling, and return the next state with the events that it caused.

        Raise IllegalMove if the rules refuse the move. Nothing else judges whether a move is legal.
        """

    def observe(self, state: StateT, /) -> PositionT:
        """Return what the player to move may see of the state."""

    def result(self, state: StateT, /) -> ResultT_co | None:
        """Return how the game ended, or None while it goes on."""

    def moves(self, position: PositionT, /) -> list[str]:
        """List the legal moves in a game that is not over.

        Only the least and the greatest bet are listed. Each roll of real dice is listed once, with its faces in order.
        """


class Strategy(Protocol[PositionT_contra]):
    """A Strategy supplies a game's computer players and its hints. It sees only positions, so it can't cheat."""

    def player(self, name: str, cache: Cache, /) -> Player[PositionT_contra]:
        """Return the built-in player of this name, which is one of the game's declared `strategies`."""

    def hint(self, position: PositionT_contra, cache: Cache, /) -> list[str]:
        """Return lines of advice for the player to move.

        Raise IllegalMove if there is nothing to decide yet. If the advice would take longer than the cache allows,
        raise WouldWait with any estimate that can be given at once.
        """


class Step(NamedTuple, Generic[EventT, ResultT]):
    """A Step is a move that was made, together with what came of it."""

    seat: int  # This seat made the move.
    move: str  # The move is in its canonical spelling.
    events: list[EventT]  # The move caused these events.
    result: ResultT | None  # This is None unless the move ended the game.


class FinishedGame(NamedTuple, Generic[RulesT, PositionT, EventT, ResultT]):
    """A FinishedGame lays out a game that is over, move by move, so that it can be reviewed."""

    # The game was played with these rules and options, and ended with these seats.
    setup: PublicSetup[RulesT]

    # Each item is a position and the step that was taken from it. The moves are played again as the items are asked
    # for, so they can be read only once.
    steps: Iterator[tuple[PositionT, Step[EventT, ResultT]]]

    # This is the position after the last move.
    last_position: PositionT


class Sorting(NamedTuple, Generic[PositionT, EventT]):
    """Sorting lets a screen show the dice in order, while the engine and the record keep them as they fell.

    A move names dice by their places, so it has a true form for the engine and a shown form for the screen.
    """

    # position(true_position) returns the position with its dice in order.
    position: Callable[[PositionT], PositionT]

    # event(true_event) returns the event with its dice in order.
    event: Callable[[EventT], EventT]

    # true_move(true_position, shown_move) returns the move for the engine, or raises IllegalMove.
    true_move: Callable[[PositionT, str], str]

    # shown_move(true_position, true_move) returns the move as it reads on the screen.
    shown_move: Callable[[PositionT, str], str]


class Mistake(NamedTuple):
    """A Mistake is a poor move that a review found, with what is needed to show it on the board."""

    moves_before: int  # This many moves had been made before it.
    better_move: str  # This is the move that should have been made, as a person would type it.
    lines: list[str]  # These lines explain the mistake.


class Review(NamedTuple):
    """A Review says how well a finished game was played, both as data and in words."""

    # `review --json` prints these findings.
    data: Json

    # These lines are the whole review in words.
    lines: list[str]

    # These few lines are shown as soon as the game ends.
    brief: Sequence[str] = ()

    # `brief` may be cut short for many players. If it can be, these are its lines in full, with one for each.
    summaries: Sequence[str] = ()

    # A person can step through these mistakes on the board. The costliest comes first.
    mistakes: Sequence[Mistake] = ()

    # These lines are about the game as a whole, which stepping through the mistakes leaves out.
    overview: Sequence[str] = ()

    # These are the first few findings on a one-player game, without the player's name. A duel shows them beside the
    # same lines from the rival's review.
    headlines: Sequence[str] = ()

    # These are shorter and shorter versions of `lines`, for a low window. They leave the details to `mistakes`.
    abridged: Sequence[list[str]] = ()


class Grade(NamedTuple):
    """A Grade says how good one move was."""

    is_right: bool  # The move was the best, or close enough to count as right.
    better_move: str  # This is the move itself if it was right, and otherwise the best one, as a person would type it.
    verdict: str  # This gives the judgement in words.
    reason: str  # This says why the best move is the best.


class Leak(NamedTuple):
    """A Leak is one mistake, labelled with its kind so that a player's habits can be counted across games."""

    moves_before: int  # This many moves had been made before it.
    kind: str  # This is one of the keys of `Coach.leaks`.
    broad_kind: str  # This is such a key too, but several kinds share it. Programs read it in `review --last --json`.
    cost: float  # The mistake lost this many expected points.
    example: str  # This line says where the mistake was made and what was better.
    example_for_json: str  # This is the same line for programs, which read `score yahtzee` even if that scores 0.
    reason: str  # This says why the better move was better.


class HabitText(NamedTuple):
    """A HabitText describes one kind of mistake."""

    title: str  # This names it, as in "Chasing a straight".
    advice: str  # This sentence says what to do differently.


class Lesson(NamedTuple):
    """A Lesson sums up the mistakes that one seat made in one game."""

    given_away: float  # The seat's moves lost this many expected points, compared with the best moves.
    leaks: list[Leak]  # These are its mistakes, in the order in which they were made.


class Coach(NamedTuple, Generic[RulesT, PositionT, EventT, ResultT]):
    """A Coach weighs moves for `--coach`, `review --last` and `drill`. Any of its functions may raise WouldWait."""

    # chances(setup, position, cache) returns lines on how the game stands, such as each seat's chance to win.
    chances: Callable[[PublicSetup[RulesT], PositionT, Cache], list[str]]

    # cost(position, move, cache) returns lines on what a move from that position cost, or none if it was no decision.
    cost: Callable[[PositionT, str, Cache], list[str]]

    # grade(position, move, cache) judges a move from that position by the same standard as `lessons`.
    grade: Callable[[PositionT, str, Cache], Grade]

    # lessons(finished_game, cache) returns a lesson, by seat, for each person whose moves can be weighed.
    lessons: Callable[[FinishedGame[RulesT, PositionT, EventT, ResultT], Cache], dict[int, Lesson]]

    # This maps the key of each kind of leak to its description.
    leaks: Mapping[str, HabitText]


class Costs(NamedTuple):
    """Costs says what the moves of a game for one gave away on average, compared with the best moves."""

    # This is the sum for the whole game, in `Duelling.unit`. It is None if it is not known exactly.
    total: float | None

    # Each turn has its own cost here, or None if that is not known exactly. A game for points gives it in points, and
    # a game for money as a percentage of the wallet, so that 1 is a small cost and 5 a large one in either.
    by_turn: list[float | None]


class Duelling(NamedTuple, Generic[RulesT, PositionT, EventT, ResultT]):
    """Duelling is what `share`, `duel` and `league` need of a game.

    In a duel, two people each play the same seed alone. The first shares their game as a code, and the second sees it
    unfold beside their own, turn by turn.
    """

    # This word names what both people get the same of, such as "cards" or "dice".
    pieces: str

    # This is the game's word for one turn, such as "hand".
    turn_name: str

    # This word names what a score counts, such as "points" or "dollars".
    unit: str

    # A code holds the values of these options. Their order must never change, or old codes would be misread.
    options: tuple[Number, ...]

    # turns_played(position) returns how many turns have been played.
    turns_played: Callable[[PositionT], int]

    # describe_turn(setup, event) describes an event that ends a turn, and returns "" for any other. It must not
    # give away cards or dice that the other person has yet to get.
    describe_turn: Callable[[PublicSetup[RulesT], EventT], str]

    # side_by_side(our_position, rival_position) joins the two games into one position with two seats, for drawing.
    # It also returns the result of the duel, which is None until our game is over. The higher score wins.
    side_by_side: Callable[[PositionT, PositionT], tuple[PositionT, ResultT | None]]

    # costs(finished_game, cache) weighs the moves as a review does, without the words. It may raise WouldWait.
    costs: Callable[[FinishedGame[RulesT, PositionT, EventT, ResultT], Cache], Costs]

    # summarise(setup, result, given_away) says in a few words how a game went. `given_away` is `Costs.total`.
    summarise: Callable[[PublicSetup[RulesT], ResultT, float | None], str]


class Scorekeeping(NamedTuple, Generic[StateT, PositionT]):
    """Scorekeeping is what shared code needs of a game in which people roll real dice, and may correct the score.

    A correction is a move, such as `fix 1 fours 12` or `join Cy`. It belongs to no turn, so any person may make one at
    any time, even when the game is over.
    """

    # is_correction(text) tells whether a move, or a typed line, begins like a correction.
    is_correction: Callable[[str], bool]

    # changes_who_plays(move) tells whether a correction brings a player in, or takes one out.
    changes_who_plays: Callable[[str], bool]

    # next_seats(state, next_player_starts) returns the seats of the following game, in their order of play.
    next_seats: Callable[[StateT, bool], tuple[Seat, ...]]

    # entry_lines(position) returns, for each entry in the picture, the line that a click on it types.
    entry_lines: Callable[[PositionT], tuple[str, ...]]

    # Help lists these once the game is over. Each is something to type, and what it does.
    help_entries: Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False, repr=False)
class Game(Generic[RulesT, StateT, PositionT, EventT, ResultT]):
    """A Game gathers the parts of one game, and lets a type checker see that they agree on its five types.

    The first five parts are required. A game that leaves out one of the others does without that feature.
    """

    # This is the game's own subclass of Rules.
    rules: type[RulesT]

    # The engine deals the game and plays its moves.
    engine: Engine[RulesT, StateT, PositionT, EventT, ResultT]

    # canonical_move(position, text) turns a move as people write it into its one spelling in a record. It raises
    # IllegalMove if it can't.
    canonical_move: Callable[[PositionT, str], str]

    # The view supplies the words, prompts and pictures.
    view: View[RulesT, PositionT, EventT, ResultT]

    # The strategy supplies the computer players and the hints.
    strategy: Strategy[PositionT]

    # intro() returns the question that offers the rules before the first game.
    intro: Callable[[], Intro] | None = None

    # review(finished_game, cache, chart_width) judges how a game was played. With a width of 0 it draws no chart.
    review: Callable[[FinishedGame[RulesT, PositionT, EventT, ResultT], Cache, int], Review] | None = None

    # High scores and the simulator need these figures.
    figures: Figures[RulesT, StateT, ResultT] | None = None

    # highlight(setup, event) returns the words that celebrate an event, or None if it is nothing special.
    highlight: Callable[[PublicSetup[RulesT], EventT], Highlight | None] | None = None

    # With this, a screen can show the dice in order.
    sorting: Sorting[PositionT, EventT] | None = None

    # turn_marker(position) returns a number that changes whenever a turn ends. A game in which one turn can go on for
    # ever supplies it, so that a computer player that never ends its turn can be stopped.
    turn_marker: Callable[[PositionT], int] | None = None

    # advise(position, cache) returns the choices as data, the best first. Each has the key "move".
    advise: Callable[[PositionT, Cache], list[Json]] | None = None

    # odds(position, subject) returns lines on the plain odds of the position. The subject is whatever the player typed
    # after `odds`, such as a box, and is usually empty. It raises BadInput or IllegalMove if there are no such odds.
    odds: Callable[[PositionT, str], list[str]] | None = None

    # The coach weighs single moves, during a game and after it.
    coach: Coach[RulesT, PositionT, EventT, ResultT] | None = None

    # With this, a game for one can be shared as a code and played as a duel.
    duelling: Duelling[RulesT, PositionT, EventT, ResultT] | None = None

    # With this, people who keep score for a game with real dice can correct it, and can come and go.
    scorekeeping: Scorekeeping[StateT, PositionT] | None = None

    # is_out(position, seat) tells whether that seat has been knocked out. War supplies it: one person turns the
    # cards for everybody, and a game with guests must ask somebody who is still in.
    is_out: Callable[[PositionT, int], bool] | None = None

    # leaving_move(setup, position, seats_of_people) is for a game that computers would never end by themselves, as in
    # Acey Ducey. It returns the move that leaves the game if none of those people is still in it, and otherwise None.
    leaving_move: Callable[[PublicSetup[RulesT], PositionT, Sequence[int]], str | None] | None = None

    # prepare(strategy_name, first_position, cache, asked) builds the tables that a strategy will need in games that
    # open with that position. If `asked` is true, it also builds those that are only ever built on request.
    prepare: Callable[[str, PositionT, Cache, bool], None] | None = None


# Shared code holds every game as this type. It hands a game only values that came from that game, so it needs to know
# no more about them.
AnyGame = Game[Rules, State, Position, Event, Result]
