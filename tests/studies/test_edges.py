"""What the studies say of few games, one-sided games, long games and games that are cut short."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

import boardsim
from boardsim.fitting.self_play import SEED
from boardsim.play import chunks
from boardsim.report.figures import figure_of
from boardsim.stats.intervals import normal_quantile
from boardsim.stats.verdicts import for_ranking
from boardsim.studies.balance import effort
from boardsim.studies.tune.command import _fresh_seed

pytestmark = pytest.mark.usefixtures("small_effort")

CUT = boardsim.game("azul", max_rounds=3)
# About 200 rounds of two actions each.
LONG = boardsim.game(
    "azul", factories=1, tiles_per_factory=2, rows_to_end=5, max_rounds=1000, clamp_score=False
)


def balance(game, only, agents="greedy", **arguments):
    return boardsim.balance(game, effort="quick", only=only, agents=agents, **arguments)


def estimates_in(data, path=""):
    if isinstance(data, boardsim.Estimate):
        yield path, data
    elif isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from estimates_in(item, f"{path}/{key}")


@pytest.mark.parametrize("games", [1, 2, 3, 5, 10, 30])
def test_few_games_give_no_certainty(games):
    agents = ["greedy:noise=0.5", "random", "greedy"]
    results = [
        boardsim.simulate("azul", games=games),
        boardsim.match("azul", agents=agents, games=games),
    ]
    if games > 1:
        results += [
            boardsim.compare(boardsim.game("azul", color_bonus=11), games=games),
            boardsim.sweep("azul", over={"row_bonus": [1, 2], "color_bonus": [9, 10]}, games=games),
        ]
    for result in results:
        printed = result.to_dict()
        printed["findings"] = [
            f for f in printed.get("findings", []) if "seat_bonus" not in f["subject"]
        ]
        for path, each in estimates_in(printed):
            assert each.low < each.high or re.search("seat_bonus|ratings/0", path), path
            assert (
                not re.search("share|comebacks|cut_short", path) or -1 <= each.low < each.high <= 1
            )
        charts = [figure_of(c) for s in getattr(result, "_sections", []) for c in s.charts]
        assert not re.search(r"\b(inf|nan)\b", f"{result._view()} {charts}")
    assert ("so few games" in results[0]._repr_html_()) == (games < 30)


def test_a_figure_is_exact_only_by_construction():
    def is_exact(game, name, **arguments):
        found = boardsim.compare(game, games=12, **{"agents": "greedy"} | arguments).differences[
            name
        ]
        return found.low == found.high

    for name in ("azul", "pergola"):
        assert is_exact(boardsim.game(name, seat_bonus=[3]), "mean_moves")
    assert is_exact(boardsim.game("pergola", turns=3), "mean_rounds")
    assert not is_exact(boardsim.game("azul", max_rounds=50), "mean_moves")
    assert not is_exact(boardsim.game("azul", seat_bonus=[3]), "cut_short")
    searching = {"agents": "mcts:iterations=1"}
    assert not is_exact(boardsim.game("azul", seat_bonus=[1]), "mean_rounds", **searching)


@pytest.fixture(scope="module")
def long_games():
    """The scores of the first games after any round, and their rows."""
    result = boardsim.simulate(LONG, games=320, per_game=True)

    def scores_after(rounds):
        shorter = boardsim.game("azul", **LONG.changed_rules | {"max_rounds": int(rounds)})
        return boardsim.simulate(shorter, games=320, per_game=True).columns["scores"]

    return scores_after, result.columns


def test_runaway_follows_long_games_to_their_end(long_games, monkeypatch):
    scores_after, columns = long_games
    monkeypatch.setattr(chunks, "_ROUNDS_AT_ONCE", 64_000)
    result = balance(LONG, "runaway", "random")
    finding, halfway = result.findings[0], round(columns["rounds"].mean() / 2)
    assert halfway > 50
    assert f"after round {halfway} " in finding.text
    early, winners = scores_after(halfway), columns["winners"]
    shares = winners / winners.sum(axis=1, keepdims=True)
    led = shares[np.arange(len(early)), early.argmax(axis=1)][early[:, 0] != early[:, 1]]
    excess, actual, null = (each.value for each in finding.estimates.values())
    assert (actual, excess) == pytest.approx((led.mean(), actual - null))
    heat_map, curves = result._sections[0].charts
    assert len(curves.series["In the game"]) > halfway > 30 >= len(heat_map.rows)


def test_a_comeback_in_a_long_game_is_from_its_own_halfway(long_games):
    scores_after, columns = long_games
    scores = np.array([scores_after(columns["rounds"][n] // 2)[n] for n in range(20)])
    winners, behind = columns["winners"][:20], scores < scores.max(axis=1, keepdims=True)
    expected = np.mean((winners & behind).sum(axis=1) / winners.sum(axis=1))
    found = boardsim.compare(LONG, baseline=LONG, games=20, agents="random").baseline["comebacks"]
    assert found.value == pytest.approx(expected)


def test_luck_has_each_round_of_a_long_game_and_stays_a_share():
    game = boardsim.game("azul", **LONG.changed_rules | {"max_rounds": 40})
    estimates = balance(game, "luck", "random").findings[0].estimates
    assert list(estimates)[-1] == "round[40]"
    assert all(0 <= each.low <= each.value <= each.high <= 1 for each in estimates.values())


@pytest.mark.parametrize(
    ("ladder", "verdict"),
    [
        ("greedy:noise=0.5,greedy", "pays"),
        ("greedy,greedy:noise=0.5,greedy:noise=0.01", "undecided"),
        ("greedy,greedy:noise=1,greedy:noise=0.5", "backfires"),
        ("greedy,random,greedy:noise=0.01", "undecided"),
    ],
)
def test_the_verdict_on_skill_is_of_the_whole_ladder(ladder, verdict, monkeypatch):
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(effort.EFFORTS["quick"], duel_games=400))
    (section,) = balance("azul", "skill", ladder)._sections
    assert (section.findings[-2].verdict, section.verdict) == ("pays", verdict)
    assert ("cannot be rated" in section.text) == ("random" in ladder)


def test_games_that_are_mostly_cut_short_give_figures_and_no_verdict():
    study = balance(CUT, "seats,skill,runaway,strategies")
    tuning = boardsim.tune(CUT, over={"seat_bonus[1]": [20, 30]}, games=256, confirm="skilled")
    for result in (study, tuning):
        assert {section.verdict for section in result._sections} == {"undecided"}
        for finding in (each for each in result.findings if each.verdict != "descriptive"):
            assert finding.text.startswith("There is no verdict, as 100.0% of the games were cut")
            assert (finding.verdict, finding.games_to_settle) == ("undecided", None)
            assert finding.estimates
    compared = boardsim.compare(CUT, games=100, refit=False)
    assert [f.subject for f in compared.findings if f.verdict != "undecided"] == ["cut_short"]
    aimed = boardsim.tune(
        "azul", over={"max_rounds": [3, 9]}, target="cut_short=1", games=256, confirm="skilled"
    )
    assert aimed.verdict == "met"


def test_every_kind_of_result_has_a_note_if_many_games_were_cut_short():
    results = [
        boardsim.simulate(CUT, games=10),
        boardsim.match(CUT, agents="greedy,random", games=10),
        balance(CUT, "shape"),
        boardsim.compare(CUT, games=10, refit=False),
        boardsim.sweep("azul", over={"max_rounds": range(4, 30)}, games=40, refit=False),
        boardsim.tune(
            "azul",
            over={"max_rounds": [1, 9]},
            target="mean_rounds=5",
            games=1024,
            confirm="skilled",
        ),
    ]
    for result in results:
        assert re.search(r"100\.0%.*cut short|cut short, and 100\.0%", result.notes[0])
    assert boardsim.simulate(boardsim.game("azul", wall="gray"), games=5000).notes == []


@pytest.mark.parametrize(
    ("bonuses", "said"),
    [
        ([0], r"It is [^,]* at seat_bonus\[0\] = 0 "),
        ([0, 1], "No point clearly differs from another"),
        ([0, 30], r"The lowest is .* = 0, and the highest .* = 30 \(greedy"),
        ([0, 1, 30], r"The lowest .* = 0 \(or perhaps \S+ = 1\), and the highest .* = 30 \(greedy"),
    ],
)
def test_a_sweep_names_only_the_extremes_that_its_intervals_show(bonuses, said):
    over = {"seat_bonus[0]": bonuses}
    result = boardsim.sweep("azul", over=over, games=100, agents="greedy", metric="mean_score[0]")
    assert re.match(said, result.findings[0].text)


@pytest.mark.parametrize("points", [2, 15, 500])
def test_equal_points_seldom_seem_to_differ(points):
    spans = np.ptp(np.random.default_rng(0).normal(size=(2000, points)), axis=1)
    assert np.mean(spans > 2 * normal_quantile(for_ranking(points))) < 0.05


@pytest.mark.parametrize("seed", [0, 1, 2**61, 2**62, SEED, SEED + 2**62, 2**64 - 1])
def test_the_fresh_seed_is_new_to_the_search_and_to_the_fitting(seed):
    fresh = _fresh_seed(seed)
    assert fresh not in (seed, seed ^ 2**62, SEED)
    assert seed == 0 or fresh == seed ^ 2**63


def test_a_target_function_that_did_not_vary_leaves_doubt():
    result = boardsim.tune(
        "azul", over={"row_bonus": [2]}, target=lambda r: r.cut_short, games=256, confirm="skilled"
    )
    assert 0 == result.miss.value < result.miss.high < math.inf


def test_a_precision_that_the_pilot_missed_is_told(monkeypatch):
    assert balance("azul", "skill", "random,greedy", precision="2%").notes == []
    monkeypatch.setattr("boardsim.studies.balance.precision.deals_for", lambda *_: 64)
    assert "too few games" in balance("azul", "seats", precision="2%").notes[0]


def test_robustness_is_not_credited_to_another_agents_verdict():
    # An expert is too slow to play every variant, so skilled stands in.
    game = boardsim.game("pergola", turns=3)
    (section,) = balance(game, "seats", "skilled,expert:nodes=1", tolerance=0.02)._sections[:1]
    skilled, expert = section.findings
    assert (expert.robustness, section.agent) == (None, "expert:nodes=1")
    assert "tried with skilled" in skilled.robustness["text"]
    assert section.basis.endswith(skilled.robustness["text"])
    assert ("With skilled the verdict" in section.basis) == (skilled.verdict != section.verdict)
