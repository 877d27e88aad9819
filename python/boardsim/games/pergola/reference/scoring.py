"""The score sheet of Pergola. Numbers such as P14 cite docs/spec/pergola.md."""

from boardsim.games.pergola.edition import INSECTS
from boardsim.games.pergola.reference.garden import BEE_SPOTS, Garden
from boardsim.games.pergola.rules import PergolaRules, Rate, Thing


def score_lines(garden: Garden, rules: PergolaRules) -> list[int]:
    """P30: the 11 lines, in order."""
    # Scores are asked for at every step, and for much of a game nothing pays at a rate.
    counts = counted(garden, rules) if garden.jars or garden.bonuses else {}
    return [
        _hollyhocks(garden, rules),
        _by_level(garden.butterflies, rules.butterfly_points),  # P9
        _by_level(garden.magnolias, rules.magnolia_points),  # P11
        _ladybugs(garden, rules),
        _clematis(garden, rules),
        _bees(garden, rules),
        garden.lavender_leaves * rules.lavender_leaf_points,  # P14
        _dragonflies(garden, rules),
        _at_rates(counts, [getattr(rules.jars, jar) for jar in garden.jars]),  # P29
        _at_rates(counts, [getattr(rules.drop_bonuses, name) for name in garden.bonuses]),  # P24
        _leaf_colors(garden, rules) * rules.leaf_color_points,  # P19
    ]


def entry(points: tuple[int, ...], number: int) -> int:
    """An entry, counting from 1, of a list whose last one holds from there on."""
    return points[min(number, len(points)) - 1]


def _by_level(counts: list[int], points: tuple[int, ...]) -> int:
    return sum(count * entry(points, level) for level, count in enumerate(counts, 1))


def at_rate(count: int, rate: Rate) -> int:
    return count // rate.per * rate.points


def _hollyhocks(garden: Garden, rules: PergolaRules) -> int:
    """P8."""
    return sum(rules.hollyhock_points[count - 1] for count in garden.hollyhocks_by_level())


def _ladybugs(garden: Garden, rules: PergolaRules) -> int:
    """P12."""
    return sum(count * entry(rules.ladybug_points, count) for count in garden.ladybugs if count)


def _clematis(garden: Garden, rules: PergolaRules) -> int:
    """P13."""
    return min(len(garden.bees["small"]), len(garden.bees["large"])) * rules.clematis_pair_points


def _bees(garden: Garden, rules: PergolaRules) -> int:
    """P15."""
    full = {site: garden.bees[site].count(spots) for site, spots in BEE_SPOTS.items()}
    return (
        full["small"] * rules.bee_points.small_clematis
        + full["large"] * rules.bee_points.large_clematis
        + full["flower"] * rules.bee_points.lavender_flower
    )


def _dragonflies(garden: Garden, rules: PergolaRules) -> int:
    """P16."""
    return (
        garden.dragonflies["small"] * rules.dragonfly_points.small
        + garden.dragonflies["medium"] * rules.dragonfly_points.medium
        + garden.dragonflies["large"] * rules.dragonfly_points.large
    )


def counted(garden: Garden, rules: PergolaRules) -> dict[Thing, int]:
    """P31: all that a jar or a drop bonus can pay for."""
    butterflies, ladybugs, bees = map(garden.count_of, INSECTS)
    plants = garden.plant_counts()
    return {
        "butterflies": butterflies,
        "ladybugs": ladybugs,
        "bees": bees,
        "insects": butterflies + ladybugs + bees,
        "sets": min(butterflies, ladybugs, bees),
        "dragonflies": sum(garden.dragonflies.values()),
        "leaves": len(garden.leaves),
        "leaf_colors": _leaf_colors(garden, rules),
        "lanterns": sum(garden.lanterns.values()) + garden.used_lanterns,
        "jars": len(garden.jars),
        "hollyhocks": plants["hollyhocks"],
        "magnolias": plants["magnolias"],
        "clematis": plants["clematis"],
        "small_clematis": len(garden.bees["small"]),
        "large_clematis": len(garden.bees["large"]),
        "lavender_leaves": garden.lavender_leaves,
        "lavender_flowers": len(garden.bees["flower"]),
    }


def _at_rates(counts: dict[Thing, int], rates: list[Rate]) -> int:
    return sum(at_rate(counts[rate.counts], rate) for rate in rates)


def _leaf_colors(garden: Garden, rules: PergolaRules) -> int:
    return len({rules.edition.leaves[leaf].color for leaf in garden.leaves})
