"""How a game's actions and chance events are written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar

from boardsim.rules.spelling import Spelling
from boardsim.support.arguments import whole_number
from boardsim.support.errors import IllegalActionError, unknown_name

Odds = Callable[[], dict[int, int]]
"""Tells which outcomes of chance can come next, each with its weight."""


class Notation(ABC):
    chance_word: ClassVar[str]
    """The first word of a chance event in a record."""

    def __init__(self, actions: list[str], outcomes: list[str], spelling: Spelling) -> None:
        """Both lists have names by number."""
        self.actions, self.outcomes, self._spelling = actions, outcomes, spelling
        self._numbers = {spelling.words(name): number for number, name in enumerate(actions)}

    @abstractmethod
    def write_chance(self, outcomes: list[int]) -> str:
        """Write one chance event for a record."""

    @abstractmethod
    def read_chance(self, event: str, odds: Odds) -> Iterator[int]:
        """Yield the outcomes of a written chance event, or raise `InputError`.

        The caller applies each before asking for the next.
        """

    def as_others_hear(self, action: int) -> str:
        return self.actions[action]

    def checked(self, action: object) -> int:
        return whole_number("an action", action, 0, len(self.actions) - 1, IllegalActionError)

    def number(self, action: object) -> int:
        """Take an action's number, or its name as a person may type it."""
        if not isinstance(action, str):
            return self.checked(action)
        number = self._numbers.get(self._spelling.words(action))
        if number is None:
            raise IllegalActionError(unknown_name("action", action, self.actions))
        return number
