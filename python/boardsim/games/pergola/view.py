"""A Pergola position by name. Lists by level start at level 1."""

from dataclasses import dataclass

from boardsim.games.pergola.drawing import row_items
from boardsim.games.pergola.edition import Edition
from boardsim.model.definition import Position


@dataclass(frozen=True)
class Garden:
    """All that one player owns."""

    hollyhocks: list[int]
    """The heights of the blue, yellow and red columns."""
    butterflies: list[int]
    """How many sit on each level of the hollyhocks."""
    magnolias: list[int]
    """How many are on each level of the tree."""
    buds: list[int]
    """The free buds on each level."""
    ladybugs: list[int]
    """How many sit on each level of the tree."""
    small_clematis: list[int]
    """The bees on each plant, fullest first."""
    large_clematis: list[int]
    """The bees on each plant, fullest first."""
    lavender_flowers: list[int]
    """The bees on each flower, fullest first."""
    lavender_leaves: int
    """How many the player has."""
    dragonflies: dict[str, int]
    """Counts of `small`, `medium` and `large`."""
    flying: dict[str, int]
    """The `butterflies`, `ladybugs` and `bees` that have not landed."""
    leaves: list[int]
    """The tree leaves held, by their numbers in the edition, from 1."""
    lanterns: dict[str, int]
    """Counts of unused `drop`, `frog`, `insect` and `swap` lanterns."""
    used_lanterns: int
    """How many have been used."""
    jars: list[str]
    """The honey jars filled."""
    bonuses: list[str]
    """The end bonuses that the drops have earned."""
    frog: str | None
    """Its pad, such as `"r2c3"`, or `None` before its first jump."""
    dragonfly_pads: list[str]
    """The conditions of the pads that gave this player a dragonfly."""
    drops: list[str]
    """The places of the two drops on the waterfall."""


@dataclass(frozen=True)
class Stack:
    """A stack of tree leaves."""

    top: int | None
    """The number of the leaf that lies face up, if one does."""
    hidden: int
    """How many lie face down."""


@dataclass(frozen=True)
class PergolaPosition:
    """All that the players can see."""

    round: int
    """From 1."""
    player: int | None
    """The seat to act, or `None` when the game is over."""
    agenda: list[str]
    """The steps left in this turn, the one that waits for an action first."""
    row: list[str | None]
    """The tool on each of the four spaces, such as `"shovel 3"`."""
    row_items: list[list[str]]
    """The two items on each of those tools."""
    taken: int | None
    """The space whose tool the player has taken in this turn."""
    lifted: str | None
    """The insect that a flutter is moving, such as `"bee large 2"`."""
    moved: str | None
    """The insect that this flutter has just moved."""
    hidden_tools: list[str]
    """The tools not yet drawn, in no telling order."""
    stacks: list[Stack]
    """The three stacks of tree leaves."""
    gardens: list[Garden]
    """One for each seat."""


def view(edition: Edition, position: Position) -> PergolaPosition:
    parts: Position = {
        "row_items": row_items(edition, position),
        "stacks": [Stack(**stack) for stack in position["stacks"]],
        "gardens": [Garden(**garden) for garden in position["gardens"]],
    }
    return PergolaPosition(**position | parts)
