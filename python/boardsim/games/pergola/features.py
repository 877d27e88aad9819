"""What a balance study measures in Pergola, and the other readings of it that the study tries."""

from typing import Any

from boardsim.games.pergola.edition import ITEMS, SPACE_ACTIONS
from boardsim.games.pergola.rules import INSECTS_IN_BOX, PergolaRules
from boardsim.model.features import Feature, Picks, Stock

_INSECTS = Stock("insects", ["butterflies", "ladybugs", "bees"], [*INSECTS_IN_BOX.values()])

HABITS = {f"taking {item}".replace("_", " "): [f"item {item.replace('_', ' ')}"] for item in ITEMS}
HABITS |= {f"the {action} action": [f"action {action}"] for action in SPACE_ACTIONS}


def tools(rules: PergolaRules) -> list[str]:
    faces = zip(rules.edition.tool_names(), rules.edition.all_tools(), strict=True)
    return [f"{name}: {' + '.join(items)}".replace("_", " ") for name, items in faces]


def features(rules: PergolaRules) -> list[Feature]:
    edition, names = rules.edition, tools(rules)
    numbers = [str(number + 1) for number in range(len(names))]
    return [
        Picks("item", [item.replace("_", " ") for item in ITEMS], counts_offers=True),
        Picks("action", list(SPACE_ACTIONS), counts_offers=True),
        # Figures for single made-up tools would say nothing of the real game.
        *([] if edition.stand_in else [Picks("tool", names, counts_offers=True, keys=numbers)]),
        *([] if rules.limited_supply else [_INSECTS]),
    ]


def variants(rules: PergolaRules, editions: int) -> dict[str, dict[str, Any]]:
    first, second, third, fourth = rules.action_order
    described = ["flutter", "drop", "bird", "frog"]
    readings: dict[str, Any] = {
        "action_order": [first, fourth, third, second],
        "leaves_face_up": not rules.leaves_face_up,
        "frogs_block": not rules.frogs_block,
        "jar_check": "turn" if rules.jar_check == "move" else "move",
        "clematis_pad": "both_sizes" if rules.clematis_pad == "any" else "any",
        "limited_supply": not rules.limited_supply,
    }
    is_tried = described in (list(rules.action_order), readings["action_order"])
    drawn = range(1, editions + 1) if rules.edition.stand_in else []
    return {
        **{f"drawn edition {seed}": {"edition_seed": seed} for seed in drawn},
        **{f"other {name}": {name: value} for name, value in readings.items()},
        **(
            {}
            if is_tried
            else {"action_order as the account lists it": {"action_order": described}}
        ),
    }
