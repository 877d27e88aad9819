"""The questions hold under unusual ways to end and score a game."""

from dataclasses import replace

import pytest

import boardsim
from boardsim.studies.balance import effort
from tests.conftest import SMALL
from tests.kit.support import headlines, written

pytestmark = pytest.mark.usefixtures("enough_games_to_decide")


DICE = """
    actions = ("roll",)
    lead_to_win = kit.Rule(1000)
    for_the_leader = kit.Rule(0, low=-9)
    sudden_odds = kit.Rule(1000)
    has_ended = kit.Field()

    def apply(self, action, chance):
        leads = self.round > 6 and self.gold[self.player] > self.gold[1 - self.player] + 3
        self.gold[self.player] += chance.roll(6) + self.for_the_leader * leads
        if self.player == 1:
            is_sudden = self.round == 1 and chance.roll(self.sudden_odds) == 1
            self.has_ended = is_sudden or abs(self.gold[0] - self.gold[1]) >= self.lead_to_win
        self.end_turn()

    def is_over(self):
        return self.has_ended == 1 or self.round > (12 if self.lead_to_win == 1000 else 60)
    """


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ({}, "neutral"),
        ({"lead_to_win": 8}, "neutral"),
        ({"sudden_odds": 4}, "neutral"),
        ({"for_the_leader": 3}, "snowball"),
        ({"for_the_leader": 3, "sudden_odds": 20}, "snowball"),
        ({"for_the_leader": -2, "sudden_odds": 20}, "catch_up"),
    ],
)
def test_the_way_that_a_game_ends_neither_makes_nor_hides_a_snowball(
    tmp_path, monkeypatch, rules, verdict
):
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(SMALL, cheap_games=32_000, slowest_job=9))
    game = boardsim.game(written(tmp_path, DICE), **rules)
    assert headlines(game, only="runaway", agents="random")[1]["runaway"]["verdict"] == verdict


def test_the_leaders_wins_include_the_tie_break(tmp_path):
    """Counting all flips gives 59 wins in 80, and 67.5 if ties were shared."""
    body = """
        actions = ("flip",)
        halfway = kit.Field(per_seat=True)

        def apply(self, action, chance):
            self.gold[self.player] += chance.roll(2)
            if self.round == 2:
                self.halfway[self.player] = self.gold[self.player]
            self.end_turn()

        def is_over(self):
            return self.round > 4

        def tie_break(self, seat):
            return -self.halfway[seat]
        """
    study, _ = headlines(written(tmp_path, body), only="runaway", agents="random")
    wins = study.findings[0].estimates["leader_wins"]
    assert wins.low < 59 / 80 < wins.high < 67.5 / 80


def test_the_only_way_to_a_rare_win_is_needed(tmp_path):
    body = """
        seats = 1
        actions = ("map", "walk")
        options = (kit.Option("map", "map"),)

        def apply(self, action, chance):
            self.gold[0] = action == 0 and chance.roll(1000) <= 15
            self.end_turn()

        def is_over(self):
            return self.round > 1

        def is_won(self):
            return self.gold[0] == 1
        """
    study = boardsim.balance(
        written(tmp_path, body),
        only="strategies",
        agents="skilled",
        effort="quick",
        precision="0.3%",
    )
    assert study.findings[0].verdict == "needed"


def test_the_largest_part_of_a_score_may_be_a_cost(tmp_path):
    body = """
        actions = ("drive",)
        score_parts = ("drives", "birdies")

        def apply(self, action, chance):
            self.gold[self.player] += 5 + chance.roll(6)
            self.end_turn()

        def score(self, seat):
            return -self.gold[seat], 1
        """
    _, found = headlines(written(tmp_path, body), only="components", agents="random")
    assert "The largest part of a winning score is drives" in found["components"]["text"]


def test_a_kind_between_two_others_leans_on_nothing(tmp_path):
    body = """
        actions = ("red", "blue")
        score_parts = ("red", "blue")
        blue = kit.Field(per_seat=True)

        def apply(self, action, chance):
            (self.blue if action else self.gold)[self.player] += chance.roll(6)
            self.end_turn()

        def score(self, seat):
            return self.gold[seat], self.blue[seat]
        """
    study, _ = headlines(written(tmp_path, body), only="ways", agents="random")
    commonest = max(study.findings, key=lambda each: each.estimates["share"].value)
    assert commonest.subject == "nothing in particular"
