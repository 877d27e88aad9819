"""The measures of a balance study, on games whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import boardsim
from boardsim.stats.courses import sum_courses
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance import effort
from tests.pergola.drawn_rules import all_tools_alike


def ask(game, question, **arguments):
    return boardsim.balance(game, **{"effort": "quick", "only": question} | arguments).findings


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.fixture
def tiny_effort(monkeypatch):
    quick = effort.EFFORTS["quick"]
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(quick, cheap_games=32, style_games=6400))
    monkeypatch.setattr("boardsim.studies.balance.robustness.variants_of", lambda study: {})


def test_a_planted_seat_bonus_is_found_at_its_size():
    plain, planted = (
        ask(boardsim.game("azul", seat_bonus=[0, bonus]), "seats", agents="random", seed=bonus)[0]
        for bonus in (0, 3)
    )
    assert (plain.verdict, planted.verdict, planted.subject) == ("fair", "unfair", "seat 2")
    found = planted.estimates["margin[1]"].value - plain.estimates["margin[1]"].value
    assert found == pytest.approx(3, abs=0.05)


@pytest.mark.usefixtures("tiny_effort")
@pytest.mark.parametrize("players", [2, 4])
def test_with_no_effect_a_family_of_intervals_covers_95_times_in_100(players):
    # With all tools alike and nothing to share, no seat differs from another.
    tools = all_tools_alike(players, "single_magnolia", "ladybug").rules["edition"]["tools"]
    edition = {"tools": tools, "leaves": [], "pond": [["bee"]]}
    game = boardsim.game("pergola", players, turns=4, edition=edition)
    runs = [ask(game, "seats", agents="random", seed=s, threads=1)[0].estimates for s in range(300)]
    for name, truth in (("win_share", 1 / players), ("margin", 0)):
        held = [
            all(covers(run[f"{name}[{seat}]"], truth) for seat in range(players)) for run in runs
        ]
        assert 0.92 <= np.mean(held) <= 0.985, name


def test_avoiding_a_bonus_that_scores_nothing_costs_nothing(monkeypatch):
    monkeypatch.setattr("boardsim.studies.balance.robustness.variants_of", lambda study: {})
    game = boardsim.game("pergola", drop_bonuses={"sets": {"points": 0}, "jars": {"points": 9}})
    found = {finding.subject: finding for finding in ask(game, "strategies")}
    assert found["avoid=sets_bonus"].verdict == "needless"
    assert covers(found["avoid=sets_bonus"].estimates["win_share"], 0.5)
    assert found["avoid=jars_bonus"].verdict == "needed"
    assert found["prefer=sets_bonus"].verdict == "not_dominant"


def coin_game(tools):
    """One solo turn, in which only the tool's lavender leaves score, at 2 points each."""
    none = {"shovels": [], "rakes": [], "trowels": []}
    edition = {"tools": none | {"hoes": tools}, "leaves": [], "pond": [["bee"]]}
    return boardsim.game("pergola", 1, turns=1, lavender_leaves_per_gift=9, edition=edition)


LEAF, BLANK = ["lavender_leaf", "frog_lantern"], ["frog_lantern", "frog_lantern"]


@pytest.mark.parametrize(
    ("tools", "agent", "truth"),
    [
        # All four tools are in the row, so their order decides nothing for a random pick.
        ([LEAF, LEAF, BLANK, BLANK], "random", 0),
        # Of four drawn from forty, the mean has (40 - 4) / 39 / 4 of the variance of one.
        ([LEAF, BLANK] * 20, "random", 36 / 39 / 4),
        # Greedy takes a leaf if there is one, so the row decides all.
        ([LEAF, *[BLANK] * 7], "greedy", 1),
    ],
)
def test_luck_has_its_known_share(tools, agent, truth):
    luck = ask(coin_game(tools), "luck", agents=agent)[0].estimates["luck"]
    assert luck.value == pytest.approx(truth, abs=0.03)
    assert luck.low - 1e-9 <= truth <= luck.high + 1e-9


def test_luck_adds_up_to_all_when_the_players_never_vary():
    def steady(state, rng):
        actions = state.legal_actions()
        return actions[len(actions) // 3]

    estimates = ask(boardsim.game("azul", max_rounds=2), "luck", agents=steady)[0].estimates
    assert covers(estimates["luck"], 1)
    assert estimates["luck"].value == pytest.approx(
        sum(estimates[f"round[{n}]"].value for n in (1, 2))
    )


def synthetic_courses(carry, seed, games=6400, edge=0):
    """Two rounds and two seats. Each point of lead adds `carry` points in the second."""
    random = np.random.default_rng(seed)
    first = random.normal([edge, 0], 100, (games, 2))
    second = random.normal([edge, 0], 100, (games, 2)) + carry * first
    return sum_courses(np.rint(np.stack([first, first + second], axis=1)).astype(int))


@pytest.mark.parametrize("carry", [-0.5, 0, 0.4])
def test_runaway_recovers_a_planted_feedback(carry):
    sums = synthetic_courses(carry, 1, games=64_000)

    def leader_wins(weight_of_lead, noise):
        return 0.5 + np.arctan(weight_of_lead / noise) / np.pi

    actual, null = leader_wins(1 + carry, 1), leader_wins(1, np.hypot(1, carry))
    assert sums["carry"].estimates()[0].value == pytest.approx(carry, abs=0.02)
    assert sums["leader wins"].shares(12)[0].value == pytest.approx(actual, abs=0.008)
    assert sums["excess"].estimates()[0].value == pytest.approx(actual - null, abs=0.008)
    changes = [each.value for each in sums["lead changes"].estimates()]
    assert changes == pytest.approx([1 - actual, 1 - null], abs=0.008)


def test_a_seats_steady_edge_is_not_taken_for_a_snowball():
    runs = [synthetic_courses(0, seed, games=1600, edge=80) for seed in range(300)]
    for name in ("excess", "carry"):
        assert 0.92 <= np.mean([covers(run[name].estimates()[0], 0) for run in runs]) <= 0.98


def test_ratios_are_exact_and_agree_with_student():
    values = np.random.default_rng(0).integers(-(10**12), 10**12, (500, 1))
    (merged,) = (Ratios.of(values[:200]) + Ratios.of(values[200:])).estimates()
    expected = stats.ttest_1samp(values[:, 0], 0).confidence_interval()
    assert (merged.low, merged.high) == pytest.approx(tuple(expected))


def test_a_share_of_nothing_is_not_certain():
    never, unseen = Ratios.of(np.zeros((100, 2), int), [1, 0]).shares()
    assert (never.value, unseen) == (0, None)
    assert 0.03 < never.high < 0.05
