"""A verdict is only as good as the play behind it."""

import json
from collections import Counter
from dataclasses import replace

import pytest

import boardsim
from boardsim.experiment import fitter
from boardsim.experiment.fits import covering
from boardsim.experiment.habits import may_be_a_habit
from boardsim.experiment.sample import Sample
from boardsim.fitting import cache
from boardsim.games.registry import vary
from boardsim.kit.definition import OwnDefinition
from boardsim.stats.estimate import Estimate
from boardsim.studies import compare
from boardsim.studies.balance import effort
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.questions import roles
from tests.conftest import SMALL
from tests.kit import games
from tests.kit.support import example, written


@pytest.fixture(autouse=True)
def enough_games_to_decide(monkeypatch):
    larger = replace(SMALL, patience=0.5, skilled_games=3200, checker="expert:nodes=50")
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(larger, budgets=(50,)))


@pytest.fixture
def unsolved(monkeypatch):
    monkeypatch.setattr(OwnDefinition, "may_be_solved", False)


def headlines(game, **asked):
    study = boardsim.balance(game, effort="quick", **asked)
    return study, {each["question"]: each for each in study.headlines}


@pytest.mark.parametrize(
    ("body", "rules", "verdict", "favors"),
    [
        (games.COUNTERS, {}, "unfair", 0),
        (games.COUNTERS, {"size": 20}, "unfair", 1),
        (games.COUNTERS, {"seat_bonus": [0, 1]}, "fair", None),
        (games.HANDS, {}, "unfair", 1),
    ],
)
def test_a_solved_game_has_an_exact_verdict(tmp_path, starved, body, rules, verdict, favors):
    study, found = headlines(boardsim.game(written(tmp_path, body), **rules), only="seats")
    assert [found["seats"][key] for key in ("play", "verdict", "favors")] == [
        "exact",
        verdict,
        favors,
    ]
    others = {each.agent: each.verdict for each in study.findings[1:]}
    assert others == dict.fromkeys(
        ["random", "greedy", "skilled:noise=0.1", "skilled"], "descriptive"
    )
    assert study.remedies == []


@pytest.mark.parametrize("seconds", [0.001, 0.05, 1])
@pytest.mark.parametrize(("size", "winner"), [(20, 1), (21, 0), (40, 1)])
def test_a_starved_fit_gives_no_wrong_verdict(
    tmp_path, monkeypatch, unsolved, seconds, size, winner
):
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", seconds)
    game = boardsim.game(written(tmp_path, games.COUNTERS), size=size)
    seats = headlines(game, only="seats")[1]["seats"]
    assert (seats["verdict"], seats["favors"]) in [("undecided", None), ("unfair", winner)]


def test_doubtful_play_gives_no_verdict_and_no_remedy(tmp_path, starved, unsolved):
    study, found = headlines(example("pig"), store=tmp_path / "run")
    for headline in found.values():
        expected = ("exact",) if headline["verdict"] == "not_applicable" else ("doubtful",)
        assert (headline["play"],) == expected
        assert headline["verdict"] in ("undecided", "descriptive", "not_applicable")
    assert {each.verdict for each in study.findings} <= {
        "undecided",
        "descriptive",
        "not_applicable",
    }
    assert "is in doubt: " in found["seats"]["text"]
    assert "--effort standard" in found["seats"]["text"]
    assert study.remedies == []
    assert json.dumps(boardsim.load(tmp_path / "run").to_dict()) == json.dumps(study.to_dict())
    study.save_html(tmp_path / "report.html")


def test_good_play_is_tested_and_judged(tmp_path, monkeypatch, unsolved):
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 3)
    study, found = headlines(written(tmp_path, games.SHOTS), only="seats")
    assert [found["seats"][key] for key in ("play", "verdict", "favors")] == ["tested", "unfair", 0]
    share = next(each for each in study.findings if each.agent == "skilled").estimates[
        "win_share[0]"
    ]
    assert share.low < 3 / 4 < share.high
    kinds = [trial.kind for trial in study._play_tests[0].trials]
    assert kinds == ["plain", "plain", "second fit", "search", "challenger"]


