"""How a game declares what it counts for each seat. A feature is a place in the native row."""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Grid:
    """Spaces that a player has filled at the end, or not, row by row from `first`."""

    name: str
    rows: list[str]
    columns: list[str]
    first: int


@dataclass(frozen=True)
class Picks:
    """Things that a player picks. Without `offered`, a rate is a share of all picks."""

    name: str
    labels: list[str]
    taken: list[int]
    offered: list[int] | None = None


@dataclass(frozen=True)
class Stock:
    """Pieces of which the box has only so many, for all players together."""

    name: str
    labels: list[str]
    used: list[int]
    in_box: list[int]


Features = list[Grid | Picks | Stock]


def named_features(features: Features) -> Iterator[tuple[str, int]]:
    """A name for each count of one seat, with its place in the row."""
    for kind in features:
        if isinstance(kind, Grid):
            spaces = [f"{row} {column}" for row in kind.rows for column in kind.columns]
            labels, places = spaces, list(range(kind.first, kind.first + len(spaces)))
        else:
            labels, places = kind.labels, kind.taken if isinstance(kind, Picks) else kind.used
        yield from zip((f"{kind.name} {label}" for label in labels), places, strict=True)
        if isinstance(kind, Picks) and kind.offered:
            names = (f"{kind.name} {label} offered" for label in labels)
            yield from zip(names, kind.offered, strict=True)


@dataclass(frozen=True)
class Costs:
    """Microseconds of one core for one player's part of a game, to foretell a run's time."""

    random: float
    greedy: float
    mcts_iteration: float
    expert: float
    expert_node: float
    simd_gains: dict[str, float] = field(default_factory=dict)
    """By agent, how many times as fast the SIMD engine is."""
