"""One seat against agents, as a Gymnasium environment or a vector of them."""

from typing import Any

import numpy as np
from gymnasium import Env, spaces, vector
from numpy.typing import NDArray

from boardsim import _core
from boardsim.agents.batches import action_array
from boardsim.envs.rendering import RENDER_MODES, check_render_mode, rendered
from boardsim.envs.spaces import observation_space
from boardsim.envs.vector import Step, VectorEnv
from boardsim.experiment.scale import score_counts
from boardsim.model.sides import Aim
from boardsim.support.arguments import check_seed
from boardsim.support.errors import IllegalActionError, require

Info = dict[str, Any]


class SeatGames(VectorEnv):
    """Its games stay as they have ended until they are told to go on."""

    _keeps_ended = True


class _Rows:
    """What the single environment and the vector have in common."""

    def __init__(self, games: SeatGames, seat: int) -> None:
        self.games, self._seat = games, seat
        self.now = games.reset()
        self.ended = np.ones(games.size, np.bool_)
        self.has_begun = False
        self._forfeit = -1.0  # No loser gets less.
        if games.game._sides.aim == Aim.POINTS:
            lowest = min(score_counts(games.game, "random"))
            self._forfeit = min(-1.0, 2.0 * lowest - 1)

    def reset(self, seed: int | None, generator: np.random.Generator) -> None:
        if seed is None and self.has_begun:
            self.now = self.games.step(np.full(self.games.size, _core.NEXT_GAME))
        else:
            self.now = self.games.reset(int(generator.integers(2**63)) if seed is None else seed)
        self.ended, self.has_begun = np.zeros(self.games.size, np.bool_), True

    def step(self, actions: object) -> tuple[NDArray[np.float64], Info]:
        """A row that had ended starts its next game. Returns the rewards, and what has ended."""
        require(self.has_begun, "call reset() before step()")
        given, last = action_array(actions, self.games.size), self.games.game.num_actions - 1
        if (strays := ~self.ended & ((given < 0) | (given > last))).any():
            raise IllegalActionError(
                f"an action should be from 0 to {last}, not {given[strays][0]}"
            )
        chosen = np.where(self.ended, 0, given).astype(np.int64)
        forfeits = ~self.ended & ~self.now.masks[np.arange(len(chosen)), chosen]
        chosen[forfeits], chosen[self.ended] = _core.NO_ACTION, _core.NEXT_GAME
        self.now = step = self.games.step(chosen)
        self.ended = step.dones | forfeits
        rewards = np.where(forfeits, self._forfeit, step.rewards[:, self._seat].astype(np.float64))
        return rewards, self._endings(step, forfeits)

    def _endings(self, step: Step, forfeits: NDArray[np.bool_]) -> Info:
        """As Gymnasium's vectors have it, `_key` tells the rows that have `key`."""
        info: Info = {}
        if step.dones.any():
            info |= {"score": step.scores[:, self._seat], "_score": step.dones}
        if forfeits.any():
            info |= {"illegal_action": forfeits, "_illegal_action": forfeits}
        return info


class SeatEnv(Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(self, games: SeatGames, seat: int, render_mode: str | None) -> None:
        self._rows, self.render_mode = _Rows(games, seat), check_render_mode(render_mode)
        self.observation_space, self.layout = observation_space(games.game), games.layout
        self.action_space = spaces.Discrete(games.game.num_actions)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[NDArray[np.int16], Info]:
        super().reset(seed=None if seed is None else check_seed(seed))
        self._rows.reset(seed, self.np_random)
        return self._shown({})

    def step(self, action: Any) -> tuple[NDArray[np.int16], float, bool, bool, Info]:
        require(not self._rows.ended[0], "no game is going on; call reset()")
        plain = action.tolist() if isinstance(action, np.ndarray | np.generic) else action
        rewards, endings = self._rows.step([self._rows.games.game._notation.number(plain)])
        own = {key: rows[0].item() for key, rows in endings.items() if not key.startswith("_")}
        observation, info = self._shown(own)
        return observation, float(rewards[0]), bool(self._rows.ended[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. sb3-contrib looks for a method of this name."""
        mask: NDArray[np.bool_] = self._rows.now.masks[0] & ~self._rows.ended[0]
        return mask

    def render(self) -> Any:
        return rendered(self._rows.games.state(0), self.render_mode)

    def _shown(self, info: Info) -> tuple[NDArray[np.int16], Info]:
        if self.render_mode == "human":
            self.render()
        return self._rows.now.observations[0], info | {
            "action_mask": self.action_masks().view("i1")
        }


class SeatVectorEnv(vector.VectorEnv[Any, Any, Any]):
    metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(self, games: SeatGames, seat: int) -> None:
        self._rows, self.num_envs = _Rows(games, seat), games.size
        self.layout = games.layout
        self.single_observation_space = observation_space(games.game)
        self.single_action_space = spaces.Discrete(games.game.num_actions)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, games.size)
        self.action_space = vector.utils.batch_space(self.single_action_space, games.size)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[NDArray[np.int16], Info]:
        require("reset_mask" not in (options or ()), "reset starts all games, and takes no mask")
        super().reset(seed=None if seed is None else check_seed(seed))
        self._rows.reset(seed, self.np_random)
        return self._rows.now.observations, self._with_masks({})

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        rewards, endings = self._rows.step(actions)
        ended, info = self._rows.ended.copy(), self._with_masks(endings)
        return self._rows.now.observations, rewards, ended, np.zeros_like(ended), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. A row that has ended allows all, as it ignores its next one."""
        return self._rows.now.masks | self._rows.ended[:, None]

    def _with_masks(self, info: Info) -> Info:
        everywhere = np.ones(self.num_envs, np.bool_)
        return info | {"action_mask": self.action_masks().view("i1"), "_action_mask": everywhere}
