"""The SIMD kernel against the scalar engine, game by game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from boardsim.games.pergola.edition import ITEMS
from tests.pergola.drawn_rules import all_tools_alike, pergola_games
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


def test_it_serves_only_random_players():
    assert boardsim.simulate("pergola", games=1).engine == "simd"
    assert boardsim.simulate("pergola", games=1, agents="greedy,random").engine == "scalar"
    with pytest.raises(boardsim.InputError, match="only the random agent"):
        boardsim.simulate("pergola", agents="greedy", engine="simd")
