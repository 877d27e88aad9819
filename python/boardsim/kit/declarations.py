"""The base class of a designer's game, and what its body may declare."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, ClassVar, NoReturn

from boardsim.kit.texts import text_of
from boardsim.usercode.reading import take_files_read_by


class Declaration:
    """It only keeps what it is given. `Blueprint` checks that, once the game has a name for it."""

    group: ClassVar[str]

    def __init__(self, **given: Any) -> None:
        self.given = given

    def __repr__(self) -> str:
        return f"a kit.{type(self).__name__}"


class Rule(Declaration):
    """A number, a list of numbers, or true or false, which a user can change between games.

    `low` and `high` bound each number.
    """

    group = "rules"

    def __init__(
        self, default: int | Sequence[int], *, low: int = 0, high: int = 1000, doc: str = ""
    ) -> None:
        super().__init__(default=default, low=low, high=high, doc=doc)


class Field(Declaration):
    """A whole number that everyone sees, or with `size` a row or a grid of them.

    With `names`, the values are 0, 1, 2 and so on, and are printed by those names. -1 is none.
    A `size` or a `start` may be a rule. With `role=True`, it has each seat's faction.
    """

    group = "fields"

    def __init__(
        self,
        size: int | Rule | tuple[int | Rule, int | Rule] | None = None,
        *,
        per_seat: bool = False,
        start: Any = 0,
        low: int = -32767,
        high: int = 32767,
        names: Iterable[str | int] = (),
        role: bool = False,
        **misplaced: NoReturn,
    ) -> None:
        shape = () if size is None else size if isinstance(size, tuple | list) else (size,)
        bounds = {"low": low, "high": high, "role": role, **misplaced}
        super().__init__(
            kind="field", size=shape, per_seat=per_seat, start=start, names=names, **bounds
        )


class Pile(Declaration):
    """A deck, a bag or a hand: how many it holds of each of its `kinds`.

    Of a `private` pile, only its own seat sees more than the size. If it has no seat, nobody does.
    `kinds` may be a table, and `start` its column of quantities.
    """

    group = "fields"

    def __init__(
        self,
        kinds: Iterable[str | int],
        *,
        per_seat: bool = False,
        private: bool = False,
        start: Any = 0,
    ) -> None:
        super().__init__(kind="pile", names=kinds, per_seat=per_seat, private=private, start=start)


class Secret(Declaration):
    """For each seat, one of `names` by its number, or -1 for none. Only that seat sees which."""

    group = "fields"

    def __init__(self, names: Iterable[str | int]) -> None:
        super().__init__(kind="secret", names=names, per_seat=True, private=True, start=-1)


class Shown(Declaration):
    """What each seat has been shown of a private pile or a secret. Agents remember it.

    Its first index is the seat that has seen, and the rest are those of the pile or the secret. It
    is forgotten by itself when the card leaves, or may have left.
    """

    group = "fields"

    def __init__(self, hidden: Pile | Secret) -> None:
        super().__init__(kind="shown", of=hidden, names=(), per_seat=True, start=0)


class Action(Declaration):
    """One action for each choice of the parameters in a name such as `"place {count} at {cell}"`.

    A parameter is a range of numbers, a list of words or a table. A method that has an argument of
    its name gets the number, or the word's place in the list. Other players are not told the
    parameters of a `secret` action.
    """

    group = "actions"

    def __init__(self, name: str, /, *, secret: bool = False, **parameters: Iterable[Any]) -> None:
        # A table stands for its names.
        lists = {k: list(v) if hasattr(v, "given") else v for k, v in parameters.items()}
        super().__init__(name=name, secret=secret, parameters=lists)


class Option(Declaration):
    """Actions that an agent can be told to avoid or prefer. In their names, `*` is any text.

    `doc` names it in reports, as in "picking the crown". `tune` can make the options of one
    `group` equal in worth.
    """

    group = "options"

    def __init__(self, name: str, *actions: str, doc: str = "", group: str | None = None) -> None:
        super().__init__(name=name, actions=actions, doc=doc, group=group)


class Game:
    """Derive from this, declare `seats` and `actions`, and write `apply`, `is_over` and `score`.

    If all seats win or lose together, write `is_won(self)`, and `score` may be left out.
    """

    seats: ClassVar[int | range] = 2
    """How many can play."""
    actions: ClassVar[Sequence[str | Action]]
    score_parts: ClassVar[Sequence[str]] = ("points",)
    """With several, `score` returns a number for each."""
    options: ClassVar[Sequence[Option]] = ()
    most_actions: ClassVar[int] = 10_000
    """A game that takes more is reported as endless."""

    teams: ClassVar[Sequence[Sequence[int]]]
    """The seats that win together, such as `((0, 2), (1, 3))`. By default each is alone."""
    plays_for: ClassVar[str]
    """`"win"` by default, or `"points"` if the size of the score counts."""

    players: int
    player: int
    """The seat to act, from 0."""
    round: int
    """From 1. If no method sets it, it rises whenever play comes around the table."""

    _boardsim_counts_rounds: int
    _boardsim_laps: int
    _boardsim_passed_to: int
    __files__: ClassVar[set[Path]] = set()
    __order__: ClassVar[list[str]] = []
    __sources__: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls) -> None:
        # The order of the fields decides a game's layout, and cloudpickle sorts a class's members.
        cls.__order__ = [*vars(cls)]
        # Later, the file may no longer be what the methods were made from.
        files = {m.__code__.co_filename for m in vars(cls).values() if isinstance(m, FunctionType)}
        cls.__sources__ = cls.__sources__ | {file: text_of(file) for file in files}
        cls.__files__ = cls.__files__ | take_files_read_by(cls.__module__)

    def setup(self, chance: Any) -> None:
        """Prepare the table, after each field has taken its `start`."""

    def is_legal(self, action: int) -> bool:
        """Whether the seat to act may take this action, by its place in `actions`."""
        return True

    def tie_break(self, seat: int) -> int:
        """Of the seats with the best score, those with the highest tie-break win."""
        return 0

    def is_possible(self) -> bool:
        """Whether an agent's guess at what is hidden could be true."""
        return True

    def end_turn(self) -> None:
        """Pass play to the next seat."""
        self.player = self.player + 1 if self.player + 1 < self.players else 0
        self._boardsim_passed_to = self.player
        if self.players == 1:
            self.round += self._boardsim_counts_rounds
        elif self.player == 0:
            self._boardsim_laps += 1


def rotate(field: Any, steps: int = 1) -> None:
    """Pass what each seat has in a `per_seat` field or pile to the seat `steps` later."""
    before = field.copy()
    for seat in range(len(field)):
        field[(seat + steps) % len(field)] = before[seat]
