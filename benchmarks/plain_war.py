"""War under the house rules as anybody would first write it: the simulator's baseline."""

import random
from collections import deque


def rounds_of(seed):
    chance = random.Random(seed)
    deck = list(range(13)) * 4
    chance.shuffle(deck)
    first, second, rounds = deque(deck[:26]), deque(deck[26:]), 0
    while first and second:
        rounds += 1
        mine, theirs = first.popleft(), second.popleft()
        pot = [mine, theirs]
        while mine == theirs:
            if len(first) < 3 or len(second) < 3:
                return rounds
            for _ in range(3):
                mine, theirs = first.popleft(), second.popleft()
                pot += [mine, theirs]
        chance.shuffle(pot)
        (first if mine > theirs else second).extend(pot)
    return rounds
