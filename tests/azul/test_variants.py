"""The variants: A24 to A28."""

import pytest

import boardsim
from tests.azul.positions import COLORED_WALL, after_taking, board, board_of, legal_names, padded

BLANK = "....."
SIDE_1 = ["...K.", "W....", "..Y..", "....B", ".R..."]
SIDE_2 = [BLANK, ".B.R.", "..W..", ".K.Y.", BLANK]
MIRRORED_WALL = [row[::-1] for row in COLORED_WALL]
CORNERS = ["l1 c1", "l1 c5", "l5 c1", "l5 c5"]


def rows(*top):
    return padded(top, 5, BLANK)


def test_a24_a_wall_without_blanks_places_each_tile_by_itself(engine):
    state = after_taking(engine, board(l1="B", l2="WW", l3="RRR"), rules={"wall": MIRRORED_WALL})
    assert board_of(state)["wall"] == rows("....B", "....W", "R....")
    assert (state.round, state.scores[0], state.game.num_actions) == (2, 1 + 2 + 1, 180)


def test_a24_one_blank_makes_every_placement_an_action(engine):
    wall = [*COLORED_WALL[:4], "YRKW."]
    state = after_taking(engine, board(l1="R"), rules={"wall": wall})
    assert (legal_names(state), state.game.num_actions) == (["wall l1 c3"], 205)


@pytest.mark.parametrize(
    ("printed", "tiles", "columns"),
    [
        pytest.param([BLANK, "Y..R."], [], [2, 3, 5], id="printed for others"),
        pytest.param([BLANK, "Y.BR."], [], [2, 3, 5], id="a blank beside its own space"),
        pytest.param(["B....", BLANK, "..B.."], [], [1, 2, 3, 4, 5], id="print bars no column"),
        pytest.param(["B...."], ["B...."], [2, 3, 4, 5], id="a tile bars a blank"),
        pytest.param([BLANK, "..B.."], ["..B.."], [1, 2, 4, 5], id="a tile bars its own space"),
    ],
)
def test_a24_the_spaces_open_to_a_blue_tile(engine, printed, tiles, columns):
    state = after_taking(engine, board(l2="BB", wall=tiles), rules={"wall": rows(*printed)})
    assert legal_names(state) == [f"wall l2 c{column}" for column in columns]


def test_a24_a_line_falls_if_the_empty_spaces_are_printed_for_others(engine):
    mine = board(l2="BB", wall=[BLANK, "YRK.."], score=10)
    state = after_taking(engine, mine, rules={"wall": rows(BLANK, "...YW")})
    assert (state.round, state.scores[0], board_of(state)["lines"][1]) == (2, 10 - 2, "")


@pytest.mark.parametrize(("name", "written"), [("colored", COLORED_WALL), ("gray", rows())])
def test_a24_a_named_wall_plays_as_its_rows_do(engine, name, written):
    def digest(wall):
        game = boardsim.game("azul", wall=wall)
        return boardsim.simulate(game, games=5, seed=1, agents="random", engine=engine).digest

    assert digest(name) == digest(written) != digest(SIDE_2)


@pytest.mark.parametrize(
    ("mine", "doubled", "points"),
    [
        pytest.param(board(l1="K"), ["l1 c4"], 2, id="alone"),
        pytest.param(board(l1="K"), ["l4 c1"], 1, id="the line comes first"),
        pytest.param(board(l1="K", wall=[".YR..", "...R."]), ["l1 c4"], 10, id="both runs"),
        pytest.param(board(l1="K", l2="RR"), ["l1 c4"], 2 + 2, id="a later neighbor"),
        pytest.param(board(l1="K", l2="RR"), ["l1 c4", "l2 c4"], 2 + 4, id="two spaces"),
    ],
)
def test_a25_a_tile_on_a_doubled_space_scores_twice(engine, mine, doubled, points):
    state = after_taking(engine, mine, rules={"doubled_spaces": doubled})
    assert state.scores[0] == state.score_parts[0]["wall"] == points


