"""This module lists the presets, which are the built-in rule sets, or explains one rule set, for `cardcli rules`."""

from cardcli import games
from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output
from cardcli.core import presets, rule_names, rule_template
from cardcli.core.rules import Rules
from cardcli.drawing.words import join_list, unknown_name_message
from cardcli.errors import BadInput
from cardcli.system import files, toml_files


def show_rules(game: str | None, name: str | None, as_toml: bool, as_json: bool) -> None:
    """Explain the rule set with this name, or with no name, list the presets."""
    if as_toml and as_json:
        raise BadInput("Choose one of --toml and --json.")

    if game is not None:
        if game.lower() in games.GAMES:
            game = game.lower()
        elif name is None:
            # In `cardcli rules official`, the only argument names a rule set and not a game.
            name = game
            game = _game_of_rule_set(name)
        else:
            raise BadInput(unknown_name_message("game", game, games.GAMES))

    if name is None and not as_toml:
        _list_presets(game, as_json)
        return
    if game is None:
        raise BadInput("--toml needs a game, as in: cardcli rules war --toml")
    rules_class = games.load_game(games.declaration_of(game)).rules
    _explain(load_chosen_rules(rules_class, name), as_toml, as_json)


def _game_of_rule_set(name: str) -> str:
    """Return the game that a rule file says it is for, or the only game that has a preset of this name."""
    games_with_preset = [
        declaration.name for declaration in games.all_declarations() if presets.is_preset(declaration, name)
    ]
    if len(games_with_preset) == 1:
        return games_with_preset[0]
    if games_with_preset or not files.looks_like_path(name):
        raise BadInput(unknown_name_message("game", name, games.GAMES))

    values = toml_files.read_toml(files.user_path(name))
    game = str(values.get("game")).strip().lower()
    if game not in games.GAMES:
        raise BadInput(f"{name}: game must be {join_list(games.GAMES, 'or')}.")
    return game


def _list_presets(game: str | None, as_json: bool) -> None:
    """Print the presets of one game, or with None, of every game."""
    summaries_by_game = {}
    for declaration in games.all_declarations():
        if game is None or game == declaration.name:
            names = presets.preset_names(declaration)
            summaries_by_game[declaration.name] = {name: presets.preset_summary(declaration, name) for name in names}
    if as_json:
        output.say_json({"presets": summaries_by_game})
        return

    from cardcli.cli.screens import columns  # This loads rich, which only this list needs.

    for game_name, summaries in summaries_by_game.items():
        output.say(game_name)
        columns.say(("", ""), [(f"  {name:10}", summary) for name, summary in summaries.items()])
    game_argument = game or "GAME"
    output.say("", f"To read one: cardcli rules {game_argument} NAME. Add --toml for a file to change.")


def _explain(rules: Rules, as_toml: bool, as_json: bool) -> None:
    if as_toml:
        output.say(*rule_template.to_toml(rules).split("\n"), wrap=False)
    elif as_json:
        label = rule_names.label(rules)
        output.say_json({"game": rules.game, "name": label, "rules": rules.values(), "text": rules.explain()})
    else:
        output.say_paragraphs([f"{rules.declaration.title}: {rule_names.title(rules)}", *rules.explain()])
