"""One game in progress, on either engine."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from boardsim import _core
from boardsim.arguments import check_seed
from boardsim.errors import IllegalActionError, InputError
from boardsim.games.definition import Position
from boardsim.reference.engine import ReferenceEngine
from boardsim.reference.stream import Stream

if TYPE_CHECKING:
    from rich.text import Text

    from boardsim.games.game import Game

POSITION_FORMAT = 1


PositionT = TypeVar("PositionT", default=Any)


class State(ABC, Generic[PositionT]):
    """A game in progress, from `Game.new_state` or `Game.state_from_dict`.

    It settles chance by itself, so it always waits for an action until it is over.
    """

    __slots__ = ()

    engine: ClassVar[str]
    """`"scalar"` or `"reference"`."""
    _streams: ClassVar[Any]
    _game: "Game[PositionT]"
    _inner: Any

    def __init__(self, game: "Game[PositionT]", inner: object) -> None:
        # The slots are the subclasses', as a native one must have its base's layout.
        self._game, self._inner = game, inner  # type: ignore[misc]

    @property
    def game(self) -> "Game[PositionT]":
        return self._game

    @property
    def player(self) -> int:
        """The seat to act, from 0, or -1 once the game is over."""
        return -1 if self._inner.is_over else int(self._inner.player)

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return int(self._inner.round)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._inner.is_over  # type: ignore[no-any-return]

    @property
    def cut_short(self) -> bool:
        """Whether the game was ended because it might never end."""
        return bool(self._inner.cut_short)

    @property
    def scores(self) -> list[int]:
        """Each seat's score so far."""
        return [sum(parts) for parts in self._parts()]

    @property
    def score_parts(self) -> list[dict[str, int]]:
        """For each seat, the parts that add up to its score."""
        names = self._game._definition.score_parts
        return [dict(zip(names, parts, strict=True)) for parts in self._parts()]

    @property
    @abstractmethod
    def winners(self) -> list[int]:
        """The seats that won or share the win. It is empty until the game is over."""

    @property
    def position(self) -> PositionT:
        """A snapshot of what is visible, by name: `state.position.boards[0].wall` in Azul."""
        view: PositionT = self._game._definition.view(self._position())
        return view

    def legal_actions(self) -> list[int]:
        """The numbers of the legal actions, ascending."""
        return self._inner.legal_actions()  # type: ignore[no-any-return]

    def apply(self, action: int | str, /) -> None:
        """Play an action, by number or name. An illegal one raises and changes nothing."""
        self._act(action)
        self._settle_chance()

    def copy(self) -> Self:
        """An independent state that will meet the same chance."""
        return type(self)(self._game, self._inner.copy())

    def resample(self, seed: int) -> Self:
        """A copy in which all that players cannot see is drawn again from `seed`."""
        return self._resampled(check_seed(seed), 0)

    def to_dict(self) -> dict[str, Any]:
        """The visible position, as plain data."""
        game = self._game
        return {
            "format": POSITION_FORMAT,
            "game": game.name,
            "players": game.players,
            **self._position(),
        }

    def show(self) -> None:
        """Print the position, in color on a terminal."""
        from rich.console import Console

        Console(soft_wrap=True).print(self)

    def to_svg(self) -> str:
        """The position as a picture. A notebook shows it by itself."""
        canvas = self._game._definition.draw(self._position())
        return canvas.to_svg(footer=self._ending())

    def __str__(self) -> str:
        text = self._game._definition.describe(self._position())
        return f"{text}\n\n{self._ending()}" if self.is_over else text

    def __rich__(self) -> "Text":
        from rich.text import Text

        text = Text(str(self))
        for pattern, style in self._game._definition.highlights.items():
            text.highlight_regex(pattern, style)
        return text

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _ending(self) -> str:
        scores = ", ".join(map(str, self.scores))
        seats = " and ".join(f"seat {seat + 1}" for seat in self.winners)
        return f"Final scores: {scores}. Won by {seats}." if self.is_over else ""

    def __repr__(self) -> str:
        moment = "over" if self.is_over else f"player={self.player}"
        return f"<State {self._game.name} round={self.round} {moment} scores={self.scores}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._game, self.engine, self.to_dict(), self._inner.hidden())

    def _act(self, action: object) -> None:
        """Play an action, and stop before any chance event."""
        number = self._game._action_number(action)
        if not self._try_apply(number):
            name = self._game.action_name(number)
            where = "the game is over" if self.is_over else f"it is seat {self.player + 1}'s turn"
            raise IllegalActionError(f"{name!r} is not legal here ({where})")

    def _resampled(self, seed: int, deal: int) -> Self:
        copy = self.copy()
        copy._inner.resample(self._streams.for_chance(seed, deal))
        return copy

    @classmethod
    @abstractmethod
    def _new(cls, game: "Game", seed: int, deal: int) -> Self: ...

    @classmethod
    @abstractmethod
    def _from_position(cls, game: "Game", position: Position, seed: int) -> Self: ...

    @abstractmethod
    def _position(self) -> Position: ...

    @abstractmethod
    def _parts(self) -> list[list[int]]: ...

    @abstractmethod
    def _try_apply(self, action: int) -> bool: ...

    @abstractmethod
    def _settle_chance(self) -> None: ...


