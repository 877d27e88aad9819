"""What the rule schemas of all games have in common."""

from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from boardsim.rules.spelling import COMMON, Spelling
from boardsim.support.errors import RulesError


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


def count_or_auto(low: int, high: int) -> BeforeValidator:
    """Marks a field that is a number, or `auto` for one that follows from the players."""

    def check(value: object) -> object:
        if isinstance(value, str) and value.lower() == "auto":
            return "auto"
        if type(value) is int and low <= value <= high:
            return value
        raise ValueError(f'should be {low} to {high}, or "auto"')

    return BeforeValidator(check)


class Rules(Schema):
    """The rules of one game, apart from the number of players."""

    spelling: ClassVar[Spelling] = COMMON
    alternatives: ClassVar[dict[str, str]] = {}
    """Names that `expand` takes in place of a rule, each with that rule."""
    most_values: ClassVar[int] = 10_000
    sets_folder: ClassVar[Path | None] = None
    """Has the rule files that a user can give by name."""
    hints: ClassVar[dict[str, str]] = {
        "players": "the number of players is not a rule; give it with --players, or players="
    }
    """What to say of names that a user may take for rules."""

    seat_bonus: Annotated[tuple[Handicap, ...], Ordered] = ()
    """Points added to each seat's final score, as a handicap: -100 to 100 each.
    A short list is padded with zeros."""

    @classmethod
    def expand(cls, changes: dict[str, Any], folder: Path | None) -> dict[str, Any]:
        """Replace changes that only refer to data, such as a file's name, by the data.

        Paths start from `folder`. Without one, no file may be read.
        """
        return changes

    @classmethod
    def amend(cls, data: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        """Keep labels true in `data`, to which the expanded `changes` have just been made."""
        return data

    @classmethod
    def named_sets(cls) -> dict[str, Path]:
        files = sorted(cls.sets_folder.glob("*.toml")) if cls.sets_folder else []
        return {file.stem: file for file in files}

    def to_data(self) -> dict[str, Any]:
        """Every rule, as plain data that needs no other file."""
        return self.model_dump(mode="json")

    def in_full(self) -> dict[str, Any]:
        """The same, with anything that goes without saying there."""
        return self.to_data()

    def changed(self) -> dict[str, Any]:
        """The part of `to_data` that differs from the standard rules."""
        standard = type(self)().to_data()
        return {name: value for name, value in self.to_data().items() if value != standard[name]}

    def for_record(self) -> dict[str, Any]:
        """What a record says of the rules."""
        return self.changed()

    def notes(self, players: int) -> list[str]:
        """Caveats that every result must carry, as sentences."""
        return []

    def check_players(self, players: int) -> None:
        """Raise `RulesError` unless so many can play by these rules."""
        if len(self.seat_bonus) > players:
            raise RulesError(
                f"seat_bonus has {len(self.seat_bonus)} entries, but there are {players} players"
            )

    def bonus_of_seat(self, seat: int) -> int:
        return self.seat_bonus[seat] if seat < len(self.seat_bonus) else 0
