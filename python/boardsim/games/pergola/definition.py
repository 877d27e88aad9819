"""What Pergola declares."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from boardsim import _core
from boardsim.games.pergola import (
    bounds,
    coaching,
    drawing,
    features,
    picture,
    position,
    rule_fields,
    view,
)
from boardsim.games.pergola.edition import SCORE_LINES, shipped_file
from boardsim.games.pergola.garden_file import read_garden
from boardsim.games.pergola.notation import PergolaNotation
from boardsim.games.pergola.options import options_of
from boardsim.games.pergola.position_fields import PositionCodec
from boardsim.games.pergola.reference import greedy
from boardsim.games.pergola.reference.engine import PergolaReference
from boardsim.games.pergola.rules import PergolaRules
from boardsim.games.pergola.training import TRAINING
from boardsim.model.cards import CardList
from boardsim.model.definition import Bounds, Costs, Definition, Fields, Position, Step
from boardsim.model.features import Feature
from boardsim.report.canvas import Canvas


class Pergola(Definition[PergolaRules]):
    name = "pergola"
    title = "Pergola"
    player_counts = range(1, 5)
    score_parts = (*SCORE_LINES, "seat_bonus")
    training = TRAINING
    has_cards = True
    edition_file = shipped_file()
    highlights = drawing.HIGHLIGHTS
    schema = PergolaRules
    reference = PergolaReference

    def __init__(self, rules: PergolaRules, players: int) -> None:
        super().__init__(rules, players)
        self.options = options_of(rules)

    def notation(self) -> PergolaNotation:
        return PergolaNotation(self.rules)

    def native_rules(self) -> Fields:
        return rule_fields.from_rules(self.rules, self.players)

    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        return greedy.rate

    def features(self) -> list[Feature]:
        return features.features(self.rules)

    def habits(self) -> dict[str, list[str]]:
        return features.HABITS

    def card_lists(self, native: _core.Game) -> list[CardList]:
        return [CardList("tools", features.tools(self.rules), {"take {tool}": []})]

    def observation_bounds(self) -> Bounds:
        return bounds.observation_bounds(self.rules, self.players)

    def rounds(self) -> range:
        return range(self.rules.turns, self.rules.turns + 1)

    def costs(self) -> Costs:
        turns = self.rules.turns * self.players
        return Costs(
            random=2,
            greedy=12,
            skilled=200,
            mcts_iteration=1100,
            expert=2600,
            expert_node=3.9,
            # A tool after each turn, and a leaf in about every third.
            chance_events=turns * 4 // 3,
            # A turn has under 25 actions, and each of its two lanterns can add under 12.
            most_actions=50 * turns,
            simd_gains={"random": 2.5, "greedy": 3, "skilled": 2},
        )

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

    def steps_of(self, name: str, position: Position) -> list[Step]:
        return [Step(name, remark=coaching.remark_on(self.rules, name, position))]

    def score_guide(self) -> dict[str, str]:
        return coaching.score_guide(self.rules)

    def view(self, position: Position) -> view.PergolaPosition:
        return view.view(self.rules.edition, position)

    def read_side(self, data: dict[str, Any]) -> tuple[Fields, list[str]]:
        return read_garden(self.rules, data)

    @cached_property
    def _codec(self) -> PositionCodec:
        return PositionCodec(self.rules, self.players)
