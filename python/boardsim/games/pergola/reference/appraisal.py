"""The values, in sixteenths of a point, that `greedy` gives to the things of Pergola."""

from boardsim.games.pergola.edition import (
    BONUSES,
    BOTTOM,
    HOLLYHOCK_COLORS,
    INSECTS,
    PAD_CONDITIONS,
)
from boardsim.games.pergola.reference.garden import BEE_SPOTS, Perch
from boardsim.games.pergola.reference.scoring import (
    at_rate,
    counted,
    entry,
)
from boardsim.games.pergola.reference.table import Table
from boardsim.games.pergola.rules import MAX_LEVELS, THINGS, Rate

# How many of each thing a garden usually has at the end, and gains in 16 turns.
USUAL = dict(zip(THINGS, (6, 6, 8, 20, 5, 4, 4, 3, 3, 2, 8, 6, 5, 2, 2, 4, 1), strict=True))
# The things that one more item counts as.
COUNTS_AS = {
    "butterfly": ("butterflies", "insects"),
    "ladybug": ("ladybugs", "insects"),
    "bee": ("bees", "insects"),
    "small_clematis": ("small_clematis", "clematis"),
    "large_clematis": ("large_clematis", "clematis"),
    "lavender_leaf": ("lavender_leaves",),
    "hollyhock": ("hollyhocks",),
    "magnolia": ("magnolias",),
    "lantern": ("lanterns",),
}

# Sixteenths of the points that something may lead to.
HOLLYHOCK_SPOT = 12
HOLLYHOCK_PARTNER = 4
MAGNOLIA_SPOT = 10
MAGNOLIA_HEIGHT = 12
SECOND_BUD = 4
LADYBUG_PARTNER = 8
CLEMATIS_PARTNER = 15
CLEMATIS_SPOT = 18
FLOWER_SPOT = 2
PARTLY_FULL = 19
LANTERN = 8
KEPT_LANTERN = 27
NEAR_DRAGONFLY = 2
JAR_PROGRESS = 12
DROP_PROGRESS = 27
# What a move in a flutter must gain, in sixteenths of a point, to count at all.
SPENT_MOVER = 4

Landings = dict[str, int]
"""For each insect, the value of its best free perch."""


def _for_one(rate: Rate) -> int:
    return 16 * rate.points // rate.per


