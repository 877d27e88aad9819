"""What the rule schemas of all games have in common."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from boardsim.errors import RulesError


class Schema(BaseModel):
    """Immutable, validated data in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


def _require_list(value: Any) -> Any:
    # Pydantic would also take a set, whose order is arbitrary.
    if not isinstance(value, list | tuple):
        raise ValueError("should be a list")
    return value


Ordered = BeforeValidator(_require_list)
Points = Annotated[StrictInt, Field(ge=0, le=100)]
Handicap = Annotated[StrictInt, Field(ge=-100, le=100)]


class Rules(Schema):
    """The rules of one game, apart from the number of players."""

    seat_bonus: Annotated[tuple[Handicap, ...], Ordered] = ()
    """Points added to each seat's final score, as a handicap: -100 to 100 each.
    A short list is padded with zeros."""

    def for_players(self, players: int) -> Self:
        """Return the rules if they can be played by so many, or raise `RulesError`."""
        if len(self.seat_bonus) > players:
            raise RulesError(
                f"seat_bonus has {len(self.seat_bonus)} entries, but there are {players} players"
            )
        return self

    def bonus_of_seat(self, seat: int) -> int:
        return self.seat_bonus[seat] if seat < len(self.seat_bonus) else 0
