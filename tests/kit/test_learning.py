"""What the agents learn of a designer's game, and that a fit is the same everywhere."""

import pickle

import pytest

import boardsim
from boardsim import _core
from boardsim.experiment import fitter
from boardsim.fitting import cache
from boardsim.fitting.cache import Order
from boardsim.fitting.own_training import train_own
from tests.kit import games
from tests.kit.support import example, written

# The first announces a number openly, and no field keeps it. The second wins by repeating it.
ECHO = """
seats = 2
actions = (kit.Action("say {number}", number=range(4)),)
said = kit.Secret(range(4))
def apply(self, action, chance, number):
    self.said[self.player] = number
    self.gold[self.player] = 2 * (number == self.said[0]) if self.player else 1
    self.end_turn()
def is_over(self):
    return self.round > 1
"""


@pytest.fixture
def longer(monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 50)


@pytest.mark.native
@pytest.mark.parametrize("name", ["race", "draft", "tic_tac_toe"])
def test_neither_threads_nor_the_cpu_change_a_fit(name, monkeypatch):
    found = set()
    for threads, level in enumerate(["portable", *_core.cpu_levels()], start=1):
        monkeypatch.setenv("BOARDSIM_CPU", level)
        game = boardsim.game(example(name)._files[0])
        weights = train_own(game, Order(game, "quick").plan(), 0, threads, lambda _: None)
        found.add(weights.checksum)
    other_seed = train_own(game, Order(game, "quick").plan(), 1, 1, lambda _: None)
    assert (len(found), other_seed.checksum in found) == (1, False)


def test_it_mixes_its_moves_where_a_rival_could_read_them(tmp_path, longer):
    """Against a guesser who knows its habits, the best mix loses 0.75, and one hand alone 1."""
    game, picks = boardsim.game(written(tmp_path, games.HANDS)), {}
    for hand in range(2):
        guesser = boardsim.batched(lambda _, masks, hand=hand: [hand] * len(masks))
        for agent in ("skilled", "expert:nodes=100"):
            picks[agent, hand] = boardsim.simulate(game, agents=[agent, guesser], games=20_000)
    assert max(result.mean_score[1] for result in picks.values()) < 0.9


def test_it_remembers_what_a_rival_did_openly_and_nothing_else(tmp_path, longer):
    secretly = ECHO.replace("number=range(4))", "number=range(4), secret=True)")
    for body, expected in ((ECHO, 1), (secretly, 0.25)):
        result = boardsim.simulate(written(tmp_path, body), agents="random,skilled", games=2000)
        assert result.win_share[1].value == pytest.approx(expected, abs=0.04)


def test_a_pickled_state_keeps_what_is_remembered(tmp_path):
    state = boardsim.game(written(tmp_path, ECHO)).new_state()
    state.apply("say 2")
    again = pickle.loads(pickle.dumps(state))
    assert again._inner.hidden() == state._inner.hidden()
    assert again._inner.hidden()[-6:] == [3, 0, 0, 0, 0, 0]


def test_a_score_does_not_give_a_secret_away(tmp_path):
    body = ECHO.replace("number=range(4))", "number=range(4), secret=True)")
    body += "def score(self, seat):\n    return self.gold[seat] * 9 + self.said[0] * (seat == 0)"
    result = boardsim.simulate(written(tmp_path, body), agents="random,skilled", games=2000)
    assert result.win_share[1].high < 0.3


def test_it_finds_a_win_that_random_play_never_sees(tmp_path, monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 150)
    path = written(tmp_path, games.LOCK)
    assert boardsim.simulate(path, games=2000).success.value < 0.002
    assert boardsim.simulate(path, agents="skilled", games=200).success.value > 0.95


def test_changed_rules_go_on_from_the_nearest(monkeypatch):
    orders, fit = [], fitter.fitted_weights

    def noting(order, *rest):
        orders.append((order, weights := fit(order, *rest)))
        return weights

    monkeypatch.setattr(fitter, "fitted_weights", noting)
    boardsim.sweep(example("pig"), over={"goal": [20, 40, 22, 38]}, games=40)
    goals = {weights: order.game.rules["goal"] for order, weights in orders}
    assert [goals.get(order.start) for order, _ in orders] == [None, 20, 20, 40]
