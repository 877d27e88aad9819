"""What a reference engine offers. The native `_core.State` has the same members."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

from boardsim.model.stream import Stream
from boardsim.rules.schema import Rules

RulesT = TypeVar("RulesT", bound=Rules)


class ReferenceEngine(ABC, Generic[RulesT]):
    """One game in progress. It trusts its caller: actions and positions are checked before."""

    player: int
    """The seat to act. It has no meaning once the game is over."""
    round: int
    cut_short: bool

    @abstractmethod
    def __init__(self, rules: RulesT, players: int, chance: Stream) -> None:
        """Set up a new game, as far as its first chance event."""

    @classmethod
    @abstractmethod
    def from_position(
        cls, rules: RulesT, players: int, position: dict[str, Any], chance: Stream
    ) -> Self:
        """Set up a valid, complete position. What is hidden is drawn as `resample` does."""

    @abstractmethod
    def position(self) -> dict[str, Any]:
        """The visible position, without the keys `format`, `game` and `players`."""

    @abstractmethod
    def copy(self) -> Self: ...

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def legal_actions(self) -> list[int]:
        """In ascending order. Empty when the game is over or awaits chance."""

    @abstractmethod
    def apply(self, action: int) -> None:
        """Play a legal action and what follows from it, up to the next choice or chance event."""

    def try_apply(self, action: int) -> bool:
        """Play the action if it is legal, and tell whether it was."""
        is_legal = action in self.legal_actions()
        if is_legal:
            self.apply(action)
        return is_legal

    def settle_chance(self) -> None:
        while self.awaits_chance:
            self.draw()

    @property
    @abstractmethod
    def awaits_chance(self) -> bool: ...

    @abstractmethod
    def draw(self) -> list[int]:
        """Settle one chance event from the hidden state, and return its outcomes in order."""

    @abstractmethod
    def chance_weights(self) -> dict[int, int]:
        """Each possible next outcome of chance, ascending, with its positive weight."""

    @abstractmethod
    def apply_chance(self, outcome: int) -> None:
        """Take one possible outcome of chance from outside."""

    @abstractmethod
    def resample(self, chance: Stream) -> None:
        """Draw all that is hidden again, so that it depends on the position and `chance` alone."""

    @abstractmethod
    def hidden(self) -> list[int]:
        """All that `position` leaves out."""

    @abstractmethod
    def restore_hidden(self, hidden: list[int]) -> None:
        """Put back what `hidden` returned in this position."""

    @abstractmethod
    def score_parts(self) -> list[list[int]]:
        """For each seat, the parts whose sum is its score."""

    @abstractmethod
    def winners(self) -> list[int]:
        """The winning seats, ascending. Empty until the game is over."""
