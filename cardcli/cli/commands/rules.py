"""The command that lists and explains rule sets."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options, tab_completion
from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput

with deferred():
    from cardcli.cli.screens import columns, output
    from cardcli.core import presets, rule_files
    from cardcli.drawing import words
    from cardcli.system import files, toml_files

if TYPE_CHECKING:
    from cardcli.core.rules import Rules


@click.command(
    epilog=options.examples(
        "cardcli rules", "cardcli rules yahtzee official", "cardcli rules war classic --toml > my.toml"
    )
)
@click.argument("game", required=False, shell_complete=tab_completion.game_names)
@click.argument("name", required=False, shell_complete=tab_completion.rules(None))
@click.option("--toml", "as_toml", is_flag=True, help="Print a commented rule file to start from.")
@options.display_options
@options.as_json()
def rules(game: str | None, name: str | None, as_toml: bool, as_json: bool) -> None:
    """List the rule sets, or explain one. NAME is a preset or a file."""
    if as_toml and as_json:
        raise BadInput("Choose one of --toml and --json.")
    game, name = _meant(game, name)
    if name is None and not as_toml:
        _list_presets(game, as_json)
    elif game is None:
        raise BadInput("--toml needs a game, as in: cardcli rules war --toml")
    else:
        _explain(options.chosen_rules(games.parts(games.declared(game)).rules, name), as_toml, as_json)


def _meant(game: str | None, name: str | None) -> tuple[str | None, str | None]:
    """The game and the rule set. A file, or a preset that only one game has, may stand without its game."""
    if game is None or game.lower() in games.GAMES:
        return game and game.lower(), name
    owners = [each.name for each in games.all_declared() if presets.is_preset(each, game)]
    if name is None and len(owners) == 1:
        return owners[0], game
    if name is None and not owners and files.names_a_file(game):
        owner = str(toml_files.read_toml(files.user_path(game)).get("game")).strip().lower()
        if owner not in games.GAMES:
            raise BadInput(f"{game}: game must be {words.listing(games.GAMES, 'or')}.")
        return owner, game
    raise BadInput(words.unknown("game", game, games.GAMES))


def _list_presets(game: str | None, as_json: bool) -> None:
    listed = {
        each.name: {name: presets.preset_summary(each, name) for name in presets.preset_names(each)}
        for each in games.all_declared()
        if game in (None, each.name)
    }
    if as_json:
        output.say_json({"presets": listed})
        return
    for heading, summaries in listed.items():
        output.say(heading)
        columns.say(("", ""), [(f"  {name:10}", summary) for name, summary in summaries.items()])
    output.say("", f"To read one: cardcli rules {game or 'GAME'} NAME. Add --toml for a file to change.")


def _explain(chosen: Rules, as_toml: bool, as_json: bool) -> None:
    if as_toml:
        output.say(*rule_files.to_toml(chosen).split("\n"), wrap=False)
    elif as_json:
        label = rule_files.label(chosen)
        output.say_json({"game": chosen.game, "name": label, "rules": chosen.values(), "text": chosen.explain()})
    else:
        output.say_paragraphs([f"{chosen.declared.title}: {rule_files.title(chosen)}", *chosen.explain()])
