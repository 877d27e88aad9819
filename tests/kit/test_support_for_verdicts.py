"""No verdict says more than its games show."""

from dataclasses import replace

import pytest

import boardsim
from boardsim.agents.seating import resolve_agent
from boardsim.experiment import handicaps
from boardsim.fitting import cache
from boardsim.kit.definition import OwnDefinition
from boardsim.play.chunks import play_whole
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.stats import intervals
from boardsim.stats.intervals import Moments
from boardsim.studies.balance import effort
from tests.conftest import SMALL
from tests.kit.support import example, written

pytestmark = pytest.mark.usefixtures("small_effort")

MINE = """
actions = ("dig", "pan", "blast", "rest")
options = tuple(kit.Option(name, name) for name in actions)
def is_legal(self, action):
    return action != 2
def apply(self, action, chance):
    self.gold[self.player] += chance.roll(6) * (action < 3)
    self.end_turn()
"""
MEND = """
seats = 1
actions = ("wait", "mend")
options = (kit.Option("mend", "mend"),)
prize = kit.Rule(1, high=10_000)
def apply(self, action, chance):
    self.gold[0] += action == 1 and chance.roll(6) > 2
    self.end_turn()
def score(self, seat):
    return self.prize * (self.gold[0] == 2)
"""
# Greedy has to choose between two equal ways at each turn.
WAYS = """
actions = ("left", "right")
rounds = kit.Rule(1)
def apply(self, action, chance):
    self.gold[self.player] += 2 - self.player
    self.end_turn()
def is_over(self):
    return self.round > self.rounds
"""


def verdicts(game, question):
    study = boardsim.balance(game, only=question, effort="quick", agents="greedy", tolerance="10%")
    return study.headlines[0], {each.subject: each.verdict for each in study.findings}


def test_an_option_that_is_not_offered_or_not_taken_is_not_tested(tmp_path):
    headline, found = verdicts(written(tmp_path, MINE), "strategies")
    assert [found[each] for each in ("avoid=blast", "prefer=blast", "avoid=rest")] == [
        "not_tested"
    ] * 3
    assert (found["prefer=rest"], found["avoid=dig"] != "not_tested") == ("not_dominant", True)
    assert '"blast" and "rest"' in headline["text"].partition("Not tested")[2]


@pytest.mark.parametrize("prize", [1, 10_000])
def test_a_solo_tolerance_follows_the_scores(tmp_path, prize, monkeypatch):
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(SMALL, style_games=4000))
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 1.5)
    game = boardsim.game(written(tmp_path, MEND), prize=prize)
    study = boardsim.balance(game, only="strategies", effort="quick", tolerance="10%")
    assert {each.subject: each.verdict for each in study.findings}["avoid=mend"] == "needed"
    assert study._sections[0].charts[0].tolerance == pytest.approx(prize / 10)


def test_identical_games_are_one_observation(tmp_path):
    path = written(tmp_path, WAYS)
    result = boardsim.simulate(path, agents="greedy", games=2000)
    assert result.win_share[0] == intervals.share(Moments(4, 4, 4))
    assert "2,000 games held only 4 different ones" in result.notes[0]
    headline, _ = verdicts(path, "seats")
    assert (headline["verdict"], "held only 4" in headline["text"]) == ("undecided", True)
    assert verdicts(boardsim.game(path, rounds=8), "seats")[0]["verdict"] == "unfair"


def test_many_different_games_are_counted_however_the_run_is_cut(tmp_path):
    game = boardsim.game(written(tmp_path, WAYS), rounds=6)
    whole = boardsim.simulate(game, agents="greedy", games=40_000, threads=1)
    for games in (100, 40_000):
        boardsim.simulate(game, agents="greedy", games=games, store=tmp_path / "run")
    assert boardsim.load(tmp_path / "run").win_share == whole.win_share
    assert whole._distinct == pytest.approx(2**12, rel=0.15)


def test_games_of_chance_and_of_random_agents_all_count(tmp_path):
    for game, agent in ((example("bluff"), "greedy"), (written(tmp_path, WAYS), "random")):
        assert boardsim.simulate(game, agents=agent, games=5000)._distinct == 5000


DUEL = """
    actions = ("go",)
    head_start = kit.Rule(6)
    sides = kit.Rule(9)
    luck = kit.Rule(0)

    def apply(self, action, chance):
        if self.player == 0:
            # The first seat scores far more on average, but only in games that it wins anyway.
            is_lucky = chance.roll(50) <= self.luck
            self.gold[0] = self.head_start + chance.roll(self.sides) + 200 * is_lucky
        else:
            self.gold[1] = chance.roll(self.sides)
        self.end_turn()

    def is_over(self):
        return self.round > 1
    """


def remedies(path, monkeypatch, **rules):
    monkeypatch.setattr(OwnDefinition, "may_be_solved", False)
    asked = {"only": "seats", "effort": "quick", "agents": "random", "tolerance": 0.03}
    return boardsim.balance(boardsim.game(path, **rules), **asked).remedies


@pytest.mark.parametrize(("head_start", "luck"), [(6, 0), (6, 1), (40, 0)])
def test_a_bonus_follows_the_wins_and_not_the_mean_scores(tmp_path, monkeypatch, head_start, luck):
    (found,) = remedies(written(tmp_path, DUEL), monkeypatch, head_start=head_start, luck=luck)
    assert (found["rules"]["seat_bonus"], found["verdict"]) == ([0, head_start], "met")


@pytest.mark.parametrize(("tie_break", "of_ties"), [("seat", 0), ("-seat", 1), ("0", 0.5)])
def test_a_rescored_tie_goes_as_the_real_ones_do(tmp_path, tie_break, of_ties):
    path = written(tmp_path, f"{DUEL}\n    def tie_break(self, seat):\n        return {tie_break}")
    game = boardsim.game(path, head_start=2)
    setup = make_setup(game, [resolve_agent(game, "random")] * 2)
    sums = play_whole(handicaps.rescoring(Job([setup], range(40_000))), 0, 1)
    guessed = handicaps._Trial(handicaps.Handicap((0, 0)), sums, has_rule=False).nearby
    assert len(guessed) == 5
    for ((first, second), _), shares in guessed.items():
        leads = [2 + first - second + one - other for one in range(9) for other in range(9)]
        exact = (sum(lead > 0 for lead in leads) + of_ties * leads.count(0)) / len(leads)
        assert shares.tolist() == pytest.approx([exact, 1 - exact], abs=0.01)


def test_a_bonus_that_only_makes_ties_is_no_remedy(tmp_path, monkeypatch):
    found = remedies(written(tmp_path, DUEL), monkeypatch, sides=1)
    assert [each["verdict"] for each in found] in ([], ["not_met"])
