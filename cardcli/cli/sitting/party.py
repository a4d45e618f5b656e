"""A party is who plays a game, under which rules. The menu asks for one, and remembers the last of each game."""

import contextlib
import json
import os
from typing import NamedTuple

from cardcli import games
from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Choice, Menus
from cardcli.config import Defaults
from cardcli.core import presets
from cardcli.core.declaration import Declaration
from cardcli.core.names import identity, new_name
from cardcli.drawing.words import listing
from cardcli.errors import BadInput
from cardcli.match.seating import seated
from cardcli.system.drafts import replacing
from cardcli.system.files import read_file
from cardcli.system.folders import menu_file


class Party(NamedTuple):
    game: str
    rules: str  # a preset, or the file that the config names
    names: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    keeps_score: bool = False

    def __str__(self) -> str:
        rivals = f" against {listing(level.capitalize() for level in self.levels)}" if self.levels else ""
        game = games.declared(self.game)
        title = game.scorepad.about if game.scorepad and self.keeps_score else game.title
        return f"{title}, {os.path.basename(self.rules)}, {listing(self.names)}{rivals}"


def remembered() -> list[Party]:
    """The latest first. It is only a convenience, so what can't be read is forgotten."""
    with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return [
            Party(
                each["game"],
                str(each["rules"]),
                tuple(map(new_name, each["names"])),
                tuple(map(str, each["levels"])),
                each.get("keeps_score") is True,
            )
            for each in read_file(menu_file(), json.loads)
            if each["game"] in games.GAMES and each["names"]
        ]
    return []


def remember(party: Party) -> None:
    parties = [
        party,
        *(each for each in remembered() if (each.game, each.keeps_score) != (party.game, party.keeps_score)),
    ]
    with contextlib.suppress(OSError):
        menu_file().parent.mkdir(parents=True, exist_ok=True)
        with replacing(menu_file()) as draft:
            draft.write(json.dumps([each._asdict() for each in parties]).encode())


def _last(game: Declaration, defaults: Defaults, keeps_score: bool) -> Party:
    alike = (each for each in remembered() if (each.game, each.keeps_score) == (game.name, keeps_score))
    return next(alike, Party(game.name, defaults.rules))


def ask_for(game: Declaration, defaults: Defaults, menus: Menus, keeps_score: bool) -> Party:
    """Enter gives each question its last answer."""
    last = _last(game, defaults, keeps_score)
    rules = menus.select("Which rules?", _rule_sets(game, defaults), last.rules)
    if keeps_score:
        return Party(game.name, rules, *whose_score(game, defaults, menus), keeps_score)
    people, levels = (game.usual_people, ()) if game.usually_solo else who_is_playing(game, menus, last=last)
    return Party(game.name, rules, _names(game, people, last, defaults, menus), levels)


def _rule_sets(game: Declaration, defaults: Defaults) -> list[Choice[str]]:
    summaries = {name: presets.preset_summary(game, name) for name in presets.preset_names(game)}
    choices = [Choice(name, name, text[:1].lower() + text[1:].removesuffix(".")) for name, text in summaries.items()]
    # A variant comes after the game that it is like, and a later preset after the earlier ones.
    choices.sort(
        key=lambda choice: (
            choice.about.startswith("like "),
            sum(choice.value not in each.presets for each in game.releases),
        )
    )
    if not presets.is_preset(game, defaults.rules):
        choices.append(Choice(defaults.rules, os.path.basename(defaults.rules), "your own, from config.toml"))
    return choices


def who_is_playing(
    game: Declaration, menus: Menus, alone: bool = True, last: Party | None = None
) -> tuple[int, tuple[str, ...]]:
    """How many people, and the levels of the computers. `alone`: whether the options allow a game for one."""
    names, levels = (last.names, last.levels) if last else ((), ())
    ways = ["Against the computer", "Together", *["Alone"] * (alone and 1 in game.seats)]
    usual = 0 if levels or not names else 1 if len(names) > 1 else 2
    way = menus.select("Who is playing?", [Choice(place, title) for place, title in enumerate(ways)], usual)
    if way == 1:
        return _how_many(range(2, game.seats.stop), len(names), menus), ()
    if way == 2:
        return 1, ()
    rivals = _rivals(game)
    return 1, (
        menus.select("How good?", rivals, next(iter(levels), None)) if len(rivals) > 1 else game.default_strategy,
    )


def whose_score(game: Declaration, defaults: Defaults, menus: Menus) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the people at a real table, and the level of any computer that joins them."""
    last = _last(game, defaults, keeps_score=True)
    people = _how_many(range(1, game.seats.stop), len(last.names) or game.usual_people, menus)
    names, level = _names(game, people, last, defaults, menus), ""
    if people + 1 in game.seats:
        level = menus.select("Does a computer join in?", [Choice("", "No"), *_rivals(game)], "".join(last.levels[:1]))
    return names, (level,) if level else ()


def _how_many(sizes: range, usual: int, menus: Menus) -> int:
    choices = [Choice(people, f"{people} people" if people > 1 else "Just me", key=str(people)) for people in sizes]
    return menus.select("How many of you?", choices, usual)


def _rivals(game: Declaration) -> list[Choice[str]]:
    return [Choice(name, name.capitalize(), game.strategies[name]) for name in game.strategy_names]


def _names(game: Declaration, people: int, last: Party, defaults: Defaults, menus: Menus) -> tuple[str, ...]:
    unnamed = [seat.name for seat in seated(game, (), people, (), None)]
    nameless = {
        seat.name
        for each in games.all_declared()
        for size in (1, each.seats[-1])
        for seat in seated(each, (), size, (), None)
    }
    known = [*(name for each in (last, *remembered()) for name in each.names if name not in nameless), *defaults.names]
    names: list[str] = []
    while len(names) < len(unnamed):
        taken = set(map(identity, names))
        usual = next(name for name in (*known, *unnamed[len(names) :], *unnamed) if identity(name) not in taken)
        question = "What is your name?" if len(unnamed) == 1 else f"Who is player {len(names) + 1}?"
        try:
            if identity(name := new_name(menus.text(question, usual))) in taken:
                raise BadInput(f"{name} has a seat already.")
            names.append(name)
        except BadInput as error:
            output.say(str(error))
    return tuple(names)
