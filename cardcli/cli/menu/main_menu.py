"""The front door: a menu that runs commands, and that each comes back to."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Protocol

from cardcli import config, games
from cardcli.analysis.lessons import USUAL_GAMES
from cardcli.cli.menu import lineup
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.choices import Back, Choice
from cardcli.core.declaration import Declaration
from cardcli.drawing.words import count, listing
from cardcli.errors import BadInput
from cardcli.host import extra
from cardcli.saves import ids, store
from cardcli.saves.summary import Summary

_LOOK_BACK = 30  # the latest games, so that a long history doesn't slow the menu
_REVIEWS = 9

Action = Callable[[], object]


class Run(Protocol):
    def __call__(self, command: str, /, **given: object) -> object: ...


def _latest(saved: list[str], finished: bool, how_many: int) -> list[Summary]:
    fitting = store.summaries(store.Filter(finished=finished), lambda fault: None, saved[:_LOOK_BACK])
    with contextlib.closing(fitting):
        return list(islice(fitting, how_many))


class Menu:
    def __init__(self, run: Run) -> None:
        self._run, self._menus = run, screen.open_menus()

    def serve(self) -> None:
        self._menus.greet()
        while True:
            try:
                display_settings.use_defaults(None)
                if not (action := self._menus.select("What shall we play?", list(self._choices()))):
                    return
                action()
            except Back:
                continue
            except BadInput as error:
                output.note(*f"Error: {error}".split("\n"))

    def _choices(self) -> Iterator[Choice[Action | None]]:
        """Enter goes on with the latest game, or else plays the last party again. The digits never move."""
        first: list[Choice[Action | None]] = [
            Choice(partial(self._play, last), "Again", str(last), "a") for last in lineup.remembered()[:1]
        ]
        saved = ids.saved_ids()
        for game_id, heading, status in _latest(saved, finished=False, how_many=1):
            about = (
                f"{games.declared(heading.game).title}, {listing(heading.players)}, {count(status.moves, 'move')} in"
            )
            going_on: Choice[Action | None] = (
                Choice(partial(self._run, "host", resume=game_id), "Continue with guests", about, "c")
                if heading.is_hosted
                else Choice(partial(self._run, "resume", which=game_id), "Continue", about, "c")
            )
            first.insert(0 if game_id == saved[0] else len(first), going_on)
        yield from first
        for game in games.all_declared():
            yield Choice(partial(self._set_up, game), game.title, game.about)
        yield Choice(partial(self._report, "daily"), "Today's game", "everybody gets the same dice", "t")
        yield Choice(self._with_friends, "With friends", "a table to join by ssh, a match, or a duel by chat", "f")
        for game in games.all_declared():
            if game.scorepad:
                yield Choice(partial(self._set_up, game, keeps_score=True), "Keep score", game.scorepad.about, "k")
        yield Choice(partial(self._report, "history", limit=max(1, output.height() - 3)), "History", "your past games")
        yield Choice(partial(self._report, "stats"), "Statistics", "totals and high scores")
        yield Choice(self._review, "Review", "what your moves cost, and how lucky you were")
        if saved:
            yield Choice(
                partial(self._report, "review", last=USUAL_GAMES), "Leaks", "the mistakes that you repeat", "l"
            )
            yield Choice(partial(self._report, "drill"), "Drill", "play your costliest positions again", "d")
        yield Choice(None, "Quit", key="q")

    def _with_friends(self) -> None:
        ways: list[Choice[Action]] = [
            Choice(self._match, "Match", "the best of several games"),
            Choice(self._share, "Share", "challenge a friend to a game that you played alone"),
            Choice(partial(self._report, "duel"), "Duel", "take up a friend's challenge"),
            Choice(self._host, "Host", "open a table that friends join with ssh"),
        ]
        self._menus.select("What with friends?", ways)()

    def _game_for_several(self) -> Declaration:
        offered = [Choice(game, game.title) for game in games.all_declared() if game.chooses_seats]
        return self._menus.select("Which game?", offered)

    def _match(self) -> None:
        self._set_up(self._game_for_several(), is_match=True)

    def _host(self) -> None:
        extra.require_libraries()
        game = self._game_for_several()
        self._run(f"host {game.name}", **lineup.ask_to_host(game, config.defaults_for(game), self._menus))

    def _share(self) -> None:
        self._report("share", which=self._finished("to share", lambda game: len(game.heading.players) == 1))

    def _set_up(self, game: Declaration, keeps_score: bool = False, is_match: bool = False) -> None:
        self._play(lineup.ask_for(game, config.defaults_for(game), self._menus, keeps_score, is_match))

    def _play(self, chosen: lineup.Lineup) -> None:
        lineup.remember(chosen)
        game = games.declared(chosen.game)
        given: dict[str, object] = {game.scorepad.name: True} if game.scorepad and chosen.keeps_score else {}
        given |= {game.length.name: chosen.length} if game.length else {}
        seats = len(chosen.names) + len(chosen.levels)
        given |= {"levels": chosen.levels} if game.has_decisions else {"players": seats}
        self._run(chosen.game, rules=chosen.rules, names=chosen.names, best_of=chosen.best_of, **given)

    def _report(self, command: str, **given: object) -> None:
        output.say("")
        self._run(command, **given)
        self._menus.pause()

    def _review(self) -> None:
        self._report("review", which=self._finished("to review"), step=screen.redraws())

    def _finished(self, purpose: str, suits: Callable[[Summary], bool] = lambda game: True) -> str:
        """The id of the one that is picked."""
        latest = filter(suits, _latest(ids.saved_ids(), finished=True, how_many=_LOOK_BACK))
        choices = [
            Choice(game_id, games.declared(heading.game).title, f"{status.outcome}, {heading.rules_title}")
            for game_id, heading, status in islice(latest, min(_REVIEWS, output.height() - 2))
        ]
        if not choices:
            output.say(f"There is no finished game {purpose} yet.")
            raise Back
        return self._menus.select("Which game?", choices)
