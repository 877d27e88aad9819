"""How far each part of an observation can go, in a game that is played from its start."""

from boardsim.games.azul.notation import FIVE
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.definition import Bounds

# A tile scores at most a whole row and a whole column.
_BEST_TILE = 10


def observation_bounds(rules: AzulRules, players: int) -> Bounds:
    tiles, spaces = rules.tiles_per_color, len(rules.floor_penalties)
    on_table = rules.factory_count(players) * rules.tiles_per_factory
    flags = ("is_tiling", "marker_in_center", "has_marker", "is_starter", "to_move")
    highs = dict.fromkeys(flags, 1) | {
        "factories": rules.tiles_per_factory,
        "center": min(tiles, on_table),
        "bag": tiles,
        "lid": tiles,
        "wall": len(COLORS),
        "floor": spaces,
        "floor_spaces": spaces,
    }
    lowest = 0 if rules.clamp_score else -rules.max_rounds * sum(rules.floor_penalties)
    return {name: [(0, high)] for name, high in highs.items()} | {
        "round": [(1, rules.max_rounds)],
        "lines": [(0, line) for line in FIVE for _ in COLORS],
        "score": [(lowest, _BEST_TILE * (len(FIVE) ** 2 + len(rules.doubled_spaces)))],
    }
