"""One game in progress, on either engine."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from boardsim import _core, _stored
from boardsim.model.definition import Definition, Position, Step
from boardsim.model.stream import Stream
from boardsim.support.arguments import check_seed
from boardsim.support.errors import IllegalActionError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from rich.text import Text

POSITION_FORMAT = 1

PositionT = TypeVar("PositionT", default=Any)
GameT = TypeVar("GameT", default=Any)


class State(Generic[PositionT, GameT]):
    """A game in progress, from `Game.new_state` or `Game.state_from_dict`.

    It settles chance by itself, so it always waits for an action until it is over.
    """

    __slots__ = ()

    engine: ClassVar[str]
    """`"scalar"` or `"reference"`."""
    _streams: ClassVar[Any]
    _game: Any
    _inner: Any
    """The engine's own state, which may be waiting for chance."""

    def __init__(self, game: GameT, inner: object) -> None:
        # The slots are the subclasses', as a native one must have its base's layout.
        self._game, self._inner = game, inner  # type: ignore[misc, unused-ignore]

    @property
    def game(self) -> GameT:
        return self._game  # type: ignore[no-any-return]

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
        return [sum(parts) for parts in self._inner.score_parts()]

    @property
    def score_parts(self) -> list[dict[str, int]]:
        """For each seat, the parts that add up to its score."""
        names = self._declared.score_parts
        return [dict(zip(names, parts, strict=True)) for parts in self._inner.score_parts()]

    @property
    def winners(self) -> list[int]:
        """The seats that won or share the win. It is empty until the game is over.

        It stays so if all have lost together.
        """
        return list(self._inner.winners())

    @property
    def position(self) -> PositionT:
        """A snapshot of what is visible, by name: `state.position.boards[0].wall` in Azul."""
        view: PositionT = self._declared.view(self._position())
        return view

    def legal_actions(self) -> list[int]:
        """The numbers of the legal actions, ascending."""
        return self._inner.legal_actions()  # type: ignore[no-any-return]

    def observation(self) -> "NDArray[np.int16]":
        """What the seat to act sees, as a row of `VectorEnv`. At the end, it is seat 0's view."""
        import numpy as np

        inner = self._as_native()
        return np.array(inner.observation(max(self.player, 0)), np.int16)

    def action_mask(self) -> "NDArray[np.bool_]":
        """For each action's number, whether it is legal, as a row of `VectorEnv`."""
        import numpy as np

        mask = np.zeros(self._game.num_actions, np.bool_)
        mask[self.legal_actions()] = True
        return mask

    def apply(self, action: int | str, /) -> None:
        """Play an action, by number or name. An illegal one raises and changes nothing."""
        self._act(action)
        self._inner.settle_chance()

    def copy(self) -> Self:
        """An independent state that will meet the same chance."""
        return type(self)(self._game, self._inner.copy())

    def resample(self, seed: int) -> Self:
        """A copy in which all that the seat to act cannot see is drawn again from `seed`."""
        return self._resampled(check_seed(seed), 0)

    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, with all that the seat to act can see."""
        table = {"game": self._game.name, "players": self._game.players}
        return {"format": POSITION_FORMAT, **table, **self._position()}

    def show(self) -> None:
        """Print the position, in color on a terminal."""
        from rich.console import Console

        console, text = Console(soft_wrap=True), self.__rich__()
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        console.print(text)

    def to_svg(self) -> str:
        """The position as a picture. A notebook shows it by itself."""
        canvas = self._declared.draw(self._position())
        return canvas.to_svg(footer=self._ending())

    def __str__(self) -> str:
        text = self._declared.describe(self._position())
        return f"{text}\n\n{self._ending()}" if self.is_over else text

    def __rich__(self) -> "Text":
        from rich.text import Text

        text = Text(str(self))
        for pattern, style in self._declared.highlights.items():
            text.highlight_regex(pattern, style)
        return text

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _ending(self) -> str:
        scores = ", ".join(map(str, self.scores))
        seats = " and ".join(f"seat {seat + 1}" for seat in self.winners)
        result = f"Won by {seats}" if seats else "The game is lost"
        return f"Final scores: {scores}. {result}." if self.is_over else ""

    def __repr__(self) -> str:
        moment = "over" if self.is_over else f"player={self.player}"
        return f"<State {self._game.name} round={self.round} {moment} scores={self.scores}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        hidden = self._inner.hidden()
        return _stored.restore, ("state", self._game, self.engine, self.to_dict(), hidden)

    def _act(self, action: object) -> None:
        """Play an action, and stop before any chance event."""
        number = self._game._notation.number(action)
        if not self._inner.try_apply(number):
            name = self._game.action_name(number)
            where = "the game is over" if self.is_over else f"it is seat {self.player + 1}'s turn"
            raise IllegalActionError(f"{name!r} is not legal here ({where})")

    def _steps(self) -> dict[int, list[Step]]:
        """How a person chooses each legal action."""
        position, name = self._position(), self._game.action_name
        return {a: self._declared.steps_of(name(a), position) for a in self.legal_actions()}

    def _explained(self, action: int) -> str:
        """Its name, with the remark on it if it is chosen in one step."""
        name = self._game.action_name(action)
        first, *others = self._declared.steps_of(name, self._position())
        return f"{name} ({first.remark})" if first.remark and not others else name

    def _resampled(self, seed: int, deal: int) -> Self:
        copy = self.copy()
        copy._inner.resample(self._streams.for_chance(seed, deal))
        return copy

    @property
    def _declared(self) -> Definition[Any]:
        return self._game._definition  # type: ignore[no-any-return]

    def _as_native(self) -> _core.State:
        """A native state with all that the seat to act can see."""
        return self._game._load(self.to_dict(), 0, "scalar")._inner  # type: ignore[no-any-return]

    def _position(self) -> Position:
        return self._inner.position()  # type: ignore[no-any-return]


class ScalarState(_core.Stepping, State):
    __slots__ = ("_game",)
    engine = "scalar"
    _streams = _core.Stream
    _inner: _core.State
    _apply_slowly = State.apply

    def _as_native(self) -> _core.State:
        return self._inner

    def _position(self) -> Position:
        return self._declared.from_fields(self._inner.position())

    def _text_for(self, seat: int | None) -> str:
        """As `str`, but with what that seat sees, or with `None` everything."""
        return self._declared.describe(self._declared.seen_by(seat, self._inner.position()))


class InterpretedState(ScalarState):
    """Of a designer's game, whose methods the native game then calls as plain Python."""

    __slots__ = ()
    engine = "reference"


class ReferenceState(State):
    __slots__ = ("_game", "_inner")
    engine = "reference"
    _streams = Stream
