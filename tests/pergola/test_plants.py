"""Plants, insects and their points: P8 to P16."""

import pytest

from tests.pergola.positions import (
    BIRD,
    FLUTTER,
    FROG,
    agenda,
    build,
    dragonflies,
    flying,
    garden,
    garden_of,
    legal_names,
    line,
    play,
    turn_has_passed,
)


def test_p8_each_color_grows_its_own_column(engine):
    state = build(engine, garden(hollyhocks=[1, 2, 0]), tool=("yellow_hollyhock", "red_hollyhock"))
    state.apply(FLUTTER)
    assert garden_of(state)["hollyhocks"] == [1, 3, 1]
    assert garden_of(state)["butterflies"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("columns", "rules", "points"),
    [
        pytest.param([4, 3, 2], {}, 16, id="worked example"),
        ([0, 0, 5], {}, 5),
        ([2, 0, 2], {}, 6),
        ([2, 3, 6], {"hollyhock_points": [1, 10, 100]}, 213),
    ],
)
def test_p8_a_level_scores_by_its_hollyhocks(engine, columns, rules, points):
    assert line(engine, "hollyhocks", garden(hollyhocks=columns), rules=rules) == points


def test_p9_each_hollyhock_seats_one_butterfly(engine):
    mine = garden(hollyhocks=[3, 2, 1], butterflies=[2, 2, 0])
    state = play(build(engine, mine, tool=("butterfly", "butterfly")), BIRD)
    assert legal_names(state) == ["butterfly flying", "butterfly level 1", "butterfly level 3"]
    state.apply("butterfly level 1")
    assert legal_names(state) == ["butterfly flying", "butterfly level 3"]


@pytest.mark.parametrize(
    ("seated", "rules", "points"),
    [
        pytest.param([1, 2, 1, 1], {}, 10, id="worked example"),
        ([0, 0, 0, 0, 1, 1], {}, 6),
        ([1, 2, 1, 1], {"butterfly_points": [1, 10]}, 41),
        ([0, 0, 0, 0, 1, 1], {"butterfly_points": [0, 0, 0, 0, 7, 20, 50]}, 27),
    ],
)
def test_p9_a_butterfly_scores_by_its_level_and_not_when_flying(engine, seated, rules, points):
    mine = garden(hollyhocks=[6, 2, 0], butterflies=seated, flying=flying(butterflies=1))
    assert line(engine, "butterflies", mine, rules=rules) == points


@pytest.mark.parametrize(("magnolia", "buds"), [("single_magnolia", 1), ("double_magnolia", 2)])
def test_p10_the_first_magnolia_is_on_level_1(engine, magnolia, buds):
    mine = garden_of(play(build(engine, tool=(magnolia, "drop_lantern")), FLUTTER))
    assert (mine["magnolias"], mine["buds"], mine["ladybugs"]) == ([1], [buds], [0])


def test_p10_a_later_magnolia_uses_up_a_free_bud_of_the_players_choice(engine):
    mine = garden(magnolias=[1, 1, 1], buds=[1, 0, 1])
    state = play(build(engine, mine, tool=("double_magnolia", "double_magnolia")), BIRD)
    assert legal_names(state) == ["magnolia level 2", "magnolia level 4"]
    state.apply("magnolia level 2")
    assert legal_names(state) == ["magnolia level 3", "magnolia level 4"]
    state.apply("magnolia level 4")
    assert (garden_of(state)["magnolias"], garden_of(state)["buds"]) == ([1, 2, 1, 1], [0, 2, 0, 2])


def test_p10_a_tree_can_grow_two_levels_on_every_turn(engine):
    tool = ("single_magnolia", "single_magnolia")
    state = build(engine, garden(magnolias=[1] * 28), tool=tool, round=15)
    assert garden_of(play(state, FLUTTER))["magnolias"] == [1] * 30


@pytest.mark.parametrize(
    ("tree", "rules", "points"),
    [
        pytest.param([1, 1, 2, 2, 1], {}, 11, id="worked example"),
        ([1] * 7, {}, 14),
        ([1, 1, 2, 2, 1], {"magnolia_points": [100, 0, 5]}, 125),
    ],
)
def test_p11_a_magnolia_scores_by_its_level(engine, tree, rules, points):
    assert line(engine, "magnolias", garden(magnolias=tree), rules=rules) == points


@pytest.mark.parametrize(
    ("seated", "rules", "points"),
    [
        pytest.param([1, 0, 3], {}, 10, id="worked example"),
        ([0, 2, 0], {}, 4),
        ([0, 0, 4], {}, 12),
        ([1, 2, 4], {"ladybug_points": [50, 10, 0, 1]}, 74),
    ],
)
def test_p12_ladybugs_score_by_their_number_on_a_level(engine, seated, rules, points):
    mine = garden(magnolias=[1, 2, 4], ladybugs=seated, flying=flying(ladybugs=2))
    assert line(engine, "ladybugs", mine, rules=rules) == points


