"""How a game declares what it counts for each seat. The native game counts by the same names."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    """Spaces that a player has filled at the end, or not."""

    name: str
    rows: list[str]
    columns: list[str]

    @property
    def labels(self) -> list[str]:
        return [f"{row} {column}" for row in self.rows for column in self.columns]


@dataclass(frozen=True)
class Picks:
    """Things that a player picks."""

    name: str
    labels: list[str]
    counts_offers: bool = False
    """Whether each time that a thing is on offer counts too. If not, a rate is of all picks."""
    keys: list[str] | None = None
    """What the native game calls them, if not by their labels."""


@dataclass(frozen=True)
class Stock:
    """Pieces of which the box has only so many, for all players together."""

    name: str
    labels: list[str]
    in_box: list[int]


Feature = Grid | Picks | Stock


def native_names(kind: Feature) -> dict[str, str]:
    """The name of each count, such as `item bee offered`, with the native game's name for it."""
    keys, endings = kind.labels, [""]
    if isinstance(kind, Picks):
        keys, endings = kind.keys or keys, ["", " offered"] if kind.counts_offers else [""]
    return {
        f"{kind.name} {label}{ending}": f"{kind.name} {key}{ending}"
        for ending in endings
        for label, key in zip(kind.labels, keys, strict=True)
    }
