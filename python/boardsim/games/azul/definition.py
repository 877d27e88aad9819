"""What Azul declares."""

from collections.abc import Callable, Iterator
from typing import Any

from boardsim.games.azul import drawing, fields, notation, position
from boardsim.games.definition import Definition, Fields, Position
from boardsim.reference.azul import AzulReference
from boardsim.rules.azul import AzulRules


class Azul(Definition[AzulRules]):
    name = "azul"
    title = "Azul"
    player_counts = range(2, 5)
    score_parts = ("wall", "floor", "rows", "columns", "colors", "seat_bonus")
    chance_word = "deal"
    schema = AzulRules
    reference = AzulReference

    def action_names(self) -> list[str]:
        return notation.action_names(self.rules, self.players)

    def native_rules(self) -> Fields:
        return fields.from_rules(self.rules, self.players)

    def check_position(self, data: dict[str, Any]) -> Position:
        return position.check_position(self.rules, self.players, data)

    def to_fields(self, position: Position) -> Fields:
        return fields.from_position(position)

    def from_fields(self, native: Fields) -> Position:
        return fields.to_position(native)

    def describe(self, position: Position) -> str:
        return drawing.describe(position)

    def write_chance(self, outcomes: list[int]) -> str:
        return notation.write_deal(self.rules, self.players, outcomes)

    def read_chance(self, event: str, weights: Callable[[], dict[int, int]]) -> Iterator[int]:
        return notation.read_deal(self.rules, self.players, event, weights)
