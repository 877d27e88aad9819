"""A game for OpenSpiel. With each draw as a chance node, nothing is hidden."""

import base64
import functools
import json
from typing import Any, Self

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from boardsim.games.registry import GAMES, find_definition, make_game
from boardsim.model.game import Game
from boardsim.support.errors import IllegalActionError, require

# A lone player's result is the score, and no rules pay more.
_SOLO_UTILITY = (-100.0, 10.0**6)


def load_game(game: Game) -> Any:
    # OpenSpiel writes parameters into a string, in which commas and brackets have a meaning.
    changed = game.changed_rules
    rules = "x" + base64.b16encode(json.dumps(changed).encode()).decode() if changed else ""
    return pyspiel.load_game(f"boardsim_{game.name}", {"players": game.players, "rules": rules})


@functools.lru_cache(maxsize=64)
def _game_of(name: str, players: int, rules: str) -> Game:
    return make_game(name, players, None, json.loads(base64.b16decode(rules[1:]) or "{}"))


def _game_type(name: str, is_solo: bool = False) -> Any:
    definition, kinds = find_definition(name), pyspiel.GameType
    return kinds(
        short_name=f"boardsim_{name}",
        long_name=definition.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if is_solo else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=definition.player_counts[-1],
        min_num_players=definition.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": 2, "rules": ""},
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {"players": 2, "rules": "", **(params or {})}
        self._key: tuple[str, int, str] = (self.name, params["players"], params["rules"])
        game = _game_of(*self._key)
        is_solo = game.players == 1
        least, most = _SOLO_UTILITY if is_solo else (-1 / (game.players - 1), 1.0)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=len(game._notation.outcomes),
            num_players=game.players,
            min_utility=least,
            max_utility=most,
            utility_sum=None if is_solo else 0.0,
            max_game_length=game._costs.most_actions,
        )
        super().__init__(_game_type(self.name, is_solo), info, params)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        # The bound on actions allows one for each thing that is drawn.
        return _game_of(*self._key)._costs.most_actions

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        if kind is None or (kind.public_info and not kind.perfect_recall):
            require(not params, "the observer takes no parameters")
            return _Observer(_game_of(*self._key))
        return IIGObserverForPublicInfoGame(kind, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_game, (_game_of(*self._key),)


class _Played:
    """A native state, which may be in the middle of a deal, and so pickles as its history."""

    def __init__(self, key: tuple[str, int, str], history: tuple[int, ...] = ()) -> None:
        self._key = key
        self._history: tuple[int, ...] = ()
        self.state = _game_of(*key)._start(0, 0, "scalar")
        for event in history:
            self.apply(event)

    def apply(self, event: int) -> None:
        inner = self.state._inner
        if not inner.awaits_chance:
            self.state._act(event)
        elif event in inner.chance_weights():
            inner.apply_chance(event)
        else:
            raise IllegalActionError(f"chance cannot give the outcome {event} here")
        self._history += (event,)

    def __deepcopy__(self, memo: object) -> Self:
        copy = object.__new__(type(self))
        copy._key, copy._history, copy.state = self._key, self._history, self.state.copy()
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        return _Played, (self._key, self._history)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.played = _Played(game._key)

    def current_player(self) -> Any:
        state = self.played.state
        if state.is_over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if state._inner.awaits_chance else state.player

    def is_terminal(self) -> bool:
        return self.played.state.is_over

    def returns(self) -> list[float]:
        return list(self.played.state._inner.rewards())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self.played.state._inner.chance_weights()
        total = sum(weights.values())
        return [(outcome, weight / total) for outcome, weight in weights.items()]

    def _legal_actions(self, player: int) -> list[int]:
        return self.played.state.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.played.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        game: Game = self.played.state.game
        if player == pyspiel.PlayerId.CHANCE:
            return f"{game._notation.chance_word} {game._notation.outcomes[action]}"
        return game.action_name(action)

    def __str__(self) -> str:
        return str(self.played.state)


class _Observer:
    def __init__(self, game: Game) -> None:
        self.tensor = np.zeros(game._observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = state.played.state._inner.observation(player)

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


for _name in GAMES:
    pyspiel.register_game(_game_type(_name), type("SpielGame", (SpielGame,), {"name": _name}))
