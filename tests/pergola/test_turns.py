"""Setup, the turn and the end: P1 to P7, and solo play."""

import pytest

import boardsim
from tests.pergola.positions import (
    BIRD,
    DROP,
    FLUTTER,
    FROG,
    agenda,
    build,
    finish_turn,
    flying,
    garden,
    garden_of,
    legal_names,
    play,
    turn_has_passed,
)

TOOL_COUNTS = {"shovel": 15, "rake": 15, "trowel": 15, "hoe": 18}


def new_state(engine, players=2, seed=7, **rules):
    return boardsim.game("pergola", players=players, **rules).new_state(seed=seed, engine=engine)


def tools_drawn(state, pick=0):
    """Play a new game out, and list its tools in the order in which they came."""
    drawn = state.to_dict()["row"][::-1]
    while not finish_turn(state, pick).is_over:
        drawn.append(state.to_dict()["row"][0])
    return drawn


@pytest.mark.parametrize(("players", "turns"), [(2, 15), (3, 15), (4, 15), (2, 1), (3, 4)])
def test_p1_each_seat_has_its_turns_in_order(engine, players, turns):
    state = new_state(engine, players, **({} if turns == 15 else {"turns": turns}))
    for number in range(1, turns + 1):
        for seat in range(players):
            assert (state.is_over, state.round, state.player) == (False, number, seat)
            assert state.winners == []
            finish_turn(state)
    assert (state.is_over, state.round, state.legal_actions()) == (True, turns, [])
    assert (state.to_dict()["player"], agenda(state)) == (None, [])


@pytest.mark.parametrize(
    ("seat_bonus", "scores", "winners"),
    [([], [2, 1, 2], [0, 2]), ([0, 2], [2, 3, 2], [1]), ([-5, 1], [-3, 2, 2], [1, 2])],
)
def test_p1_the_highest_total_wins_and_a_tie_is_shared(engine, seat_bonus, scores, winners):
    gardens = [garden(hollyhocks=[height, 0, 0]) for height in (2, 1, 2)]
    rules = {"seat_bonus": seat_bonus}
    state = build(engine, *gardens, players=3, round=15, player=2, rules=rules)
    assert (state.scores, state.winners) == ([2, 1, 2], [])
    state.apply(FLUTTER)
    assert (state.is_over, state.scores, state.winners) == (True, scores, winners)


@pytest.mark.parametrize(("players", "tools"), [(1, 18), (2, 33), (3, 48), (4, 63)])
def test_p1_more_turns_than_the_tools_allow_is_an_error(players, tools):
    with pytest.raises(boardsim.RulesError, match=f"stand-in-1.* {tools} .* {tools + players}"):
        boardsim.game("pergola", players=players, turns=16)


def test_p1_more_tools_allow_more_turns(engine):
    all_types = ["shovels", "rakes", "trowels", "hoes"]
    state = new_state(engine, turns=30, **{"edition.tool_types.two": all_types})
    assert len(tools_drawn(state)) == 63
    assert state.round == 30


@pytest.mark.parametrize(
    ("players", "rules", "types"),
    [
        (1, {}, ["hoe"]),
        (2, {}, ["shovel", "hoe"]),
        (3, {}, ["shovel", "rake", "hoe"]),
        (4, {}, ["shovel", "rake", "trowel", "hoe"]),
        (2, {"edition.tool_types.two": ["hoes", "trowels"]}, ["hoe", "trowel"]),
    ],
)
def test_p2_every_tool_in_play_comes_once_and_type_by_type(engine, players, rules, types):
    drawn = tools_drawn(new_state(engine, players, **rules))
    in_order = [f"{kind} {n + 1}" for kind in types for n in range(TOOL_COUNTS[kind])]
    assert [name.split()[0] for name in drawn] == [name.split()[0] for name in in_order]
    assert sorted(drawn) == sorted(in_order)
    assert drawn != in_order


def test_p2_a_position_does_not_show_the_order_of_the_hidden_tools(engine):
    position = new_state(engine).to_dict()
    names = [f"{kind} {n + 1}" for kind in ("shovel", "hoe") for n in range(TOOL_COUNTS[kind])]
    assert position["hidden_tools"] == [name for name in names if name not in position["row"]]


def test_p2_the_order_of_the_tools_depends_on_the_seed_and_not_on_the_play(engine):
    drawn = tools_drawn(new_state(engine), pick=0)
    assert tools_drawn(new_state(engine), pick=-1) == drawn
    assert tools_drawn(new_state(engine, seed=8)) != drawn


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ({}, ["flutter 2", "bird", "frog", "drop"]),
        ({"action_order": ["drop", "bird", "frog"]}, ["flutter 2", "drop", "bird", "frog"]),
        (
            {"action_order": ["frog", "drop", "flutter", "bird"]},
            ["frog", "drop", "flutter 2", "bird"],
        ),
    ],
)
def test_p3_each_space_has_its_action(engine, rules, steps):
    state = build(engine, garden(hollyhocks=[1, 0, 0], flying=flying(butterflies=1)), rules=rules)
    assert legal_names(state) == [FLUTTER, BIRD, FROG, DROP]
    assert [agenda(play(state.copy(), take))[0] for take in legal_names(state)] == steps