@pytest.mark.parametrize(("bot", "play"), [("random", "tested"), ("skilled", "doubtful")])
def test_a_benchmark_must_be_beaten(cli, bot, play):
    asked = "--effort", "quick", "--only", "seats", "--agents", "greedy", "--json"
    (seats,) = cli("balance", "azul", "--benchmark", bot, *asked).json()["headlines"]
    assert (seats["play"], "your benchmark" in seats["text"]) == (play, play == "doubtful")


def test_a_game_that_was_never_won_has_stalled(tmp_path, starved, unsolved):
    success = headlines(written(tmp_path, games.LOCK), only="success")[1]["success"]
    assert (success["play"], "hardly ever wins" in success["text"]) == ("doubtful", True)


PICKS = """
    actions = ("little", "much")
    edge = kit.Rule(0)

    def apply(self, action, chance):
        self.gold[self.player] += action * (2 + self.edge * (self.player == 0))
        self.end_turn()
    """


def test_play_that_always_ties_has_stalled(tmp_path, monkeypatch, unsolved):
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 3)
    with_a_die = PICKS.replace("self.end_turn()", "chance.roll(6)\n        self.end_turn()")
    seats = headlines(written(tmp_path, with_a_die), only="seats")[1]["seats"]
    assert (seats["play"], "its games are ties" in seats["text"]) == ("doubtful", True)


def test_a_forced_win_gets_no_remedy_whatever_its_margin(tmp_path):
    study, found = headlines(boardsim.game(written(tmp_path, PICKS), edge=2), only="seats")
    assert (found["seats"]["verdict"], study.remedies, list(found)) == ("unfair", [], ["seats"])


@pytest.mark.parametrize(
    ("second", "verdict", "expected", "withheld"),
    [
        (0.62, "unfair", "unfair", False),
        (0.585, "undecided", "undecided", False),
        (0.5, "fair", "undecided", True),
    ],
)
def test_a_verdict_needs_both_fits_and_its_interval_covers_both(
    second, verdict, expected, withheld
):
    sample = Sample("skilled", 1000, 1, False, False, 0, [1000, 1000], [])

    def found(share, verdict):
        return Measurement(
            sample, {"share": Estimate(share, share - 0.01, share + 0.01)}, "", verdict
        )

    both = covering(found(0.6, "unfair"), found(second, verdict))
    assert (both.verdict, both.is_withheld, both.sample.games) == (expected, withheld, 2000)
    assert (both.first.low, both.first.high) == (min(0.6, second) - 0.01, max(0.6, second) + 0.01)


def test_compare_needs_both_fits_too(monkeypatch):
    measured, measure = [], compare._measure
    monkeypatch.setattr(
        compare, "_measure", lambda *a: measured.append(measure(*a)) or measured[-1]
    )
    compared = boardsim.compare(example("bluff", bet=3), games=4000)
    one, other = (each.differences[0] for each in measured)
    assert one != other
    for finding in compared.findings:
        both = one[finding.subject], other[finding.subject]
        change = finding.estimates["difference"]
        assert (change.low, change.high) == (min(e.low for e in both), max(e.high for e in both))
        assert finding.verdict == "undecided" or change.low * change.high > 0


SIGNS = """
seats = 2
actions = (kit.Action("show {sign}", sign=("rock", "paper", "blade"), secret=True), "nod", "wink")
options = (kit.Option("rock", "show rock"), kit.Option("wink", "wink"))
shown = kit.Secret(("rock", "paper", "blade"))
def is_legal(self, action):
    return (action == 0) == (self.round == 1)
def apply(self, action, chance, sign):
    if action == 0:
        self.shown[self.player] = sign
        if self.player == 1:
            gap = (sign - self.shown[0]) % 3
            self.gold[chance.roll(2) - 1 if gap == 0 else int(gap == 1)] = 1
    self.end_turn()
"""


