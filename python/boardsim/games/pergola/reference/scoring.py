"""The score sheet of Pergola. Numbers such as P14 cite docs/pergola.md."""

from boardsim.games.pergola.edition import INSECTS
from boardsim.games.pergola.reference.garden import BEE_SPOTS, Garden
from boardsim.games.pergola.rules import PergolaRules, Rate


def score_lines(garden: Garden, rules: PergolaRules) -> list[int]:
    """P30: the 11 lines, in order."""
    return [
        _hollyhocks(garden, rules),
        _by_level(garden.butterflies, rules.butterfly_points),  # P9
        _by_level(garden.magnolias, rules.magnolia_points),  # P11
        _ladybugs(garden, rules),
        _clematis(garden, rules),
        _bees(garden, rules),
        garden.lavender_leaves * rules.lavender_leaf_points,  # P14
        _dragonflies(garden, rules),
        _jars(garden, rules),
        _drops(garden, rules),
        _leaves(garden, rules),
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


def counted_by_jar(garden: Garden) -> dict[str, int]:
    """P29."""
    return {
        "butterflies": garden.count_of("butterfly"),
        "ladybugs": garden.count_of("ladybug"),
        "leaves": len(garden.leaves),
        "lanterns": sum(garden.lanterns.values()) + garden.used_lanterns,
    }


def counted_by_bonus(garden: Garden) -> dict[str, int]:
    """P24."""
    return {
        "sets": min(garden.count_of(insect) for insect in INSECTS),
        "dragonflies": sum(garden.dragonflies.values()),
        "jars": len(garden.jars),
    }


def _jars(garden: Garden, rules: PergolaRules) -> int:
    counts = counted_by_jar(garden)
    return sum(at_rate(counts[jar], getattr(rules.jars, jar)) for jar in garden.jars)


def _drops(garden: Garden, rules: PergolaRules) -> int:
    counts = counted_by_bonus(garden)
    return sum(at_rate(counts[name], getattr(rules.drop_bonuses, name)) for name in garden.bonuses)


def _leaves(garden: Garden, rules: PergolaRules) -> int:
    """P19."""
    colors = {rules.edition.leaves[leaf].color for leaf in garden.leaves}
    return len(colors) * rules.leaf_color_points
