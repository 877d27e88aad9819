"""The chance of a designer's game. Both engines run the public methods as they stand here."""

from collections.abc import Callable, Sequence
from typing import Any

Draw = Callable[[int, int, Sequence[int]], int]
"""Takes the first outcome, their count and any weights. It gives -1 if none can be drawn."""


class Chance:
    """All of a game's luck comes from here, so that a seed decides it and a record holds it."""

    def __init__(self, draw: Draw) -> None:
        self._draw = draw

    def roll(self, sides: int) -> int:
        """Roll a die, which gives 1 to `sides`."""
        face = self._face(sides)
        if face < 0:
            raise ValueError("a die should have 1 to 1,000 sides")
        return face

    def draw(self, pile: Any) -> int:
        """Take one thing out of a pile at random, and return the number of its kind."""
        kind = self._kind(pile)
        if kind < 0:
            raise ValueError("nothing can be drawn, as the pile is empty or has a negative count")
        pile[kind] -= 1
        return kind

    def deal(self, pile: Any, hand: Any, count: int) -> None:
        """Move `count` things at random from one pile to another."""
        for _ in range(count):
            hand[self.draw(pile)] += 1

    def _face(self, sides: int) -> int:
        if not hasattr(sides, "__index__"):
            raise TypeError("a die has a whole number of sides")
        return self._draw(1, max(0, min(sides, 2**31)), [])

    def _kind(self, pile: Any) -> int:
        if getattr(pile, "ndim", 0) != 1:
            raise TypeError("draw takes one pile, such as self.deck or self.hand[seat]")
        return self._draw(0, len(pile), pile.tolist())
