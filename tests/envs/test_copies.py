"""Copies and pickles of environments, and the forms that an action may take."""

import copy
import pickle
import pickletools

import numpy as np
import pytest

import boardsim
from boardsim.envs import VectorEnv

WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda env: pickle.loads(pickle.dumps(env)),
}


class Counting(VectorEnv):
    def __init__(self):
        super().__init__("azul", 2)
        self.seen = [1]


def play(env, step, steps):
    seen = []
    for _ in range(steps):
        step = env.step(step.masks.argmax(axis=1))
        seen.append([array.tolist() for array in step])
    return step, seen


@pytest.mark.native
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "game",
    [boardsim.game("azul", wall="gray", max_rounds=3), boardsim.game("pergola", edition_seed=1)],
    ids=lambda game: game.name,
)
def test_a_copy_goes_on_alike_into_later_games_and_keeps_the_seed(game, way):
    env = VectorEnv(game, 3, agents=iter([None, "random"]))
    step, _ = play(env, env.reset(seed=2**64 - 1), 9)
    twin = WAYS[way](env)
    last, expected = play(env, step, 90)
    assert last.indices.min() >= 3
    assert play(twin, step, 90)[1] == expected
    assert play(twin, twin.reset(), 3)[1] == play(env, env.reset(), 3)[1]


@pytest.mark.parametrize("way", WAYS)
def test_a_subclass_keeps_its_class_and_members(way):
    twin = WAYS[way](Counting())
    assert (type(twin), twin.seen) == (Counting, [1])


def test_a_pickle_names_no_module_that_may_move_and_damage_is_refused():
    data = pickle.dumps(VectorEnv("azul", 1))
    texts = {text for _, text, _ in pickletools.genops(data) if isinstance(text, str)}
    assert {text for text in texts if text.startswith("boardsim")} == {"boardsim._stored"}
    with pytest.raises(boardsim.InputError, match="a saved game is damaged"):
        pickle.loads(data.replace(b'"deal": 0', b'"deal": 7'))


@pytest.mark.parametrize(
    "form",
    [
        *(lambda legal, kind=kind: legal.astype(kind) for kind in [*np.typecodes["AllInteger"]]),
        lambda legal: legal.astype(">i4"),
        lambda legal: legal.astype(object),
        lambda legal: [np.array(action) for action in legal],
        lambda legal: [np.uint64(legal[0]), int(legal[1])],
    ],
)
def test_actions_are_any_integers(form):
    env = VectorEnv("azul", 2)
    assert env.step(form(env.reset().masks.argmax(axis=1))).players.tolist() == [1, 1]
