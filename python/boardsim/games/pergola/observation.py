"""The parts of an observation. cpp/pergola/observation.cpp writes them in this order."""

from boardsim.rules.pergola import PergolaRules
from boardsim.rules.pergola_edition import ITEMS, MAX_LEAF_COLORS


def layout(rules: PergolaRules) -> tuple[dict[str, int], dict[str, int]]:
    table = {"round": 1, "agenda": 8, "taken": 4, "lifted": 2, "moved": 2}
    table |= {"row": 8, "items_to_come": len(ITEMS), "stacks": 12}
    seat = {"hollyhocks": 3}
    seat |= dict.fromkeys(("butterflies", "magnolias", "buds", "ladybugs"), 2 * rules.turns)
    seat |= {"small_clematis": 2, "large_clematis": 3, "lavender_flowers": 4, "lavender_leaves": 1}
    seat |= {"dragonflies": 3, "flying": 3, "leaves": MAX_LEAF_COLORS}
    seat |= {"lanterns": 4, "used_lanterns": 1, "jars": 4, "bonuses": 3, "dragonfly_pads": 4}
    seat |= {"frog": len(rules.edition.pads()), "drops": len(rules.edition.places())}
    return table, seat | {"to_move": 1, "score": 1}
