"""The end of the game: A17 to A20."""

import pytest

import boardsim
from tests.azul.positions import COLORED_WALL, after_taking, board, build, floor_everything

ALL_BUT_A_ROW = ["BYRK.", "WB...", "K.B..", "R..B.", "Y...B"]
"""The first column and blue are complete. A white tile completes the top row, for 5 points."""


def one_row(score):
    """A board that ends the game with `score`: 5 for the tile and 2 for the row."""
    return board(l1="W", wall=["BYRK."], score=score - 7)


def two_rows(score):
    """The same with two rows: 5 and 7 for the tiles, and 4 for the rows."""
    return board(l1="W", l2="KK", wall=["BYRK.", "WBYR."], score=score - 16)


def test_a17_a_complete_row_ends_the_game_once_everyone_has_tiled(engine):
    state = after_taking(engine, one_row(20), board(l1="B"), round=6)
    assert (state.is_over, state.cut_short, state.round) == (True, False, 6)
    assert state.scores == [20, 1]
    assert state.legal_actions() == []


def test_a17_a_line_that_will_complete_a_row_does_not_stop_the_round(engine):
    state = build(engine, board(wall=["BYRK."]), center="BW")
    state.apply("white center l1")
    assert not state.is_over
    state.apply("blue center l1")
    assert state.is_over


def test_a17_a_column_or_a_color_neither_ends_the_game_nor_scores_yet(engine):
    state = after_taking(engine, board(wall=ALL_BUT_A_ROW, score=9), rules={"seat_bonus": [3, 4]})
    assert (state.is_over, state.scores, state.winners) == (False, [9, 0], [])


def test_a17_the_rows_to_end_must_be_on_one_wall(engine):
    rules = {"rows_to_end": 2}
    assert not after_taking(engine, one_row(20), one_row(20), rules=rules).is_over
    assert after_taking(engine, board(), two_rows(20), rules=rules).is_over


@pytest.mark.parametrize(
    ("rules", "row", "column", "color"),
    [({}, 2, 7, 10), ({"row_bonus": 100, "column_bonus": 0, "color_bonus": 31}, 100, 0, 31)],
)
def test_a18_rows_columns_and_colors_earn_their_bonuses(engine, rules, row, column, color):
    state = after_taking(engine, board(l1="W", wall=ALL_BUT_A_ROW), rules=rules)
    assert state.score_parts[0] == {
        "wall": 5,
        "floor": 0,
        "rows": row,
        "columns": column,
        "colors": color,
        "seat_bonus": 0,
    }
    assert state.scores[0] == 5 + row + column + color


def test_a18_a_full_wall_earns_each_bonus_five_times(engine):
    mine = board(l1="W", wall=["BYRK.", *COLORED_WALL[1:]], score=135)
    state = after_taking(engine, mine, rules={"rows_to_end": 5})
    assert state.scores[0] == 135 + 10 + 5 * (2 + 7 + 10)
    assert not state.cut_short


def test_a18_the_seat_bonus_is_padded_is_not_clamped_and_can_decide(engine):
    state = after_taking(engine, one_row(10), players=3, rules={"seat_bonus": [-15, 4]})
    assert (state.scores, state.winners) == ([-5, 4, 0], [1])


def test_a18_a_seat_bonus_longer_than_the_table_is_refused():
    with pytest.raises(boardsim.RulesError, match="seat_bonus"):
        boardsim.game("azul", players=2, seat_bonus=[0, 0, 0])


@pytest.mark.parametrize(
    ("boards", "scores", "winners"),
    [
        pytest.param([one_row(41), two_rows(40)], [41, 40], [0], id="score before rows"),
        pytest.param([one_row(40), two_rows(40)], [40, 40], [1], id="rows break a tie"),
        pytest.param([two_rows(40), one_row(40)], [40, 40], [0], id="rows in the other seat"),
        pytest.param([one_row(40), one_row(40)], [40, 40], [0, 1], id="shared"),
        pytest.param(
            [two_rows(39), one_row(40), board(score=40), one_row(40)],
            [39, 40, 40, 40],
            [1, 3],
            id="only the rows of the leaders count",
        ),
    ],
)
def test_a19_winners_rank_by_score_and_then_by_rows(engine, boards, scores, winners):
    state = after_taking(engine, *boards, players=len(boards))
    assert (state.scores, state.winners) == (scores, winners)


@pytest.mark.parametrize(("rules", "rounds"), [({}, 100), ({"max_rounds": 1}, 1)])
def test_a20_a_game_of_flooring_everything_is_cut_short(engine, rules, rounds):
    state = boardsim.game("azul", players=2, **rules).new_state(seed=7, engine=engine)
    for _ in range(rounds):
        assert not state.is_over
        floor_everything(state)
    assert (state.is_over, state.cut_short, state.round) == (True, True, rounds)
    assert state.winners == [0, 1]


def test_a20_a_game_that_is_cut_short_gets_its_bonuses(engine):
    state = after_taking(engine, board(wall=ALL_BUT_A_ROW), rules={"max_rounds": 1000}, round=1000)
    assert (state.cut_short, state.scores, state.winners) == (True, [17, 0], [0])


def test_a20_a_row_in_the_last_allowed_round_is_a_normal_end(engine):
    state = after_taking(engine, one_row(20), round=100)
    assert (state.is_over, state.cut_short) == (True, False)


def last_free_tile(engine):
    """All 25 tiles are on the boards, except for one white in the center."""
    return build(
        engine,
        board(l2="K", l3="RR", l4="YYY", l5="BBBB", wall=["BYRK."]),
        board(l3="RR", l4="KKK", l5="WWWW", wall=[".Y..."]),
        rules={"tiles_per_color": 5},
        center="W",
        player=1,
        round=3,
    )


def test_a20_a_game_with_no_tile_to_deal_is_cut_short(engine):
    state = last_free_tile(engine)
    state.apply("white center l2")
    assert (state.is_over, state.cut_short, state.round) == (True, True, 3)


def test_a20_one_tile_in_the_lid_is_enough_for_a_round(engine):
    state = last_free_tile(engine)
    state.apply("white center floor")
    assert (state.is_over, state.round) == (False, 4)
    assert state.to_dict()["factories"] == ["W", "", "", "", ""]
