"""Acey Ducey in pictures: the mover's cards, and beside them every seat's wallet."""

from collections.abc import Iterator

from cardcli.core.cards import read_card
from cardcli.core.view import Scene
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.picture import Line, Picture, beside, cells, clip, spread
from cardcli.games.acey import HANDS, dealer
from cardcli.games.acey.engine import Position
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.rules import Rules

_CARDS = 37  # cells, for the three
_NARROWEST = 20  # for the wallets beside them

_Scene = Scene[Rules, Position, Event, Result]


def beats(event: Event) -> list[float]:
    return [{"ace": 0.6, "deal": 1.0, "hand": 1.3, "pass": 0.6}.get(event["type"], 0.0)]


def _wallets(scene: _Scene, mover: int, width: int) -> Picture:
    position, rows = scene.position, []
    marked, sign = (scene.result["winners"], "★") if scene.result else ([mover], "►")
    for seat, dollars in enumerate(position.wallets, 1):
        is_in = seat in position.seats_in
        style = "mark" if seat in marked else "" if is_in else "faint"
        held = f"${dollars:,}" if is_in or (dollars and scene.result) else f"left, ${dollars:,}" if dollars else "broke"
        name = clip(f"{sign if seat in marked else ' '} {scene.setup.name(seat)}", max(6, width - len(held) - 1))
        rows.append(spread([(style, name)], [(style, held)], width))
    if position.pot:
        rows.append(spread([("second", "  POT")], [("second", f"${position.pot:,}")], width))
    return rows


def _counter(scene: _Scene, is_played: bool) -> str:
    position, event, limit = scene.position, scene.event, scene.setup.get(HANDS)
    if scene.result and len(position.wallets) > 1:
        return ""
    is_next = is_played and event and not position.over and position.seat > _seat_of(event, position)
    counter = f"hand {position.hands + bool(is_next or not is_played)}" + (f" of {limit}" if limit else "")
    return counter + f", {len(position.unseen)} unseen" * (position.rules.deck == "standard" and not is_played)


def _seat_of(event: Event, position: Position) -> int:
    seat = event.get("seat", position.seat)
    assert isinstance(seat, int)
    return seat


def draw(scene: _Scene, width: int) -> Iterator[Picture]:
    setup, position, event = scene.setup, scene.position, scene.event
    shown, fate, mover, dollars = [], Line(), position.seat, position.wallet
    if event and event["type"] != "shuffle" and event["type"] != "ante" and event["type"] != "split":
        shown, mover = event["cards"], event.get("seat", 1)
        dollars = event["wallet"] if event["type"] == "hand" else position.wallets[mover - 1]
    if event and (event["type"] == "hand" or event["type"] == "pass"):
        fate = [("good" if event["type"] == "hand" and event["won"] > 0 else "bad", dealer.fate_and_sum(setup, event))]
    cards = [*map(read_card, shown), None, None, None][:3]
    ranks = event["ranks"] if event and event["type"] == "deal" else [card.rank for card in cards if card]
    names = [*map(dealer.called, ranks), "", "", ""][:3]
    counter: Line = [("faint", _counter(scene, bool(fate)))]
    is_group = len(position.wallets) > 1
    wallet: Line = [] if is_group and scene.result else [("strong", dealer.wallet(setup, mover, dollars))]
    faces = [*beside(map(card_face, cards), 2), [("", "  ".join(name.center(11) for name in names))]]
    longest = max(
        cells(f"{seat.name} left, ${held:,}") for seat, held in zip(setup.seats, position.wallets, strict=True)
    )
    if not is_group:
        yield [[], wallet, *faces, spread(fate, counter, _CARDS), []]
    elif scene.result and not shown:
        yield [[], *_wallets(scene, mover, min(width, longest + 3)), []]
    elif (room := min(width - _CARDS - 3, max(_NARROWEST, longest + 3))) >= _NARROWEST:
        yield [[], wallet, *beside([faces, _wallets(scene, mover, room)], 3), spread(fate, counter, _CARDS), []]
    tags = beside([card_tag(card)] for card in cards)[0]
    small = [wallet, [*tags, ("", "  "), *counter], [("", ", ".join(filter(None, names)))], fate]
    if is_group:
        wallets = _wallets(scene, mover, min(width, longest + 3))
        yield from ([*wallets, *small], [*wallets, tags]) if not scene.result else [wallets]
        pot: Line = [("second", f"  POT ${position.pot:,}")] if position.pot else []
        yield [wallet, [*tags, *pot], fate]
    yield from (small, [wallet, tags])
