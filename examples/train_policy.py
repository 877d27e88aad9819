"""Trains a linear Azul policy by REINFORCE, with NumPy alone, until it beats `random`.

python examples/train_policy.py
"""

import numpy as np

from boardsim.envs import VectorEnv

GAMES = 256
UPDATES = 20
RATE = 0.03

rng = np.random.default_rng(0)
env = VectorEnv("azul", GAMES, seed=0, agents=[None, "random"])
weights = np.zeros((env.reset().observations.shape[1], env.game.num_actions), np.float32)


def play(seed):
    """One game in each row. Returns the gradient of the win, and the win share."""
    step = env.reset(seed)
    playing, rewards, turns = np.ones(GAMES, bool), np.zeros(GAMES, np.float32), []
    while playing.any():
        seen = np.minimum(step.observations, 4).astype(np.float32) / 4
        logits = np.where(step.masks, seen @ weights, -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)
        chances[np.arange(GAMES), actions] -= 1
        turns.append((seen, -chances * playing[:, None]))
        step = env.step(actions)
        rewards += step.rewards[:, 0] * playing
        playing &= ~step.dones
    advantage = (rewards - rewards.mean())[:, None]
    return sum(seen.T @ (push * advantage) for seen, push in turns), (rewards.mean() + 1) / 2


before = play(seed=0)[1]
for update in range(1, UPDATES + 1):
    gradient, _ = play(seed=update)
    weights += RATE * gradient / gradient.std()
print(f"Win share against random: {before:.0%} before, and {play(UPDATES + 1)[1]:.0%} after.")
