"""What the visits to one hosted game share, and the commands that it has of its own."""

import threading
from collections.abc import Sequence

from cardcli.cli.playing import ending
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.core import rule_files
from cardcli.core.hosted import Hosted
from cardcli.core.prompt_commands import COMMANDS
from cardcli.core.rules import Rules
from cardcli.errors import BadInput, IllegalMove
from cardcli.host import fairness
from cardcli.host.clients import Client
from cardcli.host.room import Room
from cardcli.match.match import Match
from cardcli.system.cache import Cache

_AT_HOME_ONLY = ("restart", "review", "stats")  # they read the host's history, or would end the game for all


class HostCommands:
    def __init__(self, room: Room, rules: Rules, allows: Hosted, cache: Cache) -> None:
        self.room, self.rules, self.cache, self._allows = room, rules, cache, allows
        self.invitation: Sequence[str] = ()
        self._endings: dict[Hosted | None, Ending] = {}
        self._finished: list[ending.Standings] = []
        self._lock = threading.Lock()

    def ending_of(self, perspective: Perspective) -> Ending:
        """The same for everybody, and so worked out once."""
        setup = perspective.match.setup
        with self._lock:
            if setup.hosted not in self._endings:
                self._finished.append(ending.standings(perspective.match))
                found = ending.of(perspective, self._finished, None, self.cache)
                tally = [*found.tally, fairness.revealed(setup)]
                self._endings[setup.hosted] = found._replace(tally=tally, asks_again=False)
            return self._endings[setup.hosted]

    def about(self, client: Client) -> list[str]:
        """Only the host is told the table code."""
        title = f"{rule_files.heading(self.rules)}."
        return [*(self.invitation if client.is_host else [title]), *self.room.roll()]

    def listed(self, client: Client) -> dict[str, str]:
        """The commands that help tells of."""
        plays = client.is_host or client.has_seat
        leaving = "leave; your seat is kept" if client.has_seat and self.room.roster.is_seated else "leave"
        return {
            **({"hint": COMMANDS["hint"]} if plays and self._allows.hints else {}),
            **({"undo": "take back your last decision; assisted too"} if plays and self._allows.undo else {}),
            "board": COMMANDS["board"],
            "rules": COMMANDS["rules"],
            "who": "who is here, and " + ("how to join" if client.is_host else "the seed's hash"),
            **({"computer": "hand it the empty seats; a name or a level may follow"} if client.is_host else {}),
            "quit": "close the table; the game is saved" if client.is_host else leaving,
        }

    def answer(self, client: Client, line: str, seen: Match | None, is_to_move: bool) -> list[str] | None:
        """What to say to a command, or None if it is to be taken as at home. Raises BadInput and IllegalMove."""
        match line.lower().split():
            case ["who"]:
                return [*self.about(client), *(fairness.promise(seen.setup) if seen else ())]
            case ["computer", *words]:
                self._hand_over(client, words)
                return []
            case [word] if word in _AT_HOME_ONLY:
                raise IllegalMove(f"There is no {word} in a game with guests.")
            case ["hint"] if not self._allows.hints:
                raise IllegalMove("Hints are off at this table.")
            case ["undo"] if not self._allows.undo:
                raise IllegalMove("Undo is off at this table.")
            case ["hint"] if seen and not is_to_move:
                raise IllegalMove("A hint is for the seat that is to move.")
            case ["undo"] if seen:
                self.room.undo(client)
                return []
        return None

    def _hand_over(self, client: Client, words: list[str]) -> None:
        if not client.is_host:
            raise BadInput("Only the host can hand a seat to a computer.")
        declared = self.rules.declared
        level = words.pop() if words and words[-1] in declared.strategies and declared.has_decisions else None
        self.room.hand_over(" ".join(words), level)
