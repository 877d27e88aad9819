"""Rule sets from all over the documented ranges."""

from hypothesis import strategies as st

import boardsim

points = st.integers(0, 100)


@st.composite
def azul_games(draw, max_rounds=12, max_factories=12):
    players = draw(st.integers(2, 4))
    optional = {
        "wall": st.sampled_from(["colored", "gray"]),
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
        "azul", players, **draw(st.fixed_dictionaries(required, optional=optional))
    )
