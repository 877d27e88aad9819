"""Draws stand-in editions of Pergola, so that a finding can be tried against what is unknown."""

from random import Random
from typing import Any, TypeVar

from boardsim.games.pergola.edition import (
    BOTTOM,
    INSECTS,
    PAD_CONDITIONS,
    Edition,
    Pad,
    cut_off_pads,
    pad_at,
)

T = TypeVar("T")

TOOL_COUNTS = {"shovels": 15, "rakes": 15, "trowels": 15, "hoes": 18}
ITEM_COUNTS = {
    "blue_hollyhock": 11,
    "yellow_hollyhock": 11,
    "red_hollyhock": 11,
    "single_magnolia": 12,
    "double_magnolia": 14,
    "small_clematis": 10,
    "large_clematis": 10,
    "lavender_leaf": 19,
    "drop_lantern": 4,
    "frog_lantern": 4,
    "insect_lantern": 4,
    "swap_lantern": 4,
    "butterfly": 4,
    "ladybug": 4,
    "bee": 4,
}
KNOWN_TOOL = ("blue_hollyhock", "lavender_leaf")
LEAF_COLORS = ("green", "yellow", "orange", "red", "brown")
LEAF_COUNT = 30
POND_SHAPES = ((4, 4), (4, 5), (3, 6))


class _Dice:
    """Draws made of `random()` alone: Python promises to keep only that sequence unchanged."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Both ends can come."""
        return low + int(self._random() * (high - low + 1))

    def shuffled(self, things: list[T]) -> list[T]:
        rest = things.copy()
        return [rest.pop(self.between(0, len(rest) - 1)) for _ in things]


def draw_stand_in(seed: int) -> Edition:
    """A made-up edition that agrees with all that is known of the real one."""
    dice = _Dice(seed)
    return Edition.model_validate(
        {
            "name": f"stand-in from seed {seed}",
            "stand_in": True,
            "tools": _draw_tools(dice),
            "leaves": _draw_leaves(dice),
            "pond": _draw_pond(dice),
            "waterfall": _draw_waterfall(dice),
        }
    )


def _draw_tools(dice: _Dice) -> dict[str, list[tuple[str, str]]]:
    """One shuffle serves all four types, so a type can have much of an item, or none."""
    items = [item for item, count in ITEM_COUNTS.items() for _ in range(count)]
    for item in KNOWN_TOOL:
        items.remove(item)
    items = dice.shuffled(items)
    pairs = dice.shuffled([KNOWN_TOOL, *zip(items[::2], items[1::2], strict=True)])
    return {kind: [pairs.pop() for _ in range(count)] for kind, count in TOOL_COUNTS.items()}


def _draw_insects(dice: _Dice, count: int) -> list[str]:
    """In shares as equal as `count` allows."""
    kinds: list[str] = dice.shuffled(list(INSECTS))
    return dice.shuffled([kinds[index % len(kinds)] for index in range(count)])


def _draw_leaves(dice: _Dice) -> list[dict[str, Any]]:
    colors = [color for color in LEAF_COLORS for _ in range(LEAF_COUNT // len(LEAF_COLORS))]
    insects = _draw_insects(dice, LEAF_COUNT)
    flutter_count = dice.between(5, 15)
    flutters = dice.shuffled([index < flutter_count for index in range(LEAF_COUNT)])
    return [
        {"color": color, "insect": insect, "flutter": flutter}
        for color, insect, flutter in zip(colors, insects, flutters, strict=True)
    ]


def _draw_pond(dice: _Dice) -> list[list[str]]:
    rows, columns = POND_SHAPES[dice.between(0, len(POND_SHAPES) - 1)]
    count = dice.between(12, 16)
    grid = [pad_at(row, column, "water") for row in range(rows) for column in range(columns)]
    pads = dice.shuffled(grid)[:count]
    while cut_off_pads(pads) or _any_touch(pads[: len(PAD_CONDITIONS)]):
        pads = dice.shuffled(grid)[:count]

    kinds = [*PAD_CONDITIONS, *_draw_insects(dice, count - len(PAD_CONDITIONS))]
    pond = [["water"] * columns for _ in range(rows)]
    for pad, kind in zip(pads, kinds, strict=True):
        pond[pad.row][pad.column] = kind
    return pond


def _any_touch(pads: list[Pad]) -> bool:
    return any(pad.touches(other) for pad in pads for other in pads)


def _draw_waterfall(dice: _Dice) -> dict[str, Any]:
    # The step to the bottom makes four or five in all.
    letters = "abcd"[: dice.between(3, 4)]
    tiers = [[f"{letter}{n + 1}" for n in range(dice.between(2, 4))] for letter in letters]
    insects = _draw_insects(dice, sum(len(names) for names in tiers))
    stones = []
    for tier, (names, below) in enumerate(zip(tiers, [*tiers[1:], [BOTTOM]], strict=True), 1):
        for index, name in enumerate(names):
            streams = _draw_streams(dice, index, len(names), below)
            stones.append({"name": name, "tier": tier, "insect": insects.pop(), "streams": streams})
    return {"top": tiers[0], "stones": stones}


def _draw_streams(dice: _Dice, index: int, width: int, below: list[str]) -> list[str]:
    """A stone feeds all that lie under its share of the tier, and at times one more to a side."""
    first = index * len(below) // width
    last = ((index + 1) * len(below) - 1) // width
    side = dice.between(-1, 1)
    return below[max(first + min(side, 0), 0) : last + max(side, 0) + 1]
