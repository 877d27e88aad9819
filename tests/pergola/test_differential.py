"""The reference against the native engine."""

import functools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from boardsim.games.pergola.edition import ITEMS
from tests.pergola.drawn_rules import all_tools_alike, pergola_games
from tests.support import assert_same_games, observe, pick_any, play_in_step, rows, walk

pytestmark = pytest.mark.native

WANTED = re.compile(r"bee (small|large)|choose bee|use |swap to drop|lift bee (flying|flower)")


def keep_bees(state, rng):
    """Go for clematis, bees and drops, which reaches third jars and the waterfall's end."""
    row_items = functools.cache(lambda: state.position.row_items)

    def worth(action):
        name = state.game.action_name(action)
        if name.startswith("take"):
            items = " ".join(row_items()[int(name[-1]) - 1])
            return 2 * len(re.findall("clematis|bee|insect_l", items)) + rng.choice(
                [0, 3]
            ) * name.endswith("4")
        return 2 * bool(WANTED.match(name)) - name.startswith("lift")

    return max(state.legal_actions(), key=lambda action: worth(action) + rng.random())


def kind(name):
    """An action's name without its levels, pads and stones."""
    if name.startswith(("frog", "drop")):
        return name.split()[0] + " bottom" * name.endswith("bottom")
    return re.sub(r"level \d+", "level", name)


def test_the_engines_agree_on_every_kind_of_action():
    played, gardens = set(), []
    for players in range(1, 5):
        game = boardsim.game("pergola", players)
        for seed in range(15):
            state, names = play_in_step(game, seed, keep_bees if seed % 3 else pick_any)
            played |= set(map(kind, names))
            gardens += state.to_dict()["gardens"]
    assert played == {kind(game.action_name(action)) for action in range(game.num_actions)}
    assert any(len(garden["jars"]) == 3 for garden in gardens)
    assert any(garden["drops"] == ["bottom", "bottom"] for garden in gardens)


@settings(max_examples=150)
@given(pergola_games(), st.integers(0, 2**64 - 1), st.sampled_from([pick_any, keep_bees]))
def test_the_engines_agree_under_drawn_rules_and_editions(game, seed, policy):
    assert play_in_step(game, seed, policy)[0].is_over


@settings(max_examples=60)
@given(pergola_games(), st.integers(0, 1000))
def test_simulations_agree_and_records_replay_under_drawn_rules_and_editions(game, seed):
    result = rows(game, games=3, seed=seed)
    assert_same_games(result, rows(game, games=3, seed=seed, engine="reference"))
    for engine in ("scalar", "reference"):
        assert boardsim.replay(result.record(2), engine=engine).is_over


@settings(max_examples=50)
@given(pergola_games(), st.integers(0, 1000))
def test_every_position_loads_under_drawn_rules_and_editions(game, seed):
    for state in walk(game.new_state(seed), seed, keep_bees):
        assert observe(game.state_from_dict(state.to_dict(), seed=1)) == observe(state.resample(1))


@pytest.mark.parametrize(
    "tool",
    [
        *((item, item) for item in ITEMS),
        ("insect_lantern", "bee"),
        ("drop_lantern", "frog_lantern"),
        ("swap_lantern", "insect_lantern"),
        ("large_clematis", "bee"),
        ("single_magnolia", "ladybug"),
    ],
    ids="+".join,
)
def test_the_engines_agree_when_all_tools_are_alike(tool):
    state = play_in_step(all_tools_alike(1, *tool), 0)[0]
    assert state.game.state_from_dict(state.to_dict()).scores == state.scores
    assert str(state)
    crowded = all_tools_alike(4, *tool)
    assert_same_games(rows(crowded, games=2), rows(crowded, games=2, engine="reference"))
    assert boardsim.simulate(crowded, games=1000).mean_rounds == 30


def test_seeded_results_stay_as_released():
    assert boardsim.simulate("pergola", games=500_000).digest == "6eb08cd76a605857"
