"""This module reviews a finished game of Yahtzee: how much of each score was luck, and which moves cost the most.

Each part of a review is itself a Review, and the parts are joined at the end. A part's `headlines` are its lines as a
duel shows them: without the player's name in front, and without the circumstances of each mistake.

The points that a move gives away are how far it falls short of the best move, on average. They are counted in whole
units, UNITS_PER_POINT to a point. A table is a store of results that the solver works out in advance for one rule
set. An aim is what a player plays for besides points: to win, or to reach a target total.
"""

from cardcli.core.figures import Json, Report
from cardcli.core.game import FinishedGame, Mistake, Review
from cardcli.drawing.words import counted, percent
from cardcli.games.yahtzee.coach.decisions import (
    Decision,
    circumstances,
    decisions_of,
    points_given_away,
    verdict_on_chance,
    verdict_on_points,
    weigh_for_aim,
    with_reason,
)
from cardcli.games.yahtzee.coach.evaluation import UNITS_PER_POINT, in_units
from cardcli.games.yahtzee.coach.hints import JSON_DECIMALS, why_inexact
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.system.cache import Cache

_MISTAKES_LISTED = 5
_MISTAKES_LISTED_IF_ABRIDGED = 3
_REASONS_IF_ABRIDGED = (3, 1, 0)  # There is an abridged version of a review with each of these numbers of reasons.
_MOST_BRIEF_LINES = 4  # Any more would crowd the score cards off the screen.
_MOST_HEADLINES = 4


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    """Review the moves of each person, or of every seat if no person played. With a `width` of 0, draw no chart."""
    # The first prompt must not wait for the charts, nor for the solver, which loads NumPy.
    from cardcli.games.yahtzee.coach.win_chart import report_chances
    from cardcli.games.yahtzee.solver.advice import expected_score

    setup = past.setup
    last = past.last_position
    steps = list(past.steps)
    expected = expected_score(last.rules, last.turns, cache)
    # A cache that never waits is used for the brief lines at the end of a game, which give no chances.
    with_chances = last.has_aim and not cache.never_waits

    caveats = []
    if expected is None:
        caveats.append(why_inexact(last.rules, last.turns, cache))
    if setup.scorepad:
        caveats.append("With real dice, only what was typed is weighed. The rest counts as luck.")
    if any(step.events[0]["type"] == "fix" for _, step in steps):
        caveats.append("A turn whose entry was fixed is left out.")

    was_won_at_once = any(card.winning_box for card in last.cards)
    seat_reviews = []
    for seat in setup.reviewed_seats:
        decisions = []
        for decision in decisions_of(steps, seat, cache):
            weighed = weigh_for_aim(decision, cache) if with_chances else decision
            decisions.append(with_reason(weighed, cache))
        name = setup.name(seat)
        score = last.cards[seat - 1].total
        is_whole_game = seat not in last.seating.gone and not was_won_at_once
        seat_review = _review_seat(name, score, decisions, expected, is_whole_game)
        seat_data = {"seat": seat, "name": name, "score": score, **seat_review.data}
        seat_reviews.append(seat_review._replace(data=seat_data))

    story = report_chances(setup, steps, last, cache, width) if with_chances else Report({}, [])
    headlines = []
    if len(setup.seats) == 1:
        headlines = [*caveats, *seat_reviews[0].headlines, *story.lines]
    # The chart comes first, so that it is the part to scroll away if even these lines are too many.
    versions = zip(*(part.abridged for part in seat_reviews), strict=True)
    abridged = [_join_paragraphs([story.lines, caveats, *seat_lines]) for seat_lines in versions]
    return Review(
        data={"exact": expected is not None, "players": [part.data for part in seat_reviews], **story.data},
        lines=_join_paragraphs([caveats, *(part.lines for part in seat_reviews), story.lines]),
        brief=_brief(seat_reviews),
        summaries=[line for part in seat_reviews for line in part.brief],
        mistakes=[mistake for part in seat_reviews for mistake in part.mistakes],
        overview=story.lines,
        headlines=headlines[:_MOST_HEADLINES],
        abridged=abridged,
    )


def _join_paragraphs(paragraphs: list[list[str]]) -> list[str]:
    """Put a blank line between the paragraphs that have any lines."""
    lines: list[str] = []
    for paragraph in paragraphs:
        if lines and paragraph:
            lines.append("")
        lines += paragraph
    return lines


