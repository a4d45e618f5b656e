"""Looking back on a game of Yahtzee with the solver watching."""

from cardcli.core.figures import Json
from cardcli.core.game import FinishedGame, Mistake, Review
from cardcli.drawing.words import count
from cardcli.games.yahtzee.coach.decisions import UNIT, Decision, decisions_of, for_the_aim
from cardcli.games.yahtzee.coach.hints import why_inexact
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.system.cache import Cache

_ONLY_TYPED = "With real dice, only what was typed is weighed. The rest counts as luck."
_SHOWN, _BRIEFS = 5, 4


def _errors(decisions: list[Decision]) -> list[Decision]:
    return [each for each in decisions if each.is_error]


def _costliest(decisions: list[Decision]) -> list[Decision]:
    return sorted(_errors(decisions), key=lambda each: -each.cost)


def _with_mistakes(data: Json, lines: list[str], decisions: list[Decision]) -> Review:
    told = [line for each in _costliest(decisions)[:_SHOWN] for line in each.told()]
    mistakes = [Mistake(each.after, each.best, [lines[0], f"Here, {each.verdict}"]) for each in _costliest(decisions)]
    return Review(data, lines + told, lines[:1] if decisions else [], mistakes)


def _compare_with_medium(name: str, decisions: list[Decision]) -> Review:
    others = _errors(decisions)
    lines = [f"{name}: medium agrees with {len(decisions) - len(others)} of {count(len(decisions), 'move')}."]
    data = {"decisions": len(decisions), "differences": [each.as_data() for each in others]}
    return _with_mistakes(data, lines, decisions)


def _grade(headline: str, decisions: list[Decision]) -> Review:
    best = len(decisions) - len(_errors(decisions))
    share = best / len(decisions) if decisions else None
    graded = (
        "No dice were typed, so no move is weighed."
        if share is None
        else f"Best moves: {best} of {len(decisions)} ({share:.0%})"
    )
    data = {
        "given_away": sum(each.cost for each in decisions) / UNIT,
        "decisions": len(decisions),
        "best_share": share and round(share, 4),
        "mistakes": [each.as_data() for each in _costliest(decisions)],
    }
    return _with_mistakes(data, [headline, f"  {graded}"], decisions)


def _split(name: str, decisions: list[Decision], expectation: int, score: int) -> Review:
    # Luck is every step from what a move was expected to bring to what the dice then offered.
    hoped = [expectation, *(each.played_worth for each in decisions)]
    offered = [*(each.best_worth for each in decisions), score * UNIT]
    luck = sum(got - hope for hope, got in zip(hoped, offered, strict=True))
    given_away = sum(each.cost for each in decisions)
    # Shown in tenths, with the rounding left in the luck, so that the line adds up as printed.
    expected_tenths, away_tenths = (round(units * 10 / UNIT) for units in (expectation, given_away))
    luck_tenths = score * 10 - expected_tenths + away_tenths
    graded = _grade(
        f"{name}: {score} = {expected_tenths / 10:.1f} expected {'-' if luck_tenths < 0 else '+'}"
        f" {abs(luck_tenths) / 10:.1f} luck - {away_tenths / 10:.1f} given away",
        decisions,
    )
    return graded._replace(data={"expectation": expectation / UNIT, "luck": luck / UNIT, **graded.data})


def _in_part(name: str, decisions: list[Decision], score: int) -> Review:
    """With no table: the last boxes may be exact, and the rest is held against `medium`."""
    late, early = [each for each in decisions if each.exact], [each for each in decisions if not each.exact]
    if not late:
        return _compare_with_medium(name, early)
    away, turn = sum(each.cost for each in late) / UNIT, late[0].position.round
    exact = _grade(f"{name}: {score}, with {away:.1f} given away from turn {turn} on", late)
    rough = _compare_with_medium(f"{name}, before turn {turn}", early)
    data = rough.data | exact.data | {"decisions": len(decisions)}
    return Review(data, exact.lines + rough.lines, exact.brief, [*exact.mistakes, *rough.mistakes])


def _with_chances(report: Review, decisions: list[Decision]) -> Review:
    """What the moves cost of the chance to win, which the points don't tell."""
    if not any(each.winning for each in decisions):
        return report
    lost, worst = sum(each.chance_lost for each in decisions), max(decisions, key=lambda each: each.chance_lost)
    lines = [f"  Chance given away, over all the moves: {lost:.1%}, estimated." + " The most:" * bool(lost)]
    lines += [f"  {worst.where}: {worst.verdict_on_chance}"] if lost else []
    shown = [Mistake(worst.after, worst.winning, [report.lines[0], f"Here, {worst.verdict_on_chance}"])]
    return Review(
        report.data | {"chance_given_away": round(lost, 4)},
        report.lines + lines,
        report.brief,
        [*report.mistakes, *shown * (bool(lost) and not worst.is_error)],
    )


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    from cardcli.games.yahtzee.coach.win_chart import swings
    from cardcli.games.yahtzee.solver.advice import expected_score

    setup, steps, last = past.setup, list(past.steps), past.last
    seats, expected = setup.reviewed, expected_score(last.rules, last.turns, cache)
    has_chances = last.has_aim and not cache.never_waits  # they are no part of the brief
    players, lines = [], [why_inexact(last.rules, last.turns, cache)] if expected is None else []
    lines += [_ONLY_TYPED] * bool(setup.scorepad)
    brief: list[str] = []
    mistakes: list[Mistake] = []
    for seat in seats:
        name, score = setup.name(seat), last.cards[seat - 1].total
        decisions = [for_the_aim(each, cache) if has_chances else each for each in decisions_of(steps, seat, cache)]
        report = _with_chances(
            _in_part(name, decisions, score)
            if expected is None
            else _split(name, decisions, round(expected * UNIT), score),
            decisions,
        )
        players.append({"seat": seat, "name": name, "score": score, **report.data})
        lines += [*([""] if lines else []), *report.lines]
        brief += report.brief
        mistakes += report.mistakes
    if len(brief) > _BRIEFS:  # a line each would crowd the score cards off the screen
        away = [f"{each['name']} {each['given_away']:.1f}" for each in players if each.get("best_share") is not None]
        brief = [f"Given away: {', '.join(away)}."] if away else []
    course, story = swings(setup, steps, last, seats[0], cache, width) if has_chances else ({}, [])
    data = {"exact": expected is not None, "players": players, **course}
    return Review(data, lines + [""] * bool(story) + story, brief, mistakes, story)
