"""In a solved game, the solution confirms a change."""

import pytest

import boardsim
from tests.kit.support import headlines, written

pytestmark = pytest.mark.usefixtures("enough_games_to_decide")


ROLLS = """
    actions = ("roll",)
    rolled = kit.Field()

    def apply(self, action, chance):
        self.gold[self.player] += chance.roll(6) + 2 * (self.player == 0)
        self.end_turn()
    """


def test_tune_tries_every_solution_if_its_searcher_has_misled_it(tmp_path):
    body = """
        actions = ("careful", "rash")

        def apply(self, action, chance):
            self.gold[self.player] += chance.roll(6) + (self.player == 0 and action == 0) * 4
            self.end_turn()
        """
    bonuses = {"seat_bonus[1]": range(10)}
    tuned = boardsim.tune(written(tmp_path, body), over=bonuses, agents="random", games=2000)
    assert (tuned.best, tuned.verdict) == ({"seat_bonus[1]": 8}, "met")


def test_a_remedy_for_a_solved_game_is_exact(tmp_path):
    game = written(tmp_path, ROLLS)
    (remedy,) = headlines(game, only="seats")[0].remedies
    assert (remedy["rules"], remedy["verdict"]) == ({"seat_bonus": [0, 4]}, "met")
    assert [share.value for share in remedy["after"]] == pytest.approx([0.5, 0.5])
    tuned = boardsim.tune(game, over={"seat_bonus[1]": range(7)}, games=256, store=tmp_path / "run")
    assert (tuned.best, tuned.verdict, tuned.ties) == ({"seat_bonus[1]": 4}, "met", [])
    assert (remedy["agent"], tuned.confirmed_by) == ("expert", "expert")
    assert tuned.miss.high == pytest.approx(0, abs=1e-6)
    assert "(exact)" in boardsim.load(tmp_path / "run").findings[0].text
