"""This module declares `cardcli rules`, which lists and explains rule sets."""

import click

from cardcli.cli.commands import options, tab_completion


@click.command(
    epilog=options.examples(
        "cardcli rules",
        "cardcli rules yahtzee official",
        "cardcli rules war classic --toml > my.toml",
    )
)
@click.argument("game", required=False, shell_complete=tab_completion.game_names)
@click.argument("name", required=False, shell_complete=tab_completion.presets(game=None))
@click.option("--toml", "as_toml", is_flag=True, help="Print a commented rule file to start from.")
@options.display_options
@options.as_json()
def rules(game: str | None, name: str | None, as_toml: bool, as_json: bool) -> None:
    """List the rule sets, or explain one. NAME is a preset or a file."""
    from cardcli.cli.actions.rules import show_rules

    show_rules(game, name, as_toml, as_json)
