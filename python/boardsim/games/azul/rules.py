"""The rules of Azul that can be changed."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from boardsim.rules.schema import Ordered, Points, Rules, count_or_auto
from boardsim.rules.spelling import COMMON

COLORS = ("blue", "yellow", "red", "black", "white")
COLOR_LETTERS = "BYRKW"


class AzulRules(Rules):
    # Records rely on these defaults, so they never change.

    wall: Annotated[Literal["colored", "gray"], COMMON.field] = "colored"
    """The side of the board: "colored", or "gray", on which players choose each tile's column."""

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

    def factory_count(self, players: int) -> int:
        return 2 * players + 1 if self.factories == "auto" else self.factories
