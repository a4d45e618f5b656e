"""This module asks the questions that set up a game: its rules, who plays and for how long.

The answers make a Lineup, and the last one of each game is remembered. Enter gives each question the answer that it had
last time. A level is the strategy that a computer plays by, such as "easy".
"""

from enum import Enum

from cardcli.cli.menu.lineup import Lineup, last_lineup
from cardcli.cli.menu.player_names import ask_names, ask_own_name
from cardcli.cli.menu.rule_choices import ask_rules, ask_scorepad_rules
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.options import Number
from cardcli.drawing.words import counted
from cardcli.match.new import load_rules

_SERIES_LENGTHS = (3, 5, 7, 9)


class _WhoPlays(Enum):
    """These are the answers to "Who is playing?"."""

    ONE_COMPUTER = "Against the computer"
    PEOPLE = "Together"
    ALONE = "Alone"
    MIXED = "People and computers"


def ask_lineup(game: Declaration, defaults: Defaults, steps: Steps, *, is_series: bool) -> Lineup:
    """Ask how to set up one game, or a series: the best of several games, which the menu calls a match."""
    last = last_lineup(game, defaults, keeps_score=False)
    rules = ask_rules(game, defaults, steps, last)
    can_be_alone = not is_series and load_rules(game.name, rules).fewest_seats == 1

    people = 1
    levels: tuple[str, ...] = ()
    if game.has_choice_of_seats:
        people, levels = ask_who_is_playing(game, steps, can_be_alone=can_be_alone, last=last)
    names = ask_names(game, defaults, steps, last, people)

    length = None
    # One person with no more computers than the game needs is spared the question of its length.
    is_simplest_game = not is_series and people == 1 and people + len(levels) <= game.fewest_seats
    if game.length_option and not is_simplest_game:
        length = _ask_length(game.length_option, steps, last)

    best_of = None
    if is_series:
        choices = [Choice(games, f"{games} games", key=str(games)) for games in _SERIES_LENGTHS]
        best_of = steps.select("Best of how many?", choices, last.best_of)
    return Lineup(game.name, rules, names, levels, length=length, best_of=best_of)


def ask_scorepad_lineup(game: Declaration, defaults: Defaults, steps: Steps) -> Lineup:
    """Ask how to set up a game in which people roll real dice, and cardcli keeps their score."""
    last = last_lineup(game, defaults, keeps_score=True)
    rules = ask_scorepad_rules(game, defaults, steps, last)
    names, levels = ask_whose_score(game, defaults, steps)
    return Lineup(game.name, rules, names, levels, keeps_score=True)


def ask_host_options(
    game: Declaration, defaults: Defaults, steps: Steps, *, counts_guests: bool = True
) -> dict[str, object]:
    """Ask how to set up a game with guests, and return the answers as the options of `cardcli host GAME`.

    A table for phones takes whoever comes, so it needs no count of its guests.
    """
    last = last_lineup(game, defaults, keeps_score=False)
    options: dict[str, object] = {}
    options["rules"] = ask_rules(game, defaults, steps, last)
    if counts_guests:
        options["guests"] = steps.select("How many guests?", _count_choices("guest", most=game.most_seats - 1))
    options["names"] = [ask_own_name(game, defaults, steps)]
    if game.length_option:
        options[game.length_option.name] = _ask_length(game.length_option, steps, last)
    if game.has_decisions:  # War has none, so there is nothing to hint at or to take back.
        choices = [Choice(value=False, title="No"), Choice(value=True, title="Yes", about="for everybody")]
        allows_help = steps.select("With hints and undo?", choices)
        options["hints"] = allows_help
        options["undo"] = allows_help
    return options


