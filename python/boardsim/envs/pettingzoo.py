"""A game as a PettingZoo environment, by the conventions of its classic games."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from boardsim.envs.rendering import RENDER_MODES, check_render_mode, rendered
from boardsim.envs.spaces import observation_space
from boardsim.model.game import Game
from boardsim.model.state import State
from boardsim.support.arguments import check_seed


def make_env(game: Game, render_mode: str | None) -> Any:
    return OrderEnforcingWrapper(GameEnv(game, render_mode))


class GameEnv(AECEnv):  # type: ignore[misc]
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = self.metadata | {"name": f"{game.name}_v0"}
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(game),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.state_space = observation_space(game)
        self._game, self._index = game, 0
        self.np_random_seed: int | None = None
        self.game_state: State = game.new_state()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the next game of the last one. If there was none, one is drawn."""
        if seed is None and self.np_random_seed is not None:
            self._index += 1
        else:
            self.np_random_seed = secrets.randbits(64) if seed is None else check_seed(seed)
            self._index = 0
        self.game_state = self._game.new_state(self.np_random_seed, index=self._index)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._follow_game()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self.game_state, self.possible_agents.index(agent)
        mask = np.zeros(self._game.num_actions, np.int8)
        if state.player == seat:
            mask[state.legal_actions()] = 1
        return {
            "observation": np.array(state._inner.observation(seat), np.int16),
            "action_mask": mask,
        }

    def state(self) -> Any:
        """The first player's observation, which is the global view unless hands are hidden."""
        return self.observe(self.possible_agents[0])["observation"]

    def step(self, action: Any) -> None:
        # A wrapper may truncate a game.
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        is_numpys = isinstance(action, np.ndarray | np.generic)
        self.game_state.apply(action.tolist() if is_numpys else action)
        self._follow_game()

    def _follow_game(self) -> None:
        """A designer's game may be over as soon as it is set up."""
        state = self.game_state
        if state.is_over:
            # A limit on rounds is a rule and ends in final scores, so it is no truncation.
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, state._inner.rewards(), strict=True))
            self.infos = {a: {"score": s} for a, s in zip(self.agents, state.scores, strict=True)}
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[state.player]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return rendered(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is nothing to free, but PettingZoo asks for this beside `render`."""
