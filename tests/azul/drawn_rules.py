"""Rule sets from all over the documented ranges."""

from hypothesis import strategies as st

import boardsim

points = st.integers(0, 100)
none = st.just([])
SPACES = [f"l{line} c{column}" for line in range(1, 6) for column in range(1, 6)]
# Short games fill only a few spaces, mostly of the upper rows.
shapes = st.fixed_dictionaries(
    {
        "spaces": st.lists(st.sampled_from(SPACES), min_size=1, max_size=4, unique=True),
        "points": points,
    }
)
# Every square of five in which no row or column repeats a letter is one of these two, reordered.
SQUARES = [
    ["01234", "12340", "23401", "34012", "40123"],
    ["01234", "10342", "23401", "34120", "42013"],
]


@st.composite
def walls(draw, has_blanks=True):
    rows, columns, letters = (draw(st.permutations(range(5))) for _ in range(3))
    square = draw(st.sampled_from(SQUARES))
    blanks = draw(st.just(0) | st.integers(0, (2**25 - 1) * has_blanks))
    return [
        "".join(
            "." if blanks >> 5 * row + column & 1 else "BYRKW"[letters[int(square[row][column])]]
            for column in columns
        )
        for row in rows
    ]


@st.composite
def azul_games(draw, max_rounds=12, max_factories=12, **replaced):
    players = draw(st.integers(2, 4))
    optional = {
        "wall": st.sampled_from(["colored", "gray"]) | walls(),
        "doubled_spaces": st.lists(st.sampled_from(SPACES), unique=True),
        "shape_bonuses": st.lists(shapes, max_size=32),
        "starter": st.sampled_from(["marker", "rotate", "lowest_score"]),
        "tie_break": st.sampled_from(["rows", "none", "later_seat"]),
        "factories": st.integers(1, max_factories),
        "tiles_per_factory": st.integers(1, 6),
        "tiles_per_color": st.integers(5, 40),
        "floor_penalties": st.lists(points, max_size=12),
        "marker_penalty": st.booleans(),
        "clamp_score": st.booleans(),
        "rows_to_end": st.integers(1, 5),
        "row_bonus": points,
        "column_bonus": points,
        "color_bonus": points,
        "seat_bonus": st.lists(st.integers(-100, 100), max_size=players),
    }
    required = {"max_rounds": st.integers(1, max_rounds).map(lambda n: max_rounds + 1 - n)}
    return boardsim.game(
        "azul", players, **draw(st.fixed_dictionaries(required, optional=optional | replaced))
    )
