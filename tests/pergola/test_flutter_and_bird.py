"""The flutter and the bird: P17 to P19."""

import pytest

import boardsim
from tests.pergola.positions import (
    BIRD,
    FLUTTER,
    LEAVES,
    agenda,
    build,
    flying,
    garden,
    garden_of,
    legal_names,
    line,
    play,
    turn_has_passed,
)

THREE_FLYING = garden(hollyhocks=[3, 0, 0], flying=flying(butterflies=3))


@pytest.mark.parametrize(
    ("rules", "moves"), [({}, 2), ({"flutter_moves": 1}, 1), ({"flutter_moves": 0}, 0)]
)
def test_p17_a_flutter_has_so_many_moves(engine, rules, moves):
    state = play(build(engine, THREE_FLYING, rules=rules), FLUTTER)
    for level in range(1, moves + 1):
        play(state, "lift butterfly flying", f"butterfly level {level}")
    assert turn_has_passed(state)
    assert garden_of(state)["flying"] == flying(butterflies=3 - moves)
    assert state.to_dict()["moved"] is None


@pytest.mark.parametrize("before", [[], ["lift butterfly flying", "butterfly level 3"]])
def test_p17_a_flutter_can_stop_early(engine, before):
    assert turn_has_passed(play(build(engine, THREE_FLYING), FLUTTER, *before, "stop flutter"))


def test_p17_an_insect_moves_only_to_another_free_spot_of_its_kind(engine):
    mine = garden(
        hollyhocks=[4, 1, 0],
        butterflies=[1, 1, 0, 0],
        magnolias=[1, 2],
        ladybugs=[1, 1],
        flying=flying(bees=1),
    )
    state = play(build(engine, mine), FLUTTER)
    assert legal_names(state) == [
        "stop flutter",
        "lift butterfly level 1",
        "lift butterfly level 2",
        "lift ladybug level 1",
    ]
    state.apply("lift butterfly level 1")
    assert legal_names(state) == ["butterfly level 3", "butterfly level 4"]
    assert state.to_dict()["lifted"] == "butterfly level 1"
    assert garden_of(state)["butterflies"] == [1, 1, 0, 0]


def test_p17_the_second_insect_can_take_the_spot_that_the_first_left(engine):
    mine = garden(hollyhocks=[2, 0, 0], butterflies=[1, 0], flying=flying(butterflies=1))
    state = play(build(engine, mine), FLUTTER, "lift butterfly level 1")
    assert state.to_dict()["moved"] == "butterfly level 2"
    assert legal_names(state) == ["stop flutter", "lift butterfly flying"]
    assert garden_of(play(state, "lift butterfly flying"))["butterflies"] == [1, 1]


def test_p17_the_same_insect_does_not_move_twice(engine):
    mine = garden(hollyhocks=[3, 0, 0], flying=flying(butterflies=1))
    state = play(build(engine, mine), FLUTTER, "lift butterfly flying", "butterfly level 1")
    assert turn_has_passed(state)


def test_p17_another_insect_on_the_same_level_can_move(engine):
    mine = garden(hollyhocks=[2, 1, 0], butterflies=[1, 0], flying=flying(butterflies=1))
    state = play(build(engine, mine), FLUTTER, "lift butterfly flying", "butterfly level 1")
    assert legal_names(state) == ["stop flutter", "lift butterfly level 1"]


@pytest.mark.parametrize(
    ("large", "landing", "can_lift"),
    [([0], "bee large 1", False), ([1, 0], "bee large 1", True), ([1], "bee large 2", True)],
)
def test_p17_a_second_bee_on_the_plant_or_on_one_like_it_can_move(engine, large, landing, can_lift):
    mine = garden(small_clematis=[0], large_clematis=large, flying=flying(bees=1))
    state = play(build(engine, mine), FLUTTER, "lift bee flying", landing)
    assert (f"lift {landing}" in legal_names(state)) == can_lift


@pytest.mark.parametrize(
    ("before", "lift", "after"),
    [([2, 2], "flower 2", [3, 1]), ([3, 1], "flower 3", [2, 2]), ([2, 0], "flower 2", [1, 1])],
)
def test_p17_a_bee_moves_between_plants_of_one_kind(engine, before, lift, after):
    mine = garden(lavender_leaves=4, lavender_flowers=before)
    state = play(build(engine, mine), FLUTTER, f"lift bee {lift}")
    assert garden_of(state)["lavender_flowers"] == after


def test_p17_a_bee_does_not_move_on_its_own_plant(engine):
    assert turn_has_passed(play(build(engine, garden(large_clematis=[1])), FLUTTER))


