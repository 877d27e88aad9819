import math

import numpy as np
import pytest

import boardsim
from boardsim.stats.intervals import Moments
from boardsim.stats.ratings import Pairing, elo, elo_of, ratings
from tests.support import rows

NOISY = ["greedy:noise=0.1", "greedy:noise=0.3"]


@pytest.mark.parametrize("players", [2, 3])
def test_a_match_is_its_seatings_on_the_same_deals(players):
    game = boardsim.game("azul", players)
    result = boardsim.match(game, agents=NOISY, games=100 * players - 1, seed=3)
    shares, leads = [], []
    for own in range(players):
        seating = [NOISY[seat != own] for seat in range(players)]
        columns = rows(game, agents=seating, games=100, seed=3).columns
        shares.append(columns["winners"][:, own] / columns["winners"].sum(axis=1))
        scores = columns["scores"]
        leads.append(scores[:, own] - np.delete(scores, own, axis=1).mean(axis=1))
    by_deal = np.mean(leads, axis=0)
    assert result.games == 100 * players
    assert result.win_share.value == pytest.approx(np.mean(shares))
    assert result.margin.value == pytest.approx(by_deal.mean())
    assert result.margin.high - by_deal.mean() == pytest.approx(
        1.9842 * by_deal.std(ddof=1) / 10, 1e-4
    )
    assert (result.elo is None) == (players > 2)


def test_python_agents_and_the_reference_are_summed_alike():
    found = [
        boardsim.match("azul", agents=NOISY, games=8, engine=e).duels for e in ("simd", "reference")
    ]
    assert found[0] == found[1]


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    truth = boardsim.match("azul", agents=NOISY, games=300_000, seed=10**6)
    small = [boardsim.match("azul", agents=NOISY, games=200, seed=s, threads=1) for s in range(400)]
    for key in ("win_share", "margin", "elo"):
        found = [getattr(result, key) for result in small]
        covered = np.mean([each.low <= getattr(truth, key).value <= each.high for each in found])
        assert 0.92 <= covered <= 0.98, key


def test_a_clean_sweep_gives_a_one_sided_bound(cli):
    printed = cli("match", "azul", "greedy", "random", "--games", 40, "--json").json()
    assert printed["win_share"]["value"] == 1
    assert printed["elo"] == {
        "value": None,
        "low": pytest.approx(elo_of(0.05 ** (1 / 20))),
        "high": None,
    }
    assert "at most -" in cli("match", "azul", "random", "greedy", "--games", 40).out


def pairing(first, second, gap, games=100_000, rivals=1):
    odds = 10 ** (gap / 400) / rivals
    wins = round(games * odds / (1 + odds))
    return Pairing(first, second, Moments(games, wins, wins), 1, rivals)


@pytest.mark.parametrize("rivals", [1, 3])
def test_ratings_recover_known_strengths(rivals):
    truth = [0, 150, -80, 400]
    pairs = [(a, b) for a in range(4) for b in range(a)]
    fitted = ratings(4, [pairing(a, b, truth[a] - truth[b], rivals=rivals) for a, b in pairs])
    assert [each.value for each in fitted] == pytest.approx(truth, abs=0.1)
    assert 1 < fitted[1].high - fitted[1].value < 3


def test_ratings_that_go_in_a_circle_get_wide_intervals():
    fitted = ratings(3, [pairing(0, 1, 100), pairing(1, 2, 100), pairing(2, 0, 100)])
    assert fitted[1].low < -100 < 100 < fitted[1].high


def test_players_tied_to_the_first_only_by_sweeps_get_bounds():
    sweeps = [pairing(0, other, -9999, games=100) for other in (1, 2)]
    _, second, third = ratings(3, [*sweeps, pairing(2, 1, 200)])
    assert second.value == third.high == math.inf
    assert second.low == pytest.approx(-elo(sweeps[0]).high)
    assert third.low == pytest.approx(second.low + 200, abs=5)


@pytest.mark.parametrize(("players", "duels"), [(2, 3), (3, 6)])
def test_a_round_robin_prints_a_rating_table(cli, players, duels):
    arguments = (
        "match",
        "azul",
        "greedy:noise=1",
        "greedy",
        "greedy:noise=0.5",
        "--players",
        players,
    )
    printed = cli(*arguments, "--games", 600, "--json").json()
    assert (len(printed["duels"]), printed["games"]) == (duels, 600 * duels)
    assert printed["ratings"][1]["low"] > printed["ratings"][2]["high"] > 0
    table = cli(*arguments).out.partition("Rating")[2]
    assert table.index("greedy ") < table.index("noise=0.5") < table.index("noise=1")


def test_ctrl_c_keeps_whole_rotations():
    def interrupt(finished, total):
        if finished:
            raise KeyboardInterrupt

    with pytest.raises(boardsim.Interrupted) as stop:
        boardsim.match("azul", agents=NOISY, games=10**12, progress=interrupt)
    partial = stop.value.partial
    assert partial.duels == boardsim.match("azul", agents=NOISY, games=partial.games).duels


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("azul greedy", "2 to 30 agents, not 1"),
        ("pergola greedy random --players 1", "at least 2 players"),
        ("azul greedy random mcts --engine simd", "cannot play this"),
    ],
)
def test_a_bad_match_is_refused(cli, arguments, complaint):
    assert complaint in cli("match", *arguments.split()).refusal()
