"""The variants: P31 to P33."""

import pytest

import boardsim
from boardsim.games.pergola.rules import THINGS
from tests.pergola.positions import (
    BIRD,
    DROP,
    FLUTTER,
    FROG,
    FROG_LANTERNS,
    build,
    dragonflies,
    flying,
    garden,
    garden_of,
    lanterns,
    legal_names,
    line,
    play,
    turn_has_passed,
)

LIMITED = {"limited_supply": True}

RICH_GARDEN = garden(
    hollyhocks=[4, 3, 1],
    butterflies=[2, 1],
    magnolias=[1, 2, 3],
    ladybugs=[1, 1],
    small_clematis=[1, 0],
    large_clematis=[2, 1, 0],
    lavender_leaves=7,
    lavender_flowers=[2],
    dragonflies=dragonflies(small=2, large=1),
    dragonfly_pads=["hollyhocks"],
    frog="r3c1",
    flying=flying(butterflies=10, ladybugs=9, bees=6),
    leaves=[1, 2, 3, 4, 5, 6, 7, 8, 9],
    lanterns=lanterns(frog=1, swap=1),
    used_lanterns=2,
    jars=["leaves"],
    drops=["top", "bottom"],
    bonuses=["jars"],
)
COUNTS = {
    "butterflies": 13,
    "ladybugs": 11,
    "bees": 12,
    "insects": 36,
    "sets": 11,
    "dragonflies": 3,
    "leaves": 9,
    "leaf_colors": 5,
    "lanterns": 4,
    "jars": 1,
    "hollyhocks": 8,
    "magnolias": 6,
    "clematis": 5,
    "small_clematis": 2,
    "large_clematis": 3,
    "lavender_leaves": 7,
    "lavender_flowers": 1,
}
OTHER_GARDEN = garden(
    small_clematis=[1, 1, 1],
    large_clematis=[2, 2],
    lavender_leaves=8,
    lavender_flowers=[0] * 4,
    flying=flying(butterflies=2, ladybugs=9),
    jars=["butterflies", "leaves"],
    drops=["top", "bottom"],
    bonuses=["jars"],
)
"""Tells apart the things of which `RICH_GARDEN` has equally many."""
OTHER_COUNTS = dict.fromkeys(THINGS, 0) | {
    "butterflies": 2,
    "ladybugs": 9,
    "bees": 7,
    "insects": 18,
    "sets": 2,
    "jars": 2,
    "clematis": 5,
    "small_clematis": 3,
    "large_clematis": 2,
    "lavender_leaves": 8,
    "lavender_flowers": 4,
}


