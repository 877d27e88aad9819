"""Azul's rules and positions, to and from the form of cpp/games/azul/position.cpp."""

from boardsim.games.azul.layout import COLOR_LETTERS, place_of
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.definition import Fields, Position

_PHASES = ("deal", "take", "tile", "over")
_NONE = -1


def from_rules(rules: AzulRules, players: int) -> Fields:
    values = rules.model_dump(mode="json", exclude={"shape_bonuses"})
    values |= {
        "players": players,
        "factories": rules.factory_count(players),
        "wall": [COLOR_LETTERS.find(letter) for letter in "".join(rules.printed)],
        "doubled_spaces": _as_bits(rules.doubled_spaces),
        "shape_spaces": [_as_bits(shape.spaces) for shape in rules.shape_bonuses],
        "shape_points": [shape.points for shape in rules.shape_bonuses],
        "starter": ("marker", "rotate", "lowest_score").index(rules.starter),
        "tie_break": ("rows", "none", "later_seat").index(rules.tie_break),
    }
    return {name: v if isinstance(v, list) else [int(v)] for name, v in values.items()}


def _as_bits(spaces: tuple[str, ...]) -> int:
    return sum(1 << 5 * row + column for row, column in map(place_of, spaces))


def from_position(position: Position) -> Fields:
    boards = position["boards"]
    lines = [line for board in boards for line in board["lines"]]
    spaces = "".join(row for board in boards for row in board["wall"])
    return {
        "round": [position["round"]],
        "phase": [_PHASES.index(position["phase"])],
        "player": [position["player"] or 0],
        "starter": [position["starter"]],
        "marker": [_NONE if position["marker"] is None else position["marker"]],
        "cut_short": [int(position["cut_short"])],
        "factories": _counts(*position["factories"]),
        "center": _counts(position["center"]),
        "bag": [position["bag"][color] for color in COLORS],
        "lid": [position["lid"][color] for color in COLORS],
        "line_counts": [len(line) for line in lines],
        "line_colors": [COLOR_LETTERS.index(line[:1]) for line in lines],
        "walls": [COLOR_LETTERS.find(letter) for letter in spaces],
        "floors": _counts(*(board["floor"] for board in boards)),
        "scores": [board["score"] for board in boards],
        "floor_losses": [board["floor_loss"] for board in boards],
    }


def to_position(fields: Fields) -> Position:
    phase = _PHASES[fields["phase"][0]]
    line_tiles = zip(fields["line_colors"], fields["line_counts"], strict=True)
    lines = [COLOR_LETTERS[color] * count for color, count in line_tiles]
    spaces = "".join("." if c == _NONE else COLOR_LETTERS[c] for c in fields["walls"])
    rows = [spaces[start : start + 5] for start in range(0, len(spaces), 5)]
    return {
        "round": fields["round"][0],
        "phase": phase,
        "player": None if phase == "over" else fields["player"][0],
        "starter": fields["starter"][0],
        "marker": None if fields["marker"][0] == _NONE else fields["marker"][0],
        "cut_short": bool(fields["cut_short"][0]),
        "factories": _piles(fields["factories"]),
        "center": _piles(fields["center"])[0],
        "bag": dict(zip(COLORS, fields["bag"], strict=True)),
        "lid": dict(zip(COLORS, fields["lid"], strict=True)),
        "boards": [
            {
                "lines": lines[5 * seat : 5 * seat + 5],
                "wall": rows[5 * seat : 5 * seat + 5],
                "floor": floor,
                "score": fields["scores"][seat],
                "floor_loss": fields["floor_losses"][seat],
            }
            for seat, floor in enumerate(_piles(fields["floors"]))
        ],
    }


def _counts(*piles: str) -> list[int]:
    return [pile.count(letter) for pile in piles for letter in COLOR_LETTERS]


def _piles(counts: list[int]) -> list[str]:
    return [
        "".join(map(str.__mul__, COLOR_LETTERS, counts[start : start + 5]))
        for start in range(0, len(counts), 5)
    ]
