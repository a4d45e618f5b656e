"""The functions that `cardcli` exports. docs/api.md is their manual."""

from collections.abc import Sequence
from typing import Any

from cardcli import games
from cardcli.core.game import Event, Player, Result, Seat, check_number
from cardcli.errors import BadInput, IllegalMove
from cardcli.limits import MAX_PLAYERS
from cardcli.match.new import RuleSource, limit_of, load_rules, new_setup
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder


def start(
    game: str,
    *,
    rules: RuleSource = "house",
    seed: int | None = None,
    players: int = 1,
    wallet: int | None = None,
    hands: int | None = None,
    turns: int | None = None,
    deal: str | None = None,
) -> Any:
    """Deal a game and return its state: an immutable value, of use only to these functions."""
    check_number("The number of players", players, 1, MAX_PLAYERS)
    seats = [Seat(f"Player {number}") for number in range(1, players + 1)]
    read_deal = games.find(game).read_deal
    if deal is not None and read_deal is None:
        raise BadInput(f"{game} takes no given deal.")
    piles = read_deal(deal) if read_deal and deal is not None else None
    setup = new_setup(load_rules(game, rules), seed, seats, wallet, piles, limit_of(game, hands=hands, turns=turns))
    return games.find(game).engine.start(setup)[0]


def play(state: Any, move: str) -> tuple[Any, list[Event]]:
    """The state after a move, and what happened. Raises IllegalMove."""
    if result(state) is not None:
        raise IllegalMove("The game is over.")
    game = games.find(state.setup.game)
    return game.engine.play(state, game.spell(observe(state), move))


def observe(state: Any) -> Any:
    """The position: what the player to move may see."""
    return games.find(state.setup.game).engine.observe(state)


def result(state: Any) -> Result | None:
    """How the game ended, or None while it goes on."""
    return games.find(state.setup.game).engine.result(state)


def simulate(
    game: str,
    strategy: str | Player | Sequence[str | Player] | None = None,
    *,
    games: int = 10_000,
    rules: RuleSource = "house",
    seed: int | None = None,
    wallet: int | None = None,
    hands: int | None = None,
    turns: int | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """Play many games, and return the figures that `cardcli simulate --json` prints. Raises StrategyError."""
    from cardcli.analysis.simulator import Simulation, plan_for

    strategies = [strategy] if isinstance(strategy, str) or callable(strategy) else strategy or []
    limit = limit_of(game, hands=hands, turns=turns)
    simulation = Simulation(
        plan_for(load_rules(game, rules), seed, wallet, limit, strategies, games, Cache(tables_folder()))
    )
    simulation.prepare()
    simulation.run(jobs)
    return simulation.summary(simulation.reports())
