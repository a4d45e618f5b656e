"""This module writes the command that plays one game of a simulation again, so that it can be watched."""

from cardcli.analysis.simulator import Plan, rotated
from cardcli.config import Defaults
from cardcli.core import chance, presets
from cardcli.system import windows


def rerun_command(plan: Plan, strategy: str, seed: int, rules_source: str, defaults: Defaults) -> str:
    """Return the command for the game with this seed. It gives each option whose default would change the game."""
    setup = plan.setup
    game = setup.declaration
    # The strategies move round the seats from one game to the next.
    game_number = chance.games_after(setup.seed, seed)
    first_strategy, *rivals = rotated([strategy, *map(str, plan.rivals)], game_number)

    words = ["cardcli", game.name, "--auto", *_option("--seed", seed)]
    if rules_source != presets.DEFAULT_PRESET or defaults.rules != presets.DEFAULT_PRESET:
        words += _option("--rules", rules_source)
    # War has no decisions, and so no `--strategy`.
    if game.has_decisions and first_strategy != game.default_strategy:
        words += _option("--strategy", first_strategy)

    players = len(setup.seats) - len(rivals)
    if not game.usually_solo or players != game.fewest_seats:
        words += _option("--players", players)

    for option in game.simulation_options:
        value = setup.get(option)
        may_differ_from_default = option.name in defaults.options or value != option.default(unattended=True)
        if value is not None and may_differ_from_default:
            words += _option(option.flag, value)

    for rival in rivals:
        words += _option("--vs", rival)
    return windows.command_line(words)


def _option(flag: str, value: object) -> list[str]:
    """Return the two words that give an option its value."""
    text = str(value)
    if text.startswith("-"):
        # Only a file's name can begin with a dash, and it would be taken for an option.
        return [flag, f"./{text}"]
    return [flag, text]