def test_p4_a_turn_is_a_tool_its_items_the_action_and_the_refill(engine):
    state = play(build(engine, tool=("red_hollyhock", "large_clematis")), FROG)
    mine = garden_of(state)
    assert (mine["hollyhocks"], mine["large_clematis"]) == ([0, 0, 1], [0])
    assert (state.to_dict()["taken"], state.to_dict()["row"][2]) == (2, "hoe 3")
    play(state, "frog r2c2", "bee large 1")
    assert turn_has_passed(state)
    assert state.to_dict()["taken"] is None
    assert "hoe 3" not in state.to_dict()["row"]


def test_p4_an_insect_can_land_on_the_other_item_only_if_that_comes_first(engine):
    state = play(build(engine, tool=("butterfly", "blue_hollyhock")), BIRD)
    assert legal_names(state) == ["first item 1", "first item 2"]
    assert garden_of(play(state.copy(), "first item 1"))["flying"] == flying(butterflies=1)
    state.apply("first item 2")
    assert legal_names(state) == ["butterfly flying", "butterfly level 1"]


@pytest.mark.parametrize(("first", "buds"), [("first item 1", [0, 2]), ("first item 2", [1, 1])])
def test_p4_the_order_of_two_magnolias_shapes_the_tree(engine, first, buds):
    state = play(build(engine, tool=("single_magnolia", "double_magnolia")), BIRD, first)
    assert (garden_of(state)["magnolias"], garden_of(state)["buds"]) == ([1, 1], buds)


@pytest.mark.parametrize(
    "tool",
    [("bee", "bee"), ("double_magnolia", "lavender_leaf"), ("red_hollyhock", "frog_lantern")],
)
def test_p4_an_order_that_cannot_matter_is_no_choice(engine, tool):
    assert agenda(play(build(engine, tool=tool), BIRD))[0] == "bird"


@pytest.mark.parametrize(
    ("take", "kept"),
    [(FLUTTER, [2, 3, 4]), (BIRD, [1, 3, 4]), (FROG, [1, 2, 4]), (DROP, [1, 2, 3])],
)
def test_p5_lower_tools_move_up_and_the_next_enters_at_the_first_space(engine, take, kept):
    state = build(engine)
    hidden = state.to_dict()["hidden_tools"]
    state.apply(take)
    if not turn_has_passed(state):
        finish_turn(state)
    new, *others = state.to_dict()["row"]
    assert others == [f"hoe {number}" for number in kept]
    assert sorted([new, *state.to_dict()["hidden_tools"]]) == sorted(hidden)


def test_p5_there_is_no_refill_after_the_last_turn_even_with_tools_to_spare(engine):
    state = new_state(engine, turns=1)
    before = finish_turn(state).to_dict()
    after = finish_turn(state, pick=-1).to_dict()
    assert after["row"] == [*before["row"][:3], None]
    assert after["hidden_tools"] == before["hidden_tools"] != []


def test_p6_an_insect_lands_on_a_free_spot_of_its_own_kind_or_flies(engine):
    mine = garden(hollyhocks=[3, 0, 0], magnolias=[1, 2], ladybugs=[1, 1], small_clematis=[0])
    state = play(build(engine, mine, tool=("ladybug", "ladybug")), BIRD)
    assert legal_names(state) == ["ladybug flying", "ladybug level 2"]
    state.apply("ladybug level 2")
    assert agenda(state)[0] == "bird"
    assert (garden_of(state)["ladybugs"], garden_of(state)["flying"]) == ([1, 2], flying(0, 1))


def test_p6_a_flying_insect_does_not_land_on_a_new_plant(engine):
    mine = garden(flying=flying(bees=1))
    state = build(engine, mine, tool=("small_clematis", "small_clematis"))
    play(state, FROG, "frog r1c2")
    assert turn_has_passed(state)
    assert garden_of(state)["small_clematis"] == [0, 0]
    assert garden_of(state)["flying"] == flying(butterflies=1, bees=1)


def test_p7_there_are_more_insects_than_in_the_box(engine):
    full = garden(flying=flying(butterflies=30))
    state = play(build(engine, full, full, tool=("butterfly", "butterfly")), FLUTTER)
    assert garden_of(state)["flying"] == flying(butterflies=32)


def test_p7_there_are_more_plants_than_in_the_box(engine):
    tall = garden(hollyhocks=[24, 0, 0])
    state = play(build(engine, tall, tool=("blue_hollyhock", "blue_hollyhock")), FLUTTER)
    assert garden_of(state)["hollyhocks"] == [26, 0, 0]


def test_solo_is_fifteen_turns_that_the_one_player_wins(engine):
    state = new_state(engine, players=1)
    for number in range(1, 16):
        assert (state.is_over, state.round, state.player) == (False, number, 0)
        finish_turn(state, pick=-1)
    assert (state.is_over, state.winners) == (True, [0])
