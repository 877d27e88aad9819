"""PettingZoo and OpenSpiel, by their own tests."""

import copy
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


def finish(env):
    """What each agent sees and gets, to the end of this game and at the start of the next."""
    course = []
    for agent in env.agent_iter():
        seen, reward, is_over, is_truncated, info = env.last()
        assert env.state_space.contains(env.state())
        assert env.observation_space(agent).contains(seen)
        course.append((agent, env.state().tolist(), reward, is_over, is_truncated, info))
        env.step(None if is_over or is_truncated else seen["action_mask"].argmax())
    env.reset()
    return [*course, env.state().tolist()]


@pytest.mark.parametrize(
    "game", [boardsim.game("azul", max_rounds=2), boardsim.game("pergola", turns=2)], ids=repr
)
def test_a_pettingzoo_copy_goes_on_alike(game):
    env = pickle.loads(pickle.dumps(pettingzoo_env(game)))
    env.reset(seed=np.uint64(4))
    env.step(env.last()[0]["action_mask"].argmax())
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = finish(env)
    assert expected[-2][3:5] == (True, False)
    assert [finish(twin) for twin in twins] == [expected] * 2
    env.close()
    env.close()


def test_pettingzoo_without_a_seed_draws_one_and_tells_it():
    one, other = pettingzoo_env("azul"), pettingzoo_env("azul")
    one.reset()
    other.reset()
    assert one.unwrapped.np_random_seed != other.unwrapped.np_random_seed
    other.reset(seed=one.unwrapped.np_random_seed)
    assert one.state().tolist() == other.state().tolist()


def test_pettingzoo_lets_a_wrapper_truncate():
    env = pettingzoo_env("azul")
    env.reset(seed=0)
    env.unwrapped.truncations.update(player_0=True, player_1=True)
    assert len(finish(env)) == 3


def test_pettingzoo_renders_by_its_mode(capsys):
    shown, silent = pettingzoo_env("azul", render_mode="human"), pettingzoo_env("azul")
    shown.reset()
    assert "round 1" in capsys.readouterr().out
    silent.reset()
    with pytest.warns(UserWarning, match="render_mode"):
        assert silent.render() is None


def test_pettingzoo_takes_numpy_integers_and_no_other_numpy_value():
    env = pettingzoo_env("azul")
    for kind in np.typecodes["AllInteger"]:
        env.reset(seed=0)
        env.step(np.array(env.last()[0]["action_mask"].argmax(), kind))
        env.step(np.dtype(kind).type(env.last()[0]["action_mask"].argmax()))
    legal = env.last()[0]["action_mask"].argmax()
    for action in (np.array(legal, float), np.array([legal]), np.True_, None):
        with pytest.raises(boardsim.IllegalActionError, match="whole number"):
            env.step(action)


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


def test_openspiel_saves_a_game_with_standard_rules():
    for spiel in (openspiel_game("azul"), pyspiel.load_game("boardsim_azul")):
        state = spiel.new_initial_state().child(2)
        assert str(pickle.loads(pickle.dumps(state))) == str(state)
        assert pyspiel.load_game(str(spiel)) == spiel


def test_openspiel_takes_the_first_releases_parameters():
    standard = openspiel_game("azul").new_initial_state()
    spiel = pyspiel.load_game("boardsim_azul", {"players": 2, "rules": ""})
    assert str(spiel.new_initial_state()) == str(standard)


def test_openspiel_has_the_chances_of_the_bag():
    state = openspiel_game("azul").new_initial_state()
    child = state.child(np.array(0, np.uint8))
    assert state.chance_outcomes() == [(color, 0.2) for color in range(5)]
    assert child.chance_outcomes()[:2] == [(0, 19 / 99), (1, 20 / 99)]
    with pytest.raises(boardsim.IllegalActionError):
        state.apply_action(7)


@pytest.mark.parametrize(
    "game", [boardsim.game("azul", max_rounds=2), boardsim.game("pergola", turns=4)], ids=repr
)
def test_openspiels_mcts_plays_a_whole_game_in_silence(game, capfd):
    spiel, rng = openspiel_game(game), np.random.RandomState(0)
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
    draws = sum(each.player == pyspiel.PlayerId.CHANCE for each in state.full_history())
    assert draws <= spiel.max_chance_nodes_in_history()
    native = pyspiel.MCTSBot(spiel, pyspiel.RandomRolloutEvaluator(1, 0), 2, 2, 10, True, 0, False)
    assert sum(pyspiel.evaluate_bots(spiel.new_initial_state(), [native, native], 0)) == 0
    assert capfd.readouterr() == ("", "")
