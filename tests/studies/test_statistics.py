"""The measures of a balance study, on games whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import boardsim
from boardsim.stats.courses import excess, sum_courses
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance import effort
from tests.pergola.drawn_rules import all_tools_alike


def ask(game, question, **arguments):
    return boardsim.balance(game, **{"effort": "quick", "only": question} | arguments).findings


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.fixture
def tiny_effort(monkeypatch):
    quick = effort.EFFORTS["quick"]
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(quick, looks=1, cheap_games=32))
    monkeypatch.setattr("boardsim.studies.balance.robustness.variants_of", lambda study: {})
    monkeypatch.setattr("boardsim.studies.balance.questions.remedy.Remedy.judge", lambda *_: None)


def test_a_planted_seat_bonus_is_found_at_its_size():
    plain, planted = (
        ask(boardsim.game("azul", seat_bonus=[0, bonus]), "seats", agents="random", seed=bonus)[0]
        for bonus in (0, 3)
    )
    assert (plain.verdict, planted.verdict, planted.subject) == ("fair", "unfair", "seat 2")
    found = planted.estimates["margin[1]"].value - plain.estimates["margin[1]"].value
    assert found == pytest.approx(3, abs=0.05)


@pytest.mark.usefixtures("tiny_effort")
@pytest.mark.parametrize("players", [2, 4])
def test_with_no_effect_a_family_of_intervals_covers_95_times_in_100(players):
    # With all tools alike and nothing to share, no seat differs from another.
    tools = all_tools_alike(players, "single_magnolia", "ladybug").rules["edition"]["tools"]
    edition = {"tools": tools, "leaves": [], "pond": [["bee"]]}
    game = boardsim.game("pergola", players, turns=4, edition=edition)
    runs = [ask(game, "seats", agents="random", seed=s, threads=1)[0].estimates for s in range(300)]
    for name, truth in (("win_share", 1 / players), ("margin", 0)):
        held = [
            all(covers(run[f"{name}[{seat}]"], truth) for seat in range(players)) for run in runs
        ]
        assert 0.92 <= np.mean(held) <= 0.985, name


def test_avoiding_a_bonus_that_scores_nothing_costs_nothing(monkeypatch):
    monkeypatch.setattr("boardsim.studies.balance.robustness.variants_of", lambda study: {})
    game = boardsim.game("pergola", drop_bonuses={"sets": {"points": 0}, "jars": {"points": 9}})
    found = {finding.subject: finding for finding in ask(game, "strategies", agents="greedy")}
    assert found["avoid=sets_bonus"].verdict == "not_tested"
    assert covers(found["avoid=sets_bonus"].estimates["win_share"], 0.5)
    assert found["avoid=jars_bonus"].verdict == "needed"
    assert found["prefer=sets_bonus"].verdict == "not_dominant"


def coin_game(tools):
    """One solo turn, in which only the tool's lavender leaves score, at 2 points each."""
    none = {"shovels": [], "rakes": [], "trowels": []}
    edition = {"tools": none | {"hoes": tools}, "leaves": [], "pond": [["bee"]]}
    return boardsim.game("pergola", 1, turns=1, lavender_leaves_per_gift=9, edition=edition)


LEAF, BLANK = ["lavender_leaf", "frog_lantern"], ["frog_lantern", "frog_lantern"]


@pytest.mark.parametrize(
    ("tools", "agent", "truth"),
    [
        # All four tools are in the row, so their order decides nothing for a random pick.
        ([LEAF, LEAF, BLANK, BLANK], "random", 0),
        # Of four drawn from forty, the mean has (40 - 4) / 39 / 4 of the variance of one.
        ([LEAF, BLANK] * 20, "random", 36 / 39 / 4),
        # Greedy takes a leaf if there is one, so the row decides all.
        ([LEAF, *[BLANK] * 7], "greedy", 1),
    ],
)
def test_luck_has_its_known_share(tools, agent, truth):
    luck = ask(coin_game(tools), "luck", agents=agent)[0].estimates["luck"]
    assert luck.value == pytest.approx(truth, abs=0.03)
    assert luck.low - 1e-9 <= truth <= luck.high + 1e-9


