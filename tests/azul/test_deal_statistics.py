"""The deal against exact probabilities. Seeds are fixed, so these cannot fail by bad luck."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import pytest
from scipy import stats

import boardsim

DEALS = 20_000
UNLIKELY = 1e-4


@pytest.fixture(scope="module")
def draws():
    """The colors of each first deal, in the order drawn."""
    game = boardsim.game("azul")._native
    return [game.new_state(boardsim._core.Stream.for_chance(0, i)).draw() for i in range(DEALS)]


@pytest.mark.parametrize("factory", range(5))
def test_a_factory_is_a_hypergeometric_sample(draws, factory):
    seen = Counter(tuple(sorted(deal[4 * factory : 4 * factory + 4])) for deal in draws)
    contents = list(combinations_with_replacement(range(5), 4))
    ways = [math.prod(math.comb(20, tiles.count(c)) for c in range(5)) for tiles in contents]
    expected = [DEALS * count / math.comb(100, 4) for count in ways]
    assert stats.chisquare([seen[tiles] for tiles in contents], expected).pvalue > UNLIKELY


@pytest.mark.parametrize("first", [0, 1, 18])
def test_neighboring_tiles_depend_only_through_the_bag(draws, first):
    """Tiles 0 and 1 come from the halves of one word."""
    seen = Counter((deal[first], deal[first + 1]) for deal in draws)
    pairs = [(a, b) for a in range(5) for b in range(5)]
    expected = [DEALS * 20 * (19 if a == b else 20) / (100 * 99) for a, b in pairs]
    assert stats.chisquare([seen[pair] for pair in pairs], expected).pvalue > UNLIKELY


def test_the_deals_of_neighboring_games_are_independent(draws):
    seen = Counter((one[0], other[0]) for one, other in zip(draws[::2], draws[1::2], strict=True))
    assert len(seen) == 25
    assert stats.chisquare(list(seen.values())).pvalue > UNLIKELY


def test_the_first_five_deals_do_not_depend_on_the_agents():
    def last_action(state, rng):
        return state.legal_actions()[-1]

    def deals(agents):
        events = boardsim.simulate("azul", games=4, agents=agents).record(3)["events"]
        return [event for event in events if event.startswith("deal")]

    assert deals("random")[:5] == deals(last_action)[:5]
