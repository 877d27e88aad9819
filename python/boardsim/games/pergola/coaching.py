"""What a person at the terminal is told of the actions, and of how the score comes about."""

from collections.abc import Iterable

from boardsim.games.pergola.drawing import leaf_face, row_items
from boardsim.games.pergola.rules import DropBonuses, Jars, PergolaRules
from boardsim.model.definition import Position


def remark_on(rules: PergolaRules, name: str, position: Position) -> str:
    """What the number in an action's name stands for."""
    kind, _, number = name.rpartition(" ")
    tools = row_items(rules.edition, position)
    if kind == "take space":
        space = int(number) - 1
        return f"{' + '.join(tools[space])}, {rules.action_order[space]}".replace("_", " ")
    if kind == "first item":
        return tools[position["taken"]][int(number) - 1].replace("_", " ")
    if kind == "leaf stack" and (top := position["stacks"][int(number) - 1]["top"]):
        return leaf_face(rules.edition.leaves[top - 1])
    return ""


def score_guide(rules: PergolaRules) -> dict[str, str]:
    bees, dragonflies = ([p for _, p in of] for of in (rules.bee_points, rules.dragonfly_points))
    return {
        "hollyhocks": f"{_each(rules.hollyhock_points)} for a level of one, two, three",
        "butterflies": f"{_each(rules.butterfly_points)} for a seated one, by its level",
        "magnolias": f"{_each(rules.magnolia_points)} each, by its level",
        "ladybugs": f"{_each(rules.ladybug_points)} for a seated one, by how many share its level",
        "clematis": f"{rules.clematis_pair_points} for each pair of a small and a large one",
        "bees": f"{_each(bees)} for a full small clematis, large one, lavender flower",
        "lavender": f"{rules.lavender_leaf_points} for each lavender leaf",
        "dragonflies": f"{_each(dragonflies)} for a small, medium, large one",
        "jars": f"each filled jar: {_rates(rules.jars)}",
        "drops": f"each bonus taken: {_rates(rules.drop_bonuses)}",
        "leaves": f"{rules.leaf_color_points} for each color",
    }


def _each(points: Iterable[int]) -> str:
    return ", ".join(map(str, points))


def _rates(rates: Jars | DropBonuses) -> str:
    return ", ".join(
        f"{rate.counts.replace('_', ' ')} x {rate.points}"
        + (f"/{rate.per}" if rate.per > 1 else "")
        for _, rate in rates
    )
