"""At the end of a game, `expert` agrees with a search of every line."""

import pytest

import boardsim
from boardsim.agents.specs import parse_spec
from tests.azul.positions import board, build
from tests.support import after_actions

pytestmark = pytest.mark.native


def piles(state):
    position = state.to_dict()
    return sum(len(set(tiles)) for tiles in [*position["factories"], position["center"]])


def endings(players, games, most_piles):
    """The last positions of some games."""
    game = boardsim.game("azul", players)
    result = boardsim.simulate(game, agents="skilled:noise=0.1", games=games)
    for index in range(games):
        state, course = game.new_state(index=index), []
        for event in result.record(index)["events"]:
            if not event.startswith("deal"):
                course.append(state.copy())
                state.apply(event)
        yield from (each for each in course[-most_piles:] if piles(each) <= most_piles)


def after(state, action):
    later = state.copy()
    later.apply(action)
    return later


def wins_anyway(state, seat, last_round):
    if state.is_over or state.round > last_round:
        return state.is_over and state.winners == [seat]
    ends = (wins_anyway(after(state, each), seat, last_round) for each in state.legal_actions())
    return any(ends) if state.player == seat else all(ends)


def played(state, spec="expert"):
    agent = state.game._native.make_agent(parse_spec(spec, state.game).spec(state.game))
    return agent.choose(state._inner, boardsim._core.Stream([1, 2, 3, 4]), 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_forced_win_is_never_given_up(players):
    narrow = 0
    for state in endings(players, 50, 5):
        actions = state.legal_actions()
        wins = {a for a in actions if wins_anyway(after(state, a), state.player, state.round)}
        if 0 < len(wins) < len(actions):
            narrow += 1
            assert played(state) in wins
            assert {each.action for each in boardsim.advise(state)[: len(wins)]} == wins
    assert narrow >= 10


def final_lead(state, seat):
    """With the best play of both, where every line ends the game."""
    if state.is_over:
        return state.scores[seat] - state.scores[1 - seat]
    leads = (final_lead(after(state, each), seat) for each in state.legal_actions())
    return max(leads) if state.player == seat else min(leads)


def test_advice_is_exact_once_the_end_is_in_sight():
    checked = 0
    for state in endings(2, 12, 4):
        position = state.to_dict()
        last = boardsim.game("azul", max_rounds=state.round).state_from_dict(position)
        exact = {a: final_lead(after(last, a), last.player) for a in last.legal_actions()}
        assert {each.action: each.value for each in boardsim.advise(last)} == exact
        assert exact[played(last)] == max(exact.values())
        checked += len(set(exact.values())) > 1
    assert checked >= 15


@pytest.mark.parametrize(("players", "games"), [(2, 80), (3, 90), (4, 100)])
def test_a_larger_budget_plays_better(players, games):
    agents = ["expert:nodes=1500", "expert:nodes=1"]
    assert boardsim.match(boardsim.game("azul", players), agents=agents, games=games).margin.low > 0


def test_a_huge_lead_is_not_taken_for_the_end_of_the_game():
    boards = board(score=1_100_000), board(score=-1_100_000)
    state = build("scalar", *boards, rules={"clamp_score": False}, factories=["BBRW", "YYKW"])
    assert boardsim.advise(state)[0].value == pytest.approx(2_200_000, abs=50)


def test_a_position_gets_the_same_advice_however_it_was_reached():
    game = boardsim.game("azul")
    for actions in range(12, 40, 3):
        played = after_actions(game, actions)
        typed = game.state_from_dict(played.to_dict())
        assert boardsim.advise(played, "expert:nodes=2000") == boardsim.advise(
            typed, "expert:nodes=2000"
        )
