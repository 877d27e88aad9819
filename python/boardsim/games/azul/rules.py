"""The rules of Azul that can be changed."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from boardsim.games.azul.layout import BLANK, NAMED_WALLS, Shape, Spaces, Wall
from boardsim.rules.schema import Ordered, Points, Rules, count_or_auto
from boardsim.rules.spelling import COMMON

COLORS = ("blue", "yellow", "red", "black", "white")
MAX_SHAPES = 32


class AzulRules(Rules):
    sets_folder = Path(__file__).with_name("rule_sets")

    # Records rely on these defaults, so they never change.

    wall: Wall = "colored"
    """The side of the board: "colored", or "gray", on which players choose each tile's column.
    Or five rows such as "B..K.", where a letter is a space for that color alone and a dot is a
    blank. With any blank, players choose the column."""

    doubled_spaces: Spaces = ()
    """Spaces on which a tile scores twice, such as ["l1 c4"] for line 1 and column 4."""

    factories: Annotated[int | Literal["auto"], count_or_auto(1, 12)] = "auto"
    """Factories on the table: 1 to 12, or "auto" for twice the players plus one."""

    tiles_per_factory: StrictInt = Field(4, ge=1, le=6)
    """Tiles dealt to each factory: 1 to 6."""

    tiles_per_color: StrictInt = Field(20, ge=5, le=40)
    """Tiles of each of the five colors: 5 to 40."""

    floor_penalties: Annotated[tuple[Points, ...], Ordered] = Field(
        (1, 1, 2, 2, 2, 3, 3), max_length=12
    )
    """What each floor space costs: up to 12 spaces, 0 to 100 points each."""

    marker_penalty: StrictBool = True
    """Whether the first-player marker fills a floor space."""

    clamp_score: StrictBool = True
    """Whether a score below 0 becomes 0 at the end of each round."""

    rows_to_end: StrictInt = Field(1, ge=1, le=5)
    """Complete rows on one wall that end the game: 1 to 5."""

    max_rounds: StrictInt = Field(100, ge=1, le=1000)
    """Rounds after which a game is cut short: 1 to 1,000."""

    row_bonus: Points = 2
    """Points at the end for each complete row: 0 to 100."""

    column_bonus: Points = 7
    """Points at the end for each complete column: 0 to 100."""

    color_bonus: Points = 10
    """Points at the end for each color placed five times: 0 to 100."""

    shape_bonuses: Annotated[tuple[Shape, ...], Ordered] = Field((), max_length=MAX_SHAPES)
    """Points at the end for filling all spaces of a shape: up to 32 entries such as
    {spaces = ["l1 c1", "l5 c5"], points = 6}, with 0 to 100 points each."""

    starter: Annotated[Literal["marker", "rotate", "lowest_score"], COMMON.field] = "marker"
    """Who starts the next round: "marker" for its holder, "rotate" for the seat after the last
    starter, or "lowest_score"."""

    tie_break: Annotated[Literal["rows", "none", "later_seat"], COMMON.field] = "rows"
    """Who wins among equal scores: "rows" for the most complete rows, "none" for all of them, or
    "later_seat"."""

    @property
    def printed(self) -> tuple[str, ...]:
        """The wall as five rows, however it was given."""
        return NAMED_WALLS[self.wall] if isinstance(self.wall, str) else self.wall

    @property
    def has_blanks(self) -> bool:
        """Whether players choose their tiles' columns."""
        return BLANK in "".join(self.printed)

    def factory_count(self, players: int) -> int:
        return 2 * players + 1 if self.factories == "auto" else self.factories
