"""What a balance study measures in Azul. cpp/azul/features.cpp has the same order."""

from boardsim.games.features import Costs, Features, Grid, Picks
from boardsim.rules.azul import AzulRules

COSTS = Costs(
    random=1.5,
    greedy=13,
    mcts_iteration=400,
    expert=1000,
    expert_node=3.5,
    simd_gains={"random": 10, "greedy": 30},
)
_FIVE = range(1, 6)


def features(rules: AzulRules) -> Features:
    destinations = [*(f"line {n}" for n in _FIVE), "the floor"]
    openings = [
        f"{tiles} tile{'s' * (tiles > 1)} to {destination}"
        for tiles in range(1, rules.tiles_per_factory + 1)
        for destination in destinations
    ]
    return [
        Grid("wall", [f"row {n}" for n in _FIVE], [f"column {n}" for n in _FIVE], 0),
        Picks("opening move", openings, list(range(25, 25 + len(openings)))),
    ]
