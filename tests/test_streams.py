"""The random streams of docs/spec/randomness.md."""

import itertools

import numpy as np
import pytest
from scipy import stats

from boardsim import _core
from boardsim.model import stream

UNLIKELY = 1e-4


@pytest.fixture(params=[stream.Stream, _core.Stream], ids=["reference", "native"])
def streams(request):
    return request.param


def test_the_generator_is_xoshiro128_plus_plus(streams):
    generator = streams([1, 2, 3, 4])
    published = [641, 1573767, 3222811527, 3517856514, 836907274, 4247214768]
    assert [generator.word() for _ in published] == published


@pytest.mark.parametrize("seed", [0, 1, 2**63, 2**64 - 1])
def test_both_engines_draw_alike(seed):
    def sample(streams):
        seat = streams.for_seat(seed, 10**13, 2, 3)
        draws = [seat.below(n) for n in (1, 6, 2**31 + 1, 2**32)]
        return draws, seat.random(), seat.resample_key(70), streams.for_chance(seed, 5).words()

    assert sample(stream.Stream) == sample(_core.Stream)


@pytest.mark.parametrize("bound", [0, -1, 2**32 + 1, 2**80, 2.0, "3", None])
def test_a_bad_bound_is_refused(streams, bound):
    with pytest.raises(ValueError, match=r"1 to 2\*\*32"):
        streams.for_chance(0, 0).below(bound)


@pytest.mark.parametrize("bound", [3, 97, 200])
def test_a_half_word_draw_scales_48_bits(bound):
    carried = 0
    for half in range(2**16):
        source = stream.Stream([half + 1, 0x9E3779B9, 7, half * 2654435761 % 2**32])
        exact = (half << 32 | source.copy().word()) * bound >> 48
        assert source.below_from_half(bound, half) == exact
        carried += exact != half * bound >> 16
    assert carried > 0 or bound == 3


def test_no_two_keys_share_a_stream():
    keys = list(itertools.product(range(60), repeat=2))
    made = [_core.Stream.for_chance(*key) for key in keys]
    made += [
        _core.Stream.for_seat(*k, seat, again) for k in keys for again in (0, 1) for seat in (0, 3)
    ]
    assert len({tuple(each.words()) for each in made}) == len(made)


NEIGHBORS = {
    "next seed": lambda i: _core.Stream.for_seat(8, i, 0, 0),
    "next deal": lambda i: _core.Stream.for_seat(7, i + 1, 0, 0),
    "next moment": lambda i: _core.Stream.for_seat(7, i, 0, 1),
    "next seat": lambda i: _core.Stream.for_seat(7, i, 1),
    "chance": lambda i: _core.Stream.for_chance(7, i),
}


@pytest.mark.parametrize("neighbor", NEIGHBORS)
def test_neighboring_streams_are_independent_from_their_first_words(neighbor):
    table = np.zeros((3, 8, 8), int)
    for deal in range(0, 40_000, 2):
        one, other = _core.Stream.for_seat(7, deal, 0, 0), NEIGHBORS[neighbor](deal)
        for draw in range(3):
            table[draw, one.below(8), other.below(8)] += 1
    assert stats.chisquare(table.reshape(3, -1), axis=1).pvalue.min() > UNLIKELY


def test_random_is_uniform():
    source = _core.Stream.for_seat(0, 0, 0, 0)
    assert stats.kstest([source.random() for _ in range(20_000)], "uniform").pvalue > UNLIKELY