def test_a25_neither_the_floor_nor_a_bonus_is_doubled(engine):
    mine = board(l1="W", wall=["BYRK."], floor="RR")
    state = after_taking(engine, mine, rules={"doubled_spaces": ["l1 c5"]})
    assert state.scores[0] == 2 * 5 - 2 + 2


def test_a26_each_filled_shape_pays_in_a_part_before_the_seat_bonus(engine):
    shapes = [
        {"spaces": CORNERS, "points": 6},
        {"spaces": ["l1 c1", "l1 c2"], "points": 20},
        {"spaces": ["l1 c1", "l2 c1"], "points": 50},
    ]
    mine = board(l1="W", wall=["BYRK.", BLANK, BLANK, BLANK, "Y...B"])
    theirs = board(wall=["B...W", "W....", BLANK, BLANK, "Y...."])
    state = after_taking(engine, mine, theirs, rules={"shape_bonuses": shapes, "seat_bonus": [3]})
    parts = {"wall": 5, "floor": 0, "rows": 2, "columns": 0, "colors": 0}
    assert list(state.score_parts[0].items()) == [*parts.items(), ("shapes", 26), ("seat_bonus", 3)]
    assert (state.scores, state.winners) == ([36, 50], [1])


@pytest.mark.parametrize(("max_rounds", "points"), [(2, 0), (1, 3200)])
def test_a26_shapes_pay_only_at_the_end_even_if_it_is_cut_short(engine, max_rounds, points):
    rules = {"shape_bonuses": [{"spaces": ["l1 c1"], "points": 100}] * 32, "max_rounds": max_rounds}
    state = after_taking(engine, board(l1="B"), rules=rules)
    assert (state.score_parts[0]["shapes"], state.scores[0]) == (points, 1 + points)


@pytest.mark.parametrize(("shapes", "parts"), [([], 6), ([{"spaces": CORNERS, "points": 0}], 7)])
def test_a26_the_part_exists_only_with_a_shape(engine, shapes, parts):
    state = after_taking(engine, rules={"shape_bonuses": shapes})
    assert (len(state.score_parts[0]), "shapes" in state.score_parts[0]) == (parts, bool(shapes))


@pytest.mark.parametrize(
    ("rule", "scores", "starter", "marker", "following"),
    [
        ("marker", [5, 9, 9], 0, 2, 2),
        ("rotate", [5, 9, 9], 0, 2, 1),
        ("rotate", [9, 5, 9], 2, None, 0),
        ("lowest_score", [5, 9, 9], 0, 2, 0),
        pytest.param("lowest_score", [5, 5, 5], 1, None, 2, id="first after the starter"),
        pytest.param("lowest_score", [5, 5, 9], 1, None, 0, id="around the table"),
        pytest.param("lowest_score", [5, 9, 5], 0, None, 2, id="the starter comes last"),
        pytest.param("lowest_score", [5, 5, 5], 0, 2, 2, id="after the marker's cost"),
        pytest.param("lowest_score", [5, 0, 0], 0, 2, 1, id="after clamping"),
    ],
)
def test_a27_who_starts_the_next_round(engine, rule, scores, starter, marker, following):
    boards = [board(score=score) for score in scores]
    state = after_taking(
        engine, *boards, players=3, rules={"starter": rule}, starter=starter, marker=marker
    )
    assert (state.round, state.player, state.to_dict()["starter"]) == (2, following, following)
    assert state.scores == [max(0, score - (seat == marker)) for seat, score in enumerate(scores)]


