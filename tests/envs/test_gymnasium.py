"""One seat against agents, and the bounds of observations."""

import copy
import pickle

import numpy as np
import pytest
from gymnasium import vector
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings

import boardsim
from boardsim.envs import gymnasium_env
from boardsim.envs.spaces import observation_space
from boardsim.records.reader import replay_events
from tests.azul.drawn_rules import azul_games
from tests.kit.support import NAMES, example
from tests.pergola.drawn_rules import all_tools_alike, pergola_games
from tests.support import TABLES, rows, walk


def first_action(state, rng):
    return state.legal_actions()[0]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_gymnasiums_own_checker(name, players):
    env = gymnasium_env(boardsim.game(name, players), seat=players - 1, render_mode="ansi")
    with pytest.warns(UserWarning, match="alternative render modes .* not having a spec"):
        check_env(env)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_episodes_are_the_games_of_a_simulation(name, players):
    game, seat = boardsim.game(name, players), players // 2
    opponents = ["greedy", "random", "skilled"][: players - 1]
    agents = [*opponents[:seat], first_action, *opponents[seat:]]
    result = rows(game, games=3, agents=agents, seed=5)
    env = gymnasium_env(game, opponents or "greedy", seat=seat)
    for index in range(3):
        observation, info = env.reset(seed=None if index else 5)
        is_over, rewards = False, []
        while not is_over:
            np.testing.assert_array_equal(info["action_mask"], env.action_masks())
            observation, reward, is_over, is_cut, info = env.step(env.action_masks().argmax())
            assert (observation in env.observation_space, is_cut) == (True, False)
            rewards.append(reward)
        end = boardsim.replay(result.record(index))
        assert observation.tolist() == end._inner.observation(seat)
        assert rewards == [0] * (len(rewards) - 1) + [pytest.approx(end._inner.rewards()[seat])]
        assert (info["score"], env.action_masks().any()) == (end.scores[seat], False)


def test_an_illegal_action_forfeits_and_an_impossible_one_raises():
    env = gymnasium_env("azul")
    before, _ = env.reset(seed=1)
    assert before[env.layout["factories"]].sum() == 20
    for impossible in (180, -1, -2, 0.5):
        with pytest.raises(boardsim.IllegalActionError):
            env.step(impossible)
    after, reward, is_over, _, info = env.step(env.action_masks().argmin())
    assert (after.tolist(), reward, is_over) == (before.tolist(), -1, True)
    assert info["illegal_action"] is True
    with pytest.raises(boardsim.InputError, match="call reset"):
        env.step(0)
    second_game = boardsim.game("azul").new_state(1, index=1)
    assert env.reset()[0].tolist() == second_game.observation().tolist()


def test_without_a_seed_each_environment_has_its_own_games():
    assert gymnasium_env("azul").reset()[0].tolist() != gymnasium_env("azul").reset()[0].tolist()


@pytest.mark.native
def test_the_vector_acts_as_gymnasiums_vector_of_one_environment():
    game, rng = boardsim.game("azul", 3, max_rounds=1), np.random.default_rng(0)
    ours = gymnasium_env(game, "random", seat=1, num_envs=1)
    theirs = vector.SyncVectorEnv([lambda: gymnasium_env(game, "random", seat=1)])
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert ours.reset(seed=3)[0].tolist() == theirs.reset(seed=3)[0].tolist()
    endings = set()
    for _ in range(200):
        mask = ours.action_masks()[0]
        actions = [rng.choice(np.flatnonzero(mask | (rng.random() < 0.05)))]
        (*own, own_info), (*other, other_info) = ours.step(actions), theirs.step(actions)
        assert [each.tolist() for each in own] == [each.tolist() for each in other]
        assert own_info.keys() == other_info.keys()
        endings |= own_info.keys()
    assert {"score", "illegal_action"} < endings


def test_rows_play_the_games_of_a_simulation_under_a_wrapper():
    inner = gymnasium_env("azul", "random", num_envs=5)
    env, scores = RecordEpisodeStatistics(inner), [[] for _ in range(5)]
    env.reset(seed=2)
    while min(map(len, scores)) < 2:
        _, rewards, ended, _, info = env.step(inner.action_masks().argmax(axis=1))
        for row in np.flatnonzero(ended):
            scores[row].append(info["score"][row])
            assert info["episode"]["r"][row] == rewards[row]
    result = rows("azul", games=10, agents=[first_action, "random"], seed=2)
    assert [own[n] for n in (0, 1) for own in scores] == result.columns["scores"][:, 0].tolist()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_also_from_the_end_of_a_game(duplicate):
    env = gymnasium_env(boardsim.game("pergola", turns=1), num_envs=3)
    env.reset(seed=0)
    for _ in range(30):
        twin, actions = duplicate(env), env.action_masks().argmax(axis=1)
        assert twin.step(actions)[0].tolist() == env.step(actions)[0].tolist()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"seat": 2}, "seat should be from 0 to 1"),
        ({"opponents": ["greedy", "random"]}, "one for each other seat"),
        ({"opponents": None}, "should be one agent"),
        ({"num_envs": 0}, "num_envs should be from 1"),
        ({"render_mode": "rgb_array"}, "unknown render mode"),
    ],
)
def test_bad_arguments(arguments, complaint):
    with pytest.raises(boardsim.InputError, match=complaint):
        gymnasium_env("azul", **arguments)


def seen_in(game, agent, games):
    """Every seat's observation of every position."""
    result = boardsim.simulate(game, games=games, agents=agent)
    seen = []
    for index in range(games):
        replay_events(
            result.record(index),
            "scalar",
            after_event=lambda _, state: seen.extend(
                map(state._inner.observation, range(game.players))
            ),
        )
    return np.array(seen)


def assert_within_bounds(game, seen):
    lows, highs = np.array(game._observation_bounds()).T
    strays = np.flatnonzero((seen.min(axis=0) < lows) | (seen.max(axis=0) > highs))
    assert strays.tolist() == []


@settings(max_examples=40)
@given(azul_games() | pergola_games())
def test_bounds_hold_under_any_rules(game):
    for agent in ("random", "greedy"):
        assert_within_bounds(game, seen_in(game, agent, 1))


@pytest.mark.parametrize(
    "items",
    [
        ("bee", "bee"),
        ("insect_lantern", "insect_lantern"),
        ("lavender_leaf", "lavender_leaf"),
        ("double_magnolia", "double_magnolia"),
        ("red_hollyhock", "butterfly"),
    ],
)
def test_bounds_hold_in_the_most_lopsided_gardens(items):
    game = all_tools_alike(2, *items, lavender_leaves_per_gift=1)
    assert_within_bounds(game, seen_in(game, "greedy", 2))


@pytest.mark.parametrize("name", NAMES)
def test_bounds_hold_in_designers_games(name):
    game = example(name)
    states = (
        state for seed in range(5) for state in walk(game.new_state(seed, engine="reference"))
    )
    seen = [state._inner.observation(seat) for state in states for seat in range(game.players)]
    assert_within_bounds(game, np.array(seen))


def test_azuls_bounds_are_near_what_is_reached():
    game = boardsim.game("azul")
    space, reached = observation_space(game), seen_in(game, "random", 60).max(axis=0)
    assert np.mean(reached == space.high) > 0.4
    assert (space.low.min(), space.high.max()) == (0, 250)
