"""What `cardcli rules` prints."""

from cardcli.cli.screens import output
from cardcli.core import presets, rules
from cardcli.drawing.words import listing, unknown
from cardcli.errors import BadInput
from cardcli.games import GAMES
from cardcli.system.files import names_a_file, read_toml, user_path


def meant(game: str | None, name: str | None) -> tuple[str | None, str | None]:
    """The game and the rule set. A file, or a preset that only one game has, may stand without its game."""
    if game is None or game.lower() in GAMES:
        return game and game.lower(), name
    owners = [each for each in GAMES if presets.is_preset(each, game)]
    if name is None and len(owners) == 1:
        return owners[0], game
    if name is None and not owners and names_a_file(game):
        owner = str(read_toml(user_path(game)).get("game")).strip().lower()
        if owner not in GAMES:
            raise BadInput(f"{game}: game must be {listing(GAMES, 'or')}.")
        return owner, game
    raise BadInput(unknown("game", game, GAMES))


def list_presets(game: str | None, as_json: bool) -> None:
    listed = {
        each: {name: presets.preset_summary(each, name) for name in presets.preset_names(each)}
        for each in ([game] if game else GAMES)
    }
    if as_json:
        output.say_json({"presets": listed})
        return
    for each, summaries in listed.items():
        output.say(each)
        output.say_table(("", ""), [(f"  {name:10}", summary) for name, summary in summaries.items()])
    output.say("", f"To read one: cardcli rules {game or 'GAME'} NAME. Add --toml for a file to change.")


def explain(chosen: rules.Rules, as_toml: bool, as_json: bool) -> None:
    label = rules.label(chosen)
    if as_toml:
        output.say(*rules.to_toml(chosen).split("\n"), wrap=False)
    elif as_json:
        output.say_json({"game": chosen.game, "name": label, "rules": chosen.values(), "text": chosen.explain()})
    else:
        output.say_paragraphs([f"{GAMES[chosen.game].title}: {label}", *chosen.explain()])
