"""What a balance study measures in Pergola. cpp/pergola/features.cpp has the same order."""

from typing import Any

from boardsim.games.features import Costs, Features, Picks, Stock
from boardsim.rules.pergola import PergolaRules
from boardsim.rules.pergola_edition import INSECTS, ITEMS, SPACE_ACTIONS

COSTS = Costs(
    random=2,
    greedy=12,
    mcts_iteration=1100,
    expert=2000,
    expert_node=3.5,
    simd_gains={"random": 2.5},
)
# P7
_INSECTS_IN_BOX = [30, 30, 40]


def features(rules: PergolaRules) -> Features:
    edition = rules.edition
    faces = zip(edition.tool_names(), edition.all_tools(), strict=True)
    groups = {
        "item": [item.replace("_", " ") for item in ITEMS],
        "action": list(map(str, SPACE_ACTIONS)),
        "tool": [f"{name}: {' + '.join(items)}".replace("_", " ") for name, items in faces],
    }
    declared: Features = []
    first = len(INSECTS)
    for name, labels in groups.items():
        taken = list(range(first, first + 2 * len(labels), 2))
        first += 2 * len(labels)
        # Figures for single made-up tools would say nothing of the real game.
        if name != "tool" or not edition.stand_in:
            declared.append(Picks(name, labels, taken, [feature + 1 for feature in taken]))
    return [
        *declared,
        Stock("insects", ["butterflies", "ladybugs", "bees"], [0, 1, 2], _INSECTS_IN_BOX),
    ]


def variants(rules: PergolaRules, editions: int) -> dict[str, dict[str, Any]]:
    first, second, third, fourth = rules.action_order
    readings: dict[str, Any] = {
        "action_order": [first, fourth, third, second],
        "leaves_face_up": not rules.leaves_face_up,
        "frogs_block": not rules.frogs_block,
        "jar_check": "turn" if rules.jar_check == "move" else "move",
    }
    drawn = range(1, editions + 1) if rules.edition.stand_in else []
    return {
        **{f"drawn edition {seed}": {"edition_seed": seed} for seed in drawn},
        **{f"other {name}": {name: value} for name, value in readings.items()},
    }
