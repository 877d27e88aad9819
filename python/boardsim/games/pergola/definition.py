"""What Pergola declares."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from boardsim.errors import InputError, require, unknown_name
from boardsim.games.canvas import Canvas
from boardsim.games.definition import Definition, Fields, Position, Side
from boardsim.games.features import Features
from boardsim.games.pergola import (
    drawing,
    features,
    garden_file,
    observation,
    picture,
    position,
    rule_fields,
    view,
)
from boardsim.games.pergola.options import GROUPS, OPTIONS
from boardsim.games.pergola.position_fields import PositionCodec
from boardsim.reference import pergola_greedy
from boardsim.reference.pergola import PergolaReference
from boardsim.rules.pergola import PergolaRules
from boardsim.rules.pergola_actions import action_names
from boardsim.rules.pergola_edition import SCORE_LINES, shipped_file


class Pergola(Definition[PergolaRules]):
    name = "pergola"
    title = "Pergola"
    player_counts = range(1, 5)
    score_parts = (*SCORE_LINES, "seat_bonus")
    options = OPTIONS
    option_groups = GROUPS
    weights_file = Path(__file__).with_name("expert.weights")
    costs = features.COSTS
    highlights = drawing.HIGHLIGHTS
    chance_word = "draw"
    schema = PergolaRules
    reference = PergolaReference

    def action_names(self) -> list[str]:
        return action_names(self.rules)

    def native_rules(self) -> Fields:
        return rule_fields.from_rules(self.rules, self.players)

    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        return pergola_greedy.rate

    def features(self) -> Features:
        return features.features(self.rules)

    def chance_events(self) -> int:
        # A tool after each turn, and a leaf in about every third.
        return self.rules.turns * self.players * 4 // 3

    def variants(self, editions: int) -> dict[str, dict[str, Any]]:
        return features.variants(self.rules, editions)

    def check_position(self, data: dict[str, Any]) -> Position:
        return position.check_position(self.rules, self.players, data)

    def to_fields(self, position: Position) -> Fields:
        return self._codec.to_fields(position)

    def from_fields(self, native: Fields) -> Position:
        return self._codec.from_fields(native)

    def describe(self, position: Position) -> str:
        return drawing.describe(self.rules, position)

    def draw(self, position: Position) -> Canvas:
        return picture.draw(self.rules, position)

    def view(self, position: Position) -> view.PergolaPosition:
        return view.view(self.rules.edition, position)

    def observation_layout(self) -> tuple[dict[str, int], dict[str, int]]:
        return observation.layout(self.rules)

    def outcome_names(self) -> list[str]:
        return list(self._outcome_names)

    def longest_game(self) -> int:
        # A turn has under 25 actions, and each of its two lanterns can add under 12.
        return 50 * self.rules.turns * self.players

    def write_chance(self, outcomes: list[int]) -> str:
        return f"draw {self._outcome_names[outcomes[0]]}"

    def read_chance(self, event: str, weights: Callable[[], dict[int, int]]) -> Iterator[int]:
        name = " ".join(event.lower().split()[1:])
        if name not in self._outcome_names:
            raise InputError(unknown_name("tool or leaf", name, self._outcome_names))
        outcome = self._outcome_names.index(name)
        due = self._outcome_names[min(weights())].split()[0]
        require(outcome in weights(), f"{name} cannot come now; a {due} not yet drawn is due")
        yield outcome

    def read_side(self, data: dict[str, Any]) -> Side:
        return garden_file.read_garden(self.rules, data)

    def edition_file(self) -> Path:
        return shipped_file()

    @cached_property
    def _codec(self) -> PositionCodec:
        return PositionCodec(self.rules, self.players)

    @cached_property
    def _outcome_names(self) -> list[str]:
        edition = self.rules.edition
        return edition.tool_names() + [f"leaf {n + 1}" for n in range(len(edition.leaves))]