@pytest.mark.parametrize("thing", THINGS)
def test_p31_a_jar_or_a_bonus_pays_for_what_it_counts(engine, thing):
    rules = {
        "jars.butterflies.points": 0,
        "jars.leaves": {"counts": thing, "points": 1, "per": 1},
        "drop_bonuses.jars": {"counts": thing, "points": 3, "per": 2},
    }
    state = build(engine, RICH_GARDEN, OTHER_GARDEN, rules=rules, round=15, player=1)
    for parts, count in zip(state.score_parts, (COUNTS[thing], OTHER_COUNTS[thing]), strict=True):
        assert (parts["jars"], parts["drops"]) == (count, count // 2 * 3)


def test_p31_a_jar_keeps_its_name_and_its_rate(engine):
    mine = garden(small_clematis=[1, 1, 1, 0], flying=flying(bees=3), leaves=[1, 2])
    state = build(engine, mine, rules={"jars.leaves.counts": "bees"})
    play(state, FROG, "frog r2c2", "bee small 1", "jar leaves")
    assert state.score_parts[0]["jars"] == 7 // 2


def test_p31_two_jars_may_count_the_same_thing(engine):
    rules = {"jars.leaves.counts": "ladybugs", "jars.butterflies.counts": "ladybugs"}
    assert line(engine, "jars", OTHER_GARDEN, rules=rules) == 9 // 2 + 9


@pytest.mark.parametrize("rate", ["jars.leaves", "drop_bonuses.sets"])
def test_p31_an_unknown_thing_is_refused_by_its_entry(rate):
    with pytest.raises(boardsim.RulesError, match=rf"{rate}\.counts.*gnomes"):
        boardsim.game("pergola", **{rate: {"counts": "gnomes"}})


@pytest.mark.parametrize(
    ("rule", "needed", "small", "large", "is_open"),
    [
        ("any", 4, 4, 0, True),
        ("both_sizes", 4, 4, 0, False),
        ("both_sizes", 4, 0, 5, False),
        ("both_sizes", 4, 3, 1, True),
        ("both_sizes", 4, 1, 3, True),
        ("both_sizes", 4, 2, 1, False),
        ("both_sizes", 0, 1, 0, False),
        ("both_sizes", 0, 1, 1, True),
    ],
)
def test_p32_the_clematis_pad_alone_may_need_both_sizes(
    engine, rule, needed, small, large, is_open
):
    mine = garden(small_clematis=[0] * small, large_clematis=[0] * large, hollyhocks=[4, 0, 0])
    rules = {"clematis_pad": rule, "pad_thresholds.clematis": needed}
    jumps = legal_names(play(build(engine, mine, rules=rules), FROG))
    assert ("frog r1c3" in jumps, "frog r3c1" in jumps) == (is_open, True)


@pytest.mark.parametrize(
    ("rules", "left", "gained"), [(LIMITED, 1, 1), (LIMITED, 0, 0), ({}, 0, 1)]
)
@pytest.mark.parametrize(
    ("kind", "box", "pad"),
    [("butterflies", 30, "r1c2"), ("ladybugs", 30, "r2c1"), ("bees", 40, "r2c2")],
)
def test_p33_all_gardens_share_the_box(engine, kind, box, pad, rules, left, gained):
    seated = garden(
        hollyhocks=[1, 0, 0], butterflies=[1], magnolias=[1], ladybugs=[1], small_clematis=[1]
    )
    mine, theirs = garden(flying=flying(**{kind: 15})), flying(**{kind: box - 16 - left})
    state = build(engine, mine, seated | {"flying": theirs}, rules=rules)
    assert turn_has_passed(play(state, FROG, f"frog {pad}"))
    assert garden_of(state)["flying"] == flying(**{kind: 15 + gained})


def with_bees_left(engine, left, tool=FROG_LANTERNS, **fields):
    """Seat 0 has no bee, and the other two have the rest."""
    others = [garden(flying=flying(bees=bees)) for bees in (20, 20 - left)]
    return build(engine, garden(**fields), *others, players=3, tool=tool, rules=LIMITED)


def test_p33_an_insect_that_is_not_gained_is_neither_seated_nor_doubled(engine):
    fields = {"small_clematis": [0], "lanterns": lanterns(insect=1)}
    state = play(with_bees_left(engine, 0, ("bee", "bee"), **fields), FLUTTER)
    assert turn_has_passed(state)
    assert (garden_of(state)["small_clematis"], garden_of(state)["flying"]) == ([0], flying())


def test_p33_a_tool_with_two_bees_gives_the_last_one_only(engine):
    state = play(with_bees_left(engine, 1, ("bee", "bee")), FLUTTER)
    assert garden_of(state)["flying"] == flying(bees=1)


def test_p33_a_lantern_can_be_spent_in_vain_on_the_last_insect(engine):
    state = play(with_bees_left(engine, 1, ("bee", "bee"), lanterns=lanterns(insect=2)), FLUTTER)
    assert legal_names(state) == ["keep lantern", "use insect lantern"]
    mine = garden_of(play(state, "use insect lantern"))
    assert turn_has_passed(state)
    assert (mine["flying"], mine["used_lanterns"]) == (flying(bees=1), 1)


def test_p33_a_leaf_is_kept_and_flutters_without_its_insect(engine):
    state = with_bees_left(engine, 0, hollyhocks=[1, 0, 0], flying=flying(butterflies=1))
    mine = garden_of(play(state, BIRD, "leaf stack 3", "lift butterfly flying"))
    assert (mine["leaves"], mine["butterflies"], mine["flying"]) == ([3], [1], flying())


def test_p33_an_insect_of_a_kind_that_has_run_out_can_still_be_moved(engine):
    mine = garden(small_clematis=[0], flying=flying(bees=20))
    state = build(engine, mine, garden(flying=flying(bees=20)), rules=LIMITED)
    play(state, FLUTTER, "lift bee flying")
    assert garden_of(state)["small_clematis"] == [1]


@pytest.mark.parametrize(
    ("butterflies", "ladybugs", "choices", "gained"),
    [
        (29, 29, ["choose butterfly", "choose ladybug"], flying()),
        (30, 29, ["bonus sets", "bonus dragonflies", "bonus jars"], flying(ladybugs=1)),
        (30, 30, ["bonus sets", "bonus dragonflies", "bonus jars"], flying()),
    ],
)
def test_p33_any_insect_is_one_of_the_kinds_that_are_left(
    engine, butterflies, ladybugs, choices, gained
):
    held = [flying(butterflies, 0, 5), flying(0, ladybugs, 5), flying(bees=30)]
    gardens = [garden(drops=["top", "c"]), *(garden(flying=each) for each in held)]
    state = build(engine, *gardens, players=4, tool=FROG_LANTERNS, rules=LIMITED)
    play(state, DROP, "drop c bottom")
    assert (legal_names(state), garden_of(state)["flying"]) == (choices, gained)
