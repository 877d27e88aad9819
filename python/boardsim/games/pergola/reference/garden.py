"""One player's garden in Pergola. Numbers such as P14 cite docs/spec/pergola.md."""

import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from boardsim.games.pergola.edition import (
    BONUSES,
    DRAGONFLIES,
    HOLLYHOCK_COLORS,
    INSECTS,
    JARS,
    LANTERNS,
    PAD_CONDITIONS,
    TOP,
)

BEE_SPOTS = {"small": 1, "large": 2, "flower": 3}
"""P13, P14: the spots on a small clematis, a large one and a lavender flower."""
PLURALS = {"butterfly": "butterflies", "ladybug": "ladybugs", "bee": "bees"}


class Perch(NamedTuple):
    """Where an insect is, up to what makes no difference."""

    insect: str
    site: str = "flying"
    """`flying`, `level`, or a key of `BEE_SPOTS`."""
    number: int = 0
    """The level, from 1, or the bees on the plant with this one included."""

    def __str__(self) -> str:
        if self.site == "flying":
            return f"{self.insect} flying"
        return f"{self.insect} {self.site} {self.number}"


def parse_perch(text: str) -> Perch:
    insect, site, *number = text.split()
    return Perch(insect, site, int(number[0]) if number else 0)


@dataclass
class Garden:
    """All that one player has. A list by level starts with level 1, and leaves count from 0."""

    hollyhocks: list[int] = field(default_factory=lambda: [0] * len(HOLLYHOCK_COLORS))
    butterflies: list[int] = field(default_factory=list)
    magnolias: list[int] = field(default_factory=list)
    buds: list[int] = field(default_factory=list)
    ladybugs: list[int] = field(default_factory=list)
    bees: dict[str, list[int]] = field(default_factory=lambda: {site: [] for site in BEE_SPOTS})
    """For each kind of plant in `BEE_SPOTS`, the bees on each such plant."""
    lavender_leaves: int = 0
    dragonflies: dict[str, int] = field(default_factory=lambda: dict.fromkeys(DRAGONFLIES, 0))
    flying: dict[str, int] = field(default_factory=lambda: dict.fromkeys(INSECTS, 0))
    leaves: list[int] = field(default_factory=list)
    lanterns: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LANTERNS, 0))
    used_lanterns: int = 0
    jars: set[str] = field(default_factory=set)
    bonuses: set[str] = field(default_factory=set)
    frog: str | None = None
    dragonfly_pads: set[str] = field(default_factory=set)
    drops: list[str] = field(default_factory=lambda: [TOP, TOP])  # P23

    # Positions

    @classmethod
    def from_position(cls, position: dict[str, Any]) -> Self:
        return cls(
            hollyhocks=list(position["hollyhocks"]),
            butterflies=list(position["butterflies"]),
            magnolias=list(position["magnolias"]),
            buds=list(position["buds"]),
            ladybugs=list(position["ladybugs"]),
            bees={
                "small": list(position["small_clematis"]),
                "large": list(position["large_clematis"]),
                "flower": list(position["lavender_flowers"]),
            },
            lavender_leaves=position["lavender_leaves"],
            dragonflies={size: position["dragonflies"][size] for size in DRAGONFLIES},
            flying={insect: position["flying"][PLURALS[insect]] for insect in INSECTS},
            leaves=[number - 1 for number in position["leaves"]],
            lanterns={kind: position["lanterns"][kind] for kind in LANTERNS},
            used_lanterns=position["used_lanterns"],
            jars=set(position["jars"]),
            bonuses=set(position["bonuses"]),
            frog=position["frog"],
            dragonfly_pads=set(position["dragonfly_pads"]),
            drops=list(position["drops"]),
        )

    def position(self, places: list[str]) -> dict[str, Any]:
        """`places` gives the order of the waterfall."""
        return {
            "hollyhocks": self.hollyhocks.copy(),
            "butterflies": self.butterflies.copy(),
            "magnolias": self.magnolias.copy(),
            "buds": self.buds.copy(),
            "ladybugs": self.ladybugs.copy(),
            "small_clematis": sorted(self.bees["small"], reverse=True),
            "large_clematis": sorted(self.bees["large"], reverse=True),
            "lavender_flowers": sorted(self.bees["flower"], reverse=True),
            "lavender_leaves": self.lavender_leaves,
            "dragonflies": self.dragonflies.copy(),
            "flying": {PLURALS[insect]: count for insect, count in self.flying.items()},
            "leaves": sorted(leaf + 1 for leaf in self.leaves),
            "lanterns": self.lanterns.copy(),
            "used_lanterns": self.used_lanterns,
            "jars": [jar for jar in JARS if jar in self.jars],
            "bonuses": [bonus for bonus in BONUSES if bonus in self.bonuses],
            "frog": self.frog,
            "dragonfly_pads": [kind for kind in PAD_CONDITIONS if kind in self.dragonfly_pads],
            "drops": sorted(self.drops, key=places.index),
        }

    def copy(self) -> Self:
        parts = {name: copy.copy(part) for name, part in vars(self).items()}
        parts["bees"] = {site: plants.copy() for site, plants in self.bees.items()}
        return type(self)(**parts)

    # Plants

    def grow_hollyhock(self, color: str) -> None:
        """P8."""
        self.hollyhocks[HOLLYHOCK_COLORS.index(color)] += 1
        if max(self.hollyhocks) > len(self.butterflies):
            self.butterflies.append(0)

    def hollyhocks_by_level(self) -> list[int]:
        return [
            sum(height >= level for height in self.hollyhocks)
            for level in range(1, max(self.hollyhocks) + 1)
        ]

    def magnolia_levels(self) -> list[int]:
        """P10: the levels on which the next magnolia can go."""
        if not self.magnolias:
            return [1]
        return [level + 1 for level, free in enumerate(self.buds, 1) if free > 0]

    def grow_magnolia(self, level: int, buds: int) -> None:
        """P10."""
        if level > len(self.magnolias):
            self.magnolias.append(0)
            self.buds.append(0)
            self.ladybugs.append(0)
        if level > 1:
            self.buds[level - 2] -= 1
        self.magnolias[level - 1] += 1
        self.buds[level - 1] += buds

    def plant_counts(self) -> dict[str, int]:
        """P21: what each dragonfly pad asks about. Size and color do not matter."""
        return {
            "magnolias": sum(self.magnolias),
            "clematis": len(self.bees["small"]) + len(self.bees["large"]),
            "hollyhocks": sum(self.hollyhocks),
            "lavender": self.lavender_leaves,
        }

    def has_both_clematis_sizes(self) -> bool:
        return bool(self.bees["small"] and self.bees["large"])

    # Insects

    def free_perches(self, insect: str) -> list[Perch]:
        """Where such an insect can land."""
        if insect == "bee":
            return [
                Perch(insect, site, seated + 1)
                for site, spots in BEE_SPOTS.items()
                for seated in range(spots)
                if seated in self.bees[site]
            ]
        # P9, P12: each plant has one spot.
        plants = self.hollyhocks_by_level() if insect == "butterfly" else self.magnolias
        return [
            Perch(insect, "level", index + 1)
            for index, seated in enumerate(self._by_level(insect))
            if seated < plants[index]
        ]

    def insects_by_perch(self, insect: str) -> dict[Perch, int]:
        """How many of these insects are on each perch that has any."""
        counts = {Perch(insect): self.flying[insect]}
        if insect == "bee":
            for site, plants in self.bees.items():
                for seated in plants:
                    counts[Perch(insect, site, seated)] = seated * plants.count(seated)
        else:
            for level, seated in enumerate(self._by_level(insect), 1):
                counts[Perch(insect, "level", level)] = seated
        return {perch: count for perch, count in counts.items() if count > 0}

    def destinations(self, origin: Perch) -> list[Perch]:
        """P17: where a flutter can take an insect. A move to the same perch would be none."""
        self.remove(origin)
        free = self.free_perches(origin.insect)
        self.add(origin)
        return [perch for perch in free if perch != origin]

    def add(self, perch: Perch) -> None:
        if perch.site == "flying":
            self.flying[perch.insect] += 1
        elif perch.site == "level":
            self._by_level(perch.insect)[perch.number - 1] += 1
        else:
            plants = self.bees[perch.site]
            plants[plants.index(perch.number - 1)] += 1

    def remove(self, perch: Perch) -> None:
        if perch.site == "flying":
            self.flying[perch.insect] -= 1
        elif perch.site == "level":
            self._by_level(perch.insect)[perch.number - 1] -= 1
        else:
            plants = self.bees[perch.site]
            plants[plants.index(perch.number)] -= 1

    def count_of(self, insect: str) -> int:
        """Flying ones included."""
        seated = map(sum, self.bees.values()) if insect == "bee" else self._by_level(insect)
        return self.flying[insect] + sum(seated)

    def bees_on_clematis(self) -> int:
        return sum(self.bees["small"]) + sum(self.bees["large"])

    def _by_level(self, insect: str) -> list[int]:
        return self.butterflies if insect == "butterfly" else self.ladybugs

    # Lanterns

    def use_lantern(self, kind: str) -> None:
        """P26. A used lantern still counts for its jar."""
        self.lanterns[kind] -= 1
        self.used_lanterns += 1
