import re
import shlex
import sys
from functools import partial

import pytest

import boardsim
from boardsim.report.wording import percent

# The cheapest agent that has a plan.
tune = partial(boardsim.tune, agents="greedy", confirm="greedy")


def test_a_bonus_of_6_for_seat_0_moves_the_fair_handicap_by_6():
    plain, planted = (
        tune(boardsim.game("azul", seat_bonus=[bonus]), over={"seat_bonus[1]": range(13)})
        for bonus in (0, 6)
    )
    assert planted.best["seat_bonus[1]"] == plain.best["seat_bonus[1]"] + 6
    assert plain.verdict == planted.verdict == "met"
    games = [candidate["games"] for candidate in plain.candidates]
    assert games[-1] < max(games)


def test_a_known_column_bonus_is_found_again_from_its_effect():
    known = boardsim.simulate(
        boardsim.game("azul", column_bonus=11), agents="greedy", games=10**5, seed=99
    )
    result = tune(
        "azul", over={"column_bonus": range(21)}, target=f"mean_score[0]={known.mean_score[0]}"
    )
    assert (result.best, result.verdict) == ({"column_bonus": 11}, "met")


def test_the_reported_figure_is_from_a_fresh_seed():
    result = tune("azul", over={"seat_bonus[1]": [2, 9]}, games=2000, seed=5)
    fresh = boardsim.simulate(result.tuned_game, agents="greedy", games=2000, seed=5 + 2**63)
    assert result.confirmed["win_share[0]"].value == fresh.win_share[0].value


def test_it_says_when_no_value_meets_the_target_and_when_several_are_alike():
    result = tune("azul", over={"max_rounds": [50, 60]}, games=20_000)
    assert (result.verdict, len(result.ties)) == ("not_met", 1)
    assert "No value was found" in result.findings[0].text
    assert "cannot be told apart from max_rounds = 60" in result.findings[0].text


def test_a_function_of_the_result_is_brought_to_zero():
    def lead_of_ten(result):
        return result.mean_score[0] - result.mean_score[1] - 10.2

    result = tune(
        "azul", over={"seat_bonus[0]": range(15)}, target=lead_of_ten, tolerance=0.6, games=50_000
    )
    assert (result.best, result.verdict) == ({"seat_bonus[0]": 8}, "met")


def test_a_jar_is_brought_in_line_with_the_others():
    result = tune("pergola", over={"jars.lanterns.points": [2, 12]}, target="equal=jars", games=600)
    assert result.best == {"jars.lanterns.points": 2}
    assert len(result.confirmed) == 4


def test_several_rules_at_once():
    over = {"seat_bonus[1]": range(12), "seat_bonus[2]": range(12)}
    result = tune(boardsim.game("azul", 3, seat_bonus=[4]), over=over, games=16_000, tolerance="3%")
    assert result.verdict == "met"
    assert min(result.best.values()) >= 4


def test_without_optuna_the_message_has_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    assert (
        'pip install ".[optuna]"'
        in cli("tune", "azul", "row_bonus=1..2", "color_bonus=1..2").refusal()
    )


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("azul row_bonus=99..101", "at row_bonus = 101"),
        ("azul row_bonus=1..2 --confirm expart", "did you mean 'expert'"),
        ("azul row_bonus=1..2 --confirm-games 3", "confirm games should be"),
        ("azul row_bonus=1..2 --players 2,3 --confirm greedy,random", "2 agents for 3 players"),
        ("azul players=2..3", "sweep it"),
        ("azul row_bonus=1..2 --target even", "fair, METRIC=VALUE or equal=GROUP"),
        ("azul row_bonus=1..2 --target rounds=6", "did you mean 'mean_rounds'"),
        ("azul row_bonus=1..2 --target mean_rounds=six", "should be a number"),
        ("azul row_bonus=1..2 --target shared=5", "is a share"),
        ("pergola turns=9..10 --target equal=jar", "did you mean 'jars'"),
        ("pergola turns=9..10 --target equal=jars --agents random", "any but random"),
        ("pergola turns=9..10 --players 1", "give a target"),
    ],
)
def test_a_bad_request_is_refused_before_the_first_game(cli, arguments, complaint):
    assert complaint in cli("tune", *arguments.split(), "--games", "1e12").refusal()


