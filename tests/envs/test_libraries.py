"""PettingZoo and OpenSpiel, by their own tests."""

import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import boardsim
from boardsim.envs import openspiel_game, pettingzoo_env
from tests.support import TABLES

GAMES = [boardsim.game(name, players) for name, players in TABLES] + [
    boardsim.game("azul", wall="gray", floor_penalties=[1, 2], seat_bonus=[0, 3]),
    boardsim.game("pergola", edition_seed=3, turns=4, leaves_face_up=False),
]


# The last observation of a game rightly has no legal action.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("game", GAMES, ids=lambda game: repr(game)[:60])
def test_pettingzoo(game):
    from pettingzoo.test import api_test, seed_test

    env = pettingzoo_env(game)
    api_test(env, num_cycles=1000)
    seed_test(lambda: pettingzoo_env(game))


def test_a_pettingzoo_game_is_that_of_a_state():
    env, state = pettingzoo_env("azul", render_mode="ansi"), boardsim.game("azul").new_state(3)
    env.reset(seed=3)
    assert env.render() == str(state)
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(boardsim.IllegalActionError):
        env.step(179)
    endings = {}
    for agent in env.agent_iter():
        seen, reward, is_over, _, info = env.last()
        if is_over:
            endings[agent] = (reward, info["score"])
        else:
            state.apply(seen["action_mask"].argmax())
        env.step(None if is_over else seen["action_mask"].argmax())
    (winner,) = state.winners
    assert endings == {f"player_{s}": (1 if s == winner else -1, state.scores[s]) for s in (0, 1)}
    env.reset()
    assert env.render() == str(state.game.new_state(3, index=1))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: repr(game)[:60])
def test_openspiel(game):
    spiel = openspiel_game(game)
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=False, verbose=False)
    assert (spiel.num_players(), spiel.num_distinct_actions()) == (game.players, game.num_actions)


@pytest.mark.parametrize(
    "game", [boardsim.game("azul", max_rounds=2, row_bonus=3), boardsim.game("pergola", turns=2)]
)
def test_openspiel_saves_its_states(game):
    spiel = openspiel_game(game)
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=True, verbose=False)
    state = spiel.new_initial_state()
    state.apply_action(state.chance_outcomes()[-1][0])
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    assert str(pickle.loads(pickle.dumps(spiel))) == str(spiel)


def test_openspiel_has_the_chances_of_the_bag():
    state = openspiel_game("azul").new_initial_state()
    child = state.child(0)
    assert state.chance_outcomes() == [(color, 0.2) for color in range(5)]
    assert child.chance_outcomes()[:2] == [(0, 19 / 99), (1, 20 / 99)]
    with pytest.raises(boardsim.IllegalActionError):
        state.apply_action(7)


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_openspiels_mcts_plays_a_whole_game(name):
    spiel, rng = openspiel_game(name), np.random.RandomState(0)
    bot = mcts.MCTSBot(spiel, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = spiel.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(outcomes, p=chances))
        else:
            state.apply_action(bot.step(state))
    assert sorted(state.returns()) in ([-1, 1], [0, 0])
    assert "Final scores" in str(state)
