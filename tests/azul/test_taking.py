"""Taking tiles: A7 to A12."""

import pytest

import boardsim
from tests.azul.positions import after_taking, board, board_of, build, counts, legal_names


def test_a7_a_take_from_a_factory_sends_the_rest_to_the_center(engine):
    state = build(engine, factories=["BBYR", "BKKW"], center="BW")
    state.apply("blue f1 l3")
    position = state.to_dict()
    assert position["factories"] == ["", "BKKW", "", "", ""]
    assert position["center"] == "BYRW"
    assert position["marker"] is None
    assert board_of(state)["lines"] == ["", "", "BB", "", ""]


def test_a7_a_take_from_the_center_leaves_the_other_colors(engine):
    state = build(engine, factories=["BBYR"], center="BBBYW")
    state.apply("blue center l4")
    assert state.to_dict()["center"] == "YW"
    assert state.to_dict()["factories"][0] == "BBYR"
    assert board_of(state)["lines"] == ["", "", "", "BBB", ""]


@pytest.mark.parametrize(
    ("players", "order"), [(2, [1, 0, 1, 0]), (3, [1, 2, 0, 1]), (4, [1, 2, 3, 0])]
)
def test_a7_turns_go_in_seat_order(engine, players, order):
    state = build(engine, players=players, center="BYRKW")
    for color, seat in zip(["blue", "yellow", "red", "black"], order, strict=True):
        state.apply(f"{color} center floor")
        assert state.player == seat


@pytest.mark.parametrize("action", ["red f1 l1", "blue f2 floor", "blue center l1"])
def test_a7_a_color_must_be_at_its_source(engine, action):
    state = build(engine, factories=["BBYY"], center="R")
    with pytest.raises(boardsim.IllegalActionError):
        state.apply(action)


def test_a7_factories_with_equal_tiles_give_separate_actions(engine):
    state = build(engine, factories=["YYYY", "", "YYYY"], center="B")
    blue_center, yellow_f1, yellow_f3 = range(30, 36), range(36, 42), range(48, 54)
    assert state.legal_actions() == [*blue_center, *yellow_f1, *yellow_f3]


def test_a8_the_marker_goes_to_the_first_from_the_center_and_costs_1_once(engine):
    state = build(engine, board(score=10), board(score=10), center="BYR", player=1)
    for action in ["blue center l5", "yellow center l5"]:
        state.apply(action)
        assert state.to_dict()["marker"] == 1
    state.apply("red center l4")
    assert state.scores == [10, 9]
    assert (state.round, state.player) == (2, 1)


@pytest.mark.parametrize("starter", [0, 1, 2])
def test_a8_a_starter_who_takes_the_marker_starts_again(engine, starter):
    state = build(engine, players=3, center="BY", starter=starter, player=starter)
    state.apply("blue center l5")
    state.apply("yellow center l5")
    assert (state.round, state.player, state.to_dict()["starter"]) == (2, starter, starter)


@pytest.mark.parametrize(("marker_penalty", "score"), [(True, 6), (False, 8)])
def test_a8_the_marker_pushes_tiles_to_dearer_spaces(engine, marker_penalty, score):
    rules = {"marker_penalty": marker_penalty}
    state = build(engine, board(), board(score=10), rules=rules, center="BB", player=1)
    state.apply("blue center floor")
    assert (state.scores[1], state.player) == (score, 1)


@pytest.mark.parametrize(("marker_penalty", "kept"), [(True, 6), (False, 7)])
def test_a8_the_marker_reaches_the_floor_before_the_tiles(engine, marker_penalty, kept):
    state = build(engine, rules={"marker_penalty": marker_penalty}, center="BBBBBBBY")
    state.apply("blue center floor")
    assert board_of(state)["floor"] == "B" * kept
    assert state.to_dict()["lid"] == counts("B" * (7 - kept))


def test_a8_on_a_full_floor_the_marker_is_free_and_gives_the_start(engine):
    state = build(engine, board(), board(floor="RRRRRRR", score=20), center="BY", player=1)
    state.apply("blue center l5")
    assert board_of(state, 1)["floor"] == "RRRRRRR"
    state.apply("yellow center l5")
    assert (state.scores[1], state.player) == (6, 1)


def test_a8_the_marker_cannot_be_taken_alone(engine):
    state = build(engine, factories=["BBBB"])
    assert not [name for name in legal_names(state) if "center" in name]


def test_a9_the_floor_is_allowed_although_lines_are_free(engine):
    state = build(engine, factories=["BBBY"])
    state.apply("blue f1 floor")
    assert (board_of(state)["lines"], board_of(state)["floor"]) == ([""] * 5, "BBB")


def test_a9_the_floor_is_allowed_when_it_is_full_and_no_line_accepts(engine):
    crowded = board(l1="Y", l2="Y", l3="Y", l4="Y", l5="Y", floor="RRRRRRR")
    assert legal_names(build(engine, crowded, factories=["BBBB"])) == ["blue f1 floor"]


def test_a10_a_line_needs_room_no_other_color_and_a_row_without_the_color(engine):
    mine = board(l1="B", l2="Y", l4="BB", wall=[".....", ".....", "..B.."])
    state = build(engine, mine, factories=["BBBB"])
    assert legal_names(state) == ["blue f1 l4", "blue f1 l5", "blue f1 floor"]


def test_a10_only_the_board_of_the_player_matters(engine):
    state = build(engine, board(l2="Y", wall=["B...."]), factories=["BBBB"], player=1)
    assert state.legal_actions() == [0, 1, 2, 3, 4, 5]


def test_a10_tiles_that_do_not_fit_fall_to_the_floor(engine):
    state = build(engine, board(l3="BB", l4="B", floor="W"), factories=["BBBY"])
    state.apply("blue f1 l3")
    assert board_of(state)["lines"] == ["", "", "BBB", "B", ""]
    assert board_of(state)["floor"] == "BBW"


def test_a11_nine_tiles_on_the_floor_cost_14_and_all_reach_the_lid(engine):
    state = build(engine, board(score=20), center="B" * 9 + "Y", marker=1)
    state.apply("blue center floor")
    assert (board_of(state)["floor"], state.to_dict()["lid"]) == ("B" * 7, counts("BB"))
    state.apply("yellow center l5")
    assert (state.scores[0], state.to_dict()["lid"]) == (6, counts("B" * 9))


@pytest.mark.parametrize("spaces", [0, 2, 12])
def test_a11_the_floor_is_as_long_as_its_list_of_penalties(engine, spaces):
    state = build(engine, rules={"floor_penalties": [1] * spaces}, center="B" * 14 + "Y", marker=1)
    state.apply("blue center l1")
    assert board_of(state)["floor"] == "B" * spaces
    assert state.to_dict()["lid"] == counts("B" * (13 - spaces))


def test_a12_the_round_lasts_until_factories_and_center_are_empty(engine):
    state = build(engine, factories=["", "", "", "", "YYYR"], center="B")
    for action in ["blue center l1", "yellow f5 l3"]:
        state.apply(action)
        assert (state.round, state.scores) == (1, [0, 0])
    state.apply("red center l2")
    assert state.round == 2


@pytest.mark.parametrize("starter", [0, 1, 2])
def test_a12_the_starter_stays_if_nobody_took_the_marker(engine, starter):
    state = after_taking(engine, *[board(score=5)] * 3, players=3, starter=starter)
    assert (state.round, state.player, state.scores) == (2, starter, [5, 5, 5])
