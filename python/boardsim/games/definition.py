"""What a game declares. Code outside a game's own folders knows it only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar, Generic, TypeVar

from boardsim.errors import InputError
from boardsim.games.canvas import Canvas
from boardsim.games.features import Costs, Features
from boardsim.reference.engine import ReferenceEngine
from boardsim.rules.schema import Rules

RulesT = TypeVar("RulesT", bound=Rules)

Position = dict[str, Any]
"""A position as the game's protocol page gives it, without `format`, `game` and `players`."""
Fields = dict[str, list[int]]
"""Rules or a position, as the native core takes them."""


@dataclass(frozen=True)
class Option:
    """Something that an agent can be told to avoid or prefer."""

    name: str
    text: str
    filter: int = -1
    """The native game's number for the actions that it stands for, if it is of that kind."""
    part: str | None = None
    """The score part that it reweighs, if it is of that kind."""


@dataclass(frozen=True)
class Side:
    """What one player has at the end of a real game, ready to be scored."""

    fields: Fields
    notes: list[str]
    """What seems to be missing from it."""


class Definition(ABC, Generic[RulesT]):
    """A game with its rules and number of players."""

    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    score_parts: ClassVar[tuple[str, ...]]
    options: ClassVar[tuple[Option, ...]] = ()
    option_groups: ClassVar[dict[str, tuple[str, ...]]] = {}
    """Options that a designer may want to be of equal worth."""
    weights_file: ClassVar[Path | None] = None
    """For an expert with a fitted evaluation."""
    costs: ClassVar[Costs]
    revisions: ClassVar[dict[str, int]] = {
        "rules": 1,
        "random": 1,
        "greedy": 1,
        "mcts": 1,
        "expert": 1,
    }
    """Raise one with any change to the games that it plays, so that stored runs are not mixed."""
    highlights: ClassVar[dict[str, str]] = {}
    """Patterns in the text of `describe`, each with its style for a terminal."""
    chance_word: ClassVar[str]
    """The first word of a chance event in a record."""
    schema: type[RulesT]
    reference: type[ReferenceEngine[RulesT]]

    def __init__(self, rules: RulesT, players: int) -> None:
        self.rules = rules
        self.players = players

    @abstractmethod
    def action_names(self) -> list[str]:
        """The name of every action, by number, in lower case."""

    @abstractmethod
    def native_rules(self) -> Fields: ...

    @abstractmethod
    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        """The twin of the native one: it takes a reference engine, and values each legal action."""

    @abstractmethod
    def check_position(self, data: dict[str, Any]) -> Position:
        """Complete a position that a user wrote, or raise `InputError` if it cannot exist."""

    @abstractmethod
    def to_fields(self, position: Position) -> Fields: ...

    @abstractmethod
    def from_fields(self, native: Fields) -> Position: ...

    @abstractmethod
    def describe(self, position: Position) -> str:
        """Draw the position as text."""

    def draw(self, position: Position) -> Canvas:
        """Draw the position as a picture."""
        return Canvas.of_text(self.describe(position))

    def view(self, position: Position) -> Any:
        """The position with attributes for keys."""
        return SimpleNamespace(**position)

    @abstractmethod
    def observation_layout(self) -> tuple[dict[str, int], dict[str, int]]:
        """The names and sizes of an observation's parts: the table's, and then each seat's."""

    @abstractmethod
    def outcome_names(self) -> list[str]:
        """The name of every outcome of chance, by number."""

    @abstractmethod
    def longest_game(self) -> int:
        """No game has more actions than this, nor more outcomes of chance."""

    @abstractmethod
    def write_chance(self, outcomes: list[int]) -> str:
        """Write one chance event for a record."""

    @abstractmethod
    def read_chance(self, event: str, weights: Callable[[], dict[int, int]]) -> Iterator[int]:
        """Yield the outcomes of a written chance event, or raise `InputError`.

        The caller applies each before asking for the next, and `weights` tells what can come next.
        """

    @abstractmethod
    def features(self) -> Features: ...

    @abstractmethod
    def chance_events(self) -> int:
        """About how often chance strikes in a game."""

    def variants(self, editions: int) -> dict[str, dict[str, Any]]:
        """Changes of rules, by label, that try other guesses at what is not known of the game."""
        return {}

    def read_side(self, data: dict[str, Any]) -> Side:
        """Check a file for `boardsim score`, or raise `InputError` if it cannot exist."""
        raise InputError(f"{self.title} is scored as it is played, and has no score sheet")

    def edition_file(self) -> Path:
        """The shipped file with what is printed on the components."""
        raise InputError(f"{self.title} has no editions")