def test_skilled_searches_and_an_expert_confirms_on_fresh_deals():
    result = boardsim.tune("azul", over={"seat_bonus[1]": [2, 30]}, games=256, seed=5)
    assert (result.agents, result.confirmed_by) == (["skilled"], "expert:nodes=1000")
    for game, found in ((result.tuned_game, result.confirmed), ("azul", result.before)):
        fresh = boardsim.simulate(game, agents=result.confirmed_by, games=256, seed=5 + 2**63)
        assert found["win_share[0]"] == fresh.win_share[0]
    assert "seat_bonus [0, 0] → [0, 2]" in result.findings[0].text
    assert result.verdict == "undecided"
    assert result.findings[0].games_to_settle > 256


def test_the_confirmer_picks_among_the_best_values():
    over = {"seat_bonus[1]": [0, 2, 9, 30]}
    assert tune("azul", over=over, agents="random", confirm="random", games=9000).best == {
        "seat_bonus[1]": 0
    }
    assert tune("azul", over=over, agents="random", games=9000).best == {"seat_bonus[1]": 2}


def test_the_verdict_is_the_confirmers():
    result = tune("azul", over={"seat_bonus[1]": [0, 9]}, agents="random", games=40_000)
    assert (result.best, result.verdict) == ({"seat_bonus[1]": 0}, "not_met")
    assert "It looked right with random" in result.findings[0].text
    # It was plain at the first of four looks.
    assert result.findings[0].games == 5000


@pytest.mark.parametrize(("bonuses", "side"), [([-9, -8], "high"), ([8, 9], "low")])
def test_a_miss_has_its_direction_and_its_size(bonuses, side):
    result = tune("azul", over={"seat_bonus[1]": bonuses}, games=2000)
    size = abs(100 * result.confirmed["win_share[0]"].value - 50)
    assert f"{size:.1f} percentage points too {side}" in result.findings[0].text
    assert "a better value may lie beyond" in result.findings[0].text


def test_one_value_is_judged_by_its_worst_number_of_players(cli):
    flags = ("--games", 2000, "--agents", "greedy", "--confirm", "greedy", "--players", "2,3")
    printed = cli("tune", "azul", "seat_bonus[0]=-3..0", *flags, "--json").json()
    misses = {
        name: abs(share["value"] - 1 / int(name.split()[2]))
        for name, share in printed["confirmed"].items()
    }
    assert (printed["players"], len(misses)) == ([2, 3], 4)
    assert printed["miss"]["value"] == pytest.approx(max(misses.values()))
    assert cli(*shlex.split(printed["command"])[1:], "--json").json()["miss"] == printed["miss"]
    shown = cli("tune", "azul", "seat_bonus[0]=-3..0", *flags).out
    assert re.findall(r"^(\d) +(before|after)", shown, re.MULTILINE) == [
        (players, when) for players in "23" for when in ("before", "after")
    ]


def test_a_figure_is_printed_with_one_interval():
    result = tune("azul", over={"seat_bonus[1]": [8, 9]}, games=2000, confirm_games=2000)
    assert percent(result.confirmed["win_share[0]"]) in result.findings[0].text


def test_a_metric_keeps_its_meaning_if_the_tuned_rule_adds_a_score_part():
    shape = [{"spaces": ["l1 c1"], "points": 0}]
    result = tune("azul", over={"shape_bonuses": [shape]}, target="mean_part[rows]=2", games=500)
    fresh = boardsim.simulate(result.tuned_game, agents="greedy", games=500, seed=2**63 + 2**61)
    rows = sum(parts["rows"] for parts in fresh.mean_score_parts) / 2
    assert result.confirmed["mean_part[rows]"].value == pytest.approx(rows)


def test_a_function_is_asked_about_all_the_fresh_games():
    """The mean of its values on parts of them would be another figure."""
    result = tune("azul", over={"row_bonus": [2]}, target=lambda r: r.games, games=1024)
    assert result.miss.value == result.findings[0].games


def test_a_rule_that_stays_is_not_told_as_a_handicap():
    result = tune("azul", over={"column_bonus": [7]}, games=256)
    assert "gains a bonus" not in result.findings[0].text


def test_a_tolerance_in_percent_is_of_the_wanted_value():
    asked = {"over": {"column_bonus": [7]}, "games": 256, "tolerance": "5%"}
    assert tune("azul", target="mean_score[0]=50", **asked).tolerance == 2.5
    with pytest.raises(boardsim.InputError, match="a percentage of 0"):
        tune("azul", target="mean_score[0]=0", **asked)
