import math

import numpy as np
import pytest

import boardsim
from boardsim.report.wording import elo_text
from boardsim.stats.intervals import Moments, share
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
    truth = boardsim.match("azul", agents=NOISY, games=100_000, seed=10**6)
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
        "low": pytest.approx(elo_of(printed["win_share"]["low"])),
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


def split(first, second, *deals):
    """From how many deals the first won neither, one and both of the games."""
    return Pairing(first, second, Moments.of_counts(enumerate(deals)), 2)


@pytest.mark.parametrize("deals", [(0, 0, 1), (3, 0, 0), (0, 1, 0), (0, 1, 9), (5, 40, 400)])
def test_a_duels_win_share_and_elo_and_rating_are_one_figure(deals):
    duel = split(0, 1, *deals)
    gap = elo(duel)
    assert [*gap.values()] == [elo_of(each) for each in share(duel.wins, 2).values()]
    rating = ratings(2, [duel])[1]
    assert [*rating.values()] == pytest.approx([-gap.value, -gap.high, -gap.low])
    assert "inf" not in elo_text(gap) + elo_text(rating)


def test_bounds_add_up_along_sweeps_and_opposite_sweeps_give_none():
    up = [split(1, 0, 0, 0, 50), split(2, 1, 0, 0, 50)]
    assert ratings(3, up)[2].low == pytest.approx(2 * elo(up[0]).low)
    assert elo_text(ratings(3, [up[0], split(2, 1, 50, 0, 0)])[2]) == "unknown"


def test_a_sweep_that_the_other_duels_contradict_widens_the_ratings():
    even = [split(1, 0, 25, 50, 25), split(2, 1, 25, 50, 25)]
    assert ratings(3, [*even, split(2, 0, 0, 0, 100)])[2].high > 2 * ratings(3, even)[2].high


@pytest.mark.parametrize(("deals", "least"), [(1, 0.85), (2, 0.85), (5, 0.92), (30, 0.92)])
def test_ratings_from_few_one_sided_games_cover_the_truth(deals, least):
    random, covered = np.random.default_rng(deals), 0
    chances = {(a, b): 1 / (1 + 10 ** (0.75 * (b - a))) for a in range(3) for b in range(a)}
    for _ in range(200):
        won = {
            pair: np.bincount(random.binomial(2, p, deals)).tolist() for pair, p in chances.items()
        }
        top = ratings(3, [split(*pair, *counts) for pair, counts in won.items()])[2]
        covered += top.low <= 600 <= top.high
    assert covered / 200 >= least


def test_only_an_agent_against_itself_has_an_exact_margin():
    assert boardsim.match("azul", agents="greedy,greedy", games=4).margin.high == 0
    alike = boardsim.match("azul", agents="greedy,greedy:avoid=floor", games=2).margin
    assert alike.high == math.inf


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
        ("pergola greedy random --players 1", "at least 2 sides"),
        ("azul greedy random mcts --engine simd", "cannot play this"),
    ],
)
def test_a_bad_match_is_refused(cli, arguments, complaint):
    assert complaint in cli("match", *arguments.split()).refusal()
