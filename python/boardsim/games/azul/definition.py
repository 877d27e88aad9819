"""What Azul declares."""

from collections.abc import Callable
from typing import Any

from boardsim.games.azul import bounds, coaching, drawing, fields, picture, position, view
from boardsim.games.azul.notation import FIVE, AzulNotation
from boardsim.games.azul.reference.engine import AzulReference
from boardsim.games.azul.reference.greedy import AzulHeuristic
from boardsim.games.azul.rules import AzulRules
from boardsim.games.azul.training import TRAINING
from boardsim.model.definition import Bounds, Costs, Definition, Fields, Option, Position, Step
from boardsim.model.features import Feature, Grid, Picks
from boardsim.report.canvas import Canvas


class Azul(Definition[AzulRules]):
    name = "azul"
    title = "Azul"
    player_counts = range(2, 5)
    score_parts: tuple[str, ...] = ("wall", "floor", "rows", "columns", "colors", "seat_bonus")
    options = (
        *(Option(f"line{n}", f"filling pattern line {n}") for n in FIVE),
        Option("floor", "flooring tiles that a line would take"),
        Option("marker", "taking the first-player marker"),
        Option("row_bonus", "playing for the row bonus", "bonuses", part="rows"),
        Option("column_bonus", "playing for the column bonus", "bonuses", part="columns"),
        Option("color_bonus", "playing for the color bonus", "bonuses", part="colors"),
    )
    training = TRAINING
    highlights = drawing.HIGHLIGHTS
    schema = AzulRules
    reference = AzulReference

    def __init__(self, rules: AzulRules, players: int) -> None:
        super().__init__(rules, players)
        if rules.shape_bonuses:
            self.score_parts = (*self.score_parts[:-1], "shapes", "seat_bonus")
            self.options += (Option("shape_bonus", "playing for shapes", "bonuses", part="shapes"),)

    def notation(self) -> AzulNotation:
        return AzulNotation(self.rules, self.players)

    def native_rules(self) -> Fields:
        return fields.from_rules(self.rules, self.players)

    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        return AzulHeuristic(self.rules).rate

    def features(self) -> list[Feature]:
        openings = [
            f"{tiles} tile{'s' if tiles > 1 else ''} to {destination}"
            for tiles in range(1, self.rules.tiles_per_factory + 1)
            for destination in (*(f"line {n}" for n in FIVE), "the floor")
        ]
        wall = Grid("wall", [f"row {n}" for n in FIVE], [f"column {n}" for n in FIVE])
        return [wall, Picks("opening move", openings)]

    def habits(self) -> dict[str, list[str]]:
        return {f"filling row {r}": [f"wall row {r} column {c}" for c in FIVE] for r in FIVE}

    def observation_bounds(self) -> Bounds:
        return bounds.observation_bounds(self.rules, self.players)

    def rounds(self) -> range:
        return range(1, self.rules.max_rounds + 1)

    def costs(self) -> Costs:
        rules = self.rules
        tiles = rules.factory_count(self.players) * rules.tiles_per_factory
        return Costs(
            random=1.5,
            greedy=13,
            skilled=10 + 10 * self.players,
            mcts_iteration=400,
            expert=1400,
            expert_node=5,
            chance_events=min(rules.max_rounds, 4 + rules.rows_to_end),
            most_actions=rules.max_rounds * (tiles + 5 * self.players),
            simd_gains={"random": 10, "greedy": 30, "skilled": 2.5},
        )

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

    def steps_of(self, name: str, position: Position) -> list[Step]:
        return coaching.steps_of(name, position)

    def score_guide(self) -> dict[str, str]:
        return coaching.score_guide(self.rules)

    def later_seat_wins_ties(self) -> dict[str, Any]:
        return {} if self.rules.tie_break == "later_seat" else {"tie_break": "later_seat"}

    def rules_for_even_seats(self) -> list[dict[str, Any]]:
        starters = ("marker", "rotate", "lowest_score")
        return [{"starter": each} for each in starters if each != self.rules.starter]

    def tie_rule(self) -> str:
        return coaching.TIES[self.rules.tie_break]

    def view(self, position: Position) -> view.AzulPosition:
        return view.view(position)