def test_an_option_that_keeps_a_rival_guessing_is_not_called_needless(tmp_path, monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 20)
    larger = replace(effort.EFFORTS["quick"], style_games=100_000, patience=1)
    monkeypatch.setitem(effort.EFFORTS, "quick", larger)
    study, _ = headlines(written(tmp_path, SIGNS), only="strategies", tolerance=0.05)
    found = {each.subject: each for each in study.findings}
    assert found["avoid=rock"].estimates["win_share"].value > 0.45
    assert (found["avoid=rock"].verdict, found["avoid=wink"].verdict) == ("needed", "needless")


def test_a_benchmark_of_equal_strength_is_not_judged_by_its_first_games():
    def bot(state, stream):
        actions = state.legal_actions()
        return actions[stream.below(10**6) % len(actions)]

    game = boardsim.game("azul")
    asked = {"only": "seats", "agents": "random", "benchmark": bot}
    studies = (headlines(game, seed=seed, **asked)[0] for seed in range(30))
    trials = (study._play_tests[0].trials[0] for study in studies)
    lucky = next(trial for trial in trials if trial.is_failed or trial.games > 600)
    assert not lucky.is_failed


def test_tune_and_compare_give_no_verdict_on_doubtful_play(starved, unsolved):
    tuned = boardsim.tune(
        example("pig"), over={"goal": [100]}, target="mean_rounds=5", tolerance=1000, games=256
    )
    compared = boardsim.compare(example("pig", goal=99), games=256)
    assert {each.verdict for result in (tuned, compared) for each in result.findings} == {
        "undecided"
    }
    assert all("is in doubt: " in " ".join(result.notes) for result in (tuned, compared))


def test_a_baseline_has_had_as_much_practice_as_its_change(monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 0.05)
    orders, fit = [], fitter.fitted_weights
    monkeypatch.setattr(fitter, "fitted_weights", lambda *a: orders.append(a[0]) or fit(*a))
    boardsim.compare(example("bluff", bet=3), games=64)
    continued = [each for each in orders if each.start and not each.is_challenger]
    assert len({each.game for each in continued}) == 2
    assert sorted(Counter(each.start for each in continued).values()) == [2, 2]


ROLLS = """
    actions = ("roll",)
    rolled = kit.Field()

    def apply(self, action, chance):
        self.gold[self.player] += chance.roll(6) + 2 * (self.player == 0)
        self.end_turn()
    """


def test_best_play_confirms_the_remedy_of_a_solved_game(tmp_path):
    path = written(tmp_path, ROLLS)
    (remedy,) = headlines(path, only="seats", tolerance=0.05)[0].remedies
    assert (remedy["rules"], remedy["agent"]) == ({"seat_bonus": [0, 4]}, "expert")
    tuned = boardsim.tune(path, over={"seat_bonus[1]": [2, 4]}, games=4096, tolerance=0.05)
    assert (tuned.best, tuned.confirmed_by, tuned.verdict) == (
        {"seat_bonus[1]": 4},
        "expert",
        "met",
    )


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


def test_a_remedy_for_a_solved_game_is_exact(tmp_path):
    body = """
        actions = ("large", "small")

        def apply(self, action, chance):
            self.gold[self.player] += chance.roll(2 if action else 6) + (self.player == 0)
            self.end_turn()
        """
    game = written(tmp_path, body)
    (remedy,) = headlines(game, only="seats")[0].remedies
    assert (remedy["rules"], remedy["verdict"]) == ({"seat_bonus": [0, 2]}, "met")
    assert [share.value for share in remedy["after"]] == pytest.approx([0.5, 0.5])
    tuned = boardsim.tune(game, over={"seat_bonus[1]": range(5)}, games=256, store=tmp_path / "run")
    assert (tuned.best, tuned.verdict, tuned.ties) == ({"seat_bonus[1]": 2}, "met", [])
    assert tuned.miss.high == pytest.approx(0, abs=1e-6)
    assert "(exact)" in boardsim.load(tmp_path / "run").findings[0].text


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
