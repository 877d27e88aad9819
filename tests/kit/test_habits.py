"""A habit that the agents have fallen into is no edge in the rules."""

import pytest

import boardsim
from boardsim.experiment.habits import may_be_a_habit
from boardsim.fitting import cache
from boardsim.games.registry import vary
from boardsim.studies.balance.questions import roles
from tests.kit.support import example, headlines, written

pytestmark = pytest.mark.usefixtures("enough_games_to_decide")


CHICKEN = """
    plays_for = "points"
    actions = (kit.Action("go {way}", way=("aside", "on"), secret=True),)
    pick = kit.Secret(("aside", "on"))

    def apply(self, action, chance, way):
        self.pick[self.player] = way
        if self.player == 1:
            for seat in range(2):
                gains = (6, 4, 10, 0)[2 * self.pick[seat] + self.pick[1 - seat]]
                self.gold[seat] = chance.roll(6) + gains
        self.end_turn()

    def is_over(self):
        return self.round > 1
    """
LOWEST_BID = """
    seats = 3
    actions = (kit.Action("bid {number}", number=range(4), secret=True),)
    bid = kit.Secret(range(4))

    def apply(self, action, chance, number):
        self.bid[self.player] = number
        if self.player == 2:
            for lowest in range(4):
                if (self.bid == lowest).sum() == 1:
                    self.gold[(self.bid == lowest).argmax()] += chance.roll(3)
                    break
            self.bid[:] = -1
        self.end_turn()
    """
MASKS = """
    seats = 3
    actions = ("wait",)
    lead = kit.Rule(0, high=5)
    mask = kit.Field(per_seat=True, names=("fox", "owl", "elk"), start=-1, role=True)

    def setup(self, chance):
        first = chance.roll(3)
        for seat in range(3):
            self.mask[seat] = (first + seat) % 3

    def apply(self, action, chance):
        self.gold[self.player] += chance.roll(6) + self.lead * (self.mask[self.player] == 0)
        self.end_turn()
    """


@pytest.mark.parametrize(
    ("body", "seconds", "reason"),
    [
        (CHICKEN, 8, "may be only a habit"),
        (LOWEST_BID, 8, "may be only a habit"),
        (LOWEST_BID, 30, "a fit with habits of its own"),
    ],
    ids=["for points", "fits alike", "fits apart"],
)
def test_a_habit_of_the_agents_is_no_edge_of_a_seat(tmp_path, monkeypatch, body, seconds, reason):
    """The rules treat all seats alike, but good players do best to take different parts."""
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", seconds)
    found = headlines(written(tmp_path, body), only="seats")[1]["seats"]
    assert (found["verdict"], found["play"]) == ("undecided", "doubtful")
    assert reason in found["text"]


def test_with_secret_actions_beginners_must_lean_the_same_way(tmp_path):
    claim, opposite = {("Seat 3", True)}, {("Seat 1", True), ("Seat 3", False)}
    games = boardsim.game(written(tmp_path, LOWEST_BID)), example("race", 3), example("race", 2)
    found = [
        [may_be_a_habit(game, claim, 0.02, lambda *_, own=shown: own) for game in games]
        for shown in (set(), opposite, claim)
    ]
    assert found == [[True, True, False], [True, False, False], [False, False, False]]


def test_tune_does_not_mend_a_habit(tmp_path, monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 8)
    tuned = boardsim.tune(written(tmp_path, CHICKEN), over={"seat_bonus[1]": [0, 6]}, games=2000)
    assert tuned.verdict == "undecided"
    assert "may be only a habit" in tuned.findings[0].text


def test_an_edge_that_beginners_show_too_is_no_habit(tmp_path):
    _, found = headlines(boardsim.game(written(tmp_path, MASKS), lead=2), only="roles")
    assert found["roles"]["verdict"] == "flagged"


def test_a_role_that_only_the_fits_favor_gets_no_verdict(tmp_path, monkeypatch):
    """The fitted agents' games stand for a habit: they are played under rules that favor it."""
    game, usual = boardsim.game(written(tmp_path, MASKS)), roles.role_job

    def favoring(game, agents, deals):
        is_fitted = agents[0].name == "skilled"
        return usual(vary(game, {"lead": 2}) if is_fitted else game, agents, deals)

    monkeypatch.setattr(roles, "role_job", favoring)
    found = headlines(game, only="roles")[1]["roles"]
    assert (found["verdict"], found["play"]) == ("undecided", "doubtful")
    assert "may be only a habit" in found["text"]
