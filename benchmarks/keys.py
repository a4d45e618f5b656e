"""How many keys a turn of Yahtzee takes on a terminal, for a person who makes `medium`'s moves with the fewest."""

from statistics import mean

from measure import report, scratch_home

from cardcli.core.setup import Seat
from cardcli.core.view import Scene
from cardcli.drawing import picture
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.view import board, view
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.system.cache import Cache


def by_typing(position, move):
    """With no Space and no cursor: the digits, or enough of the box's name. Then Enter."""
    verb, _, rest = move.partition(" ")
    if verb != "score":
        return len(rest or "sk") + 1
    spellings = [rest[:size] for size in range(2, len(rest) + 1)] + ["fh", "ss", "ls", "3k", "4k"]
    spellings += [f"{face}s" for face in range(1, 7)]
    return min(len(each) for each in spellings if boxes_like(position.rules, each) == [rest]) + 1


def arrows(match, prompt, goal):
    places = picture.targets(next(board.draw(Scene(match.public, match.position, match.events[-1]), 80)))
    choices, reached, presses = prompt.choices, {prompt.cursor}, 0
    places = {each: place for each, place in places.items() if each in choices}
    while goal not in reached:
        steps = {choices[(choices.index(each) + by) % len(choices)] for each in reached for by in (1, -1)}
        reached = steps | {picture.next_target_sideways(places, each, by) for each in reached for by in (1, -1)}
        presses += 1
    return presses


def with_shortcuts(match, move):
    position, (verb, _, rest) = match.position, move.partition(" ")
    prompt = view.prompt(position, False)
    if verb == "reroll":
        ways = [spaces + len(set(marks) ^ set(rest)) for spaces, marks in enumerate(["", *prompt.toggle_sets])]
        return min(ways) + 1
    shown = position.rolls_left > 0  # with rerolls left, one key brings the cursor out
    asks = 2 * bool(view.understand(position, move, False, ()).confirmation)
    return min(by_typing(position, move), shown + arrows(match, prompt, rest or verb) + 1) + asks


def keeping_score(rules, cache):
    """The keys of each turn's last dice and its box, and of its box and points. A line ends with Enter."""
    for seed in range(100):
        match = Match(new_setup(load_rules("yahtzee", rules), seed, [Seat("Ann")], {}))
        pad = Match(new_setup(match.setup.rules, seed, match.setup.seats, {"real_dice": True}))
        player = match.game.strategy.player("medium", cache)
        for event in (event for step in match.run([player]) for event in step.events if event["type"] == "score"):
            box, with_points = f"score {event['box']}", f"score {event['box']} {event['points']}"
            name, has_one_price = (
                by_typing(pad.position, box),
                view.understand(pad.position, box, False, ()).move == with_points,
            )
            pad.play("dice " + "".join(map(str, event["dice"])))
            is_at_cursor = view.prompt(pad.position, False).cursor == event["box"]
            yield (
                len(event["dice"]) + 1 + (1 if is_at_cursor else name),
                name + len(str(event["points"])) * (not has_one_price),
            )
            pad.play(box)


with scratch_home() as home:
    with_dice, with_points = map(mean, zip(*keeping_score("official", Cache(home)), strict=True))
    report("keys a turn, keeping score by points", with_points, f"({with_dice:.1f} by dice)")
    for rules in ("official", "house"):
        typed, short = [], []
        for seed in range(100):
            match = Match(new_setup(load_rules("yahtzee", rules), seed, [Seat("Ann")], {}))
            player, turn = match.game.strategy.player("medium", Cache(home)), []
            while match.result is None:
                move = player(match.position)
                turn.append((by_typing(match.position, move), with_shortcuts(match, move)))
                match.play(move)
                if not move.startswith("reroll"):
                    typed.append(sum(keys for keys, _ in turn))
                    short.append(sum(keys for _, keys in turn))
                    turn = []
        report(f"keys a turn under {rules}", mean(short), f"({mean(typed):.1f} by digits and names alone)", at_most=6)
