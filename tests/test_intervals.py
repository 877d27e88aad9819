import math
import pickle
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from boardsim import Estimate
from boardsim.stats.intervals import Moments, mean, share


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


def test_an_estimate_reads_both_ways_and_pickles():
    estimate = pickle.loads(pickle.dumps(Estimate(2, 1, 3)))
    assert (estimate.low, estimate["value"], estimate.high) == (1, 2, 3)
