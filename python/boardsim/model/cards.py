"""How a game tells a study of its cards: anything of which a player takes or draws one of many."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Number(NamedTuple):
    """A rule that belongs to one card."""

    key: str
    """As `--set` takes it."""
    label: str
    """The same for every card, such as `cost`."""
    value: int
    low: int
    high: int
    is_cost: bool


@dataclass(frozen=True)
class CardList:
    name: str
    cards: list[str]
    ways: dict[str, list[int]]
    """For each kind of action that names these cards, such as `buy`, a 1 for each that is of it."""
    native: dict[str, list[int]] = field(default_factory=dict)
    """What the native game's `Cards` is made from, beside one of the ways."""
    may_be_drawn: bool = False
    piles: list[int] = field(default_factory=list)
    """By card, a number for the pile in which it starts, if the game has several."""
    numbers: list[list[Number]] = field(default_factory=list)
    """By card."""
