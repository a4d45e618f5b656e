"""This module sums up what may come of a move by the end of its turn, as the facts from which reasons are made.

Moves are spelled as people read them: `keep 66`, `score chance` or `skip`. An aim is what a player plays for besides
points: to win, or to reach a target total. The solver loads NumPy, so this module must not be imported before the
first prompt.
"""

from typing import NamedTuple

from cardcli.games.yahtzee.coach.evaluation import odds_of, ranked_moves
from cardcli.games.yahtzee.input.notation import as_keep_move, faces_of_keep, is_keep
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import advice
from cardcli.games.yahtzee.solver.moves import CHANCE_TIE, POINTS_TIE, TurnWorths
from cardcli.games.yahtzee.solver.outlook import Outlook, TurnEnd
from cardcli.system.cache import Cache

# Two kinds of end are set apart from their boxes, and each is treated as a box of its own. No box's name has a space.
NOTHING = "no points"  # The turn is skipped, or a box is struck out.
ANOTHER_YAHTZEE = "another yahtzee"  # The dice are a joker, or earn the extra bonus, whichever box they go in.

_DECIMALS = 4  # Chances are reported, and ranked, to this many places.


def box_scored_in(end: TurnEnd) -> str:
    """Return the box in which a turn scores some points, or else NOTHING or ANOTHER_YAHTZEE."""
    if end.is_another_yahtzee:
        return ANOTHER_YAHTZEE
    if end.points:
        return end.move.removeprefix("score ")
    return NOTHING


class Forecast(NamedTuple):
    """A Forecast lists the ways in which a turn may end after one move. After a box or a skip there is only one."""

    move: str
    ends: list[TurnEnd]
    is_for_win_or_target: bool  # If so, an end's worth is its chance of that. Otherwise it is the points to come.

    @property
    def worth(self) -> float:
        """Return what the move is worth on average."""
        return sum(end.chance * end.worth for end in self.ends)

    @property
    def is_hopeless(self) -> bool:
        """Tell whether the aim is played for, and the move leaves no chance of it."""
        return self.is_for_win_or_target and self.worth < self._tie

    @property
    def _tie(self) -> float:
        """Return how close two worths must be to count as equal."""
        return CHANCE_TIE if self.is_for_win_or_target else float(POINTS_TIE)

    def ends_in(self, box: str) -> list[TurnEnd]:
        """Return the ends that score in this box, which may be NOTHING or ANOTHER_YAHTZEE."""
        return [end for end in self.ends if box_scored_in(end) == box]

    def chance_of(self, box: str, least_points: int = 0) -> float:
        """Return the chance that the turn scores in this box, with at least so many points."""
        return sum(end.chance for end in self.ends_in(box) if end.points >= least_points)

    def mean_points_in(self, box: str) -> float:
        """Return what the turn scores on average, when it does score in this box."""
        return sum(end.chance * end.points for end in self.ends_in(box)) / self.chance_of(box)

    def boxes_by_chance(self) -> list[str]:
        """List the boxes in which the turn may end, NOTHING among them, with the likeliest first."""
        return _likeliest_boxes(self.ends)

    def ends_badly_in(self, box: str) -> bool:
        """Tell whether ending in this box is, on average, worse than the move as a whole."""
        average = self.worth
        return sum(end.chance * (end.worth - average) for end in self.ends_in(box)) < 0

    def mean_gain_and_loss(self, worth: float) -> tuple[float, float]:
        """Return how far above this worth the better ends are on average, and how far below it the worse ones."""
        gains = sum(end.chance * max(0, end.worth - worth) for end in self.ends)
        losses = sum(end.chance * max(0, worth - end.worth) for end in self.ends)
        return gains / self.chance_above(worth), losses / self.chance_below(worth)

    def chance_above(self, worth: float) -> float:
        """Return the chance that the turn ends worth more than this."""
        return sum(end.chance for end in self.ends if end.worth > worth + self._tie)

    def chance_below(self, worth: float) -> float:
        """Return the chance that the turn ends worth less than this."""
        return sum(end.chance for end in self.ends if end.worth < worth - self._tie)

    def successes(self) -> list[TurnEnd]:
        """Return the ends that are at least as good as the move is on average."""
        average = self.worth
        return [end for end in self.ends if end.worth >= average - self._tie]

    def goals(self) -> list[str]:
        """List the boxes that the move is played for, with the likeliest success first.

        A box that only catches the failures is no goal, however often the turn ends there.
        """
        return [box for box in _likeliest_boxes(self.successes()) if box != NOTHING]


