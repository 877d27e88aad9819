"""The SIMD kernel against the scalar engine, game by game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from boardsim.games.pergola.edition import ITEMS
from tests.pergola.drawn_rules import all_tools_alike, games_for_the_kernel, pergola_games
from tests.support import assert_same_games, rows

pytestmark = pytest.mark.native


def assert_engines_agree(game, **asked):
    assert_same_games(rows(game, engine="simd", **asked), rows(game, engine="scalar", **asked))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_standard_rules(players, cpu_level):
    assert_engines_agree(boardsim.game("pergola", players), games=3001)


@settings(max_examples=100)
@given(pergola_games(), st.integers(0, 2**64 - 1))
def test_drawn_rules_and_editions(game, seed):
    game = boardsim.game("pergola", game.players, **game.rules | {"limited_supply": False})
    assert_engines_agree(game, games=100, seed=seed, threads=1)


@pytest.mark.parametrize("other", [None, "bee", "insect_lantern"])
@pytest.mark.parametrize("item", ITEMS)
def test_the_largest_gardens(item, other):
    assert_engines_agree(all_tools_alike(2, item, other or item), games=40, threads=1)


THINKERS = ["greedy", "skilled", "greedy:noise=0.3", "random", "greedy:noise=1"]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_thinking_agents_under_the_standard_rules(players, cpu_level):
    game = boardsim.game("pergola", players)
    assert_engines_agree(game, games=500, agents="greedy")
    assert_engines_agree(game, games=70, agents="skilled")
    assert_engines_agree(game, games=70, agents=THINKERS[:players][::-1])


@settings(max_examples=100)
@given(games_for_the_kernel(), st.integers(0, 2**64 - 1), st.data())
def test_thinking_agents_under_drawn_rules(drawn, seed, data):
    game, agents = drawn
    seated = [agents[0], *(data.draw(st.sampled_from(agents)) for _ in range(game.players - 1))]
    assert_engines_agree(game, games=20, agents=seated, seed=seed, threads=1)


@pytest.mark.parametrize("other", [None, "bee", "ladybug"])
@pytest.mark.parametrize("item", ITEMS)
def test_thinking_agents_in_the_largest_gardens(item, other):
    game = all_tools_alike(2, item, other or item)
    assert_engines_agree(game, games=8, agents="greedy", threads=1)
    game = boardsim.game("pergola", **game.rules | {"turns": 25})
    assert_engines_agree(game, games=2, agents="skilled", threads=1)


@pytest.mark.parametrize(
    ("rule", "values"),
    [
        ("butterfly_points", [[n] for n in range(1, 101, 3)]),
        ("ladybug_points", [[0, 0, n] for n in range(1, 101, 3)]),
        ("magnolia_points", [[n] for n in range(1, 101, 3)]),
        ("drop_bonuses.sets.points", range(1, 101, 3)),
        ("jars.leaves.points", range(1, 101, 3)),
    ],
)
def test_large_point_values_go_to_the_scalar_engine_before_they_overflow(rule, values):
    games = [boardsim.game("pergola", **{rule: value}) for value in values]
    engines = [boardsim.simulate(game, games=1, agents="greedy").engine for game in games]
    largest = games[engines.index("scalar") - 1]
    assert_engines_agree(largest, games=100, agents=["skilled", "greedy"])


@pytest.mark.parametrize(
    ("agent", "rules", "complaint"),
    [
        ("mcts", {}, "only the random, greedy and skilled"),
        ("greedy:avoid=frog", {}, "no avoid or prefer"),
        ("skilled:noise=0.1", {}, "without noise"),
        ("skilled", {"leaves_face_up": False}, "face up"),
        ("skilled", {"jars.leaves.counts": "bees"}, "the usual things"),
    ],
)
def test_what_it_cannot_play_goes_to_the_scalar_engine(agent, rules, complaint):
    game = boardsim.game("pergola", **rules)
    assert boardsim.simulate(game, games=1, agents=agent).engine == "scalar"
    with pytest.raises(boardsim.InputError, match=complaint):
        boardsim.simulate(game, agents=agent, engine="simd")
