"""The reference against the scalar engine, after every action."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from tests.azul.drawn_rules import azul_games
from tests.support import pick_any, play_in_step, walk

pytestmark = pytest.mark.native

LETTERS = {"blue": "B", "yellow": "Y", "red": "R", "black": "K", "white": "W"}


def build_the_wall(state, rng):
    """Fill the long lines first and waste few tiles, which completes columns and colors."""
    position = state.to_dict()
    lines = position["boards"][state.player]["lines"]

    def worth(action):
        color, source, destination = state.game.action_name(action).split()
        if color == "wall":
            return 0
        pile = (
            position["center"] if source == "center" else position["factories"][int(source[1:]) - 1]
        )
        count = pile.count(LETTERS[color])
        if destination == "floor":
            return -count
        size = int(destination[1])
        room = size - len(lines[size - 1])
        return min(count, room) * size - max(0, count - room) + (count >= room) * size

    return max(state.legal_actions(), key=lambda action: worth(action) + rng.random())


@pytest.mark.parametrize("wall", ["colored", "gray"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_engines_agree_on_full_walls(players, wall):
    game = boardsim.game("azul", players, wall=wall, rows_to_end=3, max_rounds=14)
    earned = Counter()
    for seed in range(6):
        for parts in play_in_step(game, seed, build_the_wall)[0].score_parts:
            earned.update(parts)
    assert min(earned["rows"], earned["columns"], earned["colors"]) > 0


@settings(max_examples=150)
@given(azul_games(), st.integers(0, 2**64 - 1), st.sampled_from([pick_any, build_the_wall]))
def test_the_engines_agree_under_drawn_rules(game, seed, policy):
    assert play_in_step(game, seed, policy)[0].is_over


@settings(max_examples=60)
@given(azul_games(), st.integers(0, 1000))
def test_no_tile_is_made_or_lost_and_every_position_loads(game, seed):
    for state in walk(game.new_state(seed), seed):
        position = state.to_dict()
        piles = [*position["factories"], position["center"]]
        for board in position["boards"]:
            piles += [*board["lines"], *board["wall"], board["floor"]]
        for color, letter in LETTERS.items():
            count = "".join(piles).count(letter) + position["bag"][color] + position["lid"][color]
            assert count == game.rules["tiles_per_color"]
        assert game.state_from_dict(position).to_dict() == position
