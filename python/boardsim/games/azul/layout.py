"""Walls, spaces and shapes, as rules write them (A24 to A26)."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from boardsim.rules.schema import Ordered, Points, Schema
from boardsim.rules.spelling import COMMON
from boardsim.support.errors import brief, unknown_name

COLOR_LETTERS = "BYRKW"
BLANK = "."
NAMED_WALLS = {
    "colored": ("BYRKW", "WBYRK", "KWBYR", "RKWBY", "YRKWB"),
    "gray": (BLANK * 5,) * 5,
}
_SPACE = re.compile(r"l ?([1-5]) ?c ?([1-5])")


def _read_wall(value: object) -> str | tuple[str, ...]:
    rows = value
    if isinstance(value, str):
        if (name := COMMON.name(value)) in NAMED_WALLS:
            return name
        if len(rows := value.strip().splitlines()) == 1 and value.isalpha():
            raise ValueError(unknown_name("name", value, NAMED_WALLS))
    if not isinstance(rows, list | tuple) or len(rows) != 5:
        raise ValueError('should be "colored", "gray" or five rows such as "B..K."')
    wall = tuple(_read_row(number, row) for number, row in enumerate(rows, start=1))
    for kind, runs in (("row", wall), ("column", map("".join, zip(*wall, strict=True)))):
        for number, run in enumerate(runs, start=1):
            if twice := [letter for letter in COLOR_LETTERS if run.count(letter) > 1]:
                raise ValueError(f"{kind} {number}, {run!r}, has {twice[0]} twice")
    return wall


def _read_row(number: int, row: object) -> str:
    # Editors turn three dots into an ellipsis.
    letters = "".join(row.split()).upper().replace("…", "...") if isinstance(row, str) else ""
    if len(letters) != 5 or not set(letters) <= {*COLOR_LETTERS, BLANK}:
        known = ", ".join(COLOR_LETTERS)
        raise ValueError(f"row {number} should be five of {known} or '.', not {brief(row)}")
    return letters


def _read_space(value: object) -> str:
    if isinstance(value, str) and (found := _SPACE.fullmatch(COMMON.words(value))):
        return f"l{found[1]} c{found[2]}"
    raise ValueError('should be a space of the wall, from "l1 c1" to "l5 c5"')


def _each_once(spaces: tuple[str, ...]) -> tuple[str, ...]:
    if twice := [space for space in spaces if spaces.count(space) > 1]:
        raise ValueError(f"{twice[0]!r} is listed twice")
    return spaces


def place_of(space: str) -> tuple[int, int]:
    """Its row and its column, from 0."""
    return int(space[1]) - 1, int(space[4]) - 1


Wall = Annotated[str | tuple[str, ...], BeforeValidator(_read_wall)]
Space = Annotated[str, BeforeValidator(_read_space)]
Spaces = Annotated[tuple[Space, ...], Field(max_length=25), AfterValidator(_each_once), Ordered]


class Shape(Schema):
    spaces: Spaces = Field(min_length=1)
    points: Points
