"""The plants and insects of a garden, as positions and garden files both give them."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictInt, model_validator

from boardsim.games.pergola.edition import BONUSES, JARS, Spelled
from boardsim.games.pergola.rules import INSECTS_IN_BOX, MAX_LEVELS, PergolaRules
from boardsim.model.definition import Fields
from boardsim.rules.schema import Ordered, Schema
from boardsim.support.errors import require

Count = Annotated[StrictInt, Field(ge=0, le=200)]
Counts = Annotated[list[Count], Field(max_length=MAX_LEVELS), Ordered]
Jar = Annotated[Literal["butterflies", "ladybugs", "leaves", "lanterns"], Spelled]
Bonus = Annotated[Literal["sets", "dragonflies", "jars"], Spelled]

BEE_SPOTS = {"small_clematis": 1, "large_clematis": 2, "lavender_flowers": 3}
DROPS = 2


class Dragonflies(Schema):
    small: Count = 0
    medium: Count = 0
    large: Count = 0


class Flying(Schema):
    butterflies: Count = 0
    ladybugs: Count = 0
    bees: Count = 0


class Planting(Schema):
    hollyhocks: Annotated[list[Count], Field(max_length=3), Ordered] = []
    butterflies: Counts = []
    magnolias: Counts = []
    ladybugs: Counts = []
    small_clematis: Counts = []
    large_clematis: Counts = []
    lavender_flowers: Counts = []
    lavender_leaves: Count = 0
    dragonflies: Dragonflies = Dragonflies()
    flying: Flying = Flying()
    jars: Annotated[list[Jar], Field(max_length=len(JARS)), Ordered] = []
    bonuses: Annotated[list[Bonus], Field(max_length=DROPS), Ordered] = []

    @model_validator(mode="after")
    def _check_plants(self) -> Self:
        for level, butterflies in enumerate(self.butterflies, start=1):
            spots = sum(height >= level for height in self.hollyhocks)
            require(
                butterflies <= spots,
                f"butterflies: level {level} has {butterflies}, but its hollyhocks hold {spots}",
            )
        room = 1
        for level, width in enumerate(self.magnolias, start=1):
            require(width <= room, f"magnolias: level {level} has {width}, but room for {room}")
            room = 2 * width
        on_levels = zip_longest(self.ladybugs, self.magnolias, fillvalue=0)
        for level, (ladybugs, spots) in enumerate(on_levels, start=1):
            require(
                ladybugs <= spots,
                f"ladybugs: level {level} has {ladybugs}, but its magnolias hold {spots}",
            )
        for plant, spots in BEE_SPOTS.items():
            bees = max(getattr(self, plant), default=0)
            require(bees <= spots, f"{plant}: one has {bees} bees, but holds {spots}")
        for key, names in (("jars", self.jars), ("bonuses", self.bonuses)):
            require(len(set(names)) == len(names), f"{key}: a name comes twice")
        return self

    def plant_counts(self) -> dict[str, int]:
        """By the conditions of the dragonfly pads."""
        return {
            "magnolias": sum(self.magnolias),
            "clematis": len(self.small_clematis) + len(self.large_clematis),
            "hollyhocks": sum(self.hollyhocks),
            "lavender": self.lavender_leaves,
        }

    def gifts_earned(self, rules: PergolaRules) -> int:
        return self.lavender_leaves // rules.lavender_leaves_per_gift

    def bees_on_clematis(self) -> int:
        return sum(self.small_clematis) + sum(self.large_clematis)

    def jars_earned(self, rules: PergolaRules) -> int:
        return sum(self.bees_on_clematis() >= bees for bees in rules.jar_thresholds)

    def jars_possible(self, rules: PergolaRules) -> int:
        """A jar stays filled when its bees have left (P28)."""
        spots = len(self.small_clematis) + 2 * len(self.large_clematis)
        return sum(min(spots, self.bees()) >= bees for bees in rules.jar_thresholds)

    def closed_pads(self, rules: PergolaRules) -> list[str]:
        """The dragonfly pads for which this garden lacks the plants (P21, P32)."""
        has_both = bool(self.small_clematis and self.large_clematis)
        lacks_size = rules.clematis_pad == "both_sizes" and not has_both
        return [
            pad
            for pad, plants in self.plant_counts().items()
            if plants < getattr(rules.pad_thresholds, pad) or (pad == "clematis" and lacks_size)
        ]

    def bees(self) -> int:
        return self.flying.bees + sum(sum(getattr(self, plant)) for plant in BEE_SPOTS)

    def insect_counts(self) -> dict[str, int]:
        return {
            "butterfly": self.flying.butterflies + sum(self.butterflies),
            "ladybug": self.flying.ladybugs + sum(self.ladybugs),
            "bee": self.bees(),
        }

    def insects(self) -> int:
        return sum(self.insect_counts().values())

    def gifts(self) -> int:
        return len(self.lavender_flowers) + self.dragonflies.small

    def check_supply(self, rules: PergolaRules, turns: int, items: int, insects: int) -> None:
        """Check that `turns` turns can give the garden, and so many more items and insects."""
        items += sum(self.plant_counts().values())
        require(
            items <= 2 * turns,
            f"there are {items} plants and lanterns, but {turns} turns give {2 * turns}",
        )
        require(
            self.insects() + insects <= 3 * turns, f"there are more insects than {turns} turns give"
        )
        most = len(rules.jar_thresholds)
        require(len(self.jars) <= most, f"jars: at most {most} can be filled")

    def complete(self) -> dict[str, Any]:
        """As a position has it: lists at their full length, and in their order."""
        height = sum(width > 0 for width in self.magnolias)
        return self.model_dump() | {
            "hollyhocks": padded(self.hollyhocks, 3),
            "butterflies": padded(self.butterflies, max(self.hollyhocks, default=0)),
            "magnolias": padded(self.magnolias, height),
            "ladybugs": padded(self.ladybugs, height),
            **{plant: sorted(getattr(self, plant), reverse=True) for plant in BEE_SPOTS},
            "jars": sorted(self.jars, key=JARS.index),
            "bonuses": sorted(self.bonuses, key=BONUSES.index),
        }


def check_box(rules: PergolaRules, gardens: Sequence[Planting]) -> None:
    """With a limited supply, the gardens hold no more insects than the box (P33)."""
    for insect, most in INSECTS_IN_BOX.items() if rules.limited_supply else ():
        found = sum(garden.insect_counts()[insect] for garden in gardens)
        require(found <= most, f"the box has {most} of the {insect}, not {found}")


def padded(counts: list[int], length: int) -> list[int]:
    return (counts + [0] * length)[:length]


def planting_fields(garden: dict[str, Any]) -> Fields:
    """What `Planting.complete` gives, in the form of cpp/games/pergola/position.cpp."""
    lists = ("hollyhocks", "butterflies", "magnolias", "ladybugs", *BEE_SPOTS)
    return {
        **{key: garden[key] for key in lists},
        "lavender_leaves": [garden["lavender_leaves"]],
        "dragonflies": list(garden["dragonflies"].values()),
        "flying": list(garden["flying"].values()),
        "jars": [JARS.index(jar) for jar in garden["jars"]],
        "bonuses": [BONUSES.index(bonus) for bonus in garden["bonuses"]],
    }
