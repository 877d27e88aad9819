"""`solve` against answers that are known by other means, and `expert` playing them."""

import pytest

import boardsim
from boardsim.solving import solver
from tests.kit import games
from tests.kit.pig_solution import solve as solve_pig
from tests.kit.support import example, written

TOGETHER = f"{games.REROLLS}def is_won(self):\n    return self.gold[0] == 6"

PARTNERS = games.HANDS.replace("seats = 2", "seats = 3\nteams = ((0,), (1, 2))").replace(
    "self.player == 1", "self.player == 2"
)

KNOWN = {
    "counters": (games.COUNTERS, {}, "search", "win_share", [1, 0]),
    "lost counters": (games.COUNTERS, {"size": 20}, "search", "win_share", [0, 1]),
    "a bonus": (games.COUNTERS, {"seat_bonus": [0, 1]}, "search", "win_share", [0.5, 0.5]),
    "coins": (games.COINS, {}, "search", "mean_score", [11, 4]),
    "rerolls": (games.REROLLS, {"players": 1}, "value iteration", "mean_score", [14 / 3]),
    "together": (TOGETHER, {}, "value iteration", "success", 1 - (5 / 6) ** 3),
    "shots": (games.SHOTS, {}, "value iteration", "win_share", [3 / 4, 1 / 4]),
    "hands": (games.HANDS, {}, "regret minimization", "mean_score", [-3 / 4, 3 / 4]),
    "raise": (games.RAISE, {}, "regret minimization", "mean_score", [1 / 3, -1 / 3]),
}


@pytest.mark.native
@pytest.mark.parametrize("name", KNOWN)
def test_known_answers(name, tmp_path):
    body, rules, method, key, expected = KNOWN[name]
    solution = boardsim.solve(boardsim.game(written(tmp_path, body), **rules))
    assert (solution.method, solution.error < 2e-4) == (method, True)
    assert getattr(solution, key) == pytest.approx(expected, abs=solution.error + 1e-9)


def test_pig_against_a_solver_of_its_own(monkeypatch):
    monkeypatch.setattr(solver, "MOST_MOVES", 400_000_000)
    share = boardsim.solve(example("pig")).win_share[0]
    assert share == pytest.approx(solve_pig()[1][0, 0, 0], abs=1e-6)


@pytest.mark.parametrize(
    ("body", "rules", "cause"),
    [
        (games.COUNTERS, {"players": 3}, "more than two sides"),
        (
            f'plays_for = "points"{games.SHOTS}'.replace("<= 1 + action", "* (1 + action)"),
            {},
            "loss",
        ),
        (PARTNERS, {}, "partners"),
        (games.SHOTS.replace("<= 1 + action", "<= 0"), {}, "too large"),
    ],
)
def test_what_has_no_answer_is_refused(tmp_path, body, rules, cause):
    with pytest.raises(boardsim.InputError, match=cause):
        boardsim.solve(boardsim.game(written(tmp_path, f"seats = range(2, 5)\n{body}"), **rules))


def test_the_command(cli, tmp_path):
    assert cli("solve", written(tmp_path, games.COUNTERS), "--json").json()["win_share"] == [1, 0]
    assert "75.00%" in cli("solve", written(tmp_path, games.SHOTS)).out
    for game in ("azul", example("draft")._files[0]):
        assert "too large" in cli("solve", game).refusal()


@pytest.mark.parametrize("rival", ["random", "greedy", "expert"])
def test_expert_plays_the_solution_whatever_it_has_learned(tmp_path, starved, rival):
    won = boardsim.game(written(tmp_path, games.COUNTERS), size=101)
    assert boardsim.simulate(won, agents=["expert", rival], games=10).wins == [10, 0]
    bluffs = boardsim.simulate(
        written(tmp_path, games.RAISE), agents=["expert", rival], games=20_000
    )
    assert bluffs.mean_score[0] > 1 / 3 - 0.04


@pytest.mark.native
def test_expert_takes_the_shortest_win_and_the_longest_defense(starved):
    game, expert = example("tic_tac_toe"), "expert:nodes=2000"
    near = game.state_from_dict({"round": 3, "board": [[*"O.."], [*"OX."], [*"X.."]]})
    assert boardsim.advise(near, expert)[0].name == "mark c1"
    assert boardsim.simulate(game, agents=expert, start=near, games=30).mean_moves == 1
    lost = game.state_from_dict({"round": 2, "player": 1, "board": [[*"XO."], [*".X."], [*"..."]]})
    result = boardsim.simulate(game, agents=expert, start=lost, games=30)
    assert (result.wins, result.mean_moves) == ([30, 0], 4)
