"""Who stands behind a verdict, when play stops, and what is offered as a remedy."""

import re
from dataclasses import replace

import numpy as np
import pytest

import boardsim
from boardsim import Estimate
from boardsim.experiment.duels import Band
from boardsim.stats.stopping import Open, worth_doubling
from boardsim.studies.balance import effort, robustness
from boardsim.studies.balance.headlines import contradict
from boardsim.studies.balance.questions.remedy import Remedy
from tests.conftest import SMALL
from tests.pergola.drawn_rules import all_tools_alike


@pytest.fixture
def study(monkeypatch):
    """Asks one question with these changes to a small effort."""

    def ask(game="azul", only="seats", with_remedy=False, **changes):
        fields = {name: changes.pop(name) for name in vars(SMALL).keys() & changes.keys()}
        with monkeypatch.context() as patch:
            patch.setitem(effort.EFFORTS, "quick", replace(SMALL, **fields))
            patch.setattr(robustness, "variants_of", lambda study: {})
            if not with_remedy:
                patch.setattr(Remedy, "judge", lambda *_: None)
            return boardsim.balance(game, effort="quick", only=only, **changes)

    return ask


def test_no_headline_is_from_weak_play(study):
    headlines = study(only=None).headlines
    assert len(headlines) == 8
    assert all(re.match("skilled|expert", each["agent"]) for each in headlines)


def test_beginners_do_not_decide_what_good_players_leave_open(study):
    result = study(cheap_games=5000, seed=5)
    assert [f.verdict for f in result.findings] == ["fair", "unfair", "undecided", "undecided"]
    (headline,) = result.headlines
    assert (headline["agent"], headline["verdict"]) == (SMALL.checker, "undecided")
    assert re.search(r"About [\d,]+ games, or roughly \d+ seconds? on two cores", headline["text"])


def test_a_named_agent_plays_every_question_and_a_weak_one_is_called_so(study):
    result = study(only=None, agents="greedy")
    assert {f.agent for f in result.findings} == {"greedy"}
    assert all("only shows how beginners fare" in each["text"] for each in result.headlines)


def test_a_headline_takes_no_side_if_the_checker_contradicts_it(study):
    # Under this noise the first seat has hardly an edge.
    result = study(skilled_games=12_800, checker="greedy:noise=1", check_games=64_000)
    *_, skilled, checker = result.findings
    assert (skilled.verdict, checker.verdict) == ("unfair", "fair")
    (headline,) = result.headlines
    assert headline["verdict"] == "disputed"
    for finding in (skilled, checker):
        assert f"{finding.estimates['win_share[0]'].value:.1%}" in headline["text"]


@pytest.mark.parametrize(
    ("main", "check", "expected"),
    [
        ((0.56, 0.01), (0.50, 0.02), True),
        ((0.50, 0.01), (0.56, 0.03), True),
        ((0.56, 0.01), (0.44, 0.03), True),
        ((0.56, 0.01), (0.50, 0.06), False),  # too few games to tell
        ((0.56, 0.01), (0.62, 0.02), False),  # the same edge, only larger
        ((0.49, 0.002), (0.51, 0.002), False),  # both even
    ],
)
def test_what_counts_as_a_contradiction(main, check, expected):
    figures = ([Estimate(share, share - by, share + by)] for share, by in (main, check))
    assert contradict(*figures, Band(0.5, 0.02, True)) == expected


def test_play_doubles_while_a_question_is_open_and_no_longer(study):
    def games(**changes):
        (finding,) = study(
            agents="skilled", **{"looks": 8, "patience": 99, "seed": 7} | changes
        ).findings
        return finding.games, finding.verdict

    assert games(game=boardsim.game("azul", seat_bonus=[20])) == (320, "unfair")
    settled, verdict = games()
    assert verdict == "unfair"
    assert settled in [320 << n for n in range(1, 7)]
    assert games(looks=2) == (640, "undecided")
    assert games(patience=0.001) == (320, "undecided")


def test_later_looks_give_the_figures_of_the_same_games_in_one_run(study, tmp_path):
    asked = {"agents": "skilled", "looks": 8, "patience": 99, "only": "seats,runaway", "seed": 1}
    result = study(**asked, threads=1)
    found = result.findings[0]
    whole = boardsim.simulate("azul", agents="skilled", games=found.games, seed=1)
    assert found.games > SMALL.skilled_games
    assert found.estimates["win_share[0]"].value == whole.win_share[0].value
    for _ in range(2):
        assert study(**asked, threads=3, store=tmp_path).findings == result.findings


def test_the_budget_goes_to_what_is_nearest_to_a_decision():
    jobs = {"far": Open(1, 100), "near": Open(1, 2), "dear": Open(9, 1), "next": Open(2, 3)}
    assert worth_doubling(jobs, 5) == ["near", "next"]
    assert worth_doubling(jobs, 0.5) == []


