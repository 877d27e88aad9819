import itertools
import math
import pickle
from collections import Counter
from functools import partial

import numpy as np
import pytest
from scipy import stats

from boardsim import Estimate
from boardsim.stats.intervals import Moments, change_in_share, jackknife, mean, share


def moments(values):
    return Moments.of_counts(Counter(map(int, values)).items())


@pytest.mark.parametrize("size", [2, 10, 2001, 50_000])
def test_the_interval_of_a_mean_is_students(size):
    values = np.random.default_rng(size).integers(-50, 200, size)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    estimate = mean(moments(values))
    assert estimate.high - estimate.low == pytest.approx(expected.high - expected.low, rel=1e-6)
    assert estimate.value == pytest.approx(values.mean())


def test_one_observation_gives_no_bounds():
    assert mean(moments([3])) == Estimate(3, -math.inf, math.inf)


@pytest.mark.parametrize("games", [30, 1000])
@pytest.mark.parametrize("chances", [(0.47, 0.06, 0.47), (0.8, 0.1, 0.1), (0.2, 0.6, 0.2)])
def test_shares_with_ties_are_covered_95_times_in_100(games, chances):
    truth = chances[1] / 2 + chances[2]
    samples = np.random.default_rng(1).multinomial(games, chances, 4000).tolist()
    estimates = [share(Moments.of_counts(enumerate(counts)), unit=2) for counts in samples]
    covered = np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])
    assert 0.935 < covered < (0.965 if games == 1000 else 0.99)


def test_a_clean_sweep_leaves_doubt():
    estimate = share(moments([1] * 20))
    assert (estimate.value, estimate.high) == (1, 1)
    assert 0.78 < estimate.low < 0.86


def test_a_sample_that_did_not_vary_leaves_doubt_unless_it_cannot():
    assert mean(moments([3] * 9)) == Estimate(3, -math.inf, math.inf)
    assert mean(moments([3] * 300)).high == pytest.approx(3.01, abs=1e-4)
    assert mean(moments([0] * 300), step=10).high == pytest.approx(0.1, abs=1e-3)
    assert jackknife(3.5, [3.5] * 8, games=300).low == pytest.approx(3.49, abs=1e-4)
    assert mean(moments([3] * 2), step=0) == Estimate(3, 3, 3)


def coverage(interval, chances, games):
    """Summed over every sample that can come up, so it is exact. `chances` is by value."""
    truth = sum(value * chance for value, chance in chances.items())
    samples = [
        (*rest, games - sum(rest))
        for rest in itertools.product(range(games + 1), repeat=len(chances) - 1)
        if sum(rest) <= games
    ]
    found = [interval(Moments.of_counts(zip(chances, each, strict=True))) for each in samples]
    assert all(each.low <= each.value <= each.high != each.low for each in found)
    weights = stats.multinomial.pmf(samples, games, [*chances.values()])
    return weights @ [each.low <= truth <= each.high for each in found]


TINY = (1, 2, 3, 5, 10, 30)


@pytest.mark.parametrize(
    ("chances", "step"),
    [({5: 0.998, 6: 0.002}, 1), ({5: 0.9, 6: 0.1}, 1), ({0: 0.98, 10: 0.02}, 10)],
)
def test_a_mean_that_seldom_varies_is_covered(chances, step):
    assert min(coverage(partial(mean, step=step), chances, games) for games in TINY) > 0.95


@pytest.mark.parametrize("games", TINY)
def test_shares_of_few_games_are_covered_on_average_and_never_far_less(games):
    found = [coverage(share, {0: 1 - p, 1: p}, games) for p in np.linspace(0.5, 0.999, 25)]
    assert np.mean(found) > 0.95
    assert min(found) > (0.92 if games >= 10 else 0.8)


@pytest.mark.parametrize(
    ("losses", "gains"), [(0.25, 0.25), (0.001, 0.03), (0.001, 0.1), (0.001, 0.9), (0.04, 0.95)]
)
def test_a_change_in_a_share_is_covered_and_stays_possible(losses, gains):
    chances = {-1: losses, 0: 1 - losses - gains, 1: gains}
    assert min(coverage(change_in_share, chances, games) for games in TINY[1:]) > 0.94
    assert change_in_share(moments([1, -1])) == Estimate(0, -1, 1)


def test_an_estimate_reads_both_ways_and_pickles():
    estimate = pickle.loads(pickle.dumps(Estimate(2, 1, 3)))
    assert (estimate.low, estimate["value"], estimate.high) == (1, 2, 3)


def test_the_jackknife_of_a_mean_is_students_interval():
    parts = [3, 1, 4, 1, 5, 9, 2, 6]
    rests = [(sum(parts) - part) / 7 for part in parts]
    expected = mean(Moments(8, sum(parts), sum(part**2 for part in parts)))
    assert jackknife(sum(parts) / 8, rests, games=8) == pytest.approx(expected)
