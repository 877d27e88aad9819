"""The three engines against each other, game by game, and against published figures."""

import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from tests.azul.drawn_rules import azul_games, none
from tests.support import assert_same_games, rows

pytestmark = pytest.mark.native

# With the clamp on, most random games end at 0 and would hide a scoring slip.
RULE_SETS = {
    "standard": {},
    "gray": {"wall": "gray", "clamp_score": False},
    "unclamped": {"clamp_score": False, "marker_penalty": False},
    "five rows": {"rows_to_end": 5, "max_rounds": 30, "floor_penalties": []},
    "huge points": {
        "rows_to_end": 3,
        "max_rounds": 25,
        "row_bonus": 100,
        "column_bonus": 99,
        "color_bonus": 98,
        "floor_penalties": [0, 0, 1],
    },
    "huge penalties": {"clamp_score": False, "floor_penalties": [100] * 12, "seat_bonus": [-100]},
    "few tiles": {"tiles_per_color": 5, "tiles_per_factory": 3, "max_rounds": 20},
}


@functools.cache
def reference_games(rule_set, players, games):
    game = boardsim.game("azul", players, **RULE_SETS[rule_set])
    return rows(game, games=games, seed=11, engine="reference")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_all_engines_agree_at_every_cpu_level(rule_set, players, cpu_level):
    game = boardsim.game("azul", players, **RULE_SETS[rule_set])
    for engine in ("scalar", "simd"):
        result = rows(game, games=70, seed=11, engine=engine)
        assert (result.engine, result.cpu) == (engine, cpu_level)
        assert_same_games(result, reference_games(rule_set, players, 70))


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("games", [1, 31, 33, 1001])
def test_all_engines_agree_at_any_number_of_games(games, threads, cpu_level):
    game = boardsim.game("azul", **RULE_SETS["unclamped"])
    for engine in ("scalar", "simd"):
        result = rows(game, games=games, seed=11, engine=engine, threads=threads)
        assert_same_games(result, reference_games("unclamped", 2, games))


def test_the_rule_sets_reach_what_they_are_for():
    assert reference_games("huge points", 2, 70).columns["scores"].max() > 255
    assert reference_games("huge penalties", 2, 70).columns["scores"].min() < -2000
    assert 0 < reference_games("five rows", 2, 70).cut_short < 70
    assert reference_games("few tiles", 4, 70).columns["rounds"].min() < 20


@settings(max_examples=120)
@given(azul_games(max_rounds=40, max_factories=8, doubled_spaces=none), st.integers(0, 2**64 - 1))
def test_simd_agrees_with_scalar_under_drawn_rules(cpu_level, game, seed):
    if game.players == 4 and game.rules["factories"] == "auto":
        game = boardsim.game("azul", 4, **game.rules | {"tiles_per_factory": 4})
    simd, scalar = (rows(game, games=150, seed=seed, engine=e) for e in ("simd", "scalar"))
    assert_same_games(simd, scalar)


@pytest.mark.parametrize(
    "rules",
    [
        {"factories": 10, "tiles_per_color": 40},
        {"factories": 8, "tiles_per_factory": 6, "tiles_per_color": 40},
        {"factories": 12, "tiles_per_factory": 3},
        {"rows_to_end": 5, "max_rounds": 1000, "clamp_score": False, "floor_penalties": [100] * 12},
    ],
)
def test_simd_agrees_with_scalar_at_its_limits(rules, cpu_level):
    game = boardsim.game("azul", 3, **rules)
    assert_same_games(rows(game, games=300, engine="simd"), rows(game, games=300, engine="scalar"))


def test_beyond_the_kernel_auto_takes_scalar_and_simd_is_refused():
    game = boardsim.game("azul", factories=11)
    assert boardsim.simulate(game, games=5).engine == "scalar"
    with pytest.raises(boardsim.InputError, match="up to 10 factories"):
        boardsim.simulate(game, games=5, engine="simd")


def test_random_play_gives_the_published_figures():
    # Each tolerance is about four standard errors, plus the figure's rounding.
    result = boardsim.simulate("azul", games=2_000_000, seed=1)
    assert result.engine == "simd"
    assert result.mean_moves == pytest.approx(70.35, abs=0.05)
    assert result.mean_rounds == pytest.approx(6.597, abs=0.005)
    assert sum(result.mean_score) / 2 == pytest.approx(2.958, abs=0.01)
    assert result.wins[0] / result.games == pytest.approx(0.4797, abs=0.0015)
    assert result.shared / result.games == pytest.approx(0.0551, abs=0.0007)


def test_few_random_games_on_the_gray_wall_are_cut_short():
    result = boardsim.simulate(boardsim.game("azul", wall="gray"), games=500_000)
    assert 500 < result.games / result.cut_short < 1000


def test_seeded_results_stay_as_released():
    assert boardsim.simulate("azul", games=1_000_000).digest == "054f21f7550ac960"