def test_intervals_cover_the_truth_wherever_play_stops(study):
    # No seat differs from another, and the band is so narrow that only an error stops play early.
    tools = all_tools_alike(2, "single_magnolia", "ladybug").rules["edition"]["tools"]
    game = boardsim.game(
        "pergola", turns=2, edition={"tools": tools, "leaves": [], "pond": [["bee"]]}
    )
    asked = {"agents": "random", "looks": 4, "patience": 99, "tolerance": 0.0001, "threads": 1}
    runs = [study(game, **asked, seed=seed).findings[0] for seed in range(300)]
    missed = [
        not f.estimates["win_share[0]"].low <= 0.5 <= f.estimates["win_share[0]"].high for f in runs
    ]
    assert 0.01 <= np.mean(missed) <= 0.06
    assert len({finding.games for finding in runs}) > 2


@pytest.mark.parametrize("planted", [[0, 9], [7, 0, 12]])
def test_a_remedy_undoes_a_planted_bonus_and_is_a_rule_file(study, planted):
    game = boardsim.game("azul", len(planted), seat_bonus=planted, row_bonus=3)
    result = study(game, with_remedy=True, agents="greedy", patience=0.1, tolerance=0.03)
    (found,) = result.remedies
    bonuses = found["rules"]["seat_bonus"]
    assert (found["agent"], found["verdict"], found["rules"]["row_bonus"]) == ("greedy", "met", 3)
    assert f"seat_bonus {planted} → {bonuses}" in found["text"]
    assert f"Proposal: give the second player {bonuses[1]} points" in found["text"]
    mended = boardsim.game("azul", found["players"], found["rules"])
    shares = boardsim.simulate(mended, agents="greedy", games=100_000, seed=77).win_share
    assert [each.value for each in shares] == pytest.approx(
        [1 / game.players] * game.players, abs=0.02
    )
    assert found["before"][0] == result.findings[0].estimates["win_share[0]"]


def test_the_checker_confirms_a_remedy_and_even_seats_need_none(study):
    (found,) = study(boardsim.game("azul", seat_bonus=[30]), with_remedy=True).remedies
    assert found["agent"] == SMALL.checker
    assert study(with_remedy=True, agents="random", cheap_games=5000).remedies == []


def test_a_remedy_tells_what_suits_each_skill_and_weighs_the_starters(study):
    result = study(boardsim.game("azul", seat_bonus=[9]), with_remedy=True, deciding=0.5)
    (found,) = result.remedies
    assert [each["agent"] for each in found["by_skill"]] == ["greedy", "skilled", SMALL.checker]
    assert found["by_skill"][-1]["rules"] == found["rules"]
    assert all(1 <= each["rules"]["seat_bonus"][1] <= 3 for each in found["by_skill"])
    weighed = [row[1] for row in result._sections[1].tables[-1].rows]
    assert weighed == ['starter = "rotate"', 'starter = "lowest_score"']


def test_the_strongest_agent_gives_the_verdict_with_both_ends(study):
    asked = {"checker": "greedy:noise=0.9", "check_games": 20_000, "skilled_games": 6400}
    result = study(boardsim.game("azul", seat_bonus=[6]), **asked)
    (headline,), (*_, skilled, checker) = result.headlines, result.findings
    assert (headline["agent"], headline["verdict"]) == (asked["checker"], "unfair")
    for finding in (skilled, checker):
        assert f"{finding.estimates['win_share[0]'].value:.1%}" in result._sections[0].gist
    assert (
        len(result.figures()["Does a seat have an edge: Win share of seat 1, by skill"].data[1].x)
        == 4
    )


def test_a_disputed_edge_gets_no_remedy(study):
    asked = {"skilled_games": 12_800, "checker": "greedy:noise=1", "check_games": 64_000}
    assert study(with_remedy=True, **asked).remedies == []


def test_skilled_alone_flags_no_option(study):
    result = study(only="strategies", style_games=200_000, tolerance=0.1)
    checked = [f for f in result.findings if "check" in f.estimates]
    assert checked
    assert all(f.verdict not in ("needless", "dominant") for f in checked)


def test_a_remedy_that_overshoots_is_not_called_one(study):
    # After one turn the scores are so low that a whole point decides.
    game = boardsim.game("pergola", turns=1)
    (found,) = study(
        game, with_remedy=True, agents="greedy", cheap_games=20_000, patience=0.1
    ).remedies
    assert found["verdict"] == "not_met"
    assert "No bonus in whole points" in found["text"]


@pytest.mark.parametrize("agent", ["random", "greedy:noise=0.5"])
def test_a_lone_weak_agent_does_not_show_that_thinking_backfires(agent):
    result = boardsim.balance("azul", agents=agent, only="skill", effort="quick")
    assert result.headlines[0]["verdict"] == "descriptive"
    assert f"{agent} plays worse than greedy" in result.headlines[0]["text"]
    assert "backfires" not in {finding.verdict for finding in result.findings}
