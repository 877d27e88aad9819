"""The shipped examples, against what is known of them from elsewhere."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import boardsim
from boardsim.fitting import cache
from boardsim.studies.balance import effort
from tests.conftest import SMALL
from tests.kit.pig_solution import best_play, solve
from tests.kit.support import EXAMPLES, NAMES, example
from tests.support import assert_same_games, rows


def within_chance(count, games, expected):
    return abs(count / games - expected) < 4 * (expected * (1 - expected) / games) ** 0.5


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_short(name):
    assert (EXAMPLES / f"{name}.py").read_text().count("\n") < 150


@pytest.mark.native
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("agent", "games"), [("random", 30), ("greedy", 3), ("mcts:iterations=3", 1)]
)
def test_both_engines_play_the_same_games(name, agent, games):
    game = example(name, goal=20) if name == "pig" else example(name)
    compiled, interpreted = (
        rows(game, games=games, agents=agent, engine=each) for each in ("scalar", "reference")
    )
    assert (compiled.engine, interpreted.engine) == ("scalar", "reference")
    assert_same_games(compiled, interpreted)


def test_random_tic_tac_toe():
    known = {}

    def chances(state):
        if state.is_over:
            return np.array([Fraction(state.winners == each) for each in ([0], [1], [0, 1])])
        if (key := str(state)) not in known:
            children = [state.copy() for _ in state.legal_actions()]
            for child, action in zip(children, state.legal_actions(), strict=True):
                child.apply(action)
            known[key] = sum(map(chances, children)) / len(children)
        return known[key]

    expected = [Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63)]
    assert chances(example("tic_tac_toe").new_state()).tolist() == expected
    wins = boardsim.simulate(example("tic_tac_toe"), games=200_000).wins
    assert all(within_chance(wins[seat], 200_000, expected[seat]) for seat in range(2))


def test_expert_never_loses_at_tic_tac_toe():
    game = example("tic_tac_toe")
    for seat, rival in enumerate(["random", "skilled"]):
        agents = [rival] * 2
        agents[seat] = "expert:nodes=100000"
        assert boardsim.simulate(game, agents=agents, games=20).wins[1 - seat] == 0


def test_best_play_at_pig():
    assert solve()[1][0, 0, 0] == pytest.approx(0.5306, abs=0.00005)


def test_skilled_is_near_best_play_at_pig(tmp_path, monkeypatch):
    """Each of its choices gives up a known chance of winning, which is far less noisy than wins."""
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 30)
    game, (holding, rolling) = example("pig"), solve()
    boardsim.fit(game).save(path := tmp_path / "pig.weights")
    given_up, games = 0, 150
    for index in range(games):
        state = game.new_state(index=index)
        while not state.is_over:
            action, position = best_play(state, None), state.position
            own, other = position.banked[state.player], position.banked[1 - state.player]
            if state.player == index % 2 and position.stake:
                action = boardsim.advise(state, agent=f"skilled:weights={path}")[0].name
                place = own, other, position.stake
                if own + position.stake < 100:
                    worth = {"hold": holding[place], "roll": rolling[place]}
                    given_up += max(worth.values()) - worth[action]
                else:
                    assert action == "hold"
            state.apply(action)
    assert 0.5 - given_up / games >= 0.48


def test_race_follows_its_markov_chain():
    length, jumps = 30, {3: 9, 11: 5, 14: 20, 22: 13, 27: 18}
    step = np.zeros((length + 1, length + 1))
    for space in range(length):
        step[space, space] += 1 / 2 * 4 / 8
        for steps in range(1, 9):
            reached = min(jumps.get(space + steps, space + steps), length)
            step[space, reached] += 1 / 2 / (4 if steps <= 4 else 8)
    # The chance that one player gets to the end with exactly its nth move.
    arrives = np.array([np.linalg.matrix_power(step, n)[0, length] for n in range(400)])
    still_out = 1 - np.cumsum(arrives)
    first = arrives[1:] @ still_out[:-1]
    result = boardsim.simulate(example("race"), games=200_000)
    assert within_chance(result.wins[0], 200_000, first)
    assert result.mean_rounds == pytest.approx((still_out**2).sum(), rel=0.005)


def test_balance_finds_the_crown_and_tune_mends_it(monkeypatch):
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(SMALL, style_games=50_000))
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 2.5)

    def flagged(game):
        study = boardsim.balance(game, effort="quick", only="strategies")
        return [each.text for each in study.findings if each.verdict == "dominant"]

    (found,) = flagged(example("draft"))
    assert "crown" in found
    tuned = boardsim.tune(
        example("draft"),
        over={"crown_points": [4, 9]},
        target="equal=cards",
        games=1000,
        confirm="skilled",
    )
    assert tuned.best == {"crown_points": 4}
    assert tuned.before["worth[crown]"].low > 0.15 > tuned.confirmed["worth[crown]"].high
    assert flagged(tuned.tuned_game) == []


def test_advice_has_none_of_the_noise_that_varies_play():
    state = example("tic_tac_toe").new_state()
    values = [{a.name: a.value for a in boardsim.advise(state, "skilled", seed=s)} for s in (1, 2)]
    assert values[0] == values[1]
