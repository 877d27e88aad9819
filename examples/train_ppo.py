"""Trains a masked PPO on Azul, and brings it back into boardsim as an agent.

pip install ".[gymnasium]" sb3-contrib
python examples/train_ppo.py [STEPS]
"""

import sys

import numpy as np
from gymnasium.wrappers import DtypeObservation, RescaleObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import boardsim
from boardsim.envs import gymnasium_env

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000


def make_env(seat):
    env = gymnasium_env("azul", opponents="random", seat=seat)
    return RescaleObservation(DtypeObservation(env, np.float32), np.float32(0), np.float32(1))


seats = iter([0, 1] * 32)
envs = make_vec_env(lambda: make_env(next(seats)), n_envs=64, seed=0)
model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=1024, n_epochs=4, learning_rate=1e-3)
model.learn(STEPS)
rescale = make_env(0).observation


@boardsim.batched
def ppo(observations, masks):
    return model.predict(rescale(observations), action_masks=masks, deterministic=True)[0]


for rival in ("random", "greedy"):
    duel = boardsim.match("azul", agents=[ppo, rival], games=4000, seed=1)
    print(f"Against {rival}: win share {duel.win_share}, margin {duel.margin}")
