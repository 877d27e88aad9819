"""Honey jars and the score sheet: P28 to P30."""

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
    lanterns,
    legal_names,
    line,
    play,
    turn_has_passed,
)

JARS = ["butterflies", "ladybugs", "leaves", "lanterns"]


def hive(bees, **fields):
    """A garden with so many bees on small clematis, and room for one more."""
    return garden(small_clematis=[*[1] * bees, 0], **fields)


def gain_a_bee(state, perch="small 1"):
    return play(state, FROG, "frog r2c2", f"bee {perch}")


@pytest.mark.parametrize(
    ("bees", "filled", "fills"),
    [(3, 0, False), (4, 0, True), (6, 1, False), (7, 1, True), (8, 2, False), (9, 2, True)],
)
def test_p28_jars_fill_at_four_seven_and_nine_bees(engine, bees, filled, fills):
    state = gain_a_bee(build(engine, hive(bees - 1, jars=JARS[:filled])))
    if fills:
        assert legal_names(state) == [f"jar {jar}" for jar in JARS[filled:]]
        state.apply("jar lanterns")
        assert garden_of(state)["jars"] == [*JARS[:filled], "lanterns"]
    assert turn_has_passed(state)
    assert sum(garden_of(state)["small_clematis"]) == bees


def test_p28_the_fourth_jar_stays_empty(engine):
    state = gain_a_bee(build(engine, hive(20, jars=JARS[:3])))
    assert turn_has_passed(state)
    assert garden_of(state)["jars"] == JARS[:3]


def test_p28_bees_count_on_clematis_that_are_not_full(engine):
    state = gain_a_bee(build(engine, garden(large_clematis=[1, 1, 1, 0])), "large 1")
    assert agenda(state)[0] == "jar"


@pytest.mark.parametrize("perch", ["flying", "flower 3"])
def test_p28_bees_elsewhere_do_not_count(engine, perch):
    mine = hive(3, lavender_leaves=2, lavender_flowers=[2], flying=flying(bees=2))
    assert turn_has_passed(gain_a_bee(build(engine, mine), perch))


def test_p28_a_jar_is_not_filled_again_by_the_same_count(engine):
    state = gain_a_bee(build(engine, hive(3, jars=["leaves"], flying=flying(bees=1))))
    assert turn_has_passed(state)
    assert garden_of(state)["jars"] == ["leaves"]


PASSING_THROUGH = hive(3, lavender_leaves=2, lavender_flowers=[0], flying=flying(bees=1))


def test_p28_a_jar_filled_in_the_middle_of_a_flutter_is_kept(engine):
    state = play(build(engine, PASSING_THROUGH), FLUTTER, "lift bee flying", "bee small 1")
    assert agenda(state) == ["jar", "flutter 1", "end turn"]
    mine = garden_of(play(state, "jar leaves", "lift bee small 1"))
    assert turn_has_passed(state)
    assert (mine["small_clematis"], mine["jars"]) == ([1, 1, 1, 0], ["leaves"])


def test_p28_a_check_at_the_turns_end_misses_bees_that_have_moved_on(engine):
    state = build(engine, PASSING_THROUGH, rules={"jar_check": "turn"})
    play(state, FLUTTER, "lift bee flying", "bee small 1")
    stayed = play(state.copy(), "stop flutter")
    assert agenda(stayed) == ["jar", "refill"]
    assert turn_has_passed(play(state, "lift bee small 1"))
    assert garden_of(state)["jars"] == []


def test_p28_the_last_turn_has_its_check_too(engine):
    state = build(engine, {}, hive(3), rules={"jar_check": "turn"}, round=15, player=1)
    assert not gain_a_bee(state).is_over
    assert play(state, "jar lanterns").is_over
    assert state.score_parts[1]["jars"] == 2


def test_p28_the_jar_is_chosen_before_the_next_item(engine):
    state = play(build(engine, hive(3), tool=("bee", "bee")), BIRD, "bee small 1")
    assert agenda(state) == ["jar", "double bee", "gain bee", "swap", "end turn"]


@pytest.mark.parametrize("jar_check", ["move", "turn"])
@pytest.mark.parametrize(
    ("thresholds", "picks", "filled"), [([], 0, 0), ([1, 1, 2], 2, 2), ([1, 1, 1, 1], 3, 4)]
)
def test_p28_one_bee_fills_every_jar_that_it_earns(engine, jar_check, thresholds, picks, filled):
    rules = {"jar_thresholds": thresholds, "jar_check": jar_check}
    state = gain_a_bee(build(engine, hive(0), rules=rules))
    play(state, *[f"jar {jar}" for jar in JARS[:picks]])
    assert turn_has_passed(state)
    assert garden_of(state)["jars"] == JARS[:filled]


@pytest.mark.parametrize(
    ("jars", "rules", "points"),
    [
        ([], {}, 0),
        pytest.param(["butterflies"], {}, 6, id="worked example"),
        (["ladybugs"], {}, 4),
        (["leaves"], {}, 2),
        (["lanterns"], {}, 3),
        (["butterflies", "leaves", "lanterns"], {}, 11),
        (["butterflies"], {"jars.butterflies": {"points": 5, "per": 4}}, 5),
        (["ladybugs"], {"jars.ladybugs": {"points": 3, "per": 2}}, 6),
        (["leaves"], {"jars.leaves.per": 1}, 5),
        (["lanterns"], {"jars.lanterns.points": 10}, 30),
    ],
)
def test_p29_each_filled_jar_scores_at_its_rate(engine, jars, rules, points):
    mine = garden(
        hollyhocks=[4, 2, 0],
        butterflies=[1, 2, 1, 1],
        magnolias=[1],
        ladybugs=[1],
        large_clematis=[0] * 5,
        flying=flying(butterflies=1, ladybugs=3, bees=9),
        leaves=[1, 2, 3, 4, 5],
        lanterns=lanterns(frog=1, swap=1),
        used_lanterns=1,
        jars=jars,
    )
    assert line(engine, "jars", mine, rules=rules) == points


def test_p30_the_hundred_point_garden_line_by_line(engine):
    mine = garden(
        hollyhocks=[3, 2, 2],
        butterflies=[1, 2],
        magnolias=[1, 2, 3, 2],
        ladybugs=[0, 2, 3, 2],
        small_clematis=[1],
        large_clematis=[2, 2, 2],
        lavender_flowers=[0],
        lavender_leaves=5,
        dragonflies=dragonflies(small=1, medium=1, large=1),
        dragonfly_pads=["magnolias", "hollyhocks"],
        frog="r1c1",
        leaves=[1, 3],
        jars=["butterflies", "ladybugs"],
        drops=["bottom", "bottom"],
        bonuses=["dragonflies", "jars"],
    )
    theirs = garden(
        hollyhocks=[4, 0, 0],
        dragonflies=dragonflies(large=1),
        dragonfly_pads=["hollyhocks"],
        frog="r3c1",
    )
    state = play(build(engine, mine, theirs, round=15, player=1), FLUTTER)
    assert list(state.score_parts[0].items()) == [
        ("hollyhocks", 13),
        ("butterflies", 5),
        ("magnolias", 10),
        ("ladybugs", 17),
        ("clematis", 3),
        ("bees", 14),
        ("lavender", 10),
        ("dragonflies", 9),
        ("jars", 10),
        ("drops", 7),
        ("leaves", 2),
        ("seat_bonus", 0),
    ]
    assert (state.is_over, state.scores, state.winners) == (True, [100, 9], [0])