class Appraisal:
    """The values of one player's options in one position."""

    def __init__(self, table: Table) -> None:
        self.table, self.rules, self.garden = table, table.rules, table.garden
        rules = self.rules
        self.turns_left = rules.turns - table.round
        self.rates = {"jar": dict(rules.jars), "bonus": dict(rules.drop_bonuses)}
        self.usual = {
            kind: max(_for_one(rate) * USUAL[rate.counts] for rate in rates.values())
            for kind, rates in self.rates.items()
        }
        self.full: dict[str, int] = dict(
            zip(BEE_SPOTS, dict(rules.bee_points).values(), strict=True)
        )
        typical = entry(rules.butterfly_points, 3) + self._ladybug(2) + self.full["small"]
        self.usual_insect = 16 * typical // 3

    def hoped(self, value: int) -> int:
        """Points that are still to be made fade over the last eight turns."""
        return value * min(self.turns_left, 8) // 8

    # Insects

    def landing(self, perch: Perch, is_there: bool = False) -> int:
        """Of one more insect on a perch, or of the last one that is there."""
        if perch.site == "flying":
            return 0
        if perch.insect == "butterfly":
            return 16 * entry(self.rules.butterfly_points, perch.number)
        if perch.insect == "ladybug":
            others = self.garden.ladybugs[perch.number - 1] - is_there
            return self._seated_ladybug(others, self.garden.magnolias[perch.number - 1])
        seated = self._with_bees(perch.site, perch.number) - self._with_bees(
            perch.site, perch.number - 1
        )
        return seated + (0 if perch.site == "flower" else self._toward_jar())

    def best_landings(self) -> Landings:
        return {kind: self._best_landing(self.garden.free_perches(kind)) for kind in INSECTS}

    def lift(self, perch: Perch) -> int:
        return self._best_landing(self.garden.destinations(perch)) - self.landing(perch, True) - 1

    def insect(self, kind: str, landings: Landings) -> int:
        if self.table.has_run_out(kind):
            return 0
        makes_set = self.garden.count_of(kind) == min(map(self.garden.count_of, INSECTS))
        return landings[kind] + self._toward(*COUNTS_AS[kind]) + makes_set * self._toward("sets")

    def _best_landing(self, perches: list[Perch]) -> int:
        return max(0, max(map(self.landing, perches), default=0))

    def _ladybug(self, count: int) -> int:
        return entry(self.rules.ladybug_points, count) if count else 0

    def _seated_ladybug(self, others: int, spots: int) -> int:
        gain = (others + 1) * self._ladybug(others + 1) - others * self._ladybug(others)
        partner = self.hoped(LADYBUG_PARTNER * self._ladybug(others + 2))
        return 16 * gain + (partner if spots > others + 1 else 0)

    def _with_bees(self, site: str, bees: int) -> int:
        if bees == BEE_SPOTS[site]:
            return 16 * self.full[site]
        eighths = (0, 4)[bees] if site == "large" else (0, 2, 5)[bees]
        return self.hoped(PARTLY_FULL * self.full[site] * eighths // 8)

    # Jars and bonuses

    def end_points(self, kind: str, name: str) -> int:
        """Of a jar or a bonus: what it scores now, and what it will usually add."""
        rate = self.rates[kind][name]
        growth = _for_one(rate) * USUAL[rate.counts] * self.turns_left // 16
        return 16 * at_rate(counted(self.garden, self.rules)[rate.counts], rate) + growth

    def _toward(self, *things: str) -> int:
        """Of one more of these to the jars and bonuses. One not yet owned counts in part."""
        sure = hoped = 0
        for kind, owned in (("jar", self.garden.jars), ("bonus", self.garden.bonuses)):
            for name, rate in self.rates[kind].items():
                if rate.counts in things and name in owned:
                    sure += _for_one(rate)
                elif rate.counts in things:
                    hoped += _for_one(rate) // 2
        return sure + self.hoped(hoped)

    def _toward_jar(self) -> int:
        thresholds = self.rules.jar_thresholds[len(self.garden.jars) :]
        if not thresholds:
            return 0
        needed = thresholds[0] - self.garden.bees_on_clematis()
        if needed <= 1:
            return self.usual["jar"]
        return (
            0 if needed > self.turns_left + 1 else JAR_PROGRESS * self.usual["jar"] // (16 * needed)
        )

    # Items

    def tool(self, space: int, landings: Landings) -> int:
        """Both items, and then the action with the spots that they add."""
        number = self.table.supply.row[space]
        assert number is not None
        items = self.table.tools[number]
        value = sum(
            self._plant(item, landings)
            + self._toward(*COUNTS_AS.get(item) or COUNTS_AS[item.split("_")[1]])
            for item in items
            if item not in INSECTS
        )
        value += sum(self.insect(item, landings) for item in items if item in INSECTS)
        return value + self.action(self.rules.action_order[space], landings)

    def magnolia(self, level: int) -> int:
        beside = [*self.garden.magnolias, 0][level - 1]
        spot = MAGNOLIA_SPOT * self._ladybug(beside + 1) * (beside + 1 if beside < 3 else 2)
        height = MAGNOLIA_HEIGHT * entry(self.rules.magnolia_points, min(level + 2, MAX_LEVELS))
        return 16 * entry(self.rules.magnolia_points, level) + self.hoped(spot + height)

    def flower(self) -> int:
        empty = self.garden.bees["flower"].count(0)
        for_bees = self.hoped(FLOWER_SPOT * self.full["flower"]) >> min(empty, 16)
        return for_bees + self._toward("lavender_flowers")

    def dragonfly(self, size: str) -> int:
        points: int = getattr(self.rules.dragonfly_points, size)
        return 16 * points + self._toward("dragonflies")

    def kept_lantern(self) -> int:
        return self.hoped(KEPT_LANTERN * self.usual_insect // 16)

    def _plant(self, item: str, landings: Landings) -> int:
        """Any item but an insect. It raises `landings` if it brings a better spot."""
        rules, garden = self.rules, self.garden
        size, kind = item.split("_")
        if kind == "hollyhock":
            level = garden.hollyhocks[HOLLYHOCK_COLORS.index(size)] + 1
            beside = sum(height >= level for height in garden.hollyhocks)
            by_width, butterfly = (0, *rules.hollyhock_points), entry(rules.butterfly_points, level)
            landings["butterfly"] = max(landings["butterfly"], 16 * butterfly)
            partner = HOLLYHOCK_PARTNER * (by_width[3] - by_width[beside + 1])
            gain = by_width[beside + 1] - by_width[beside]
            return 16 * gain + self.hoped(HOLLYHOCK_SPOT * butterfly + partner)
        if kind == "magnolia":
            level = max(garden.magnolia_levels(), key=self.magnolia)
            seated, spots = ([*row, 0][level - 1] for row in (garden.ladybugs, garden.magnolias))
            landings["ladybug"] = max(landings["ladybug"], self._seated_ladybug(seated, spots + 1))
            second_bud = self.hoped(SECOND_BUD * self._ladybug(2))
            return self.magnolia(level) + (second_bud if size == "double" else 0)
        if kind == "clematis":
            return self._clematis(size, landings)
        if kind == "leaf":
            gift, per = max(self.flower(), self.dragonfly("small")), rules.lavender_leaves_per_gift
            is_due = (garden.lavender_leaves + 1) % per == 0
            return 16 * rules.lavender_leaf_points + (gift if is_due else self.hoped(gift // per))
        use = LANTERN * self.usual_insect // 16 if self.turns_left else 0
        return self.hoped(use // 2) if size == "swap" else use

    def _clematis(self, size: str, landings: Landings) -> int:
        plants, pair = self.garden.bees, self.rules.clematis_pair_points
        ahead = len(plants[size]) - len(plants["large" if size == "small" else "small"])
        landings["bee"] = max(landings["bee"], self.landing(Perch("bee", size, 1)))
        for_pair = 16 * pair if ahead < 0 else self.hoped(CLEMATIS_PARTNER * pair // (1 + ahead))
        return for_pair + self.hoped(CLEMATIS_SPOT * (self.full[size] + self.usual["jar"] // 64))

    # Actions

    def action(self, kind: str, landings: Landings) -> int:
        if kind == "flutter":
            return self._flutter(self.rules.flutter_moves, landings)
        options = self.table.options(kind, "")
        if not options:
            return 0 if kind == "frog" else self._any_insect(landings)
        return max(self.option(name, landings) for name in options)

    def option(self, name: str, landings: Landings) -> int:
        """Of one leaf stack, pad or stream."""
        verb, *_, target = name.split()
        if verb == "leaf":
            return self._leaf(self.table.supply.tops[int(target) - 1], landings)
        return self._pad(target, landings) if verb == "frog" else self._fall(target, landings)

    def _any_insect(self, landings: Landings) -> int:
        return max(self.insect(kind, landings) for kind in INSECTS)

    def _flutter(self, moves: int, landings: Landings) -> int:
        """Roughly: each kind of insect can make one move, from its worst perch to its best."""
        gains = []
        for kind in INSECTS:
            losses = [self.landing(perch, True) for perch in self.garden.insects_by_perch(kind)]
            gains.append(
                max(0, max((landings[kind] - loss - SPENT_MOVER for loss in losses), default=0))
            )
        return sum(sorted(gains, reverse=True)[:moves])

    def _leaf(self, top: int | None, landings: Landings) -> int:
        rules, value = self.rules, self._toward("leaves")
        new_color = 16 * rules.leaf_color_points + self._toward("leaf_colors")
        if top is None:
            insects = sum(self.insect(kind, landings) for kind in INSECTS)
            return value + new_color // 2 + insects // 3
        face = rules.edition.leaves[top]
        if all(rules.edition.leaves[leaf].color != face.color for leaf in self.garden.leaves):
            value += new_color
        if face.flutter:
            value += self._flutter(rules.leaf_flutter_moves, landings | {face.insect: 0})
        return value + self.insect(face.insect, landings)

    def _pad(self, name: str, landings: Landings) -> int:
        pad, due = self.table.pads[name], self.table.dragonfly_due
        kinds_near = {other.kind for other in self.table.pads.values() if other.touches(pad)}
        is_near = any(due(kind) for kind in PAD_CONDITIONS if kind in kinds_near)
        value = is_near * self.hoped(NEAR_DRAGONFLY * self.rules.dragonfly_points.large)
        if pad.kind in INSECTS:
            return value + self.insect(pad.kind, landings)
        return value + (self.dragonfly(size) if (size := due(pad.kind)) else 0)

    def _fall(self, target: str, landings: Landings) -> int:
        if target == BOTTOM:
            open_bonuses = (name for name in BONUSES if name not in self.garden.bonuses)
            return self._any_insect(landings) + max(
                self.end_points("bonus", n) for n in open_bonuses
            )
        steps, reached = 0, {target}
        while BOTTOM not in reached:
            steps, reached = steps + 1, {to for at, to in self.table.streams if at in reached}
        stone = next(each for each in self.rules.edition.waterfall.stones if each.name == target)
        progress = DROP_PROGRESS * self.usual["bonus"] // (16 * (steps + 1))
        return self.insect(stone.insect, landings) + (progress if steps <= self.turns_left else 0)