def _brief(seat_reviews: list[Review]) -> list[str]:
    """Return what is said at the end of the game: a line for each seat, or one for all if they are many."""
    lines = [line for part in seat_reviews for line in part.brief]
    if len(lines) <= _MOST_BRIEF_LINES:
        return lines
    graded = [part.data for part in seat_reviews if part.data.get("best_share") is not None]
    if not graded:
        return []
    entries = ", ".join(f"{player['name']} {player['given_away']:.1f}" for player in graded)
    return [f"Given away: {entries}."]


def _review_seat(
    name: str, score: int, decisions: list[Decision], expected: float | None, is_whole_game: bool
) -> Review:
    """Review one seat. `expected` is the mean score of perfect play, or None if the rules have no table at hand."""
    if expected is None:
        on_points = _review_without_table(name, score, decisions)
    elif not is_whole_game:
        on_points = _review_part_of_a_game(name, score, decisions)
    else:
        on_points = _review_with_table(name, score, decisions, expected)
    if any(decision.is_weighed_for_aim for decision in decisions):
        return _add_chance_given_away(on_points, decisions)
    return on_points


def _review_with_table(name: str, score: int, decisions: list[Decision], expected: float) -> Review:
    """Split the score into what perfect play expects, what luck added and what the moves gave away."""
    expected_units = in_units(expected)
    given_away_units = sum(decision.cost for decision in decisions)
    # What neither the expectation nor the moves account for came from the dice.
    luck_units = score * UNITS_PER_POINT - expected_units + given_away_units

    graded = _grade_moves(name, _score_as_a_sum(score, expected_units, given_away_units), decisions)
    split = {"expectation": expected_units / UNITS_PER_POINT, "luck": luck_units / UNITS_PER_POINT}
    return graded._replace(data=split | graded.data)


def _review_part_of_a_game(name: str, score: int, decisions: list[Decision]) -> Review:
    """Review a seat whose game ended early, so that its score can't be compared with what perfect play expects."""
    summary = f"{score} in part of a game, with {points_given_away(decisions):.1f} given away"
    graded = _grade_moves(name, summary, decisions)
    return graded._replace(data={"expectation": None, "luck": None} | graded.data)


def _score_as_a_sum(score: int, expected_units: int, given_away_units: int) -> str:
    """Write the split of a score in tenths. The luck takes up the rounding, so that the line adds up as printed."""
    expected = round(expected_units / UNITS_PER_POINT, 1)
    given_away = round(given_away_units / UNITS_PER_POINT, 1)
    luck = round(score - expected + given_away, 1)
    sign = "-" if luck < 0 else "+"
    return f"{score} = {expected:.1f} expected {sign} {abs(luck):.1f} luck - {given_away:.1f} given away"


def _review_without_table(name: str, score: int, decisions: list[Decision]) -> Review:
    """Grade the last moves, which are exact without a table, and compare the rest with the strategy `medium`."""
    exact = [decision for decision in decisions if decision.exact]
    estimated = [decision for decision in decisions if not decision.exact]
    if not exact:
        return _compare_with_medium(name, estimated)

    turn = exact[0].position.round
    graded = _grade_moves(name, f"{score}, with {points_given_away(exact):.1f} given away from turn {turn} on", exact)
    compared = _compare_with_medium(name, estimated, before_turn=turn)
    return Review(
        data=compared.data | graded.data | {"decisions": len(decisions)},
        lines=graded.lines + compared.lines,
        brief=graded.brief,
        mistakes=[*graded.mistakes, *compared.mistakes],
        headlines=[*graded.headlines, *compared.headlines],
        abridged=[first + second for first, second in zip(graded.abridged, compared.abridged, strict=True)],
    )


def _grade_moves(name: str, summary: str, decisions: list[Decision]) -> Review:
    """Review moves whose costs are known exactly, under a line that sums up the score."""
    mistakes = _costliest_first(decisions)
    if decisions:
        best_moves = len(decisions) - len(mistakes)
        share = best_moves / len(decisions)
        best_share = round(share, JSON_DECIMALS)
        tally = f"  Best moves: {best_moves} of {len(decisions)} ({share:.0%})"
    else:
        best_share = None
        tally = "  No dice were typed, so no move is weighed."
    data: Json = {
        "given_away": points_given_away(decisions),
        "decisions": len(decisions),
        "best_share": best_share,
        "mistakes": [mistake.as_data() for mistake in mistakes],
    }
    opening = Review(data, lines=[f"{name}: {summary}", tally], headlines=[summary, tally])
    return _add_mistakes(opening, decisions)