class ScalarState(_core.Stepping, State):
    __slots__ = ("_game",)
    engine = "scalar"
    _streams = _core.Stream
    _inner: _core.State
    _apply_slowly = State.apply

    @property
    def winners(self) -> list[int]:
        bits = self._inner.winner_bits()
        return [seat for seat in range(self._game.players) if bits >> seat & 1]

    @classmethod
    def _new(cls, game: "Game", seed: int, deal: int) -> Self:
        return cls(game, game._native.new_state(_core.Stream.for_chance(seed, deal)))

    @classmethod
    def _from_position(cls, game: "Game", position: Position, seed: int) -> Self:
        fields = game._definition.to_fields(position)
        return cls(game, game._native.load_state(fields, _core.Stream.for_chance(seed, 0)))

    def _position(self) -> Position:
        return self._game._definition.from_fields(self._inner.position())

    def _parts(self) -> list[list[int]]:
        return [self._inner.score_parts(seat) for seat in range(self._game.players)]

    def _try_apply(self, action: int) -> bool:
        return self._inner.try_apply(action)

    def _settle_chance(self) -> None:
        self._inner.settle_chance()


class ReferenceState(State):
    __slots__ = ("_game", "_inner")
    engine = "reference"
    _streams = Stream
    _inner: ReferenceEngine[Any]

    @property
    def winners(self) -> list[int]:
        return self._inner.winners()

    @classmethod
    def _new(cls, game: "Game", seed: int, deal: int) -> Self:
        definition = game._definition
        chance = Stream.for_chance(seed, deal)
        return cls(game, definition.reference(definition.rules, game.players, chance))

    @classmethod
    def _from_position(cls, game: "Game", position: Position, seed: int) -> Self:
        definition = game._definition
        chance = Stream.for_chance(seed, 0)
        engine = definition.reference.from_position(
            definition.rules, game.players, position, chance
        )
        return cls(game, engine)

    def _position(self) -> Position:
        return self._inner.position()

    def _parts(self) -> list[list[int]]:
        return self._inner.score_parts()

    def _try_apply(self, action: int) -> bool:
        is_legal = action in self._inner.legal_actions()
        if is_legal:
            self._inner.apply(action)
        return is_legal

    def _settle_chance(self) -> None:
        while self._inner.awaits_chance:
            self._inner.draw()


def _unpickle(game: "Game", engine: str, data: dict[str, Any], hidden: list[int]) -> State:
    state = game._load(data, 0, engine)
    # The native engine checks what is hidden, for both.
    checked = state if engine == "scalar" else game._load(data, 0, "scalar")
    try:
        checked._inner.restore_hidden(hidden)
    except (TypeError, ValueError):
        raise InputError("the pickled state is damaged: its hidden part does not fit") from None
    state._inner.restore_hidden(checked._inner.hidden())
    return state
