"""What `expert` gains by looking ahead, and that it may reuse the plans that it has made."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from tests.pergola.drawn_rules import pergola_games

pytestmark = pytest.mark.native


def best_final_lead(state, seat):
    if state.is_over:
        return state.scores[seat] - state.scores[1 - seat]
    leads = []
    for action in state.legal_actions():
        later = state.copy()
        later.apply(action)
        leads.append(best_final_lead(later, seat))
    return max(leads)


def last_turns(games):
    game = boardsim.game("pergola", turns=4)
    result = boardsim.simulate(game, agents="greedy", games=games)
    for index in range(games):
        state = game.new_state(index=index)
        events = (each for each in result.record(index)["events"] if not each.startswith("draw"))
        while (state.round, state.player) != (4, 1):
            state.apply(next(events))
        yield state


def test_the_last_turn_is_nearly_always_played_best():
    """It tries only greedy's favorites within a turn, so it may miss a point."""
    pairs = [(boardsim.advise(s)[0].value, best_final_lead(s, 1)) for s in last_turns(20)]
    assert all(found <= best for found, best in pairs)
    assert sum(found == best for found, best in pairs) >= 18


# With four players the gain is too small to show in a test's time.
@pytest.mark.parametrize(("players", "nodes", "games"), [(2, 5000, 200), (3, 20_000, 360)])
def test_a_larger_budget_plays_better(players, nodes, games):
    game = boardsim.game("pergola", players)
    agents = [f"expert:nodes={nodes}", "expert:nodes=1"]
    assert boardsim.match(game, agents=agents, games=games).margin.low > 0


@settings(max_examples=25)
@given(pergola_games(), st.sampled_from([8000, 50_000]))
def test_remembered_plans_stay_legal_under_drawn_rules(game, nodes):
    """The sanitized build also checks every action within the search."""
    result = boardsim.simulate(game, games=1, agents=f"expert:nodes={nodes}")
    assert boardsim.replay(result.record(0)).scores == result.mean_score


def test_plenty_of_one_item_looks_alike_however_plenty():
    """The fitted agents count what is still to come, which can be more than 63."""

    def values(tools):
        changes = {
            "edition.tools.hoes": [["lavender_leaf"] * 2] * tools,
            "edition.tools.shovels": [["bee"] * 2],
            "turns": 10,
        }
        state = boardsim.game("pergola", 1, changes).new_state(seed=1)
        # The bird's leaves are shuffled after the tools, and so differ.
        return {a.name: a.value for a in boardsim.advise(state, "skilled") if a.name[-1] != "2"}

    assert values(20) == values(34) == values(66)
