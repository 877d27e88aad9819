"""The gray wall: A21 to A23."""

import pytest

import boardsim
from tests.azul.positions import after_taking, board, board_of, build, counts, legal_names

GRAY = {"wall": "gray"}
BLANK = "....."
NO_BLUE_IN_ROW_2 = ["....B", "YRKW."]


def test_a21_a_tile_needs_an_empty_space_in_a_column_without_its_color(engine):
    mine = board(l2="BB", wall=["B..R.", "..Y..", BLANK, BLANK, "....B"])
    state = after_taking(engine, mine, rules=GRAY)
    assert legal_names(state) == ["wall l2 c2", "wall l2 c4"]
    assert state.legal_actions() == [186, 188]
    with pytest.raises(boardsim.IllegalActionError):
        state.apply("wall l2 c5")


def test_a21_the_tile_scores_where_it_is_put(engine):
    state = after_taking(engine, board(l2="BB", wall=["...R.", "..Y.."]), rules=GRAY)
    state.apply("wall l2 c4")
    assert board_of(state)["wall"][:2] == ["...R.", "..YB."]
    assert (state.scores[0], state.to_dict()["lid"]) == (4, counts("B"))


def test_a21_an_upper_choice_bars_its_column_for_a_lower_line(engine):
    state = after_taking(engine, board(l1="B", l3="BBB"), rules=GRAY)
    state.apply("wall l1 c3")
    assert legal_names(state) == ["wall l3 c1", "wall l3 c2", "wall l3 c4", "wall l3 c5"]


def test_a21_a_line_refuses_a_color_that_is_anywhere_in_its_row(engine):
    mine = board(wall=["...B.", ".Y...", "B....", "....B"])
    state = build(engine, mine, rules=GRAY, factories=["BBBB"])
    assert legal_names(state) == ["blue f1 l2", "blue f1 l5", "blue f1 floor"]


def test_a21_a_line_accepts_a_color_that_will_find_no_space(engine):
    state = build(engine, board(wall=NO_BLUE_IN_ROW_2), rules=GRAY, factories=["BBBB"])
    assert "blue f1 l2" in legal_names(state)


def test_a21_bonuses_go_by_the_tiles_and_not_by_the_colored_pattern(engine):
    mine = board(l1="K", wall=["YRW.B", "R..B.", "W.B..", "KB...", "B...."])
    state = after_taking(engine, mine, rules=GRAY)
    state.apply("wall l1 c4")
    assert state.is_over
    assert state.scores[0] == (5 + 2) + 2 + 7 + 10


def test_a21_a_diagonal_of_mixed_colors_earns_no_bonus(engine):
    mine = board(wall=["B....", ".Y...", "..B..", "...B.", "....B"])
    state = after_taking(engine, mine, rules={**GRAY, "max_rounds": 1})
    assert (state.is_over, state.scores[0]) == (True, 0)


def test_a22_a_single_space_is_still_an_action(engine):
    state = after_taking(engine, board(l2="BB", wall=[BLANK, "YRKW."]), rules=GRAY)
    assert (state.to_dict()["phase"], state.player) == ("tile", 0)
    assert legal_names(state) == ["wall l2 c5"]


def test_a22_a_line_without_a_space_falls_and_is_charged_in_the_same_round(engine):
    mine = board(l2="BB", wall=NO_BLUE_IN_ROW_2, floor="R", score=10)
    state = after_taking(engine, mine, rules=GRAY)
    assert (state.round, state.scores[0]) == (2, 6)
    assert board_of(state)["lines"] == [""] * 5
    assert board_of(state)["wall"][:2] == NO_BLUE_IN_ROW_2
    assert state.to_dict()["lid"] == counts("BBR")


def test_a22_an_upper_choice_can_take_the_last_space_of_a_lower_line(engine):
    mine = board(l1="B", l2="BB", wall=[BLANK, "YRKW."], score=10)
    state = after_taking(engine, mine, rules=GRAY)
    state.apply("wall l1 c5")
    assert (state.round, state.scores[0]) == (2, 10 + 1 - 2)


def test_a22_a_fallen_line_overflows_the_floor_into_the_lid(engine):
    mine = board(l2="BB", l3="RRR", wall=NO_BLUE_IN_ROW_2, floor="KKKKK")
    state = after_taking(engine, mine, rules=GRAY, marker=0)
    assert (board_of(state)["floor"], state.to_dict()["lid"]) == ("BKKKKK", counts("B"))


def test_a22_a_line_falls_only_when_its_turn_comes(engine):
    state = after_taking(engine, board(l1="R", l2="BB", wall=NO_BLUE_IN_ROW_2), rules=GRAY)
    assert (board_of(state)["lines"][1], board_of(state)["floor"]) == ("BB", "")


@pytest.mark.parametrize(
    ("starter", "marker", "order"), [(0, 1, [1, 2, 0]), (1, 0, [0, 1, 2]), (2, None, [2, 0, 1])]
)
def test_a23_the_next_starter_tiles_first_and_each_from_the_top(engine, starter, marker, order):
    boards = [board(l1="B", l3="RRR")] * 3
    state = after_taking(engine, *boards, players=3, rules=GRAY, starter=starter, marker=marker)
    for seat in order:
        for line in (1, 3):
            assert state.player == seat
            assert legal_names(state) == [f"wall l{line} c{column}" for column in range(1, 6)]
            state.apply(f"wall l{line} c1")
    assert (state.round, state.player) == (2, order[0])


def test_a23_a_seat_without_a_full_line_is_passed_over(engine):
    state = after_taking(engine, board(l1="B"), players=3, rules=GRAY, marker=1)
    assert state.player == 0
    state.apply("wall l1 c1")
    assert (state.round, state.player) == (2, 1)


def test_a23_floors_and_the_end_wait_for_the_last_tile(engine):
    first = board(l1="W", wall=["BYRK."], floor="RR", score=10)
    state = after_taking(engine, first, board(l1="B"), rules=GRAY)
    state.apply("wall l1 c5")
    assert (state.is_over, state.player, state.scores) == (False, 1, [15, 0])
    state.apply("wall l1 c2")
    assert (state.is_over, state.scores) == (True, [15 - 2 + 2, 1])


def test_a23_tiling_goes_on_from_a_written_position(engine):
    boards = [board(l1="Y"), board(l2="BB")]
    state = build(engine, *boards, rules=GRAY, phase="tile", marker=1, player=1)
    state.apply("wall l2 c1")
    assert (state.player, legal_names(state)[0]) == (0, "wall l1 c1")
