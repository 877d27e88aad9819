"""Steps thousands of games in one native call."""

import json
import threading
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardsim import _core, _stored
from boardsim.agents.batches import action_array
from boardsim.agents.failure import raise_failure
from boardsim.agents.seating import AgentLike, in_order, resolve_agent
from boardsim.agents.specs import is_one_of
from boardsim.checking.gate import require_fit_to_play
from boardsim.fitting.cache import with_fitted_weights
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.model.state import State
from boardsim.support.arguments import check_room, check_seed, check_threads, whole_number
from boardsim.support.errors import (
    GameError,
    IllegalActionError,
    InputError,
    blame_on,
    brief,
    require,
)

MAX_SIZE = 10**7
# Starting a thread takes as long as some hundreds of plain steps.
_GAMES_PER_THREAD = 1024
_OWN_MEMBERS = ("_game", "_size", "_seed", "_agents", "_labels", "_threads", "_native", "_lock")


class Step(NamedTuple):
    """What `reset` and `step` return, with a row for each game. The arrays are new, and yours."""

    observations: NDArray[np.int16]
    """What the seat to move sees. `VectorEnv.layout` names the columns."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    players: NDArray[np.int32]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """By seat, for a game that has just ended: 1 for a side that wins alone. Otherwise 0."""
    dones: NDArray[np.bool_]
    """Whether a game has just ended. The observation is then already that of the next."""
    scores: NDArray[np.int32]
    """By seat, the final scores of a game that has just ended. Otherwise 0."""
    indices: NDArray[np.int64]
    """The index of the game being played, as `simulate` with this seed numbers it."""


class VectorEnv:
    """`size` games that take one action each per step. A finished game is replaced at once.

    `agents` has an entry for each seat: an agent, or `None` where you play. By default you play
    all. No result depends on `threads`. A copy or a pickle goes on exactly as the original does.

    >>> import boardsim
    >>> env = boardsim.envs.VectorEnv("azul", 100, seed=1, agents=[None, "greedy"])
    >>> step = env.step(env.reset().masks.argmax(axis=1))
    >>> step.observations.shape, step.masks.shape
    ((100, 163), (100, 180))
    """

    _keeps_ended = False
    """cpp/engine/any_env.hpp explains it."""

    def __init__(
        self,
        game: GameLike,
        size: int,
        seed: int = 0,
        *,
        agents: Iterable[AgentLike | None] | None = None,
        threads: int | None = None,
    ) -> None:
        require_fit_to_play(made := as_game(game))
        self._build(made, size, seed, agents, threads)
        self.reset()

    def _build(self, game: Game, size: int, seed: int, agents: object, threads: int | None) -> None:
        self._game = game
        self._size = size = whole_number("size", size, 1, MAX_SIZE)
        self._seed = check_seed(seed)
        check_room(f"an environment of {size:,} games", size * game._definition.state_bytes)
        self._agents, self._threads = _seating(game, agents), threads
        named = [a if a is None else resolve_agent(game, a) for a in self._agents]
        seated = with_fitted_weights(game, named)
        searches = any(is_one_of(agent, "skilled", "mcts", "expert") for agent in seated)
        useful = size if searches else max(1, size // _GAMES_PER_THREAD)
        workers = min(check_threads(threads), useful)
        filled = [agent or resolve_agent(game, "random") for agent in seated]
        self._labels = [agent.label for agent in filled]
        setup = _core.Setup(game._native, [agent.spec(game) for agent in filled])
        learners = sum(1 << seat for seat, agent in enumerate(seated) if agent is None)
        self._native = _core.Env(setup, learners, self._keeps_ended, size, workers, searches)
        self._lock = threading.Lock()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def size(self) -> int:
        return self._size

    @property
    def layout(self) -> dict[str, slice]:
        """The columns of each part of an observation. `[0]` marks the mover's own."""
        parts = dict(self._game._outline.observation_parts)
        ends = zip(parts, accumulate(parts.values()), strict=True)
        return {name: slice(end - parts[name], end) for name, end in ends}

    def reset(self, seed: int | None = None) -> Step:
        """Begin again with the first games of the seed, by default the last one given."""
        wanted = self._seed if seed is None else check_seed(seed)
        with self._lock:
            self._seed = wanted
            return self._play(None)

    def step(self, actions: ArrayLike) -> Step:
        """Play one action in each game. If any is illegal, this raises and no game changes."""
        given = action_array(actions, self._size)
        with self._lock:
            return self._play(given)

    def state(self, index: int) -> State:
        """A copy of the game in this row. Unlike an observation, it holds what is hidden."""
        row = whole_number("index", index, 0, self._size - 1)
        with self._lock:
            return self._game._engine("scalar")[1](self._game, self._native.state(row))

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._size:,} games of {self._game.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            # As one text, the games are not walked again by `deepcopy`.
            seed, saved = self._seed, json.dumps(self._native.save())
        subclass = None if type(self) is VectorEnv else type(self)
        made_with = (subclass, self._game, self._size, seed, self._agents, self._threads)
        added = {name: value for name, value in vars(self).items() if name not in _OWN_MEMBERS}
        return _stored.restore, ("vector_env", saved, *made_with), added or None

    def _play(self, actions: NDArray[Any] | None) -> Step:
        # A copy, which no other thread can change once it has been checked.
        chosen = None if actions is None else actions.astype(np.int64)
        try:
            played = self._native.step(self._seed, chosen)
        except _core.AgentFailure as failure:
            raise_failure(failure, self._game, self._labels[failure.args[2]])
        except ValueError as error:
            if isinstance(error, GameError) or blame_on(error):
                raise
            raise InputError(str(error)) from None
        if not isinstance(played, int):
            return Step(**played)
        action, game = int(np.asarray(actions)[played]), self._game
        name = f" ({game.action_name(action)})" if 0 <= action < game.num_actions else ""
        raise IllegalActionError(
            f"action {action}{name} is not legal in the game at index {played}"
        )


def restore_env(saved: str, subclass: type[VectorEnv] | None, *made_with: Any) -> VectorEnv:
    game, size, seed, agents, threads = made_with
    env = object.__new__(subclass or VectorEnv)
    env._build(game, size, seed, agents, threads)
    try:
        env._native.restore(json.loads(saved))
    except ValueError as error:
        raise InputError(f"the pickled environment cannot be opened: {error}") from None
    return env


def _seating(game: Game, agents: object) -> list[Any]:
    listed = [None] * game.players if agents is None else in_order(agents)
    if len(listed) != game.players:
        raise InputError(
            f"agents should list {game.players} specs, or None for your seats, not {brief(listed)}"
        )
    require(None in listed, "leave at least one seat to the learner, as None")
    return listed