def _compare_with_medium(name: str, decisions: list[Decision], before_turn: int | None = None) -> Review:
    """Review moves whose costs are only estimated, by whether the strategy `medium` would have made them."""
    differences = [decision for decision in decisions if decision.is_mistake]
    agreed = len(decisions) - len(differences)
    summary = f"medium agrees with {agreed} of {counted(len(decisions), 'move')}."
    if before_turn is None:
        line = f"{name}: {summary}"
        headline = summary
    else:
        line = f"{name}, before turn {before_turn}: {summary}"
        headline = line
    data = {"decisions": len(decisions), "differences": [decision.as_data() for decision in differences]}
    return _add_mistakes(Review(data, lines=[line], headlines=[headline]), decisions)


def _costliest_first(decisions: list[Decision]) -> list[Decision]:
    """Return the mistakes among the decisions, the costliest first."""
    mistakes = [decision for decision in decisions if decision.is_mistake]
    return sorted(mistakes, key=lambda mistake: -mistake.cost)


def _add_mistakes(opening: Review, decisions: list[Decision]) -> Review:
    """Complete a part of a review: list its costliest mistakes, and keep them all for showing on the board."""
    first_line = opening.lines[0]
    mistakes = _costliest_first(decisions)
    listed = mistakes[:_MISTAKES_LISTED]
    findings = [_finding(mistake) for mistake in listed]

    lines = list(opening.lines)
    for mistake, finding in zip(listed, findings, strict=True):
        lines += [finding, f"    {circumstances(mistake)}", f"    {mistake.reason}"]
    lines += _count_unlisted(mistakes[_MISTAKES_LISTED:])
    abridged = [opening.lines + _abridge(mistakes, reasons) for reasons in _REASONS_IF_ABRIDGED]

    for_the_board = [
        Mistake(
            mistake.moves_before, mistake.better, [first_line, f"Here, {verdict_on_points(mistake)}", mistake.reason]
        )
        for mistake in mistakes
        if not mistake.serves_the_aim
    ]
    return Review(
        opening.data,
        lines,
        brief=[first_line] if decisions else [],
        mistakes=for_the_board,
        headlines=[*opening.headlines, *findings],
        abridged=abridged,
    )


def _finding(mistake: Decision) -> str:
    return f"  {mistake.turn_and_dice}: {verdict_on_points(mistake)}"


def _abridge(mistakes: list[Decision], reasons: int) -> list[str]:
    """List only the first few mistakes, without their circumstances, and give this many of their reasons."""
    lines = []
    for rank, mistake in enumerate(mistakes[:_MISTAKES_LISTED_IF_ABRIDGED]):
        lines.append(_finding(mistake))
        if rank < reasons:
            lines.append(f"    {mistake.reason}")
    return lines + _count_unlisted(mistakes[_MISTAKES_LISTED_IF_ABRIDGED:])


def _count_unlisted(unlisted: list[Decision]) -> list[str]:
    """Say in a line how many mistakes a list leaves out, if there are any."""
    if not unlisted:
        return []
    if unlisted[0].exact:
        return [f"  And {counted(len(unlisted), 'smaller mistake')}."]
    return [f"  And {counted(len(unlisted), 'other difference')}."]


def _add_chance_given_away(on_points: Review, decisions: list[Decision]) -> Review:
    """Add what the moves cost of the chance to win or to reach the target, which the points don't tell."""
    lost = sum(decision.chance_lost for decision in decisions)
    mistakes = list(on_points.mistakes)
    reason_lines = []
    if lost:
        worst = max(decisions, key=lambda decision: decision.chance_lost)
        verdict = verdict_on_chance(worst)
        # The dice win back some of what is lost, so the sum can pass 100%, which `percent` would not write.
        total = percent(lost) if lost < 1 else f"{lost:.1%}"
        lines = [
            f"  Chance given away, over all the moves: {total}, estimated. The most:",
            f"  {worst.turn_and_dice}: {verdict}",
        ]
        reason_lines.append(f"    {worst.reason}")
        # A move that also cost points is among the mistakes already.
        if not worst.is_mistake:
            on_the_board = [on_points.lines[0], f"Here, {verdict}", worst.reason]
            mistakes.append(Mistake(worst.moves_before, worst.best_for_aim, on_the_board))
    else:
        lines = ["  Chance given away, over all the moves: 0.0%, estimated."]
    return on_points._replace(
        data=on_points.data | {"chance_given_away": round(lost, JSON_DECIMALS)},
        lines=on_points.lines + lines + reason_lines,
        mistakes=mistakes,
        headlines=[*on_points.headlines, *lines],
    )