def test_luck_adds_up_to_all_when_the_players_never_vary():
    def steady(state, rng):
        actions = state.legal_actions()
        return actions[len(actions) // 3]

    estimates = ask(boardsim.game("azul", max_rounds=2), "luck", agents=steady)[0].estimates
    assert covers(estimates["luck"], 1)
    assert estimates["luck"].value == pytest.approx(
        sum(estimates[f"round[{n}]"].value for n in (1, 2))
    )


def sum_whole_courses(standings):
    return sum_courses(standings, np.full(len(standings), standings.shape[1]), best_in(standings))


def best_in(standings):
    return standings[:, -1] == standings[:, -1].max(axis=1, keepdims=True)


def synthetic_courses(carry, seed, games=6400, edge=0):
    """Two rounds and two seats. Each point of lead adds `carry` points in the second."""
    random = np.random.default_rng(seed)
    first = random.normal([edge, 0], 100, (games, 2))
    second = random.normal([edge, 0], 100, (games, 2)) + carry * first
    return sum_whole_courses(np.rint(np.stack([first, first + second], axis=1)).astype(int))


@pytest.mark.parametrize("carry", [-0.5, 0, 0.4])
def test_runaway_recovers_a_planted_feedback(carry):
    sums = synthetic_courses(carry, 1, games=64_000)

    def leader_wins(weight_of_lead, noise):
        return 0.5 + np.arctan(weight_of_lead / noise) / np.pi

    actual, null = leader_wins(1 + carry, 1), leader_wins(1, np.hypot(1, carry))
    assert sums["carry"].estimates()[0].value == pytest.approx(carry, abs=0.02)
    assert sums["leader wins"].shares(12)[0].value == pytest.approx(actual, abs=0.008)
    assert excess(sums, 1).value == pytest.approx(actual - null, abs=0.008)
    changes = [each.value for each in sums["lead changes"].estimates()]
    assert changes == pytest.approx([1 - actual, 1 - null], abs=0.008)


@pytest.mark.parametrize(("games", "edge", "most"), [(1600, 80, 0.98), (192, 300, 1)])
def test_a_seats_steady_edge_is_not_taken_for_a_snowball(games, edge, most):
    runs = [synthetic_courses(0, seed, games, edge) for seed in range(300)]
    assert 0.92 <= np.mean([covers(run["carry"].estimates()[0], 0) for run in runs]) <= 0.98
    assert 0.92 <= np.mean([covers(excess(run, 1), 0) for run in runs]) <= most


def test_a_rare_jackpot_does_not_hide_a_feedback():
    random = np.random.default_rng(0)
    usual, later = random.integers(0, 50, (2, 64_000, 2))
    first = usual + 5000 * (random.random(usual.shape) < 0.05)
    sums = sum_whole_courses(np.stack([first, first + later + usual // 2], axis=1))
    assert sums["carry"].estimates()[0].value == pytest.approx(0.5, abs=0.05)


def test_the_leaders_share_is_covered_by_few_groups():
    runs = (synthetic_courses(0, seed, games=192)["leader wins"] for seed in range(300))
    assert np.mean([covers(run.shares(12, in_groups=True)[0], 0.75) for run in runs]) >= 0.93


def test_the_excess_has_the_interval_of_its_two_shares_difference():
    # Small gains make many ties, so that the two shares are of different numbers of leaders.
    standings = np.random.default_rng(0).integers(0, 3, (6400, 4, 3)).cumsum(axis=1)
    groups = [sum_whole_courses(group) for group in np.split(standings, 200)]
    names = ("leader wins", "null leader wins")
    x, y = (np.array([[getattr(g[n], k)[1] for g in groups] for n in names], float) for k in "xy")
    shares = x.sum(axis=1, keepdims=True) / y.sum(axis=1, keepdims=True)
    pulls = np.subtract(*(x - shares * y) / y.mean(axis=1, keepdims=True))
    found = excess(sum_whole_courses(standings), 2)
    assert found.value == pytest.approx(shares[0, 0] - shares[1, 0])
    assert found.high - found.value == pytest.approx(stats.t.ppf(0.975, 199) * stats.sem(pulls))


def test_courses_sum_alike_however_games_of_any_length_are_cut():
    gains = np.random.default_rng(0).integers(0, 9, (96, 90, 2))
    gains[:32, 4:], gains[32:64] = 0, 0
    games = gains.cumsum(axis=1), np.repeat([4, 7, 90], 32), best_in(gains.cumsum(axis=1))
    parts = list(map(sum_courses, *(np.split(each, 3) for each in games)))
    for name, whole in sum_courses(*games).items():
        assert (parts[0][name] + parts[1][name] + parts[2][name]).to_data() == whole.to_data()


def test_a_ratio_that_rests_on_one_game_has_no_interval():
    (found,) = Ratios.of([[3]] + [[0]] * 99, [[5]] + [[0]] * 99).estimates()
    assert (found.value, found.high) == (0.6, np.inf)


def test_ratios_are_exact_and_agree_with_student():
    values = np.random.default_rng(0).integers(-(10**12), 10**12, (500, 1))
    (merged,) = (Ratios.of(values[:200]) + Ratios.of(values[200:])).estimates()
    expected = stats.ttest_1samp(values[:, 0], 0).confidence_interval()
    assert (merged.low, merged.high) == pytest.approx(tuple(expected))


def test_a_share_of_nothing_is_not_certain():
    never, unseen = Ratios.of(np.zeros((100, 2), int), [1, 0]).shares()
    assert (never.value, unseen) == (0, None)
    assert 0.03 < never.high < 0.05
