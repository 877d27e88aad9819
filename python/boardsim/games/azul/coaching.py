"""What a person at the terminal is told: the steps of a move, and how the score comes about."""

from boardsim.games.azul.layout import COLOR_LETTERS
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.definition import Position, Step
from boardsim.report.wording import plural

TIES = {"rows": "the most complete rows win", "later_seat": "the later seat wins", "none": ""}


def steps_of(name: str, position: Position) -> list[Step]:
    if name.startswith("wall"):
        return [Step(name)]
    color, source, line = name.split()
    is_center = source == "center"
    factory = len(position["factories"]) if is_center else int(source[1:]) - 1
    pile = position["center"] if is_center else position["factories"][factory]
    marker = " and the marker" if is_center and position["marker"] is None else ""
    tiles = pile.count(COLOR_LETTERS[COLORS.index(color)])
    return [
        Step(source, "source", pile + marker, factory),
        Step(color, "color", plural(tiles, "tile")),
        Step(line, "line", _landing(tiles, line, position)),
    ]


def _landing(tiles: int, line: str, position: Position) -> str:
    if line == "floor":
        return ""
    size = int(line[1:])
    total = tiles + len(position["boards"][position["player"]]["lines"][size - 1])
    if total > size:
        return f"full, {total - size} to the floor"
    return "full" if total == size else f"{total} of {size}"


def score_guide(rules: AzulRules) -> dict[str, str]:
    doubled = ", and twice that on a star" if rules.doubled_spaces else ""
    costs = ", ".join(map(str, rules.floor_penalties)) or "nothing"
    return {
        "wall": f"each tile: 1, or the length of each line that it joined{doubled}",
        "floor": f"its spaces cost {costs} each round",
        "rows": f"{rules.row_bonus} for each complete row",
        "columns": f"{rules.column_bonus} for each complete column",
        "colors": f"{rules.color_bonus} for each color placed five times",
        "shapes": "the points of each complete shape",
    }
