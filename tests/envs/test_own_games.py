"""What the libraries ask of a game holds for a designer's too."""

import pytest
from open_spiel.python.algorithms.get_all_states import get_all_states

import boardsim
from boardsim import envs
from tests.kit.support import written

TOSS = """
actions = ("toss",)
def apply(self, action, chance):
    self.gold[self.player] = chance.roll(2) - 1
    self.end_turn()
def is_over(self):
    return self.gold.max() > 0
"""
DICE = """
seats = 1
actions = ("small", "large", "cheat")
most_actions = 1
def is_legal(self, action):
    return action < 2
def apply(self, action, chance):
    self.gold[0] = -10 * chance.roll(2) - chance.roll(2) - 100 * action
def is_over(self):
    return self.gold[0] < 0
"""


def test_gymnasium_counts_the_games_that_end_before_the_learners_turn(tmp_path):
    path = written(tmp_path, TOSS)
    env, wins = envs.gymnasium_env(path, opponents="random", seat=1), 0
    for index in range(200):
        env.reset(seed=None if index else 1)
        is_over = False
        while not is_over:
            _, reward, is_over, _, info = env.step(env.action_masks().argmax())
        wins += reward > 0
        assert "score" in info
    assert wins == boardsim.simulate(path, games=200, seed=1).wins[1]


def test_pettingzoo_takes_a_game_that_is_over_at_once(tmp_path):
    path = written(tmp_path, f"{TOSS}def setup(self, chance):\n    self.gold[1] = 1")
    env, rewards = envs.pettingzoo_env(path), {}
    env.reset()
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards == {"player_0": -1, "player_1": 1}


def test_a_forfeit_pays_less_than_a_lone_players_game(tmp_path):
    env = envs.gymnasium_env(written(tmp_path, DICE))
    env.reset(seed=1)
    assert env.step(2)[1] < -122


@pytest.mark.filterwarnings("ignore")
def test_openspiel_tells_all_states_apart_and_bounds_their_history(tmp_path):
    game = envs.openspiel_game(written(tmp_path, DICE))
    states = get_all_states(game, include_chance_states=True, to_string=str).values()
    assert len(states) == 1 + 2 + 4 + 8
    assert max(len(state.history()) for state in states) == 3 <= game.max_history_length()
