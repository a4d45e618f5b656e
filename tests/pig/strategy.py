from cardcli.core.game import Player
from cardcli.system.cache import Cache
from tests.pig.engine import Position


def player(name: str, cache: Cache) -> Player[Position]:
    return lambda position: "hold" if position.at_risk >= {"careful": 10, "bold": 25}[name] else "roll"


def hint(position: Position, cache: Cache) -> list[str]:
    return [f"A bold player would {player('bold', cache)(position)}."]
