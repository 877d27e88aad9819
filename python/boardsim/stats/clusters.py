"""Finds groups among points that are really apart, and not just slices of one cloud."""

from itertools import combinations

import numpy as np

from boardsim.stats.courses import Array

_MOST_GROUPS, _LEAST_SHARE = 5, 0.05
# Between two groups, there must be a place with at most this share of the points at either.
_VALLEY = 0.7
_WINDOW = 0.125


def nearest(points: Array, centers: Array) -> Array:
    from scipy.cluster.vq import vq

    return np.asarray(vq(points, centers)[0])


def centers_of_groups(points: Array, others: Array, least_gap: float) -> Array:
    """Those of the most groups that `others` bear out, or a single one.

    Two centers must differ by `least_gap`, summed over the axes.
    """
    from scipy.cluster.vq import kmeans

    for count in range(_MOST_GROUPS, 1, -1):
        if len(points) < count / _LEAST_SHARE:
            continue
        centers = np.asarray(kmeans(points, count, iter=5, seed=0)[0])
        groups, pairs = nearest(others, centers), combinations(range(len(centers)), 2)
        is_large = np.bincount(groups, minlength=count).min() >= _LEAST_SHARE * len(others)
        if is_large and all(
            abs(centers[a] - centers[b]).sum() >= least_gap
            and _has_valley(others[(groups == a) | (groups == b)], centers[a], centers[b])
            for a, b in pairs
        ):
            return centers
    return np.asarray(points.mean(axis=0, keepdims=True))


def _has_valley(points: Array, one: Array, other: Array) -> bool:
    along = (points - one) @ (other - one) / ((other - one) ** 2).sum()
    peak, valley = (
        min(np.count_nonzero(abs(along - place) < _WINDOW) for place in places)
        for places in ((0, 1), (0.35, 0.5, 0.65))
    )
    return bool(valley + 2 * np.sqrt(valley + peak) < _VALLEY * peak)
