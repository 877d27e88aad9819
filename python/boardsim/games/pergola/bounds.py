"""How far each part of an observation can go, in a game that is played from its start."""

from boardsim.games.pergola.agenda import STEPS
from boardsim.games.pergola.edition import BEE_PERCHES, INSECTS, ITEMS, MAX_LEAF_COLORS
from boardsim.games.pergola.planting import DROPS
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.definition import Bounds

_DRAGONFLY_PADS = 4
_HOLLYHOCKS = 3


def observation_bounds(rules: PergolaRules, players: int) -> Bounds:
    items, leaves = 2 * rules.turns, len(rules.edition.leaves)
    # An item gives one insect at most, as itself or as a lantern, and so does an action.
    insects = items + rules.turns
    plants = ("hollyhocks", "magnolias", "small_clematis", "large_clematis", "lavender_leaves")
    flags = ("taken", "jars", "bonuses", "dragonfly_pads", "frog", "to_move")
    spot = [len(INSECTS), max(items, len(BEE_PERCHES))]
    gifts = items // rules.lavender_leaves_per_gift
    highs = {
        **{name: [items] for name in (*plants, "ladybugs", "lanterns", "used_lanterns")},
        **{name: [1] for name in flags},
        "agenda": [len(STEPS) - 1],
        "lifted": spot,
        "moved": spot,
        "row": [len(ITEMS)],
        "items_to_come": [2 * sum(map(len, rules.edition.tool_groups(players)))],
        "stacks": [MAX_LEAF_COLORS, len(INSECTS), 1, leaves],
        "butterflies": [_HOLLYHOCKS],
        "buds": [items + 1],
        "lavender_flowers": [gifts],
        "dragonflies": [gifts, _DRAGONFLY_PADS, _DRAGONFLY_PADS],
        "flying": [insects],
        "leaves": [min(rules.turns, leaves)],
        "drops": [DROPS],
    }
    handicaps = (0, *rules.seat_bonus)
    score = min(handicaps), _best_score(rules, items, insects) + max(handicaps)
    return {name: [(0, high) for high in own] for name, own in highs.items()} | {
        "round": [(1, rules.turns)],
        "score": [score],
    }


def _best_score(rules: PergolaRules, items: int, insects: int) -> int:
    """As if each item were the best of plants, with all its insects, and each rate paid in full."""
    bees, dragonflies = rules.bee_points, rules.dragonfly_points
    plant = max(
        max(rules.hollyhock_points) + max(rules.butterfly_points),
        max(rules.magnolia_points) + max(rules.ladybug_points),
        rules.clematis_pair_points + max(bees.small_clematis, bees.large_clematis),
        rules.lavender_leaf_points + max(bees.lavender_flower, dragonflies.small),
    )
    things = insects + _DRAGONFLY_PADS
    rates = sum(
        rate.points * (things // rate.per) for _, rate in (*rules.jars, *rules.drop_bonuses)
    )
    pads = _DRAGONFLY_PADS * max(dragonflies.medium, dragonflies.large)
    return items * plant + rates + pads + MAX_LEAF_COLORS * rules.leaf_color_points
