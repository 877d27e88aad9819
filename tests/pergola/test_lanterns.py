"""Lanterns: P26 and P27."""

import pytest

from tests.pergola.positions import (
    BIRD,
    DROP,
    FLUTTER,
    FROG,
    FROG_LANTERNS,
    agenda,
    build,
    flying,
    garden,
    garden_of,
    lanterns,
    legal_names,
    play,
    turn_has_passed,
)

PLANTS = ("single_magnolia", "single_magnolia")
"""A tool without lanterns, whose items offer no choice in an empty garden."""


def holding(**counts):
    return garden(lanterns=lanterns(**counts))


def test_p26_a_drop_lantern_repeats_the_drop_once(engine):
    state = play(build(engine, holding(drop=1), tool=FROG_LANTERNS), DROP, "drop top a")
    assert legal_names(state) == ["keep lantern", "use drop lantern"]
    mine = garden_of(play(state, "use drop lantern", "drop a c"))
    assert turn_has_passed(state)
    assert (mine["drops"], mine["flying"]) == (["top", "c"], flying(butterflies=1, bees=1))
    assert (mine["lanterns"], mine["used_lanterns"]) == (lanterns(frog=2), 1)


def test_p26_a_frog_lantern_repeats_the_jump_once(engine):
    state = play(build(engine, holding(frog=1)), FROG, "frog r2c2")
    assert legal_names(state) == ["keep lantern", "use frog lantern"]
    mine = garden_of(play(state, "use frog lantern", "frog r1c2"))
    assert turn_has_passed(state)
    assert (mine["frog"], mine["flying"]) == ("r1c2", flying(butterflies=1, bees=1))


def test_p26_a_kept_lantern_stays_unused(engine):
    state = play(build(engine, holding(frog=2), tool=PLANTS), FROG, "frog r2c2", "keep lantern")
    assert turn_has_passed(state)
    assert (garden_of(state)["lanterns"]["frog"], garden_of(state)["used_lanterns"]) == (2, 0)


def test_p26_a_lantern_waits_for_its_own_trigger_and_its_owner(engine):
    state = build(engine, holding(drop=1, frog=1), holding(insect=1, swap=1))
    assert turn_has_passed(play(state, BIRD, "leaf stack 1"))


@pytest.mark.parametrize(
    ("fields", "tool", "actions"),
    [
        pytest.param({}, ("bee", "swap_lantern"), [FLUTTER, "first item 1"], id="tool"),
        pytest.param({"leaves": [1, 2]}, FROG_LANTERNS, [BIRD, "leaf stack 2"], id="leaf"),
        pytest.param({}, FROG_LANTERNS, [FROG, "frog r2c2"], id="pad"),
        pytest.param({"drops": ["top", "a"]}, FROG_LANTERNS, [DROP, "drop a c"], id="stone"),
        pytest.param(
            {"drops": ["top", "c"]},
            FROG_LANTERNS,
            [DROP, "drop c bottom", "choose bee"],
            id="bottom",
        ),
    ],
)
def test_p26_an_insect_lantern_doubles_an_insect_from_any_source(engine, fields, tool, actions):
    state = play(build(engine, holding(insect=1) | fields, tool=tool), *actions)
    assert legal_names(state) == ["keep lantern", "use insect lantern"]
    assert garden_of(play(state, "use insect lantern"))["flying"] == flying(bees=2)


def test_p26_a_flutter_gains_no_insect_to_double(engine):
    mine = garden(small_clematis=[0], flying=flying(bees=1), lanterns=lanterns(insect=1))
    assert turn_has_passed(play(build(engine, mine), FLUTTER, "lift bee flying"))


def test_p26_a_dragonfly_is_no_insect_to_double(engine):
    mine = garden(hollyhocks=[4, 0, 0], lavender_leaves=1, lanterns=lanterns(insect=1))
    state = build(engine, mine, tool=("lavender_leaf", "drop_lantern"))
    assert turn_has_passed(play(state, FROG, "gift dragonfly", "frog r3c1"))


def test_p26_an_insect_lantern_works_on_its_own_tool_if_gained_first(engine):
    state = play(build(engine, tool=("ladybug", "insect_lantern")), FLUTTER)
    assert turn_has_passed(play(state.copy(), "first item 1"))
    play(state, "first item 2", "use insect lantern")
    assert garden_of(state)["flying"] == flying(ladybugs=2)


def test_p26_a_swap_replaces_the_action_but_not_the_refill(engine):
    state = play(build(engine, holding(swap=2)), FROG)
    assert legal_names(state) == ["keep lantern", "swap to flutter", "swap to bird", "swap to drop"]
    mine = garden_of(play(state, "swap to bird", "leaf stack 1"))
    assert turn_has_passed(state)
    assert (mine["frog"], mine["leaves"], mine["lanterns"]["swap"]) == (None, [1], 1)
    assert state.to_dict()["row"][1:] == ["hoe 1", "hoe 2", "hoe 4"]


def test_p27_two_insect_lanterns_on_one_gain_give_three_insects(engine):
    state = build(engine, garden(large_clematis=[0], lanterns=lanterns(insect=2)))
    play(state, FROG, "frog r2c2", "bee large 1")
    play(state, "use insect lantern", "bee flying", "use insect lantern", "bee large 2")
    assert turn_has_passed(state)
    assert (garden_of(state)["large_clematis"], garden_of(state)["flying"]) == ([2], flying(bees=1))


def test_p27_a_swapped_in_action_can_be_repeated_and_its_insects_doubled(engine):
    state = build(engine, holding(frog=1, insect=1, swap=1))
    play(state, FROG, "swap to drop", "drop top a", "keep lantern")
    play(state, "use drop lantern", "drop a c", "use insect lantern")
    play(state, "use drop lantern", "drop c bottom", "choose ladybug", "bonus sets")
    mine = garden_of(state)
    assert turn_has_passed(state)
    assert mine["flying"] == flying(butterflies=1, ladybugs=1, bees=2)
    assert (mine["lanterns"], mine["used_lanterns"]) == (lanterns(frog=1), 4)


@pytest.mark.parametrize(
    ("rules", "held", "shown", "step"),
    [
        ({}, 0, 1, "swap"),
        ({"swap_on_own_tool": False}, 0, 1, "bird"),
        ({"swap_on_own_tool": False}, 0, 2, "bird"),
        ({"swap_on_own_tool": False}, 1, 2, "swap"),
    ],
)
def test_p27_a_swap_lantern_works_on_its_own_tool_unless_ruled_out(
    engine, rules, held, shown, step
):
    tool = ("swap_lantern", "swap_lantern" if shown == 2 else "red_hollyhock")
    state = play(build(engine, holding(swap=held), tool=tool, rules=rules), BIRD)
    assert agenda(state)[0] == step