def test_p13_a_small_clematis_seats_one_bee_and_a_large_one_two(engine):
    mine = garden(small_clematis=[0], large_clematis=[0])
    state = play(build(engine, mine, tool=("bee", "bee")), FROG)
    assert legal_names(state) == ["bee flying", "bee small 1", "bee large 1"]
    play(state, "bee small 1", "bee large 1", "frog r2c2")
    assert legal_names(state) == ["bee flying", "bee large 2"]
    state.apply("bee large 2")
    assert (garden_of(state)["small_clematis"], garden_of(state)["large_clematis"]) == ([1], [2])


@pytest.mark.parametrize(
    ("small", "large", "rules", "points"),
    [
        pytest.param(3, 2, {}, 6, id="worked example"),
        (0, 4, {}, 0),
        (1, 3, {"clematis_pair_points": 11}, 11),
    ],
)
def test_p13_a_pair_is_a_small_and_a_large_clematis(engine, small, large, rules, points):
    mine = garden(small_clematis=[0] * small, large_clematis=[0] * large)
    assert line(engine, "clematis", mine, rules=rules) == points


@pytest.mark.parametrize(("rules", "points"), [({}, 6), ({"lavender_leaf_points": 7}, 21)])
def test_p14_each_lavender_leaf_scores(engine, rules, points):
    mine = garden(lavender_leaves=3, lavender_flowers=[0])
    assert line(engine, "lavender", mine, rules=rules) == points


@pytest.mark.parametrize(
    ("gift", "flowers", "small"), [("gift flower", [0], 0), ("gift dragonfly", [], 1)]
)
def test_p14_the_second_leaf_gives_its_gift_before_the_third(engine, gift, flowers, small):
    state = build(engine, garden(lavender_leaves=1), tool=("lavender_leaf", "lavender_leaf"))
    state.apply(FLUTTER)
    assert legal_names(state) == ["gift flower", "gift dragonfly"]
    assert garden_of(state)["lavender_leaves"] == 2
    mine = garden_of(play(state, gift))
    assert turn_has_passed(state)
    assert (mine["lavender_flowers"], mine["dragonflies"]) == (flowers, dragonflies(small=small))


@pytest.mark.parametrize(("per_gift", "gifts"), [(1, 2), (2, 1), (3, 0)])
def test_p14_the_leaves_per_gift_can_change(engine, per_gift, gifts):
    rules = {"lavender_leaves_per_gift": per_gift}
    state = build(engine, tool=("lavender_leaf", "lavender_leaf"), rules=rules)
    play(state, FLUTTER, *["gift flower"] * gifts)
    assert turn_has_passed(state)


def test_p14_a_flower_seats_three_bees(engine):
    mine = garden(lavender_leaves=2, lavender_flowers=[1])
    state = build(engine, mine, tool=("bee", "bee"))
    play(state, FROG, "bee flower 2", "bee flower 3", "frog r2c2")
    assert turn_has_passed(state)
    assert (garden_of(state)["lavender_flowers"], garden_of(state)["flying"]["bees"]) == ([3], 1)


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        pytest.param({}, 14, id="worked example"),
        ({"bee_points": {"small_clematis": 1, "large_clematis": 10, "lavender_flower": 100}}, 111),
    ],
)
def test_p15_full_plants_score_for_their_bees(engine, rules, points):
    mine = garden(
        small_clematis=[1], large_clematis=[2], lavender_flowers=[3, 1], lavender_leaves=4
    )
    assert line(engine, "bees", mine, rules=rules) == points


def test_p15_bees_on_plants_that_are_not_full_score_nothing(engine):
    mine = garden(
        small_clematis=[0],
        large_clematis=[1, 1],
        lavender_flowers=[2, 1],
        lavender_leaves=4,
        flying=flying(bees=3),
    )
    assert line(engine, "bees", mine) == 0


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        pytest.param({}, 14, id="worked example"),
        ({"dragonfly_points": {"small": 1, "medium": 10, "large": 100}}, 211),
    ],
)
def test_p16_dragonflies_score_by_size(engine, rules, points):
    mine = garden(
        hollyhocks=[4, 0, 0],
        magnolias=[1, 1, 1, 1],
        small_clematis=[0, 0, 0, 0],
        lavender_leaves=2,
        dragonflies=dragonflies(small=1, medium=1, large=2),
        dragonfly_pads=["magnolias", "clematis", "hollyhocks"],
        frog="r3c1",
    )
    theirs = garden(
        hollyhocks=[4, 0, 0],
        dragonflies=dragonflies(large=1),
        dragonfly_pads=["hollyhocks"],
        frog="r3c1",
    )
    assert line(engine, "dragonflies", mine, theirs, rules=rules) == points


def test_p16_a_dragonfly_does_not_flutter(engine):
    mine = garden(hollyhocks=[1, 0, 0], lavender_leaves=2, dragonflies=dragonflies(small=1))
    assert agenda(play(build(engine, mine), FLUTTER)) == ["tool"]
