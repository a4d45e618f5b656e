import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import IllegalMove
from cardcli.games.war.engine import State
from cardcli.match import match as matches
from cardcli.match.match import Request, Undo
from tests.support import NO_CACHE, examples, match_of, seeds


def test_the_loop_applies_a_move_an_undo_and_a_quit():
    match = match_of("yahtzee", vs=["easy"])
    answers = iter(["reroll 1", "skip", Request.UNDO, Request.QUIT])
    *steps, undo = match.run([lambda position: next(answers), match.game.strategy.player("easy", NO_CACHE)])
    assert [step.seat for step in steps[:3]] == [1, 1, 2]
    assert undo == Undo(len(steps) - 1, "skip")
    assert (list(match.moves), match.result, match.assisted) == (["reroll 1"], None, True)


@examples(20)
@given(seeds, st.integers(1, 9), st.sampled_from(["yahtzee", "war"]))
def test_undo_gives_back_what_the_person_saw(seed, checkpoint, game):
    match, chance, seen = match_of(game, seed=seed, vs=["easy"] * (game == "yahtzee")), random.Random(seed), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matches, "_MOVES_BETWEEN_CHECKPOINTS", checkpoint)
        patch.setattr(matches, "_RECENT_CHECKPOINTS", 2)
        for _ in range(80):
            if seen and (match.result or chance.random() < 0.2):
                match.undo()
                assert (match.state, match.position, match.events, [*match.moves]) == seen.pop()
            else:
                seen += [(match.state, match.position, match.events, [*match.moves])] * match.snapshot().is_persons_turn
                match.play(chance.choice(match.game.engine.moves(match.position)))
        for _ in seen:
            match.undo()
    with pytest.raises(IllegalMove, match="nothing to undo"):
        match.undo()


def states_in(value):
    if isinstance(value, State):
        return 1
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return sum(map(states_in, inside))


def test_a_long_game_keeps_only_a_few_states_in_memory(monkeypatch):
    monkeypatch.setattr(matches, "_MOVES_BETWEEN_CHECKPOINTS", 50)
    match = match_of("war", seed=9053)
    assert len(list(match.run([lambda position: "flip"]))) == 2584
    assert 0 < states_in(vars(match)) <= 10
    assert len(pickle.dumps(match.moves)) < 200
    match.undo()
    assert (match.position.rounds, match.result) == (2583, None)
