"""A game for OpenSpiel. With each draw as a chance node, only private fields are hidden."""

import base64
import functools
import json
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from boardsim.games.registry import GAMES, find_definition, make_game
from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.model.state import ScalarState
from boardsim.support.errors import IllegalActionError, require

# OpenSpiel reads a parameter of digits alone as a number, and in 1.6 an empty one too.
_NO_CHANGES = "x"

_registered: dict[str, type[Definition[Any]]] = {}


def load_game(game: Game) -> Any:
    # OpenSpiel writes parameters into a string, in which commas and brackets have a meaning.
    changes = json.dumps(game.changed_rules) if game.changed_rules else ""
    rules = _NO_CHANGES + base64.b16encode(changes.encode()).decode()
    return pyspiel.load_game(_register(game._kind), {"players": game.players, "rules": rules})


def _register(kind: type[Definition[Any]]) -> str:
    """A designer's game gets a new name with each change to its code."""
    name = f"boardsim_{kind.name}" + (f"_{kind.fingerprint[:8]}" if kind.fingerprint else "")
    if name not in _registered:
        require(kind.can_play(), "OpenSpiel needs the game's own file")
        _registered[name] = kind
        pyspiel.register_game(_game_type(name), type("SpielGame", (SpielGame,), {"name": name}))
    return name


@functools.lru_cache(maxsize=64)
def _game_of(name: str, players: int, rules: str) -> Game:
    changes = json.loads(base64.b16decode(rules[1:]) or "{}")
    return make_game(_registered[name], players, None, changes)


def _game_type(name: str, utility: Any = pyspiel.GameType.Utility.ZERO_SUM) -> Any:
    definition, kinds = _registered[name], pyspiel.GameType
    sight = "IMPERFECT_INFORMATION" if definition.hides else "PERFECT_INFORMATION"
    return kinds(
        short_name=name,
        long_name=definition.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=getattr(kinds.Information, sight),
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=definition.player_counts[-1],
        min_num_players=definition.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": definition.usual_players(), "rules": _NO_CHANGES},
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        usual = {"players": _registered[self.name].usual_players(), "rules": _NO_CHANGES}
        params = {**usual, **(params or {})}
        self._key: tuple[str, int, str] = (self.name, params["players"], params["rules"])
        game = _game_of(*self._key)
        sides, utilities = game._sides, pyspiel.GameType.Utility
        least, most = -1 / max(1, sides.count - 1), 1.0
        if sides.aim == Aim.POINTS:
            least, most = map(float, game._definition.score_bounds)
        utility = utilities.GENERAL_SUM
        if sides.is_contest and len(set(map(len, sides.seats))) == 1:
            utility = utilities.ZERO_SUM
        elif game.players > 1 and not sides.has_rivals:
            utility = utilities.IDENTICAL
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=len(game._notation.outcomes),
            num_players=game.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if utility == utilities.ZERO_SUM else None,
            max_game_length=game._costs.most_actions,
        )
        super().__init__(_game_type(self.name, utility), info, params)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _game_of(*self._key)._definition.most_draws()

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        game = _game_of(*self._key)
        is_plain = kind is None or (kind.public_info and not kind.perfect_recall)
        if not (is_plain or game._hides):
            return IIGObserverForPublicInfoGame(kind, params)
        require(not params, "the observer takes no parameters")
        if game._hides and kind is not None:
            is_own = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            require(is_own, "the observer shows what one player sees, and nothing else")
        return _Observer(game) if is_plain else _Memory()

    def __reduce__(self) -> tuple[Any, ...]:
        return load_game, (_game_of(*self._key),)


class _Played:
    """A native state, which may be in the middle of a deal, and so pickles as its history."""

    def __init__(self, key: tuple[str, int, str], history: tuple[int, ...] = ()) -> None:
        self._key = key
        self._history: tuple[int, ...] = ()
        self._pending: tuple[str, ...] = ("setup",)
        """The last action, and its draws so far."""
        self.state = _game_of(*key)._start(0, 0, "scalar")
        for event in history:
            self.apply(event)

    def apply(self, event: int) -> None:
        inner = self.state._inner
        if not inner.awaits_chance:
            self.state._act(event)
            self._pending = (self.state.game.action_name(event),)
        elif event in inner.chance_weights():
            inner.apply_chance(event)
            self._pending += (str(event),)
        else:
            raise IllegalActionError(f"chance cannot give the outcome {event} here")
        self._history += (event,)

    def text_for(self, seat: int | None) -> str:
        assert isinstance(self.state, ScalarState)
        return self.state._text_for(seat) if self.state.game._hides else str(self.state)

    def __str__(self) -> str:
        if self.state.game._definition.defers_draws and self.state._inner.awaits_chance:
            return f"{self.text_for(None)}\nWaiting for chance: {', '.join(self._pending)}"
        return self.text_for(None)

    def remembered_by(self, seat: int) -> str:
        """Each action as that seat heard it, and what it saw before each."""
        past, notation, told = _Played(self._key), self.state.game._notation, [f"Seat {seat + 1}"]
        for event in self._history:
            if not past.state._inner.awaits_chance:
                is_own = past.state.player == seat
                heard = notation.actions[event] if is_own else notation.as_others_hear(event)
                told += [past.text_for(seat), heard]
            past.apply(event)
        return "\n".join(told + ([] if self.state._inner.awaits_chance else [self.text_for(seat)]))

    def __deepcopy__(self, memo: object) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), state=self.state.copy())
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
        return str(self.played)


class _Observer:
    def __init__(self, game: Game) -> None:
        self.tensor = np.zeros(game._observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = state.played.state._inner.observation(player)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.played.text_for(player)


class _Memory:
    """The information state of a game that hides something. It has no tensor."""

    tensor = None
    dict: ClassVar[Mapping[str, Any]] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        return state.played.remembered_by(player)


for _name in GAMES:
    _register(find_definition(_name))
