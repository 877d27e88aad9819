"""An edition of Pergola: what is printed on its tools, leaves, pond and waterfall."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    field_validator,
    model_validator,
)

from boardsim.rules.files import read_toml
from boardsim.rules.schema import Ordered, Schema
from boardsim.rules.spelling import Spelling
from boardsim.rules.validation import validate
from boardsim.support.errors import brief, naming, unknown_name

SPELLING = Spelling(buttercups="clematis", buttercup="clematis", ladybird="ladybug")
Spelled = SPELLING.field

Insect = Literal["butterfly", "ladybug", "bee"]
Item = Literal[
    "blue_hollyhock",
    "yellow_hollyhock",
    "red_hollyhock",
    "single_magnolia",
    "double_magnolia",
    "small_clematis",
    "large_clematis",
    "lavender_leaf",
    "drop_lantern",
    "frog_lantern",
    "insect_lantern",
    "swap_lantern",
    Insect,
]
ToolType = Literal["shovels", "rakes", "trowels", "hoes"]
PadCondition = Literal["magnolias", "clematis", "hollyhocks", "lavender"]
Cell = Literal[Insect, PadCondition, "water"]
SpaceAction = Literal["flutter", "bird", "frog", "drop"]

INSECTS: tuple[Insect, ...] = get_args(Insect)
ITEMS: tuple[Item, ...] = get_args(Item)
TOOL_TYPES: tuple[ToolType, ...] = get_args(ToolType)
PAD_CONDITIONS: tuple[PadCondition, ...] = get_args(PadCondition)
SPACE_ACTIONS: tuple[SpaceAction, ...] = get_args(SpaceAction)
HOLLYHOCK_COLORS = ("blue", "yellow", "red")
LANTERNS = ("drop", "frog", "insect", "swap")
DRAGONFLIES = ("small", "medium", "large")
BEE_PERCHES = ("flying", "small 1", "large 1", "large 2", "flower 1", "flower 2", "flower 3")
JARS = ("butterflies", "ladybugs", "leaves", "lanterns")
BONUSES = ("sets", "dragonflies", "jars")
SCORE_LINES = (
    "hollyhocks",
    "butterflies",
    "magnolias",
    "ladybugs",
    "clematis",
    "bees",
    "lavender",
    "dragonflies",
    "jars",
    "drops",
    "leaves",
)
SPACES = 4
STACKS = 3
TOP = "top"
BOTTOM = "bottom"

MAX_NAME_LENGTH = 80
MAX_TOOLS = 128
MAX_LEAVES = 60
MAX_LEAF_COLORS = 8
MAX_POND_SIDE = 8
MAX_PADS = 32
MAX_STONES = 24
MAX_STREAMS = 64

DEFAULT_EDITION = "stand-in-1"
SHIPPED_EDITIONS = (DEFAULT_EDITION,)


def _require_pair(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("should be a list of two items")
    return value


def _require_label(text: str) -> str:
    if not 1 <= len(text) <= MAX_NAME_LENGTH or not text.isprintable():
        raise ValueError(f"should be 1 to {MAX_NAME_LENGTH} printable characters")
    return text


def _require_distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise ValueError(f"{brief(name)} is listed twice; the limit is once")
    return names


Label = Annotated[StrictStr, AfterValidator(_require_label)]
ItemPair = Annotated[
    tuple[Annotated[Item, Spelled], Annotated[Item, Spelled]], BeforeValidator(_require_pair)
]
ToolList = Annotated[tuple[ItemPair, ...], Ordered]
TypesInPlay = Annotated[
    tuple[Annotated[ToolType, Spelled], ...],
    Field(min_length=1, max_length=len(TOOL_TYPES)),
    Ordered,
    AfterValidator(_require_distinct),
]
PondRow = Annotated[tuple[Annotated[Cell, Spelled], ...], Field(max_length=MAX_POND_SIDE), Ordered]
Streams = Annotated[
    tuple[Annotated[StrictStr, Spelled], ...],
    Field(min_length=1, max_length=MAX_STONES + 1),
    Ordered,
    AfterValidator(_require_distinct),
]


class Tools(Schema):
    """The two items on each tool."""

    shovels: ToolList
    rakes: ToolList
    trowels: ToolList
    hoes: ToolList

    @model_validator(mode="after")
    def _check_count(self) -> Self:
        count = sum(len(self.of_type(kind)) for kind in TOOL_TYPES)
        if count > MAX_TOOLS:
            raise ValueError(f"there are {count} tools in all; the limit is {MAX_TOOLS}")
        if count < SPACES:
            raise ValueError(f"there are {count} tools in all, and the row alone needs {SPACES}")
        return self

    def of_type(self, kind: ToolType) -> tuple[tuple[Item, Item], ...]:
        pairs: tuple[tuple[Item, Item], ...] = getattr(self, kind)
        return pairs


class ToolTypes(Schema):
    """The types of tool in play for each number of players, in the order drawn."""

    solo: TypesInPlay = ("hoes",)
    two: TypesInPlay = ("shovels", "hoes")
    three: TypesInPlay = ("shovels", "rakes", "hoes")
    four: TypesInPlay = ("shovels", "rakes", "trowels", "hoes")

    def for_players(self, players: int) -> tuple[ToolType, ...]:
        return (self.solo, self.two, self.three, self.four)[players - 1]


class Leaf(Schema):
    """A tree leaf."""

    color: Annotated[Label, Spelled]
    insect: Annotated[Insect, Spelled]
    flutter: StrictBool = False


class Pad(NamedTuple):
    """A lily pad. `row` and `column` index the pond from 0, while `name` counts from 1."""

    name: str
    row: int
    column: int
    kind: str
    """An insect, or the condition of a dragonfly pad."""

    def touches(self, other: "Pad") -> bool:
        """Whether the two are orthogonally adjacent."""
        return abs(self.row - other.row) + abs(self.column - other.column) == 1


def pad_at(row: int, column: int, kind: str) -> Pad:
    return Pad(f"r{row + 1}c{column + 1}", row, column, kind)


def cut_off_pads(pads: list[Pad]) -> list[Pad]:
    """The pads to which no jumps lead from the first."""
    frontier, rest = pads[:1], pads[1:]
    while frontier:
        pad = frontier.pop()
        frontier += [other for other in rest if pad.touches(other)]
        rest = [other for other in rest if not pad.touches(other)]
    return rest


def _pads_of(pond: tuple[tuple[Cell, ...], ...]) -> list[Pad]:
    return [
        pad_at(row, column, cell)
        for row, cells in enumerate(pond)
        for column, cell in enumerate(cells)
        if cell != "water"
    ]


class Stone(Schema):
    """A stone of the waterfall. Tiers count downward from 1."""

    name: Annotated[StrictStr, Spelled]
    tier: StrictInt = Field(ge=1, le=MAX_STONES)
    insect: Annotated[Insect, Spelled]
    streams: Streams

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z0-9]{1,8}", name):
            raise ValueError("should be 1 to 8 lower-case letters and digits")
        if name in (TOP, BOTTOM):
            raise ValueError(f"{name!r} is an end of the waterfall, so no stone can have that name")
        return name


class Waterfall(Schema):
    """Each stream is written as the place that it leads to."""

    top: Streams
    stones: Annotated[tuple[Stone, ...], Field(max_length=MAX_STONES), Ordered]

    @model_validator(mode="after")
    def _check_course(self) -> Self:
        tiers = {TOP: 0, BOTTOM: MAX_STONES + 1}
        for stone in self.stones:
            if stone.name in tiers:
                raise ValueError(f"two stones are named {stone.name!r}; the limit is one")
            tiers[stone.name] = stone.tier
        streams = self.streams()
        if len(streams) > MAX_STREAMS:
            raise ValueError(f"there are {len(streams)} streams; the limit is {MAX_STREAMS}")
        for source, target in streams:
            if target not in tiers:
                lower = [place for place, tier in tiers.items() if tier > tiers[source]]
                complaint = unknown_name("place", target, lower)
                raise ValueError(f"a stream from {source!r} ends nowhere: {complaint}")
            if tiers[target] <= tiers[source]:
                raise ValueError(
                    f"the stream from {source!r} to {target!r} runs "
                    f"{'uphill' if tiers[target] < tiers[source] else 'level'}: it must end at "
                    f"{BOTTOM!r} or on a tier greater than {tiers[source]}"
                )
        # As all streams run downhill, every stone that one feeds leads back to the top.
        fed = {target for _, target in streams}
        for stone in self.stones:
            if stone.name not in fed:
                raise ValueError(f"no stream leads to the stone {stone.name!r}, and it needs one")
        return self

    def streams(self) -> list[tuple[str, str]]:
        from_stones = [(stone.name, target) for stone in self.stones for target in stone.streams]
        return [(TOP, target) for target in self.top] + from_stones


class Edition(Schema):
    """What is printed on the components."""

    name: Label = "unnamed"
    """What messages call the edition: up to 80 printable characters."""

    stand_in: StrictBool
    """Whether any of it is made up."""

    tools: Tools
    """The two items on each tool: up to 128 tools in all."""

    tool_types: ToolTypes = ToolTypes()
    """The types of tool in play for each number of players, in the order drawn."""

    leaves: Annotated[tuple[Leaf, ...], Field(max_length=MAX_LEAVES), Ordered]
    """Up to 60 leaves, in up to 8 colors."""

    pond: Annotated[tuple[PondRow, ...], Field(max_length=MAX_POND_SIDE), Ordered]
    """Up to 8 rows of up to 8 cells, with 1 to 32 pads in one piece."""

    waterfall: Waterfall
    """Up to 24 stones and 64 streams."""

    @field_validator("leaves")
    @classmethod
    def _check_colors(cls, leaves: tuple[Leaf, ...]) -> tuple[Leaf, ...]:
        colors = list(dict.fromkeys(leaf.color for leaf in leaves))
        if len(colors) > MAX_LEAF_COLORS:
            raise ValueError(
                f"there are {len(colors)} colors; the limit is {MAX_LEAF_COLORS}, "
                f"and {brief(colors[MAX_LEAF_COLORS])} is the first past it"
            )
        return leaves

    @field_validator("pond")
    @classmethod
    def _check_pond(cls, pond: tuple[tuple[Cell, ...], ...]) -> tuple[tuple[Cell, ...], ...]:
        for number, row in enumerate(pond, start=1):
            if len(row) != len(pond[0]):
                raise ValueError(
                    f"row {number} has {len(row)} cells, and row 1 has {len(pond[0])}; "
                    "fill gaps with 'water'"
                )
        pads = _pads_of(pond)
        if not 1 <= len(pads) <= MAX_PADS:
            raise ValueError(f"there are {len(pads)} pads; the limits are 1 and {MAX_PADS}")
        for condition in PAD_CONDITIONS:
            names = [pad.name for pad in pads if pad.kind == condition]
            if len(names) > 1:
                raise ValueError(
                    f"{names[0]} and {names[1]} are both {condition!r} pads; the limit is one"
                )
        if cut_off := cut_off_pads(pads):
            raise ValueError(
                f"no jumps lead from {pads[0].name} to {cut_off[0].name}; "
                "the pads must form one piece, joined side to side"
            )
        return pond

    def all_tools(self) -> list[tuple[Item, Item]]:
        """The items on each tool, by the tool's number."""
        return [pair for kind in TOOL_TYPES for pair in self.tools.of_type(kind)]

    def tool_names(self) -> list[str]:
        """Names such as `shovel 1`, by the tool's number."""
        return [
            f"{kind.removesuffix('s')} {index + 1}"
            for kind in TOOL_TYPES
            for index in range(len(self.tools.of_type(kind)))
        ]

    def tool_groups(self, players: int) -> list[range]:
        """The numbers of the tools of each type in play, in the order drawn."""
        numbers, first = {}, 0
        for kind in TOOL_TYPES:
            numbers[kind] = range(first, first + len(self.tools.of_type(kind)))
            first = numbers[kind].stop
        return [numbers[kind] for kind in self.tool_types.for_players(players)]

    def pads(self) -> list[Pad]:
        """In reading order."""
        return _pads_of(self.pond)

    def places(self) -> list[str]:
        """The top of the waterfall, the stones as listed, and the bottom."""
        return [TOP, *(stone.name for stone in self.waterfall.stones), BOTTOM]

    def streams(self) -> list[tuple[str, str]]:
        """Where each stream starts and ends: by the place that it leaves, then as listed."""
        return self.waterfall.streams()


def shipped_file(name: str = DEFAULT_EDITION) -> Path:
    """The commented file of one of `SHIPPED_EDITIONS`."""
    return Path(__file__).with_name("editions") / f"{name}.toml"


@functools.cache
def shipped_edition(name: str = DEFAULT_EDITION) -> Edition:
    """One of `SHIPPED_EDITIONS`."""
    data = tomllib.loads(shipped_file(name).read_text(encoding="utf-8"))
    return validate(Edition, {key: data[key] for key in Edition.model_fields if key in data})


def load_edition(path: Path) -> Edition:
    """Read an edition file, which must be complete. One without a name takes the file's."""
    data = read_toml(path, "pergola", SPELLING)
    with naming(path):
        edition = validate(Edition, data)
    # An edited copy of a shipped file must not pass for the original.
    borrowed = edition.name in SHIPPED_EDITIONS and edition != shipped_edition(edition.name)
    if "name" in data and not borrowed:
        return edition
    name = "".join(letter if letter.isprintable() else "?" for letter in path.name)
    return edition.model_copy(update={"name": name[:MAX_NAME_LENGTH]})
