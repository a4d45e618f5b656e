"""A party is who plays a game, under which rules. The menu asks for one, and remembers the last of each game."""

import contextlib
import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from cardcli import games
from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Choice, Menus
from cardcli.config import Defaults
from cardcli.core import presets
from cardcli.core.declaration import Declaration
from cardcli.core.names import identity, legible, new_name
from cardcli.core.options import Number, whole
from cardcli.drawing.words import count, listing
from cardcli.errors import BadInput
from cardcli.match.new import load_rules
from cardcli.match.seating import seated
from cardcli.system.atomic_write import replacing
from cardcli.system.files import read_file
from cardcli.system.folders import menu_file

_MATCHES = (3, 5, 7, 9)


class Lineup(NamedTuple):
    game: str
    rules: str  # a preset, or the file that the config names
    names: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    keeps_score: bool = False
    length: int | None = None  # for the game's option that shortens it
    best_of: int | None = None

    def __str__(self) -> str:
        game, levels = games.declared(self.game), [level.capitalize() for level in self.levels]
        computers = listing(levels) if levels and game.has_decisions else count(len(levels), "computer")
        rivals = f" against {computers}" * bool(levels) + f", best of {self.best_of}" * bool(self.best_of)
        title = game.scorepad.about if game.scorepad and self.keeps_score else game.title
        return f"{title}, {os.path.basename(self.rules)}, {listing(self.names)}{rivals}"


def remembered() -> list[Lineup]:
    """The latest first. It is only a convenience, so what can't be read is forgotten."""
    with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return [
            Lineup(
                each["game"],
                str(each["rules"]),
                tuple(map(new_name, each["names"])),
                tuple(map(str, each["levels"])),
                each.get("keeps_score") is True,
                whole(each.get("length")),
                whole(each.get("best_of")),
            )
            for each in read_file(menu_file(), json.loads)
            if each["game"] in games.GAMES and each["names"]
        ]
    return []


def remember(party: Lineup) -> None:
    parties = [
        party,
        *(each for each in remembered() if (each.game, each.keeps_score) != (party.game, party.keeps_score)),
    ]
    with contextlib.suppress(OSError):
        menu_file().parent.mkdir(parents=True, exist_ok=True)
        with replacing(menu_file()) as draft:
            draft.write(json.dumps([each._asdict() for each in parties]).encode())


def _last(game: Declaration, defaults: Defaults, keeps_score: bool) -> Lineup:
    alike = (each for each in remembered() if (each.game, each.keeps_score) == (game.name, keeps_score))
    return next(alike, Lineup(game.name, defaults.rules))


def ask_for(game: Declaration, defaults: Defaults, menus: Menus, keeps_score: bool, is_match: bool = False) -> Lineup:
    """Enter gives each question its last answer."""
    last = _last(game, defaults, keeps_score)
    rules = menus.select("Which rules?", _rule_sets(game, defaults), last.rules)
    if keeps_score:
        return Lineup(game.name, rules, *whose_score(game, defaults, menus), keeps_score)
    can_be_alone = not is_match and load_rules(game.name, rules).fewest_seats == 1
    people, levels = who_is_playing(game, menus, can_be_alone, last) if game.chooses_seats else (1, ())
    names, length, best_of = _names(game, people, last, defaults, menus), None, None
    if game.length and (is_match or people + len(levels) > game.seats[0] or people > 1):
        length = _how_long(game.length, last, menus)
    if is_match:
        best_of = menus.select(
            "Best of how many?", [Choice(n, f"{n} games", key=str(n)) for n in _MATCHES], last.best_of
        )
    return Lineup(game.name, rules, names, levels, keeps_score, length, best_of)


def ask_to_host(game: Declaration, defaults: Defaults, menus: Menus) -> dict[str, object]:
    """The options of `host` for that game."""
    last = _last(game, defaults, keeps_score=False)
    sizes = [Choice(size, count(size, "guest"), key=str(size)) for size in range(1, game.seats[-1])]
    given: dict[str, object] = {
        "rules": menus.select("Which rules?", _rule_sets(game, defaults), last.rules),
        "guests": menus.select("How many guests?", sizes),
        "names": [own_name(game, defaults, menus)],
    }
    if game.length:
        given[game.length.name] = _how_long(game.length, last, menus)
    if game.has_decisions:
        helps = [Choice(False, "No"), Choice(True, "Yes", "for everybody")]
        given["hints"] = given["undo"] = menus.select("With hints and undo?", helps)
    return given


def _how_long(option: Number, last: Lineup, menus: Menus) -> int | None:
    lengths = [Choice(0, "To the end"), *(Choice(each, f"{each} {option.name}") for each in option.lengths)]
    return menus.select("How long?", lengths, last.length) or None


def own_name(game: Declaration, defaults: Defaults, menus: Menus) -> str:
    """For a game alone. Unless just one is known, it is asked for, and the first is remembered."""
    known = {identity(name): legible(name) for name in (*_known_names(remembered()), *defaults.names)}
    if len(known) == 1:
        return next(iter(known.values()))
    last = _last(game, defaults, keeps_score=False)
    (name,) = _names(game, 1, last, defaults, menus)
    if not known:
        remember(Lineup(game.name, last.rules, (name,)))
    return name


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
    game: Declaration, menus: Menus, alone: bool = True, last: Lineup | None = None
) -> tuple[int, tuple[str, ...]]:
    """How many people, and the levels of the computers. `alone`: whether the options allow a game for one."""
    names, levels = (last.names, last.levels) if last else ((), ())
    ways = ["Against the computer", "Together", *["Alone"] * (alone and 1 in game.seats)]
    ways += ["People and computers"] * (game.seats[-1] > 2)
    usual = "Together" if len(names) > 1 else "Alone" if names or game.usually_solo else ways[0]
    usual = usual if not levels else ways[0] if len(names) + len(levels) == 2 else ways[-1]
    way = menus.select("Who is playing?", [Choice(title, title) for title in ways], usual)
    if way == "Together":
        return _how_many(range(2, game.seats.stop), len(names), menus), ()
    if way == "Alone":
        return 1, ()
    people, computers, rivals = 1, 1, _rivals(game)
    if way != ways[0]:
        people = _how_many(range(1, game.seats[-1]), len(names), menus)
        sizes = [Choice(size, count(size, "computer"), key=str(size)) for size in range(1, game.seats.stop - people)]
        computers = menus.select("And how many computers?", sizes, len(levels))
    level = menus.select("How good?", rivals, next(iter(levels), None)) if len(rivals) > 1 else game.default_strategy
    return people, (level,) * computers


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


def _known_names(parties: Sequence[Lineup]) -> list[str]:
    """Those that people chose."""
    nameless = {
        seat.name
        for each in games.all_declared()
        for size in (1, each.seats[-1])
        for seat in seated(each, (), size, (), None)
    }
    return [name for each in parties for name in each.names if name not in nameless]


def _names(game: Declaration, people: int, last: Lineup, defaults: Defaults, menus: Menus) -> tuple[str, ...]:
    unnamed = [seat.name for seat in seated(game, (), people, (), None)]
    known = [*_known_names([last, *remembered()]), *defaults.names]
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