def _likeliest_boxes(ends: list[TurnEnd]) -> list[str]:
    """List the boxes of these ends, by falling chance."""
    chance_by_box: dict[str, float] = {}
    for end in ends:
        box = box_scored_in(end)
        chance_by_box[box] = chance_by_box.get(box, 0) + end.chance
    return sorted(chance_by_box, key=lambda box: (-round(chance_by_box[box], _DECIMALS), box))


class Forecaster:
    """A Forecaster gives the forecast of any legal move in one position."""

    def __init__(self, position: Position, cache: Cache, *, for_aim: bool = False) -> None:
        """Assume that the rest of the turn is played for points, or with `for_aim` for the best chance of the aim."""
        self.position = position
        options, self.exact = ranked_moves(position, cache)
        # These are the points still to come after each move, with the best move for points first.
        self.expected = {as_keep_move(position, option.move): option.expected for option in options}

        odds = odds_of(position, cache) if for_aim and self.exact else None
        self.is_for_win_or_target = odds is not None
        # This is what each move is worth: its expected points, or its chance if the aim is played for.
        self.worths = self.expected
        turn_chances = None
        if odds is not None:
            self.worths = {as_keep_move(position, option.move): odds.by_move[option.move] for option in options}
            turn_chances = _chances_with_any_dice(position, cache)
        self.outlook = Outlook(position, advice.points_with_any_dice(position, cache), turn_chances)

    def forecast(self, move: str) -> Forecast:
        """Return the ways in which the turn may end after this move."""
        if is_keep(move):
            return Forecast(move, self.outlook.ends_after(faces_of_keep(move)), self.is_for_win_or_target)
        only_end = TurnEnd(move, self.points_of(move), chance=1, worth=self.worths[move])
        return Forecast(move, [only_end], self.is_for_win_or_target)

    def points_of(self, stop: str) -> int:
        """Return what a move that ends the turn writes on the card, without any bonus."""
        if stop == "skip":
            return 0
        return self.position.pays[stop.removeprefix("score ")]

    def ends_in_by_move(self) -> dict[str, dict[str, float]]:
        """Return, for every legal move, the chance that the turn ends in each box or in a skip, the likeliest first."""
        keeps = [move for move in self.expected if is_keep(move)]
        stops_by_move = {move: {move: 1.0} for move in self.expected}
        if keeps:
            stop_chances = self.outlook.chances_of_stops([faces_of_keep(keep) for keep in keeps])
            stops_by_move.update(zip(keeps, stop_chances, strict=True))
        return {move: _by_box(stops) for move, stops in stops_by_move.items()}


def _chances_with_any_dice(position: Position, cache: Cache) -> TurnWorths:
    # A hint for points alone need not wait for this part of the solver to load.
    from cardcli.games.yahtzee.solver.chances import chances_with_any_dice

    return chances_with_any_dice(position, cache)


def _by_box(chance_by_stop: dict[str, float]) -> dict[str, float]:
    """Key the chances of moves such as `score sixes` by their boxes. Round them, and leave out any that come to 0."""
    by_box: dict[str, float] = {}
    for stop, chance in chance_by_stop.items():
        # A player's own card may have a box called skip, and then the two chances are added.
        box = stop.removeprefix("score ")
        by_box[box] = round(by_box.get(box, 0) + chance, _DECIMALS)
    likeliest_first = sorted(by_box, key=lambda box: -by_box[box])
    return {box: by_box[box] for box in likeliest_first if by_box[box]}