def ask_who_is_playing(
    game: Declaration, steps: Steps, *, can_be_alone: bool, last: Lineup | None = None
) -> tuple[int, tuple[str, ...]]:
    """Return how many people play, and the level of each computer. Enter repeats the answers of `last`, if given."""
    last_people = len(last.names) if last else 0
    last_levels = last.levels if last else ()
    most_seats = game.most_seats

    offered = [_WhoPlays.ONE_COMPUTER, _WhoPlays.PEOPLE]
    if can_be_alone and 1 in game.seats:
        offered.append(_WhoPlays.ALONE)
    if most_seats > 2:
        offered.append(_WhoPlays.MIXED)
    choices = [Choice(answer, answer.value) for answer in offered]
    answer = steps.select("Who is playing?", choices, _usual_answer(game, last_people, len(last_levels)))

    if answer is _WhoPlays.ALONE:
        return 1, ()
    if answer is _WhoPlays.PEOPLE:
        return _ask_how_many_people(steps, least=2, most=most_seats, usual=last_people), ()
    if answer is _WhoPlays.ONE_COMPUTER:
        return 1, (_ask_level(game, steps, last_levels),)

    people = _ask_how_many_people(steps, least=1, most=most_seats - 1, usual=last_people)
    computer_counts = _count_choices("computer", most=most_seats - people)
    computers = steps.select("And how many computers?", computer_counts, len(last_levels))
    return people, (_ask_level(game, steps, last_levels),) * computers


def _usual_answer(game: Declaration, last_people: int, last_computers: int) -> _WhoPlays:
    """Return the answer that describes the last lineup, or if that had nobody, the game's usual one."""
    if last_computers:
        if last_people + last_computers == 2:
            return _WhoPlays.ONE_COMPUTER
        return _WhoPlays.MIXED
    if last_people > 1:
        return _WhoPlays.PEOPLE
    if last_people == 1 or game.usually_solo:
        return _WhoPlays.ALONE
    return _WhoPlays.ONE_COMPUTER


def ask_whose_score(game: Declaration, defaults: Defaults, steps: Steps) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of the people who roll real dice, and the level of the computer, if one joins them."""
    last = last_lineup(game, defaults, keeps_score=True)
    people = _ask_how_many_people(steps, least=1, most=game.most_seats, usual=len(last.names) or game.usual_people)
    names = ask_names(game, defaults, steps, last, people)
    if people + 1 not in game.seats:
        return names, ()

    no_computer = ""
    last_level = last.levels[0] if last.levels else no_computer
    level = steps.select("Does a computer join in?", [Choice(no_computer, "No"), *_level_choices(game)], last_level)
    if level == no_computer:
        return names, ()
    return names, (level,)


def _ask_how_many_people(steps: Steps, *, least: int, most: int, usual: int) -> int:
    choices = []
    for people in range(least, most + 1):
        title = "Just me" if people == 1 else f"{people} people"
        choices.append(Choice(people, title, key=str(people)))
    return steps.select("How many of you?", choices, usual)


def _count_choices(noun: str, *, most: int) -> list[Choice[int]]:
    """Return choices such as "1 guest" and "2 guests", each with its number as its key."""
    return [Choice(number, counted(number, noun), key=str(number)) for number in range(1, most + 1)]


def _ask_level(game: Declaration, steps: Steps, last_levels: tuple[str, ...]) -> str:
    """Ask how well the computers play, if the game has more than one strategy."""
    if len(game.strategies) == 1:
        return game.default_strategy
    last_level = last_levels[0] if last_levels else game.default_strategy
    return steps.select("How good?", _level_choices(game), last_level)


def _level_choices(game: Declaration) -> list[Choice[str]]:
    return [Choice(name, name.capitalize(), game.strategies[name]) for name in game.strategies]


def _ask_length(option: Number, steps: Steps, last: Lineup) -> int | None:
    """Ask for the option that shortens the game, such as `--rounds`. Return None to play to the end."""
    to_the_end = 0
    choices = [Choice(to_the_end, "To the end")]
    choices += [Choice(length, f"{length} {option.name}") for length in option.menu_lengths]
    answer = steps.select("How long?", choices, last.length)
    return None if answer == to_the_end else answer
