"""What Azul declares."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from boardsim.games.azul import (
    drawing,
    features,
    fields,
    notation,
    observation,
    picture,
    position,
    view,
)
from boardsim.games.azul.options import GROUPS, OPTIONS
from boardsim.games.canvas import Canvas
from boardsim.games.definition import Definition, Fields, Position
from boardsim.games.features import Features
from boardsim.reference.azul import AzulReference
from boardsim.reference.azul_greedy import AzulHeuristic
from boardsim.rules.azul import COLORS, AzulRules


class Azul(Definition[AzulRules]):
    name = "azul"
    title = "Azul"
    player_counts = range(2, 5)
    score_parts = ("wall", "floor", "rows", "columns", "colors", "seat_bonus")
    options = OPTIONS
    option_groups = GROUPS
    weights_file = Path(__file__).with_name("expert.weights")
    costs = features.COSTS
    highlights = drawing.HIGHLIGHTS
    chance_word = "deal"
    schema = AzulRules
    reference = AzulReference

    def action_names(self) -> list[str]:
        return notation.action_names(self.rules, self.players)

    def native_rules(self) -> Fields:
        return fields.from_rules(self.rules, self.players)

    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        return AzulHeuristic(self.rules).rate

    def features(self) -> Features:
        return features.features(self.rules)

    def chance_events(self) -> int:
        return min(self.rules.max_rounds, 4 + self.rules.rows_to_end)

    def check_position(self, data: dict[str, Any]) -> Position:
        return position.check_position(self.rules, self.players, data)

    def to_fields(self, position: Position) -> Fields:
        return fields.from_position(position)

    def from_fields(self, native: Fields) -> Position:
        return fields.to_position(native)

    def describe(self, position: Position) -> str:
        return drawing.describe(self.rules, position)

    def draw(self, position: Position) -> Canvas:
        return picture.draw(self.rules, position)

    def view(self, position: Position) -> view.AzulPosition:
        return view.view(position)

    def observation_layout(self) -> tuple[dict[str, int], dict[str, int]]:
        return observation.layout(self.rules, self.players)

    def outcome_names(self) -> list[str]:
        return list(COLORS)

    def longest_game(self) -> int:
        tiles = self.rules.factory_count(self.players) * self.rules.tiles_per_factory
        return self.rules.max_rounds * (tiles + 5 * self.players)

    def write_chance(self, outcomes: list[int]) -> str:
        return notation.write_deal(self.rules, self.players, outcomes)

    def read_chance(self, event: str, weights: Callable[[], dict[int, int]]) -> Iterator[int]:
        return notation.read_deal(self.rules, self.players, event, weights)
