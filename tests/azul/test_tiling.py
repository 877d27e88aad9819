"""Tiling the colored wall and paying for the floor: A13 to A16."""

import pytest

from tests.azul.positions import after_taking, board, board_of, build, counts

BLANK = "....."


def test_a13_a_full_line_gives_one_tile_to_the_wall_and_the_rest_to_the_lid(engine):
    state = after_taking(engine, board(l1="R", l2="K", l3="YYY", l5="BBBB"))
    assert board_of(state)["wall"] == ["..R..", BLANK, "...Y.", BLANK, BLANK]
    assert board_of(state)["lines"] == ["", "K", "", "", "BBBB"]
    assert state.to_dict()["lid"] == counts("YY")


def test_a13_lines_are_tiled_from_the_top(engine):
    # Blue scores 2 across, then white 2 down. From the bottom it would be 1, then 4.
    state = after_taking(engine, board(l1="B", l2="WW", wall=[".Y..."]))
    assert state.scores[0] == 4


@pytest.mark.parametrize(
    ("wall", "points"),
    [
        pytest.param([], 1, id="alone"),
        pytest.param([BLANK, ".B.R.", BLANK, ".K.B."], 1, id="diagonal neighbors"),
        pytest.param(["..R..", BLANK, "K...R", BLANK, "..K.."], 1, id="gaps"),
        pytest.param([BLANK, BLANK, ".W..."], 2, id="left"),
        pytest.param([BLANK, BLANK, "...YR"], 3, id="right"),
        pytest.param([BLANK, BLANK, "K..Y."], 2, id="run ends at a gap"),
        pytest.param([BLANK, "..Y.."], 2, id="above"),
        pytest.param([BLANK, BLANK, BLANK, "..W..", "..K.."], 3, id="below"),
        pytest.param([BLANK, "..Y..", ".W..."], 4, id="corner"),
        pytest.param([BLANK, "..Y..", "KW.Y.", "..W.."], 7, id="4 across and 3 down"),
        pytest.param(["..R..", "..Y..", "KW.YR", "..W..", "..K.."], 10, id="full cross"),
    ],
)
def test_a14_a_tile_in_the_middle_scores_its_runs(engine, wall, points):
    state = after_taking(engine, board(l3="BBB", wall=wall))
    assert state.score_parts[0]["wall"] == points


@pytest.mark.parametrize(
    "mine",
    [
        board(l1="W", wall=[BLANK, "W...."]),
        board(l2="WW", wall=["....W"]),
        board(l1="B", wall=["....W", BLANK, BLANK, BLANK, "Y...."]),
    ],
)
def test_a14_runs_do_not_wrap_around_the_wall(engine, mine):
    assert after_taking(engine, mine).scores[0] == 1


def test_a14_a_tile_sees_only_those_placed_before_it(engine):
    state = after_taking(engine, board(l1="B", l2="WW", l3="KKK"))
    assert state.scores[0] == 1 + 2 + 3


@pytest.mark.parametrize("score", [127, 255])
def test_a14_a_high_score_does_not_wrap(engine, score):
    assert after_taking(engine, board(l1="B", score=score)).scores[0] == score + 1


@pytest.mark.parametrize(("tiles", "cost"), list(enumerate([0, 1, 2, 4, 6, 8, 11, 14])))
def test_a15_the_floor_is_charged_and_emptied(engine, tiles, cost):
    state = after_taking(engine, board(floor="R" * tiles, score=20))
    assert (state.scores[0], state.score_parts[0]["floor"]) == (20 - cost, -cost)
    assert (board_of(state)["floor"], state.to_dict()["lid"]) == ("", counts("R" * tiles))


@pytest.mark.parametrize(
    ("penalties", "floor", "cost"),
    [([], "", 0), ([5, 0, 7, 9], "RR", 12), ([100] * 12, "R" * 11, 1200)],
)
def test_a15_floor_penalties_can_be_changed(engine, penalties, floor, cost):
    rules = {"floor_penalties": penalties, "clamp_score": False}
    state = after_taking(engine, board(floor=floor), rules=rules, marker=0)
    assert state.scores == [-cost, 0]


def test_a15_the_floor_is_not_charged_before_the_round_ends(engine):
    state = build(engine, board(score=5), center="BBY")
    state.apply("blue center floor")
    assert state.scores == [5, 0]


def test_a15_the_floor_is_charged_in_the_last_round(engine):
    # The row brings the score to 30, the floor costs 2 and the row's bonus is 2.
    state = after_taking(engine, board(l1="W", wall=["BYRK."], floor="RR", score=25))
    assert state.is_over
    assert (state.scores[0], state.score_parts[0]["floor"]) == (30, -2)


@pytest.mark.parametrize(("rules", "score"), [({}, 0), ({"clamp_score": False}, -2)])
def test_a16_a_score_of_2_with_three_floor_tiles_stops_at_0(engine, rules, score):
    state = after_taking(engine, board(floor="RRR", score=2), rules=rules)
    assert state.scores[0] == score
    assert (state.score_parts[0]["wall"], state.score_parts[0]["floor"]) == (2, score - 2)


def test_a16_the_wall_points_of_the_round_come_before_the_clamp(engine):
    state = after_taking(engine, board(l1="B", wall=[".YR.."], floor="RR"))
    assert state.scores[0] == 3 - 2


def test_a16_the_clamp_comes_before_the_end_bonuses(engine):
    state = after_taking(engine, board(l1="W", wall=["BYRK."], floor="RRRRRRR"))
    assert state.scores[0] == 2
