"""A verdict is only as good as the play behind it."""

import json
from collections import Counter
from dataclasses import replace

import pytest

import boardsim
from boardsim.experiment import fitter
from boardsim.experiment.fits import covering
from boardsim.experiment.sample import Sample
from boardsim.fitting import cache
from boardsim.kit.definition import OwnDefinition
from boardsim.stats.estimate import Estimate
from boardsim.studies import compare
from boardsim.studies.balance import effort
from boardsim.studies.balance.measurement import Measurement
from tests.kit import games
from tests.kit.support import example, headlines, written

pytestmark = pytest.mark.usefixtures("enough_games_to_decide")


@pytest.fixture
def unsolved(monkeypatch):
    monkeypatch.setattr(OwnDefinition, "may_be_solved", False)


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