@pytest.mark.parametrize(
    ("boards", "rules"),
    [
        pytest.param([board(score=5), board(l1="B", score=4, floor="RR")], {}, id="floor"),
        pytest.param([board(score=6), board(score=5)], {"seat_bonus": [-9]}, id="no handicap"),
        pytest.param([board(floor="R"), board(floor="RR")], {"clamp_score": False}, id="below 0"),
        pytest.param(
            [board(l1="W", wall=["BYRK."]), board(score=4)],
            {"seat_bonus": [0, 9]},
            id="after the wall, in the last round too",
        ),
    ],
)
def test_a27_the_lowest_score_is_that_on_the_track(engine, boards, rules):
    state = after_taking(engine, *boards, rules={"starter": "lowest_score", **rules}, starter=1)
    assert state.to_dict()["starter"] == 1


@pytest.mark.parametrize(("rule", "following"), [("rotate", 2), ("lowest_score", 0)])
def test_a27_without_the_markers_privilege_the_rounds_starter_tiles_first(engine, rule, following):
    boards = [board(l1="B", score=score) for score in (0, 5, 5)]
    rules = {"wall": "gray", "starter": rule}
    state = after_taking(engine, *boards, players=3, rules=rules, starter=1, marker=2)
    for seat in (1, 2, 0):
        assert state.player == seat
        state.apply("wall l1 c1")
    assert (state.round, state.player) == (2, following)


@pytest.mark.parametrize(
    ("rule", "winners"), [("rows", [1]), ("none", [0, 1, 2]), ("later_seat", [2])]
)
def test_a28_the_tie_break_decides_only_among_the_top_scores(engine, rule, winners):
    one_row = board(l1="W", wall=["BYRK."], score=40 - 5 - 2)
    boards = [board(score=40), one_row, board(score=40), board(score=39)]
    state = after_taking(engine, *boards, players=4, rules={"tie_break": rule})
    assert (state.scores, state.winners) == ([40, 40, 40, 39], winners)


@pytest.mark.parametrize(
    ("side", "changes"),
    [
        (1, {"wall": SIDE_1, "doubled_spaces": ["l1 c4", "l2 c1", "l3 c3", "l4 c5", "l5 c2"]}),
        (2, {"wall": SIDE_2, "row_bonus": 3, "column_bonus": 10, "color_bonus": 12}),
    ],
)
def test_crystal_mosaic_changes_these_rules_and_no_others(side, changes):
    assert boardsim.game("azul", rules=f"crystal-mosaic-{side}").changed_rules == changes


@pytest.mark.parametrize(
    ("side", "points"), [(1, 2 * (5 + 5) + 2 + 7 + 10), (2, (5 + 5) + 3 + 10 + 12)]
)
def test_crystal_mosaic_scores_a_tile_that_completes_a_row_a_column_and_a_color(
    engine, side, points
):
    walls = {
        1: ["BYR.W", "...RK", "K..W.", ".K.Y.", "..KB."],
        2: ["BYR.W", "K..R.", "...WK", ".K.Y.", "..KB."],
    }
    rules = boardsim.game("azul", rules=f"crystal-mosaic-{side}").changed_rules
    state = after_taking(engine, board(l1="K", wall=walls[side]), rules=rules)
    state.apply("wall l1 c4")
    assert (state.is_over, state.scores[0]) == (True, points)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"wall": rows(BLANK, "B..B.")}, r"wall.*row 2.*B twice"),
        ({"wall": rows("..K..", BLANK, "..K..")}, r"wall.*column 3.*K twice"),
        ({"wall": rows(BLANK, BLANK, "..G..")}, r"wall.*row 3.*\.\.G\.\."),
        ({"doubled_spaces": ["l1 c1", "l6 c1"]}, r"doubled_spaces\[1\].*l6 c1"),
        ({"doubled_spaces": ["l2 c3", "l2 c3"]}, r"doubled_spaces.*l2 c3.*twice"),
        (
            {"shape_bonuses": [{"spaces": ["l1 c1", "l1 c0"], "points": 1}]},
            r"shape_bonuses\[0\]\.spaces\[1\].*l1 c0",
        ),
    ],
)
def test_a_refusal_names_the_entry(rules, complaint):
    with pytest.raises(boardsim.RulesError, match=complaint):
        boardsim.game("azul", **rules)
