"""This module starts a new game, for commands such as `cardcli war`.

The first prompt has to come quickly, so what only some games need is imported where it is used.

`--players` has two meanings. In Acey Ducey and Yahtzee it counts the people, and each `--vs` adds a computer of some
level, such as "easy". In War nobody decides anything (`has_decisions` is false), so all computers are alike and there
is no `--vs`. There `--players` counts all the seats, and computers fill those that no `--player` names.

Under `--auto` a computer plays in each person's seat. Those seats still count as "people" here.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardcli import config
from cardcli.cli.actions.new_game import NewGame, load_rules_or_default, make_seats, read_game_options
from cardcli.cli.screens import display_settings, output, screen
from cardcli.core.declaration import Declaration
from cardcli.core.options import Option
from cardcli.core.setup import Seat
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import own_rules


class PlayOptions(NamedTuple):
    """PlayOptions holds the options of a game's command. Those with defaults are ones that some games lack."""

    seed: int | None
    rules: str | None
    auto: bool
    delay: float | None
    as_json: bool
    no_save: bool
    raw_game_options: Mapping[str, int | str | None]  # These are the game's own, such as `--wallet`, still unchecked.
    names: Sequence[str] = ()  # Each `--player` gives one.
    levels: Sequence[str] = ()  # Each `--vs` gives one.
    players: int | None = None
    strategy: str | None = None
    best_of: int | None = None


def explain_default_rules(game: Declaration) -> None:
    """Print the rules that the game is played under when none are chosen."""
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    rules = load_rules_or_default(game, defaults, source=None)
    output.say_paragraphs(rules.explain())


def play_game(game: Declaration, options: PlayOptions) -> None:
    """Set up a new game as the options say, and play it."""
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    rules = load_rules_or_default(game, defaults, options.rules)
    if options.strategy is not None and not options.auto:
        raise BadInput("--strategy says who plays under --auto. Add --auto, or leave it out.")
    option_values = read_game_options(game, options.raw_game_options)

    says_who_plays = options.names or options.levels or options.players
    if not says_who_plays and not game.usually_solo:
        options = _decide_who_plays(game, defaults, options, given_options=option_values.keys())
    seats = _seats(game, defaults, options)

    new_game = NewGame(rules, defaults, options.seed, option_values, options.best_of)
    # If `--players` asks for more seats than are taken so far, as it can in War, computers fill the rest.
    seats_wanted = options.players or len(seats)
    match = Match(new_game.setup(seats, fewest_seats=seats_wanted))
    if options.as_json:
        _play_over_pipe(match, options)
        return
    if not options.no_save and not options.auto:
        own_rules.remember(rules, options.rules or defaults.rules)
    _play_on_screen(match, defaults, options)


def _decide_who_plays(
    game: Declaration, defaults: config.Defaults, options: PlayOptions, given_options: Collection[Option[object]]
) -> PlayOptions:
    """Return the options with the players filled in, when none were given for a game that is usually for several.

    That game is Yahtzee. On a terminal the player is asked, and otherwise the usual number of people play.
    """
    if not all(option.allows_seats(game.usual_people) for option in given_options):
        # Yahtzee's `--target` is only for a game alone, so giving it means one player.
        return options._replace(players=1)
    if options.auto or options.as_json or not screen.uses_terminal():
        return options._replace(players=game.usual_people)
    return _ask_who_plays(game, defaults, options, given_options)


def _ask_who_plays(
    game: Declaration, defaults: config.Defaults, options: PlayOptions, given_options: Collection[Option[object]]
) -> PlayOptions:
    """Return the options with the players that the menu's questions choose.

    Names are asked for only under `--real-dice`, where people roll their own dice and cardcli keeps the score.
    """
    from cardcli.cli.menu import questions
    from cardcli.cli.menu.steps import Steps

    steps = Steps(screen.open_menus())
    if game.scorepad in given_options:
        names, levels = steps.run(partial(questions.ask_whose_score, game, defaults))
        return options._replace(players=len(names), names=names, levels=levels)

    # Both `--best-of` and Yahtzee's `--wallet` need an opponent.
    can_be_alone = not options.best_of and all(option.allows_seats(1) for option in given_options)
    people, levels = steps.run(partial(questions.ask_who_is_playing, game, can_be_alone=can_be_alone))
    return options._replace(players=people, levels=levels)


def _seats(game: Declaration, defaults: config.Defaults, options: PlayOptions) -> list[Seat]:
    """Return the seats of the people, and of the computers that `--vs` names."""
    people = _count_people(game, options)
    default_names = defaults.names
    auto_strategy = None
    if options.auto:
        auto_strategy = options.strategy or game.default_strategy
        # A computer that stands in for a lone player takes that player's name. Several are named after their strategy.
        stands_in_for_lone_player = game.usually_solo and people in (None, 1)
        if not stands_in_for_lone_player:
            default_names = ()
    return make_seats(
        game,
        options.names,
        people=people,
        default_names=default_names,
        levels=options.levels,
        auto_strategy=auto_strategy,
    )


def _count_people(game: Declaration, options: PlayOptions) -> int | None:
    """Return how many people play, or None to seat one for each name."""
    if game.has_decisions:
        return options.players
    # In War, `--players` counts the computers too, so the names say how many are people.
    people = max(1, len(options.names))
    if options.players:
        return min(people, options.players)
    return people


def _play_over_pipe(match: Match, options: PlayOptions) -> None:
    from cardcli.cli.playing.pipe import play_over_pipe

    play_over_pipe(match, options.delay or 0, writable=not options.no_save)


def _play_on_screen(match: Match, defaults: config.Defaults, options: PlayOptions) -> None:
    from cardcli.cli.playing.play_loop import PlayLoop

    game_screen = screen.open_screen(match.setup.declaration, defaults, options.delay, watching=options.auto)
    play_loop = PlayLoop(game_screen, writable=not options.no_save, sorts_dice=defaults.sort)
    if options.auto:
        play_loop.watch(match)
    else:
        play_loop.begin(match)