@pytest.mark.parametrize(("count", "sizes"), [(None, [10, 10, 10]), (8, [3, 3, 2]), (1, [1, 0, 0])])
@pytest.mark.parametrize("face_up", [True, False])
def test_p18_the_leaves_start_in_three_stacks(engine, count, sizes, face_up):
    rules = {} if count is None else {"edition.leaves": LEAVES[:count]}
    game = boardsim.game("pergola", players=2, leaves_face_up=face_up, **rules)
    stacks = game.new_state(seed=7, engine=engine).to_dict()["stacks"]
    shown = [face_up and size > 0 for size in sizes]
    assert [stack["top"] is not None for stack in stacks] == shown
    assert [stack["hidden"] + up for stack, up in zip(stacks, shown, strict=True)] == sizes


def test_p18_the_bird_takes_a_top_leaf_and_its_insect(engine):
    state = play(build(engine, THREE_FLYING), BIRD)
    assert legal_names(state) == ["leaf stack 1", "leaf stack 2", "leaf stack 3"]
    state.apply("leaf stack 2")
    assert turn_has_passed(state)
    assert (garden_of(state)["leaves"], garden_of(state)["flying"]) == ([2], flying(3, 1))
    first, second, third = state.to_dict()["stacks"]
    assert (first, third) == ({"top": 1, "hidden": 2}, {"top": 3, "hidden": 2})
    assert second["top"] in range(4, 10)
    assert second["hidden"] == 1


@pytest.mark.parametrize(
    ("rules", "moves"), [({}, 1), ({"leaf_flutter_moves": 2}, 2), ({"leaf_flutter_moves": 0}, 0)]
)
def test_p18_some_leaves_give_a_flutter_after_their_insect(engine, rules, moves):
    state = play(build(engine, THREE_FLYING, rules=rules), BIRD, "leaf stack 3")
    assert garden_of(state)["flying"] == flying(butterflies=3, bees=1)
    for level in range(1, moves + 1):
        play(state, "lift butterfly flying", f"butterfly level {level}")
    assert turn_has_passed(state)


def test_p18_a_face_down_leaf_is_seen_only_once_taken(engine):
    state = play(build(engine, rules={"leaves_face_up": False}), BIRD, "leaf stack 2")
    assert state.to_dict()["stacks"] == [{"top": None, "hidden": n} for n in (3, 2, 3)]
    (leaf,) = garden_of(state)["leaves"]
    plural = {"butterfly": "butterflies", "ladybug": "ladybugs", "bee": "bees"}
    assert garden_of(state)["flying"] == flying(**{plural[LEAVES[leaf - 1]["insect"]]: 1})


def test_p18_an_empty_stack_cannot_be_chosen(engine):
    state = play(build(engine, garden(leaves=[3, 4, 5, 6, 7, 8, 9])), BIRD)
    assert legal_names(state) == ["leaf stack 1", "leaf stack 2"]
    assert play(state, "leaf stack 1").to_dict()["stacks"][0] == {"top": None, "hidden": 0}


def test_p18_with_all_stacks_empty_the_bird_gives_any_insect(engine):
    state = play(build(engine, garden(leaves=[1, 2, 3, 4]), garden(leaves=[5, 6, 7, 8, 9])), BIRD)
    assert legal_names(state) == ["choose butterfly", "choose ladybug", "choose bee"]
    state.apply("choose bee")
    assert turn_has_passed(state)
    assert (garden_of(state)["leaves"], garden_of(state)["flying"]) == (
        [1, 2, 3, 4],
        flying(bees=1),
    )


def leaves_by_stack(engine, seed, pick):
    """Take the bird on every turn, and list the leaves that each stack shows."""
    state = boardsim.game("pergola", players=2).new_state(seed=seed, engine=engine)
    shown = [[], [], []]
    while not state.is_over:
        for seen, stack in zip(shown, state.to_dict()["stacks"], strict=True):
            if stack["top"] not in [None, *seen]:
                seen.append(stack["top"])
        names = [name for name in legal_names(state) if not name.startswith("swap to")]
        state.apply(BIRD if agenda(state) == ["tool"] else names[pick])
    return shown


def test_p18_the_order_of_each_stack_depends_on_the_seed_and_not_on_the_play(engine):
    shown = leaves_by_stack(engine, seed=7, pick=0)
    assert sorted(leaf for stack in shown for leaf in stack) == list(range(1, 31))
    assert leaves_by_stack(engine, seed=7, pick=-1) == shown
    assert leaves_by_stack(engine, seed=8, pick=0) != shown


@pytest.mark.parametrize(
    ("leaves", "rules", "points"),
    [
        pytest.param([1, 2, 3, 4, 5, 6], {}, 4, id="worked example"),
        ([1, 2], {}, 1),
        ([1, 3, 4, 9], {"leaf_color_points": 10}, 30),
    ],
)
def test_p19_each_different_color_scores(engine, leaves, rules, points):
    assert line(engine, "leaves", garden(leaves=leaves), rules=rules) == points
